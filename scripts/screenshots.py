"""Retake the manual's pictures: `python -m scripts.screenshots`.

With `--all FOLDER`, it takes every screen at every size, in light and dark, to be looked over.
"""

import argparse
import itertools
import tempfile
from contextlib import closing
from pathlib import Path

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from tests.browser.visiting import SIZES, Visitor, build_page, chromium
from tests.clubs.served import Club
from tests.owning import Owner
from tests.serving import Server, ok

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
#: Each screen's size, scheme and language.
MANUAL = {
    "parxis": ("desktop", "light", "en"),
    "parxis-eight": ("desktop", "light", "en"),
    "parxis-two-dice": ("phone", "light", "en"),
    "new-game": ("phone", "light", "en"),
    "generala": ("phone", "light", "ca"),
    "dames": ("phone", "dark", "es"),
    "review": ("desktop", "light", "en"),
    "parlour": ("desktop", "light", "en"),
    "tournament": ("phone", "light", "en"),
}
EVERY_LOOK = list(itertools.product(SIZES, ("light", "dark"), ["ca"]))
NAMES = ["Àvia Roser", "Pere", "Núria", "Joan", "Laia", "Quim", "Montse", "Oriol"]


def is_choosing(view):
    """Whether the first player is to move: with two dice, with both left and a choice of pieces."""
    thrown = view["board"].get("thrown")
    pieces = {move.partition("-")[0] for move in view["moves"]}
    open_choice = thrown is None or (thrown == view["board"]["dice"] and len(pieces) > 1)
    return open_choice and not (view["turn"] or view["dice_due"])


def played(server, game, players, events, rules=None):
    """A table of people who play sensibly, with the first of them to move."""
    table, rules_of = server.table(game, NAMES[:players], rules=rules or {}), catalog.game(game)
    bots = [rules_of.bot(level, seed=level) for level in (4, *[3] * 7)]
    view = table.view()
    while not view["outcome"] and (view["events"] < events or not is_choosing(view)):
        state = replay(rules_of, Record.model_validate(table.record())).state
        view = table.step(view, lambda _, state=state: str(bots[state.turn].choose(state)))
    return table


def at_a_tournament(visitor, server):
    """Its organiser's page, in the second round."""
    club = Club(server, without=NAMES[:7])
    event = club.tournament(*NAMES[:7], name="Christmas Open", minutes=30)
    for game in event.pair():
        event.enter(game, [1, 2])
    event.enter(event.pair()[0], [1, 1])
    code = ok(club.organiser.request("POST", "/api/me/link"))
    visitor.context.request.post("/api/me/claim", data=code)
    visitor.open(f"/tournament/{event.id}").locator(".pairing").first.wait_for()


def screens(server):
    """How to reach each screen."""
    no_early_end = {"served_generala_wins": False}
    tables = {
        "generala": played(server, "generala", 3, 90, no_early_end),
        "parxis": played(server, "parxis", 4, 170),
        "dames": played(server, "dames", 2, 14),
    }
    eight = played(server, "parxis", 8, 150, {"board": 8, "team_size": 2, "pieces_out": 2})
    six = played(server, "parxis", 6, 12, {"board": 6, "preset": "quick"})
    over = {game: played(server, game, 2, 10_000) for game in tables}
    sheet = ok(server.http.post("/api/planillas", json={"names": NAMES[:4]}))

    def at(path, ready, *presses):
        def reach(visitor):
            visitor.hold(*tables.values(), *over.values(), eight, six)
            visitor.keep(planillas=[sheet])
            page = visitor.open(path)
            for selector in presses:
                page.locator(selector).first.click()
            page.locator(ready).first.wait_for()
            page.mouse.move(0, 0)

        return reach

    def review(game):
        presses = ".verdicts button", ".moment button:last-child"
        return at(f"/t/{over[game].id}/review", ".moment", *presses)

    return {game: at(f"/t/{t.id}", "[data-ready=true]") for game, t in tables.items()} | {
        "lobby": at("/", ".game-card"),
        "new-game": at("/new/parxis", ".length :text('About')", ".presets button:nth-child(2)"),
        "parxis-eight": at(f"/t/{eight.id}", "[data-ready=true]"),
        "parxis-two-dice": at(f"/t/{six.id}", "[data-landing]", "[data-piece]"),
        "result": at(f"/t/{over['generala'].id}", ".result"),
        "review": review("parxis"),
        "review-generala": review("generala"),
        "review-dames": review("dames"),
        "history": at("/history", ".past-games"),
        "analysis": at("/analysis", "main:has(.moves) .engine li", ".engine li button"),
        "set-up": at("/analysis", ".editing", ".tools button:nth-child(2)"),
        "rules": at("/learn/parxis", "figure"),
        "lesson": at("/learn/dames/lesson", ".lesson-card"),
        "tournament": lambda visitor: at_a_tournament(visitor, server),
        "planilla": at(f"/p/{sheet['id']}", ".pad"),
        "parlour": at(f"/parlour#owner={Owner(server).key}", ".parlour .card"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    with tempfile.TemporaryDirectory() as scratch:
        page = {"SOBRETAULA_PAGE": build_page(Path(scratch, "page"))}
        with Server(scratch, env=page) as server, chromium() as browser:
            cookies = []  # The first browser adopts the tables, and the rest are the same person.
            for screen, reach in screens(server).items():
                if not folder and screen not in MANUAL:
                    continue
                with closing(Visitor(browser, server.url, scale=1 if folder else 1.5)) as visitor:
                    visitor.context.add_cookies(cookies)
                    reach(visitor)
                    cookies = cookies or visitor.context.cookies()
                    for size, scheme, language in EVERY_LOOK if folder else [MANUAL[screen]]:
                        visitor.change(size=SIZES[size], scheme=scheme, language=language)
                        visitor.page.wait_for_timeout(200)
                        name = f"{screen}-{size}-{scheme}.png" if folder else f"{screen}.png"
                        visitor.page.screenshot(path=(folder or PICTURES) / name)


if __name__ == "__main__":
    main()
