"""Double taps, held keys and the Back button, which the design system handles for every screen."""

import random
import re

import pytest
from playwright.sync_api import expect

from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles.views import reached
from tests.browser import hands
from tests.browser.tempers import Careful, Impatient
from tests.browser.visiting import PHONE
from tests.serving import Guest


def test_back_closes_dialogs_one_by_one_and_then_leaves(visit, server):
    me, table = visit(size=PHONE), server.table("dames")
    me.hold(table)
    page = me.open()
    page.locator(".my-table").click()
    dialogs = page.get_by_role("dialog")
    page.get_by_label("Menu").click()
    dialogs.get_by_role("button", name="Players").click()
    page.get_by_label("Options for Pere’s seat").click()
    page.get_by_role("button", name="Move to another device").click()
    expect(dialogs).to_have_count(2)
    for left in (1, 0):
        page.evaluate("history.back()")
        expect(dialogs).to_have_count(left)
    assert page.url.endswith(table.id)

    page.get_by_label("Menu").click()
    page.keyboard.press("Escape")
    expect(dialogs).to_have_count(0)
    page.evaluate("history.back()")
    expect(page.get_by_role("heading", name="What shall we play?")).to_be_visible()


def test_a_held_enter_throws_once(visit, server):
    me, table = visit(), server.table("generala", rules={"served_generala_wins": False})
    page = me.sit(table)
    page.locator(".throw").focus()
    page.keyboard.down("Enter")
    me.wait_for_events(1)
    assert me.wait_for_turn()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.locator("[data-box]:not(.nothing)").first.click()
    me.wait_for_events(2)
    assert table.record()["events"][1]["move"].startswith("score")


@pytest.mark.parametrize(
    ("game", "rules"),
    [("generala", {"served_generala_wins": False}), ("parxis", {"pieces_out": 2}), ("dames", {})],
)
def test_an_impatient_player_makes_just_the_moves_that_were_meant(visit, server, game, rules):
    """The dice are the server's own, so the careful run is the list of what was meant."""
    me, table, chance = visit(size=PHONE), server.table(game, rules=rules), random.Random(1)
    hand, meant = Impatient(me, seed=game), []
    me.sit(table)
    for _ in range(6):
        view = table.view()
        move = None if view["dice_due"] else chance.choice(view["moves"])
        hands.play(hand, game, move) if move else hands.throw(hand)
        meant += [move, None] if move and move.startswith("keep") else [move]
        me.wait_for_events(len(meant))
    for name in ("Menu", "Resign", "Resign", "Rematch"):
        hand.tap(name)
    assert [event.get("move") for event in table.record()["events"]] == [*meant, None]
    assert me.page.url.endswith(table.view()["rematch"])
    assert at_table(me.page, server).view()["events"] == 0
    assert hand.changes()[-2:] == ["resign", "rematch"]


def at_table(page, server):
    page.locator(".board-box, .waiting-room").wait_for()
    return Guest(server, page.url.rpartition("/")[2])


def fetched(page, path):
    return page.request.get(path).json()


def new_game_and_house_rules(hand, server):
    page = hand.visitor.open()
    hand.press('a[href="/new/parxis"]')
    for name in ("Quick", "In pairs", "Add a team"):
        hand.tap(re.compile(f"^{name}"))
    hand.press(".fold summary")
    hand.press(".fold .switch input")
    page.get_by_label("Save them under a name").fill("El casal")
    for name in ("Save", "Forget these rules", "Undo"):
        hand.tap(name)
    hand.tap("Learn", "link")
    hand.tap("Back", "link")
    hand.tap("Play")
    view, me = at_table(page, server).view(), fetched(page, "/api/me")
    assert (len(view["seats"]), len(me["tables"]), len(me["rules"])) == (6, 1, 1)
    return view["rules"], me["rules"]


def planilla(hand, _server):
    page = hand.visitor.open("/planilla")
    page.get_by_label("Player 1", exact=True).fill("Anna")
    page.get_by_label("Player 2", exact=True).fill("Pere")
    page.reload()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("Pere")
    hand.tap("Start")
    for seat, row, points in ((0, 7, 30), (1, 9, 50), (0, 8, 40)):
        hand.press(f'[data-seat="{seat}"][data-row="{row}"]')
        hand.press(f'[data-points="{points}"]')
    for name in ("Undo", "Advice"):
        hand.tap(name)
    for face in range(2, 7):
        hand.press(f".pad-keys button:nth-child({face})")
    for name in ("Write it down", "Served generala", "End the game"):
        hand.tap(name)
    first = "/api/planillas/" + page.url.rpartition("/")[2]
    hand.tap("Play again")
    ended = fetched(page, first)
    page.wait_for_url(f"**/p/{ended['rematch']}")
    assert ended["totals"] == [55, 50]
    return ended["sheets"], ended["outright"], len(fetched(page, "/api/me")["planillas"])


def people(hand, server):
    host = server.table("generala", ["Anna", None, None, None])
    page = hand.visitor.open(f"/t/{host.id}")
    page.get_by_label("What is your name?").fill("Pere")
    hand.press(".invitation [type=submit]")
    hand.tap("Add someone on this device")
    page.get_by_label("What is their name?").fill("Pere")
    for name in ("Seat them", "Chat"):
        hand.tap(name)
    page.get_by_label("Message").fill("Hola")
    for name in ("Close", "Chat", "Send"):
        hand.tap(name)
    hand.press(".phrases button")
    hand.visitor.open("/me").get_by_label("Your name").fill("Peret")
    for name in ("Save", "Link another device", "Close"):
        hand.tap(name)
    view = host.view()
    assert [line["text"] for line in view["chat"]][:-1] == ["Hola"]
    assert [seat["name"] for seat in view["seats"]] == ["Anna", "Peret", "Pere (2)", None]
    for name in ("Forget me", "Forget me for good"):
        hand.tap(name)
    expect(page.get_by_role("heading", name="What shall we play?")).to_be_visible()
    return [line["text"] for line in view["chat"]], [seat["name"] for seat in host.view()["seats"]]


def club_and_tournament(hand, _server):
    page = hand.visitor.open()
    hand.tap(re.compile("Start a club"), "link")
    page.get_by_label("Name of the club").fill("Casal")
    page.get_by_label("Your name").fill("Anna")
    for name in ("Start the club", "Add names"):
        hand.tap(name)
    page.get_by_label("Names", exact=True).fill("Pere\nRosa\nJoan")
    for name in ("See the list", "Add 3 members"):
        hand.tap(name)
    club = re.search(r"/club/([\w-]+)", page.url)[1]
    hand.visitor.open(f"/club/{club}?tab=results")
    hand.tap("Enter a result")
    for number, name in enumerate(("Pere", "Rosa"), 1):
        page.get_by_role("combobox", name=f"Player {number}", exact=True).select_option(label=name)
        page.get_by_label(f"Score in line {number}").fill(f"{number}00")
    hand.tap("Save the result")

    hand.visitor.open(f"/club/{club}/new-tournament")
    for choice in ("Dames", "League", "On real boards"):
        hand.tap(choice, "radio")
    for name in ("Everyone", "Make the tournament", "Pair round 1"):
        hand.tap(name)
    for game in range(2):
        hand.use(page.locator(".pairing").nth(game))
        hand.tap(re.compile("^Win: "))
    hand.tap("Pair round 2")
    event = fetched(page, "/api/tournaments/" + page.url.rpartition("/")[2])
    places = [[game["places"] for game in each["games"]] for each in event["rounds"]]
    assert places == [[[2, 1]] * 2, [None] * 2]
    assert len(fetched(page, f"/api/clubs/{club}/results")["results"]) == 3
    return [member["name"] for member in fetched(page, f"/api/clubs/{club}")["members"]]


def review_and_analysis(hand, server):
    opening = ["9-14", "23-19", "12-16", "19x12"]
    table = server.table("dames")
    for move in opening:
        table.act("play", move=move)
    table.act("resign", seat=0)
    page = hand.visitor.sit(table)
    hand.tap("Review", "link")
    hand.press(".verdicts button")
    hand.tap("Try again")
    hands.play(hand, "dames", "11-15")
    expect(page.locator(".moment .badge").first).to_have_class("badge good")
    place = page.get_by_role("slider").input_value()
    hand.tap("Back", "link")
    expect(page.locator(".result")).to_be_visible()

    hand.visitor.open("/analysis")
    hands.play(hand, "dames", "11-15")
    for name in ("Play on from here", "Play"):
        hand.tap(name)
    assert len(fetched(page, "/api/me")["tables"]) == 2
    return place, at_table(page, server).view()["board"]["fen"]


def puzzles(hand, _server):
    page = hand.visitor.open("/puzzles")
    entry = page.locator(".puzzle-entry", has_text="Traditional")
    hand.use(entry)
    puzzle = bank.find(page.url.rpartition("/")[2])
    hands.play(hand, "dames", min(set(reached(puzzle).moves()) - {puzzle.line[0]}))
    for name in ("Try again", "Hint"):
        hand.tap(name)
    for move in puzzle.line[::2]:
        hands.play(hand, "dames", move)
    hand.tap("Next puzzle")
    following = page.url
    hand.tap("Back", "link")
    expect(entry).to_contain_text("1 of")
    return puzzle.id, following


@pytest.mark.parametrize(
    "evening",
    [new_game_and_house_rules, planilla, people, club_and_tournament, review_and_analysis, puzzles],
)
def test_an_impatient_person_ends_where_a_careful_one_does(visit, server, evening):
    careful, impatient = Careful(visit(size=PHONE)), Impatient(visit(size=PHONE), evening.__name__)
    expected = evening(careful, server), careful.changes()
    assert (evening(impatient, server), impatient.changes()) == expected
