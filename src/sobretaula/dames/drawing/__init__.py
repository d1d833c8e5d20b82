"""The board as a picture, for a terminal and for notebooks, the first player at the bottom."""
