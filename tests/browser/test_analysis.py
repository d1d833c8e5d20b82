import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Pointer, play
from tests.browser.visiting import PHONE
from tests.serving import Guest, shared_server

PDN = """[Black "Anna"]
[White "Pere"]
1. 11-15 23-19 *

[Black "<b>Roser</b>"]
[White "Joan"]
1. 9-14 {An <i>old</i> favourite.} 22-18 (1... 23-19 {Quieter.} 2. 5-9) 2. 5-9 *

[Black "Problem"]
[FEN "B:W21:B1"]
1-0
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, with_page):
    """Their own: on the shared one, other tests leave games at positions that are then refused."""
    with shared_server(tmp_path_factory.mktemp("server"), env=with_page) as running:
        yield running


def test_a_position_is_set_up_analysed_and_played_on(visit, server):
    me = visit(size=PHONE)
    page = me.open("/analysis")
    expect(page.locator(".engine li")).to_have_count(3)
    page.get_by_role("button", name="Set up a position").click()
    fen = page.get_by_label("Position (FEN)")
    fen.fill("B:W99:B1")
    expect(page.get_by_role("alert")).to_contain_text("99")
    fen.fill("B:W14,15,22,24,31:B1,4")
    page.locator('[data-square="10"]').click()
    expect(fen).to_have_value("B:W14,15,22,24,31:B1,4,10")
    expect(page.get_by_role("alert")).to_have_count(0)
    me.check_screen()

    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".engine li b")).to_have_text(["10x19x28", "10x17x26"])
    play(Pointer(page), "dames", "10x19x28")
    expect(page.locator(".moves li")).to_have_text(["1. 10x19x28"])
    page.reload()
    page.get_by_label("One step back").click()
    expect(page.locator(".engine li b").first).to_have_text("10x19x28")
    page.get_by_role("button", name="Play on from here").click()
    me.check_screen(sizes=[PHONE])
    page.get_by_role("button", name="Play", exact=True).click()
    assert me.wait_for_turn()
    view = Guest(server, page.url.rpartition("/")[2]).view()
    assert (view["board"]["fen"], view["seats"][1]["bot"]) == ("B:W14,15,22,24,31:B1,4,10", 3)


def open_file(page, file):
    """It names no rules, so the page shows those that it has guessed."""
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Open", exact=True).click()


def comment(page, text):
    page.get_by_label("Comment on this move").click()
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Done").click()


def shared_link(page, way):
    page.get_by_role("button", name="Share the position").click()
    page.get_by_role("radio", name=way).check()
    link = page.get_by_role("textbox", name="Link").input_value()
    page.get_by_label("Close").click()
    return link


def test_a_club_player_studies_a_file_on_two_devices_and_sets_a_problem(visit):
    me = visit(size=PHONE)
    page = me.open("/analysis")
    open_file(page, {"name": "club.pdn", "mimeType": "text/plain", "buffer": PDN.encode("utf-16")})
    games = page.locator(".found-games a")
    expect(games).to_have_count(3)
    me.check_screen(sizes=[PHONE])
    page.get_by_label("Player").fill("roser")
    expect(games).to_have_text([re.compile("<b>Roser</b> – Joan")])
    games.click()

    moves, note = page.locator(".moves li > button"), page.locator(".moves .comment")
    expect(moves).to_have_text(["1. 9-14", "22-18", "1… 23-19", "2. 5-9", "2. 5-9"])
    page.get_by_label("What is played from here").select_option(label="club")
    expect(page.locator(".branches b")).to_have_text(["11-15", "9-14"])
    page.locator(".branches button").last.click()
    expect(note).to_have_text("An <i>old</i> favourite.")
    with me.late_answer("**/api/positions"):
        moves.nth(2).click()
        expect(note).to_have_text("Quieter.")
        page.locator(".best-line").get_by_label("Think longer").click()
    page.evaluate("scrollTo(0, 0)")
    for part in (".study-board", ".best-line .engine-line", ".moves"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".best-line")).to_contain_text("depth")
    page.locator(".best-line").get_by_label("Stop thinking").click()

    # Her tablet has the game open too. It writes with no connection, and is then closed.
    tablet = visit()
    tablet.context.add_cookies(me.context.cookies())
    other = tablet.open(page.url)
    expect(other.locator(".moves .comment")).to_have_text("Quieter.")
    tablet.expects_outage = True
    other.route("**/api/files/studies/*", lambda route: route.abort("connectionrefused"))
    comment(other, "Quieter. From the tablet.")
    expect(other.get_by_role("alert")).to_contain_text("only in this browser")
    other.close()
    comment(page, "Quieter. From the phone.")
    expect(page.locator(".kept")).to_have_text("Saved in “club”")
    tablet.page = tablet.context.new_page()
    both = re.compile("From the phone.*From the tablet", re.DOTALL)
    expect(tablet.open("/analysis").locator(".moves .comment")).to_have_text(both)

    # The phone has not heard of that, and makes the variation the main line.
    page.get_by_label("Comment on this move").click()
    page.get_by_role("button", name="Make this the main line").click()
    expect(note).to_have_text(both)
    page.get_by_label("Comment on this move").click()
    page.get_by_role("button", name="Delete from this move on").click()
    expect(moves).to_have_count(3)
    page.get_by_role("button", name="Bring back what was here").click()
    expect(moves).to_have_text(["1. 9-14", "23-19", "1… 22-18", "2. 5-9", "2. 5-9"])
    me.check_screen()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as PDN").click()
    assert both.search(download.value.path().read_text(encoding="utf-8"))
    page.get_by_role("button", name="Review the game").click()
    expect(page.locator(".verdicts")).to_contain_text("<b>Roser</b>")
    record = page.request.get(f"/api/reviews/{page.url.rpartition('/')[2]}/record").json()
    assert [event["move"] for event in record["events"]] == ["9-14", "23-19", "5-9"]
    page.get_by_label("One step on").click()
    page.get_by_label("Share the review").click()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(re.compile("#step=1$"))

    me.open("/analysis#preset=english&position=B:W21,23:B5,9,14")
    expect(page.locator(".proof")).to_contain_text("Black wins in 2 moves")
    assert shared_link(page, "Link").endswith("#preset=english&position=B:W21,23:B5,9,14")
    problem = shared_link(page, "Problem")
    page.get_by_role("button", name="Share the position").click()
    page.get_by_role("radio", name="Picture").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    pupil = visit(size=PHONE)
    page = pupil.open(problem)
    for move, verdict in [("9-13", "not the solution"), ("14-17", "Go on"), ("9x18x27", "Solved")]:
        expect(page.locator(".dames-prompt p")).to_be_visible()
        play(Pointer(page), "dames", move)
        expect(page.locator(".problem .notice")).to_contain_text(verdict)
    pupil.check_screen(sizes=[PHONE])


def test_the_board_that_an_earlier_release_kept_in_the_browser_is_taken_in(visit):
    tree = [
        {"parent": -1, "move": ""},
        {"parent": 0, "move": "11-15"},
        {"parent": 0, "move": "9-14", "own": True, "comment": "Mine"},
    ]
    opened = {"seats": [{"name": "Anna"}, {"name": "Pere"}], "result": "1-0", "moves": ["11-15"]}
    tags = {"Black": "Anna", "White": "Pere", "GameType": "21"}
    board = {"rules": {"preset": "english"}, "tree": tree, "at": 2, "opened": opened, "tags": tags}
    me = visit()
    page = me.open("/learn/dames")
    page.evaluate("(board) => localStorage['sobretaula.analysis'] = JSON.stringify(board)", board)
    me.open("/analysis")
    expect(page.locator(".moves .comment")).to_have_text("Mine")
    page.get_by_role("link", name="Saved in “My boards”").click()
    expect(page.locator(".found-games a")).to_have_text([re.compile("Anna – Pere.*1-0")])
    assert page.evaluate("localStorage['sobretaula.analysis']") is None
    bookmark = page.locator(".found-games a").get_attribute("href")
    me.open("/analysis")
    page.get_by_role("button", name="New board").click()
    expect(page.locator(".moves")).to_have_count(0)
    me.open(f"{bookmark}&ply=1")
    expect(page.locator(".moves [aria-current=true]")).to_have_text("1. 11-15")


def test_a_problem_offers_no_review_and_playing_on_brings_the_draws_back(visit, server):
    me = visit()
    page = me.open("/analysis")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": PDN.encode()}
    open_file(page, file)
    page.get_by_role("link", name="Problem").click()
    expect(page.locator(".heading")).to_contain_text("Problem")
    expect(page.get_by_role("button", name="Review the game")).to_have_count(0)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Play", exact=True).click()
    assert me.wait_for_turn()
    assert Guest(server, page.url.rpartition("/")[2]).view()["rules"]["automatic_draws"]


def test_a_game_with_a_bad_move_is_shown_and_saved_whole(visit):
    page = visit(size=PHONE).open("/analysis")
    file = Path(__file__).parents[1] / "dames/pdn/typed/typo-in-move-4.pdn"
    open_file(page, file)
    expect(page.locator(".moves s")).to_have_text(["15-20", "24-20", "11-15", "28-24"])
    page.locator(".moves s").nth(2).click()
    expect(page.locator(".moves .comment")).to_have_text("important note")
    play(Pointer(page), "dames", "15-18")
    expect(page.locator(".moves [aria-current=true]")).to_have_text("4. 15-18")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download as PDN").click()
    text = " ".join(saved.value.path().read_text(encoding="utf-8").split())
    assert '[Site "Girona"]' in text
    assert text.endswith("(4. 15-18) 24-20 5. 11-15 {important note} 28-24 1-0")
