"""What a first visit downloads: ``python -m benchmarks.page.size``."""

import tempfile
from contextlib import closing
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from tests.browser.visiting import Visitor, build_page, chromium
from tests.serving import Server

KINDS = (".js", ".css", ".woff2")


def first_load(visitor, path):
    """The bytes of each answer's body, as sent, until the screen is whole and the network idle."""
    requests = []
    visitor.page.on("requestfinished", lambda request: requests.append(request))
    page = visitor.open(path)
    page.locator(".game-card, .board-box").first.wait_for()
    page.wait_for_load_state("networkidle")
    return {urlsplit(each.url).path: each.sizes()["responseBodySize"] for each in requests}


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = {"SOBRETAULA_PAGE": build_page(Path(folder, "page"))}
        with Server(folder, env=page) as server, chromium() as browser:
            games = [game["name"] for game in server.http.get("/api/parlour").json()["games"]]
            paths = {"lobby": "/"} | {game: f"/t/{server.table(game).id}" for game in games}
            print(f"{'KB':10}{'total':>8}", *(f"{kind:>7}" for kind in KINDS), "requests")
            for name, path in paths.items():
                with closing(Visitor(browser, server.url, language="ca")) as visitor:
                    sizes = first_load(visitor, path)
                parts = [
                    sum(size for url, size in sizes.items() if PurePosixPath(url).suffix == kind)
                    for kind in KINDS
                ]
                columns = (f"{part / 1000:7.1f}" for part in parts)
                print(f"{name:10}{sum(sizes.values()) / 1000:8.1f}", *columns, f"{len(sizes):8}")


if __name__ == "__main__":
    main()
