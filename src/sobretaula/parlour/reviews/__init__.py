"""Making reviews beside live play, and keeping them."""
