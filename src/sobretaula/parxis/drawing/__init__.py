"""The board as a picture: its geometry, and its drawings for a terminal and for notebooks."""
