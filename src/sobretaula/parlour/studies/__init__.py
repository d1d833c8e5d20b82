"""Dames away from a table: positions, files, and each person's collections of games."""
