import pytest

from tests.serving import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "page" / "assets").mkdir(parents=True)
    (folder / "page" / "index.html").write_text("<title>Sobretaula</title>")
    (folder / "page" / "assets" / "main-abc.js").write_text("play();" * 100)
    (folder / "private.txt").write_text("secret")
    with Server(folder, "--page", str(folder / "page")) as server:
        yield server.http


@pytest.mark.parametrize("path", ["/", "/t/abc", "/t/abc/review"])
def test_the_index_answers_at_the_pages_addresses_and_is_never_cached(site, path):
    answer = site.get(path)
    assert (answer.text, answer.headers["cache-control"]) == (
        "<title>Sobretaula</title>",
        "no-store",
    )


def test_assets_are_typed_compressed_and_cached_for_good(site):
    headers = site.get("/assets/main-abc.js").headers
    assert headers["content-type"].startswith("text/javascript")
    assert headers["content-encoding"] == "gzip"
    assert "immutable" in headers["cache-control"]


@pytest.mark.parametrize(
    "path", ["/assets/old.js", "/api/nothing", "/%2e%2e/private.txt", "/%00.js"]
)
def test_nothing_outside_the_page_is_served(site, path):
    assert site.get(path).status_code == 404
