"""The servers under load: how each starts, and what it has kept after being killed."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.postgres import Postgres, free_port
from tests.serving import Guest, Server

HERE = Path(__file__).parent
NODE = shutil.which("node") or "node"


@dataclass
class Contender:
    client: str
    ports: list[int]
    pids: list[int]
    #: Kills the server, and gives the seq that it has kept of each of these tables.
    kill: Callable[[Iterable[str]], dict[str, int]]
    server: Server | None = None


@contextmanager
def sobretaula(
    *flags: str,
    by_http: bool = False,
    postgres: bool = False,
    processes: int = 1,
    commit: str | None = None,
) -> Iterator[Contender]:
    """With `commit`, that commit's source runs on the packages that are installed now."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        env = {"PYTHONPATH": _source_of(commit, folder)} if commit else {}
        database = stack.enter_context(Postgres()).new_database() if postgres else f"{folder}/db"
        servers = [
            stack.enter_context(Server(Path(folder, str(n)), *flags, database=database, env=env))
            for n in range(processes)
        ]

        def kill(tables: Iterable[str]) -> dict[str, int]:
            for server in servers:
                server.stop(kill=True)
            again = servers[0].start()
            return {table: Guest(again, table).view()["seq"] for table in tables}

        ports, pids = [s.port for s in servers], [s.process.pid for s in servers]
        client = "SobretaulaByHttp" if by_http else "Sobretaula"
        yield Contender(client, ports, pids, kill, servers[0])


def _source_of(commit: str, folder: str) -> str:
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=HERE.parents[1])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return f"{folder}/src"


@contextmanager
def boardgame_io(*, files: bool) -> Iterator[Contender]:
    with TemporaryDirectory() as folder:
        port = free_port()
        command = [NODE, str(HERE / "peer.js"), str(port), *[folder] * files]
        env = os.environ | {"NODE_ENV": "production"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:

            def kill(_: Iterable[str]) -> dict[str, int]:
                process.kill()
                process.wait()
                return dict(filter(None, map(_stored_state, Path(folder).iterdir())))

            try:
                process.stdout.readline()
                yield Contender("BoardgameIo", [port], [process.pid], kill)
            finally:
                process.kill()


def _stored_state(file: Path) -> tuple[str, int] | None:
    """The match and the seq in one of boardgame.io's files, if it holds a state and is whole."""
    try:
        stored = json.loads(file.read_bytes())
    except ValueError:
        return None
    return None if ":" in stored["key"] else (stored["key"], stored["value"]["_stateID"])
