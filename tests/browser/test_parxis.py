"""Parxís on its three boards, with two dice and in pairs."""

import time

import pytest
from playwright.sync_api import expect

from sobretaula.parxis.board import BOARDS
from tests.browser.hands import Pointer, play, throw
from tests.browser.visiting import DESKTOP, PHONE, SIDEWAYS

NAMES = ["Maria Montserrat", "Pere", "Àvia Roser", "Francesc Xavier"]

# The numbers whose ink lies under a piece.
_HIDDEN_NUMBERS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const discs = all(".mover .top").map((top) => top.getBoundingClientRect());
  const covers = (disc, ink) => {
    const [x, y] = [disc.x + disc.width / 2, disc.y + disc.height / 2];
    const leading = 0.2 * ink.height;
    const across = Math.max(ink.left - x, 0, x - ink.right);
    const down = Math.max(ink.top + leading - y, 0, y - ink.bottom + leading);
    return Math.hypot(across, down) < disc.width / 2 - 0.5;
  };
  return all(".printed text")
    .filter((text) => discs.some((disc) => covers(disc, text.getBoundingClientRect())))
    .map((text) => text.textContent);
}"""


def play_out(table, visitors):
    """Each seat in `visitors` plays from its own screen, and the others are computers."""

    def waits_for_a_person(view):
        return view["outcome"] or view["turn"] in visitors

    view = table.wait(waits_for_a_person)
    while not view["outcome"]:
        me, before = visitors[view["turn"]], view["events"]
        me.wait_for_events(before)
        move = None if view["dice_due"] else view["moves"][-1]
        play(Pointer(me.page), "parxis", move) if move else throw(Pointer(me.page))
        view = table.wait(lambda now, done=before: now["events"] > done and waits_for_a_person(now))
    return view["outcome"]["winners"]


def test_a_game_in_pairs_is_played_from_four_phones_and_partners_win_together(visit, server):
    rules, start = {"team_size": 2, "pieces": 1}, {"position": "c2/c2/c2/c2"}
    host = server.table("parxis", [NAMES[0], None, None, None], rules=rules, start=start)
    guests = [host, *map(host.join, NAMES[1:])]
    phones = {seat: visit(size=PHONE) for seat in range(4)}
    for phone, guest in zip(phones.values(), guests, strict=True):
        phone.sit(guest)
    seats = phones[1].page.locator(".seat")
    expect(seats.locator(".name")).to_have_text(["Maria", "Àvia Roser", "Pere", "Francesc"])
    expect(seats.get_by_role("img", name="Team B")).to_have_count(2)

    one, other = play_out(host, phones)
    assert other == one + 2
    for seat, phone in phones.items():
        partner = NAMES[(seat + 2) % 4]
        won, lost = f"You win with {partner}!", f"{NAMES[one]} and {NAMES[other]} win!"
        expect(phone.page.locator(".result h2")).to_have_text(won if seat % 2 == one else lost)

    page = phones[0].open(f"/t/{host.id}/review")
    pairs = [f"{NAMES[team]} and {NAMES[team + 2]}" for team in (0, 1)]
    expect(page.locator(".chances li")).to_contain_text(pairs)
    expect(page.locator(".chances polyline")).to_have_count(2)


def test_a_game_with_two_dice_is_played_to_its_end(visit, server):
    rules, start = {"dice": 2, "pieces": 2}, {"position": "63,66/29,32"}
    table, me = server.table("parxis", ["Anna", 1], rules=rules, start=start), visit(size=PHONE)
    page = me.sit(table)
    (winner,) = play_out(table, {0: me})
    expect(page.locator(".result h2")).to_contain_text(["You win", "Robot Chick"][winner])


def test_a_game_for_eight_is_played_to_its_end(visit, server):
    start = {"position": "/".join(str(17 * arm or 136) for arm in range(8))}
    seats = [*NAMES, 1, 1, 1, 1]
    table = server.table("parxis", seats, rules={"board": 8, "pieces": 1}, start=start)
    me = visit(size=PHONE)
    page = me.sit(table)
    (winner,) = play_out(table, dict.fromkeys(range(4), me))
    expect(page.locator(".result h2")).to_contain_text(NAMES[winner] if winner < 4 else "Robot")
    expect(page.locator(f'[data-seat="{winner}"]')).to_have_attribute("data-place", "goal")


def practise(me, position, faces, **rules):
    """The board after these dice. It is a lesson's, given another position, so no luck is in it."""

    def change_the_lesson(route):
        asked = route.request.post_data_json
        steps = [{"dice": faces} if "dice" in step else step for step in asked["steps"]]
        table = {
            "rules": rules,
            "players": position.count("/") + 1,
            "start": {"position": position},
        }
        route.continue_(post_data=asked | table | {"steps": steps})

    me.page.route("**/api/positions", change_the_lesson)
    page = me.open("/learn/parxis/lesson/two-dice")
    throw(Pointer(page))
    page.locator(".choice").first.wait_for()
    return page


def middle_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click(page, selector):
    page.mouse.click(**middle_of(page, selector))


def piece(place):
    return f'[data-seat="0"][data-place="{place}"]'


def landings(page):
    return page.locator("[data-landing]")


def test_a_quick_tap_on_the_next_square_counts_but_a_double_tap_does_not(visit):
    me = visit(size=PHONE)
    page = practise(me, "10,27/46,nest", [1, 4], dice=2, pieces=2)
    start = middle_of(page, piece(10))
    page.touchscreen.tap(**start)
    square = middle_of(page, '[data-landing="11"]')
    for spot in (start, square, square):
        page.touchscreen.tap(**spot)
    expect(landings(page)).to_have_text(["15", "31"])


def test_a_tapped_piece_shows_each_die_and_both_and_a_used_die_is_marked(visit):
    me = visit(size=PHONE)
    page = practise(me, "10,27/46,nest", [2, 4], dice=2, pieces=2)
    expect(landings(page)).to_have_count(0)
    click(page, piece(27))
    expect(landings(page)).to_have_text(["29", "31", "33"])
    click(page, piece(10))
    expect(landings(page)).to_have_text(["12", "14", "16"])
    me.check_screen(sizes=(PHONE, SIDEWAYS))
    expect(page.locator(".used")).to_have_count(0)
    click(page, '[data-landing="14"]')
    expect(page.locator(".used")).to_have_text("A 4, already played.")
    expect(landings(page)).to_have_text(["16", "29"])


def test_one_tap_plays_both_dice_with_one_piece(visit):
    page = practise(visit(speed="fast"), "10,27/46,nest", [2, 4], dice=2, pieces=2)
    click(page, piece(10))
    click(page, '[data-landing="16"]')
    expect(page.locator(".lesson-card.done")).to_be_visible()
    expect(page.locator(piece(16))).to_be_attached()


def test_a_landing_square_is_tapped_though_a_stuck_piece_of_mine_stands_there(visit):
    page = practise(visit(size=PHONE), "10,13/15,15", [3], pieces=2)
    click(page, piece(13))
    expect(page.locator(piece(13))).to_have_count(2)


@pytest.mark.parametrize("target", ['[data-landing="14"]', '.choice[data-move="10-14"]'])
def test_a_double_tap_with_reduced_motion_does_not_spend_the_bonus(visit, target):
    me = visit(size=PHONE, speed="normal", reducedMotion=True)
    page = practise(me, "10,40/14,nest", [4], pieces=2)
    screen, point, now = me.context.new_cdp_session(page), middle_of(page, target), time.time()

    def tap(at):
        """The taps say when they happened, so a slow machine makes no difference."""
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            screen.send("Input.dispatchTouchEvent", event)

    tap(now)
    expect(page.locator(".bonus")).to_have_text("+20")
    tap(now + 0.2)
    play(Pointer(page), "parxis", "40-60")
    expect(page.locator(piece(60))).to_be_attached()
    expect(page.locator(piece(14))).to_be_attached()


def test_a_phone_zooms_to_the_moves_on_a_large_board(visit):
    me = visit(size=PHONE)
    page = practise(me, "10,20/nest,nest", [3], board=8, pieces=2)
    page.get_by_label("See the whole board").wait_for()
    for shown in (piece(10), piece(20), '[data-landing="13"]', '[data-landing="23"]'):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)
        assert page.locator(shown).bounding_box()["width"] >= 22
    page.get_by_label("See the whole board").click()
    expect(page.locator(".printed")).to_be_in_viewport(ratio=0.99)
    me.check_screen()
    page.get_by_label("Look closer").click()
    click(page, '[data-landing="23"]')
    expect(page.locator(piece(23))).to_be_attached()


@pytest.mark.parametrize("arms", BOARDS)
def test_the_board_faces_its_player_and_no_piece_hides_a_number(visit, server, arms):
    # Every arm has a pair and a lone piece where squares are tightest: at its two ends.
    places = [(17 * arm + 8, 17 * arm + 17, 17 * arm + 9) for arm in range(arms)]
    own = [(a, a, b, c) if arm % 2 else (c, c, b, b) for arm, (a, b, c) in enumerate(places)]
    position = "/".join(",".join(map(str, pieces)) for pieces in own)
    seats = ["Anna", None, *(f"Player {n}" for n in range(2, arms))]
    host = server.table("parxis", seats, rules={"board": arms}, start={"position": position})
    page = visit(size=DESKTOP).sit(host.join("Pere"))
    expect(page.locator(".mover")).to_have_count(4 * arms)
    assert page.evaluate(_HIDDEN_NUMBERS) == []
    centre, nest = middle_of(page, ".printed"), middle_of(page, ".printed .blue > .ground")
    assert nest["y"] - centre["y"] >= nest["x"] - centre["x"] - 1 >= -2
    shapes = page.locator(".mover .emblem").evaluate_all("(all) => all.map((it) => it.outerHTML)")
    assert len(set(shapes)) == arms


def test_the_rules_lead_to_a_lesson_for_each_other_way_to_play(visit):
    lessons = {
        "two-dice": [[None, "10-12", "27-31"], [None, "nest-5"], [None, "12-15", "25-28"]],
        "eight": [[None, "134-c2"]],
        "pairs": [[None, "27-31", "10-30"], [None, "c5-goal"]],
    }
    me = visit(size=PHONE)
    for topic, exercises in lessons.items():
        page = me.open("/learn/parxis")
        page.locator(f'a[href$="/lesson/{topic}"]').click()
        for number, exercise in enumerate(exercises):
            if number:
                page.locator(".lesson-card.done").get_by_role("button").click()
            for move in exercise:
                play(Pointer(page), "parxis", move) if move else throw(Pointer(page))
        if topic == "pairs":
            expect(page.locator(".throw")).to_contain_text("Partner’s pieces")
            click(page, '[data-seat="2"][data-place="32"]')
        expect(page.locator(".lesson-card.done")).to_be_visible()
