"""A lock between processes. The system lets go of it however its holder dies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_NOTE_BYTES = 1024


class FileLock:
    """Its file exists while it is held, with a note for whoever finds it taken."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """Take the lock, unless another has it. Its holder may ask again, to put it back."""
        while not self._is_held():
            self.release()
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o644)
            try:
                _lock(descriptor)
            except (BlockingIOError, PermissionError):
                os.close(descriptor)
                return False
            self._descriptor = descriptor
            self.write_note("")
        return True

    def release(self) -> None:
        if self._descriptor is None:
            return
        if sys.platform == "win32":  # It deletes no file that anyone has open.
            os.close(self._descriptor)
            with suppress(OSError):
                self._path.unlink()
        else:
            if self._is_held():
                with suppress(OSError):
                    self._path.unlink()
            os.close(self._descriptor)
        self._descriptor = None

    def write_note(self, note: str) -> None:
        if self._descriptor is not None:
            with suppress(OSError):  # A full disk costs the note, and not the lock.
                os.ftruncate(self._descriptor, 0)
                os.lseek(self._descriptor, 0, os.SEEK_SET)
                os.write(self._descriptor, note.encode())

    def read_note(self) -> str:
        with suppress(OSError), self._path.open("rb", buffering=0) as file:
            return file.read(_NOTE_BYTES).decode(errors="replace")
        return ""

    def _is_held(self) -> bool:
        """A lock on a file that has since been deleted keeps nobody out."""
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except FileNotFoundError:
            return False


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, _NOTE_BYTES, os.SEEK_SET)  # Others cannot read a locked byte.
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
