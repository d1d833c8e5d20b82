"""Nim: take any number from one heap, and whoever takes the last wins."""
