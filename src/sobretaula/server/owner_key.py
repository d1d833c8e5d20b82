"""The key that proves who owns a parlour: whoever can read its data folder.

An address proves nothing, since through a tunnel or a proxy every request comes from loopback.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from sobretaula.core import tokens
from sobretaula.core.folders import data_folder

PANEL = "/parlour"

_KEY = re.compile(r"[0-9a-f]{48}")


def key_file() -> Path:
    return data_folder() / "owner.key"


def read_key() -> str | None:
    with suppress(OSError):
        if found := _KEY.search(key_file().read_text("ascii", "replace")):
            return found[0]
    return None


def keep_key(otherwise: str | None = None) -> str:
    """The stored key. If there is none, `otherwise` or a new one is stored, where that can be."""
    if stored := read_key():
        return stored
    key, file = otherwise or tokens.new_token(), key_file()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        # Of two servers that start together, both append, and both then read the first.
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        with os.fdopen(descriptor, "w", encoding="ascii") as writing:
            writing.write(f"{key}\n")
    return read_key() or key


def owners_link(address: str, key: str | None, path: str = "/") -> str:
    """A browser sends a fragment to no server. The page takes the key from it, and hides it."""
    return f"{address}{path}#owner={key}" if key else f"{address}{path}"
