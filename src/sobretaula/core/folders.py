"""Where the user's games and caches live."""

import os
from pathlib import Path

import platformdirs

_APP = "sobretaula"


def data_folder() -> Path:
    """For what cannot be made again: the database and saved games."""
    return Path(os.environ.get("SOBRETAULA_DATA") or platformdirs.user_data_path(_APP, False))


def cache_folder() -> Path:
    """For what can be made again: compiled code and endgame tables."""
    return Path(os.environ.get("SOBRETAULA_CACHE") or platformdirs.user_cache_path(_APP, False))


def shipped_code_folder() -> Path | None:
    """Code compiled for any processor, which serves until the cache has better. A bundle has it."""
    folder = os.environ.get("SOBRETAULA_SHIPPED_CODE")
    return Path(folder) if folder else None
