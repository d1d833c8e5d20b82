import pytest

from sobretaula.core.errors import SetupError
from sobretaula.parlour.settings import Settings
from sobretaula.server.pocket_files import check_folder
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


def test_the_pocket_edition_is_served_if_given_and_offered_only_over_https(site, tmp_path):
    assert site.get("/pocket/").status_code == 404
    assert site.get("/api/parlour").json()["pocket_url"] is None
    folder = tmp_path / "pocket"
    folder.mkdir()
    (folder / "index.html").write_text("<title>Pocket</title>")
    (folder / "service-worker.js").write_text("keep();")
    assert Settings("http://parlour.test", pocket=folder).pocket_url is None
    with Server(tmp_path, "--pocket", str(folder), "--public-url", "https://games.test") as server:
        offered = server.http.get("/api/parlour").json()["pocket_url"]
        assert offered == "https://games.test/pocket/index.html"
        assert server.http.get("/pocket/").text == "<title>Pocket</title>"
        assert server.http.get("/pocket/%2e%2e/parlour.db").status_code == 404


def test_a_folder_that_is_not_the_pocket_edition_is_refused(tmp_path):
    with pytest.raises(SetupError, match="does not hold the pocket edition"):
        check_folder(tmp_path)
