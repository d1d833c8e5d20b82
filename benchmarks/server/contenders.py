"""The servers under load: how each starts, and what it has kept after being killed."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from sobretaula.parlour.storage import opening, schema
from tests.postgres import Postgres, free_port
from tests.serving import Server

HERE = Path(__file__).parent
NODE = shutil.which("node") or "node"


@dataclass
class Contender:
    client: str
    ports: list[int]
    pids: list[int]
    server: Server | None = None
    #: Each table's stored seq, filled in once the server has been killed.
    kept: dict[str, int] = field(default_factory=dict)


@contextmanager
def sobretaula(
    *flags: str,
    by_http: bool = False,
    postgres: bool = False,
    processes: int = 1,
    python: Path | None = None,
) -> Iterator[Contender]:
    """`python` is that of another environment, in which another release is installed."""
    other = {"command": (str(python), "-I", "-m", "sobretaula")} if python else {}
    with TemporaryDirectory() as folder, ExitStack() as stack:
        database = stack.enter_context(Postgres()).new_database() if postgres else f"{folder}/db"
        servers = [
            stack.enter_context(Server(Path(folder, str(n)), *flags, database=database, **other))
            for n in range(processes)
        ]
        ports, pids = [s.port for s in servers], [s.process.pid for s in servers]
        contender = Contender(
            "SobretaulaByHttp" if by_http else "Sobretaula", ports, pids, servers[0]
        )
        yield contender
        for server in servers:
            server.stop(kill=True)
        engine, changes = opening.open_engine(opening.locate(database)), schema.changes.c
        with engine.connect() as connection:
            counts = select(changes.table_id, func.count()).group_by(changes.table_id)
            contender.kept = dict(connection.execute(counts).all())
        engine.dispose()


@contextmanager
def boardgame_io(*, files: bool) -> Iterator[Contender]:
    with TemporaryDirectory() as folder:
        port = free_port()
        command = [NODE, str(HERE / "peer.js"), str(port), *[folder] * files]
        env = os.environ | {"NODE_ENV": "production"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            try:
                process.stdout.readline()
                contender = Contender("BoardgameIo", [port], [process.pid])
                yield contender
            finally:
                process.kill()
        contender.kept = dict(filter(None, map(_stored_state, Path(folder).iterdir())))


def _stored_state(file: Path) -> tuple[str, int] | None:
    """The match and the seq in one of boardgame.io's files, if it holds a state and is whole."""
    try:
        stored = json.loads(file.read_bytes())
    except ValueError:
        return None
    return None if ":" in stored["key"] else (stored["key"], stored["value"]["_stateID"])
