"""Jobs that go wrong, in a module that a worker imports quickly."""

import os
import time

import psutil


def the_first_time(trouble, mark):
    """Leave the process's id in the file `mark` and get into trouble, unless that has been done."""
    if mark.exists():
        return "done"
    draft = mark.with_suffix(".draft")
    draft.write_text(str(os.getpid()))
    draft.replace(mark)
    if trouble == "die":
        psutil.Process().kill()
    if trouble == "freeze":
        psutil.Process().suspend()
    time.sleep(1000)
    return "never"


def wait_for(path, progress):
    progress(0.5)
    while not path.exists():
        time.sleep(0.02)


def keep_busy(mark):
    mark.write_text(str(os.getpid()))
    time.sleep(1000)


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
