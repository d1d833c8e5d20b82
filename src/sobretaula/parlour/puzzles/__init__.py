"""Puzzles: those that ship, a person's own mistakes, and how far each person has come."""
