from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.browser.visiting import Visitor, build_page, chromium
from tests.serving import shared_server


@pytest.fixture(scope="session")
def with_page(tmp_path_factory):
    """The environment in which a server serves today's page."""
    return {"SOBRETAULA_PAGE": build_page(tmp_path_factory.mktemp("page"))}


@pytest.fixture(scope="session")
def server(tmp_path_factory, with_page):
    with shared_server(tmp_path_factory.mktemp("server"), env=with_page) as running:
        yield running


@pytest.fixture
def start_server(start_server, with_page):
    return partial(start_server, env=with_page)


# Not for the session: Playwright holds the thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Makes a `Visitor`. Any error in its console fails the test."""
    with ExitStack() as visitors:
        yield lambda url=server.url, **options: visitors.enter_context(
            closing(Visitor(browser, url, **options))
        )
