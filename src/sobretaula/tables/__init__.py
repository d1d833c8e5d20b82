"""Games with people at them: seats, turns, storage, and telling everyone what changed."""
