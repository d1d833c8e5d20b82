import os
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.plain import Plain
from tests.serving import Server, shared_server

os.environ.setdefault("SOBRETAULA_ENDGAMES", "off")
os.environ["SOBRETAULA_LOCAL_NAME"] = "off"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DATABASES = ["sqlite", "postgresql"]


@pytest.fixture
def plain(tmp_path):
    """A parlour of the test's own in this process, whose time passes only in `plain.wait`."""
    with Plain(tmp_path / "parlour.db") as parlour:
        yield parlour


@pytest.fixture
def any_plain(database):
    """The same, on each database in turn."""
    with Plain(database) as parlour:
        yield parlour


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, for the tests that neither stop it nor need flags."""
    with shared_server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a server of the test's own, with the arguments of `Server` after its folder."""
    with ExitStack() as servers:
        yield lambda *flags, **options: servers.enter_context(
            Server(tmp_path_factory.mktemp("server"), *flags, **options)
        )


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres

    with Postgres() as running:
        yield running


@pytest.fixture(scope="session", params=DATABASES)
def any_server(request, tmp_path_factory):
    """A shared server, on each database in turn."""
    if request.param == "sqlite":
        yield request.getfixturevalue("server")
        return
    database = request.getfixturevalue("postgres").new_database()
    with shared_server(tmp_path_factory.mktemp("server"), database=database) as running:
        yield running


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """What to give `--database` for an empty one, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "parlour.db")
    return request.getfixturevalue("postgres").new_database()
