"""Endgame tables: every position with few pieces, solved."""

from sobretaula.dames.endgames.loading import build, for_play, pieces_built, prepare, probe

__all__ = ["build", "for_play", "pieces_built", "prepare", "probe"]
