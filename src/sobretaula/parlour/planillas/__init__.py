"""Score sheets for real dice."""
