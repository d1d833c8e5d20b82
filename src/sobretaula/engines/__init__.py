"""Thinking, away from the event loop."""
