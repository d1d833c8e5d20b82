"""A tournament as a pure value, which actions change."""
