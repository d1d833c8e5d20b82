"""Files that appear only when they are whole, and leave nothing behind if they never are."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from sobretaula.core import tokens

_PREFIX = ".sobretaula-draft-"
#: A killed process cannot tidy up, so another waits for it. Its input ends when ours closes.
_CLEANER = """
import shutil, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.stdin.read()
shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private name to write at, on the folder's disk. What is not published from it is lost."""
    _sweep(folder)
    private = folder / f"{_PREFIX}{tokens.new_id()}"
    lock = FileLock(private / "lock", thread_local=False)
    command = [sys.executable, "-I", "-S", "-c", _CLEANER, str(private)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        private.mkdir(mode=0o700)
        try:
            lock.acquire()
            (private / "draft").touch(mode=0o600)  # A database holds the secrets of the dice.
            yield private / "draft"
        finally:
            lock.release()
            shutil.rmtree(private, ignore_errors=True)


def publish(draft: Path, file: Path) -> None:
    """Give a draft its real name, so that after a power cut it is whole or not there."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    with suppress(OSError):  # Windows, and some disks, cannot sync a folder.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def publish_copy(source: Path, file: Path) -> None:
    with draft_in(file.parent) as draft:
        shutil.copyfile(source, draft)
        publish(draft, file)


def _sweep(folder: Path) -> None:
    """Remove the drafts whose cleaner died with them, as in a power cut."""
    for path in folder.glob(f"{_PREFIX}*/lock"):
        with suppress(OSError):  # A lock that is held raises one too.
            with FileLock(path, blocking=False):
                pass
            shutil.rmtree(path.parent)
