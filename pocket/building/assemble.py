"""Puts the pocket edition together: ``python assemble.py FOLDER``. See `scripts/pocket.py`."""

import base64
import hashlib
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import steps
from programs import ROOT, run

from sobretaula import catalog

_SERVICE_WORKER = "service-worker.js"
_IN_WORKERS = ("comlink", "idb", "nanotar", "workbox-core")
_PYODIDE_NOTICE = (
    "Pyodide is under the Mozilla Public License 2.0, and its source is at "
    "https://github.com/pyodide/pyodide. It holds Python, under the Python Software Foundation "
    "License: https://docs.python.org/3/license.html."
)


def assemble(folder: Path) -> None:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        libraries, interpreter = pool.submit(steps.libraries), pool.submit(steps.interpreter)
        application = steps.application(list(pool.map(steps.kernels, catalog.GAMES)))
    vite = ("node", ROOT / "web" / "node_modules" / "vite" / "bin" / "vite.js", "build")
    options = ("--config", steps.POCKET / "vite.config.ts", "--logLevel", "warn")
    run(*vite, *options, "--outDir", folder)
    shutil.copytree(interpreter.result(), folder / "python")
    for archive in (*libraries.result().glob("*.bin"), *application.glob("*.bin")):
        shutil.copy(archive, folder / "python")
    add_licences(folder / "licences.txt", libraries.result() / "licences")
    list_files(folder)


def add_licences(file: Path, of_libraries: Path) -> None:
    texts = {
        **{n: steps.POCKET / "node_modules" / n / "LICENSE" for n in _IN_WORKERS},
        **{str(p.relative_to(of_libraries)): p for p in sorted(of_libraries.rglob("*"))},
    }
    with file.open("a", encoding="utf-8") as licences:
        licences.write(f"\n## Pyodide\n\n{_PYODIDE_NOTICE}\n")
        for name, text in texts.items():
            if text.is_file():
                licences.write(f"\n## {name}\n\n{text.read_text('utf-8', 'replace')}\n")


def list_files(folder: Path) -> None:
    """Tell the service worker all that it must keep. So its script changes if any of them does."""
    files = [
        {
            "url": path.relative_to(folder).as_posix(),
            "revision": base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode(),
            "size": path.stat().st_size,
        }
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.name != _SERVICE_WORKER
    ]
    script = folder / _SERVICE_WORKER
    script.write_text(f"const FILES={json.dumps(files)};\n{script.read_text('utf-8')}", "utf-8")


if __name__ == "__main__":
    assemble(Path(sys.argv[1]).resolve())
