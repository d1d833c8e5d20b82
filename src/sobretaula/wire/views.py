"""Frames, under their former name."""

from sobretaula.wire.frames import frame, told

__all__ = ["frame", "told"]
