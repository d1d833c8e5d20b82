"""Retake the manual's pictures: `python -m scripts.screenshots`.

Name some screens to retake only those. With `--all FOLDER`, it takes every screen at every size,
in light and dark, to be looked over.
"""

import argparse
import itertools
import random
import tempfile
from contextlib import closing
from pathlib import Path

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.core.setup import Setup
from tests.browser.visiting import SIZES, Visitor, build_page, chromium
from tests.owning import Owner
from tests.parlour.clubs.served import Club
from tests.parlour.studies.collecting import Collector
from tests.serving import Device, Server, ok

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
#: Each screen's size, scheme and language.
MANUAL = {
    "lobby": ("desktop", "light", "en"),
    "invitation": ("phone", "light", "en"),
    "planilla": ("phone", "light", "en"),
    "club": ("phone", "light", "en"),
    "club-standings": ("phone", "light", "en"),
    "tv-pairings": ("desktop", "light", "en"),
    "tv-generala": ("desktop", "light", "en"),
    "parxis": ("desktop", "light", "en"),
    "parxis-eight": ("desktop", "light", "en"),
    "parxis-two-dice": ("phone", "light", "en"),
    "bold": ("phone", "light", "en"),
    "faces": ("phone", "light", "en"),
    "new-game": ("phone", "light", "en"),
    "generala": ("phone", "light", "ca"),
    "dames": ("phone", "dark", "es"),
    "review": ("desktop", "light", "en"),
    "study": ("desktop", "light", "en"),
    "puzzles": ("phone", "light", "en"),
    "puzzle": ("phone", "light", "en"),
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
    return play_on(server.table(game, NAMES[:players], rules=rules or {}), game, events)


def play_on(table, game, events):
    rules_of = catalog.game(game)
    bots = [rules_of.bot(level, seed=level) for level in (4, *[3] * 7)]
    view = table.view()
    while not view["outcome"] and (view["events"] < events or not is_choosing(view)):
        state = replay(rules_of, Record.model_validate(table.record())).state
        view = table.step(view, lambda _, state=state: str(bots[state.turn].choose(state)))
    return table


def in_second_round(club):
    event = club.tournament(*NAMES[:7], name="Christmas Open", minutes=30)
    for game in event.pair():
        event.enter(game, [1, 2])
    event.enter(event.pair()[0], [1, 1])
    return event


def sign_in(visitor, device):
    visitor.context.clear_cookies()
    code = ok(device.request("POST", "/api/me/link"))
    visitor.context.request.post("/api/me/claim", data=code)


def club_screens(server):
    """How to reach a club's screens, as its organiser or as its television."""
    club = Club(server, without=NAMES[:7])
    event = in_second_round(club)
    club.table("Anna", "Pere")
    no_early_end = {"served_generala_wins": False}
    table = club.at(club.table("Anna", *NAMES[:6], game="generala", rules=no_early_end), "Anna")
    play_on(table, "generala", 160)
    results = random.Random(1)
    for _ in range(40):
        club.result(*results.sample(NAMES[:7], 2))

    def as_organiser(path, ready):
        def reach(visitor):
            sign_in(visitor, club.organiser)
            visitor.open(path).locator(ready).first.wait_for()

        return reach

    def on_television(ready, **shown):
        def reach(visitor):
            token = club.screen().token
            club.act("show", screen=club.get()["screens"][-1]["id"], **shown)
            visitor.open(f"/tv#screen={token}").locator(ready).first.wait_for()

        return reach

    return {
        "tournament": as_organiser(f"/tournament/{event.id}", ".pairing"),
        "club": as_organiser(f"/club/{club.id}", ":text('Christmas Open')"),
        "club-standings": as_organiser(f"/club/{club.id}?tab=standings", ".club-table"),
        "tv-pairings": on_television(".tv-line", tournament=event.id),
        "tv-generala": on_television(".score-grid", table=table.id),
    }


def study_screens(server):
    """How to reach the screens of someone who has a collection of the computer's games."""
    dames, chance, texts = catalog.game("dames"), random.Random(1), []
    for seed in range(40):
        state, moves, bot = dames.start(dames.rules(), 2, Setup()), [], dames.bot(4, seed=seed)
        while not state.outcome:
            moves.append(str(bot.choose(state)))
            state = state.play(moves[-1])
        black, white = chance.sample(NAMES, 2)
        result = {(0,): "1-0", (1,): "0-1", (): "1/2-1/2"}[state.outcome.winners]
        moves[0] += " {The move that we always play at the club.}"
        tags = f'[Event "Christmas Open"] [Date "{1985 + seed}.12.27"] [Black "{black}"]'
        texts.append(f'{tags} [White "{white}"]\n{" ".join(moves)} {result}\n')
    owner = Collector(server.person("Anna"))
    collection = owner.collect("\n".join(texts), "The club's games since 1985")
    board = f"/analysis#game={owner.first_game(collection)}&ply=1"

    def at(path, ready):
        def reach(visitor):
            sign_in(visitor, owner.device)
            visitor.keep(**{"study-tree": collection})
            visitor.open(path).locator(ready).first.wait_for()

        return reach

    return {
        "study": at(board, "main:has(.branches li) .engine li"),
        "collections": at("/collections", ".shelf"),
        "collection": at(f"/collections/{collection}", ".found-games"),
    }


def half_filled_sheet(server):
    sheet = ok(server.http.post("/api/planillas", json={"names": NAMES[:4]}))
    boxes = ["fours", "full", "sixes", "straight", "poker", "twos", "threes", "fives", "full"]
    scores = zip(boxes, [12, 30, 18, 25, 40, 6, 9, 15, 35], strict=True)
    for seq, (box, points) in enumerate(scores):
        entry = {"seq": seq, "action": "write", "seat": seq % 4, "box": box, "points": points}
        path = f"/api/planillas/{sheet['id']}/actions"
        ok(Device(server, sheet["token"]).request("POST", path, json=entry))
    return sheet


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
    waiting = server.table("parxis", [*NAMES[:2], None])
    sheet = half_filled_sheet(server)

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

    def as_a_guest(visitor):
        visitor.context.clear_cookies()
        visitor.open(f"/t/{waiting.id}").get_by_label("What is your name?").wait_for()

    def with_bold_boards(visitor):
        at(f"/t/{tables['parxis'].id}", "[data-ready=true]")(visitor)
        visitor.change(boldLook=True)

    def review(game):
        presses = ".verdicts button", ".moment button:last-child"
        return at(f"/t/{over[game].id}/review", ".moment", *presses)

    return {game: at(f"/t/{t.id}", "[data-ready=true]") for game, t in tables.items()} | {
        "lobby": at("/", ".game-card"),
        "new-game": at("/new/parxis", ".length :text('About')", ".presets button:nth-child(2)"),
        "parxis-eight": at(f"/t/{eight.id}", "[data-ready=true]"),
        "parxis-two-dice": at(f"/t/{six.id}", "[data-landing]", "[data-piece]"),
        "bold": with_bold_boards,
        "faces": at(f"/t/{tables['dames'].id}", ".face-picker", ".seat", ".face-button"),
        "result": at(f"/t/{over['generala'].id}", ".result"),
        "review": review("parxis"),
        "review-generala": review("generala"),
        "review-dames": review("dames"),
        "history": at("/history", ".past-games"),
        "analysis": at("/analysis", "main:has(.moves) .engine li", ".engine li button"),
        "set-up": at("/analysis", ".editing", ".tools button:nth-child(2)"),
        "rules": at("/learn/parxis", "figure"),
        "lesson": at("/learn/dames/lesson", ".lesson-card"),
        "puzzles": at("/puzzles", ".daily-puzzle"),
        "puzzle": at("/puzzles", ".puzzle-card", ".puzzle-entry:last-of-type:has(.stars)"),
        "invitation": as_a_guest,
        "planilla": at(f"/p/{sheet['id']}", ".pad"),
        "parlour": at(f"/parlour#owner={Owner(server).key}", ".parlour .card"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="*", metavar="SCREEN")
    asked = parser.parse_args()
    folder = asked.all
    with tempfile.TemporaryDirectory() as scratch:
        page = {"SOBRETAULA_PAGE": build_page(Path(scratch, "page"))}
        with Server(scratch, env=page) as server, chromium() as browser:
            cookies = []  # The first browser adopts the tables, and the rest are the same person.
            every = screens(server) | club_screens(server) | study_screens(server)
            for screen, reach in every.items():
                if screen not in (asked.names or ([screen] if folder else MANUAL)):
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
