"""Run by a bundle's own Python while it is built, to leave nothing for the first start to compile.

It compiles the engines, and opens the parlour once so that Python keeps the bytecode of what that
imports. Bytecode for everything else would only make the download larger.
"""

import importlib
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import sobretaula
from sobretaula import catalog
from sobretaula.core.folders import cache_folder
from sobretaula.core.jit import folder_name


def compile_engines() -> None:
    for module in pkgutil.walk_packages(sobretaula.__path__, "sobretaula."):
        if not module.name.endswith((".envs", ".migrations.env")):
            importlib.import_module(module.name)
    for name in catalog.GAMES:
        catalog.game(name).warm_up()


def open_the_parlour() -> None:
    command = [sys.executable, "-u", "-m", "sobretaula", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        ready = any(b"http://" in line for line in server.stdout)
        server.terminate()
        server.communicate()
    if not ready:
        sys.exit("The bundle does not start.")


def ship_compiled_code() -> None:
    """The folder appears last, and whole, as the sign that all went well."""
    for source in Path(sobretaula.__file__).parent.rglob("*.py"):
        if (folder := cache_folder() / "compiled" / folder_name(source)).exists():
            # Wine 8 lacks the call that `copytree` would use by itself.
            shutil.copytree(folder, Path("compiled", folder.name), copy_function=shutil.copyfile)
    Path("compiled").rename(Path(sys.prefix, "compiled"))


if __name__ == "__main__":
    compile_engines()
    open_the_parlour()
    ship_compiled_code()
