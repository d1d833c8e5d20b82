"""Each game, on its own board."""

import json
import random

import pytest
from playwright.sync_api import expect

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from tests.browser.hands import Keyboard, Pointer, play, throw
from tests.browser.test_lobby import start
from tests.browser.visiting import DESKTOP, PHONE, SIZES

#: A served generala would end a game before its reload, and Parxís is long with four pieces.
RULES = {"generala": {"served_generala_wins": False}, "parxis": {"pieces": 2}, "dames": {}}


@pytest.mark.parametrize(("Hand", "size"), [(Pointer, PHONE), (Keyboard, DESKTOP)])
@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_is_played_to_its_end_with_a_reload(visit, server, game, Hand, size):
    table = server.table(game, ["Anna", 3], rules=RULES[game])
    me, chance, turns = visit(size=size), random.Random(1), 0
    page = me.sit(table)
    hand = Hand(page)
    while me.wait_for_turn():
        view = table.view()
        move = None if view["dice_due"] else chance.choice(view["moves"])
        play(hand, game, move) if move else throw(hand)
        done = view["events"] + (2 if move and move.startswith("keep") else 1)
        after = table.wait(
            lambda now, done=done: now["events"] >= done and (now["outcome"] or now["turn"] == 0)
        )
        if (turns := turns + 1) == 4:
            page.reload()
        me.wait_for_events(after["events"])
        assert table.record()["events"][view["events"]].get("move") == move
    assert turns > 4
    winners = tuple(table.view()["outcome"]["winners"])
    title = {(0,): "You", (1,): "Robot Fox", (0, 1): "Anna and", (): "Draw"}[winners]
    expect(page.locator(".result h2")).to_contain_text(title, ignore_case=True)


def test_a_dames_piece_is_dragged_and_an_illegal_move_says_why(visit, server):
    table = server.table("dames", start={"position": "B:W6,14,18,28:B1,K29"})
    me = visit()
    page = me.sit(table)

    def drag(start, end):
        page.drag_and_drop(f'[data-square="{start}"]', f'[data-square="{end}"]', steps=4)

    drag(1, 5)
    expect(page.locator(".toast")).to_contain_text("capture")
    assert table.view()["events"] == 0
    drag(1, 10)
    expect(page.locator(".toast")).to_contain_text("queen")
    drag(29, 15)
    me.wait_for_events(1)


def test_a_man_sent_straight_ahead_stays_where_he_is_and_the_rule_is_named(visit, server):
    table = server.table("dames")
    page = visit().sit(table)
    man, toast = page.locator('[data-square="11"].movable'), page.locator(".toast")
    box = man.bounding_box()
    x, y, side = box["x"], box["y"], box["width"]

    def block():
        page.locator('[data-square="1"]').click()
        expect(toast).to_contain_text("blocked")

    for across in (0.1, 0.5, 0.9):
        block()
        man.click()
        page.mouse.click(x + across * side, y - side / 2)
        expect(toast).to_contain_text("diagonals")
        block()
        man.hover()
        page.mouse.down()
        page.mouse.move(x + across * side, y - side / 2, steps=4)
        page.mouse.up()
        expect(toast).to_contain_text("diagonals")
    assert table.view()["events"] == 0


def test_with_huffing_no_capture_is_given_away_and_a_huff_is_one_tap(visit, server):
    me = visit(size=PHONE)
    page = me.open("/new/dames")
    page.get_by_label("People on this screen").check()
    page.get_by_text("House rules").click()
    page.get_by_role("button", name="With huffing").click()
    page.get_by_role("button", name="English", exact=True).click()
    expect(page.get_by_text("English with huffing")).to_be_visible()
    assert start(page, server)["rules"]["capture"] == "huff"
    for move in ("11-15", "22-18"):
        play(Pointer(page), "dames", move)
    expect(page.locator('[data-square="15"].movable')).to_be_visible()
    expect(page.locator(".obliged, .dames-prompt .urgent")).to_have_count(0)
    play(Pointer(page), "dames", "15-19")
    expect(page.locator(".toast")).to_contain_text("15x22")
    expect(page.locator(".dames-huff .dames-arrow")).to_be_visible()
    me.check_screen(sizes=[PHONE])
    play(Pointer(page), "dames", "huff 19")
    play(Pointer(page), "dames", "18-14")
    expect(page.locator(".dames-grid .mover")).to_have_count(23)
    page = me.open("/learn/dames/lesson/huffing")
    for move in ("18-14", "huff 14", "15-19"):
        play(Pointer(page), "dames", move)
    expect(page.locator(".lesson-card.done")).to_be_visible()


def test_a_parxis_piece_is_tapped_on_the_board_and_a_blocked_one_says_why(visit, server):
    table = server.table("parxis", start={"position": "31,10,goal,goal/32,32,nest,nest"})
    view = table.step()
    me = visit()
    page = me.sit(table)
    assert me.wait_for_turn()

    def tap(place):
        box = page.locator(f'[data-place="{place}"]').bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tap(31)
    expect(page.locator(".toast")).to_contain_text("32")
    tap(10)
    me.wait_for_events(2)
    assert table.record()["events"][1]["move"] == view["moves"][0]


@pytest.mark.parametrize(
    ("game", "position", "mark"),
    [
        ("generala", None, ".suggested"),
        ("parxis", "10,30/40,nest", ".choice.suggested"),
        ("dames", None, ".dames-arrow"),
    ],
)
def test_a_hint_is_shown_on_the_board_with_its_reason(visit, server, game, position, mark):
    table = server.table(game, ["Anna", 1], rules=RULES[game], start={"position": position})
    if game != "dames":
        table.step()
    me = visit(size=PHONE)
    page = me.sit(table)
    assert me.wait_for_turn()
    expect(page.locator(mark)).to_have_count(0)
    page.get_by_label("Hint").click()
    coach = catalog.game(game).coach()
    state = replay(catalog.game(game), Record.model_validate(table.record())).state
    best = coach.analyse(state)[0].move
    reason = coach.explain(state, best).translate("en", ["Anna", "Robot Chick"])
    expect(page.locator(".news")).to_contain_text(reason)
    expect(page.locator(mark).first).to_be_attached()
    me.check_screen(sizes=SIZES.values())
    me.change(size=PHONE)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)


def test_play_goes_on_when_the_socket_is_quicker_than_the_answers(visit, server):
    table, me, unanswered = server.table("generala", rules=RULES["generala"]), visit(), []
    page = me.page

    def relay(socket):
        def hear(text):
            if "answers" in json.loads(text):
                unanswered.append(lambda: socket.send(text))
            else:
                socket.send(text)

        socket.connect_to_server().on_message(hear)

    page.route_web_socket("**/live", relay)
    me.sit(table)
    throw(Pointer(page))
    me.wait_for_events(1)
    play(Pointer(page), "generala", "keep none")
    me.wait_for_events(3)
    play(Pointer(page), "generala", "score sixes")
    me.wait_for_events(4)
    for answer in reversed(unanswered):
        answer()
    throw(Pointer(page))
    me.wait_for_events(5)
