"""Keeping the database safe on a real disk: backups, restores and rescues."""
