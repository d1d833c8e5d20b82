import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import Pointer, play
from tests.browser.visiting import PHONE
from tests.serving import Guest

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


def test_a_game_of_a_pdn_file_is_walked_annotated_saved_and_reviewed(visit):
    me = visit(size=PHONE)
    page = me.open("/analysis")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": PDN.encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    roser = page.get_by_role("button", name="<b>Roser</b> – Joan")
    roser.wait_for()
    me.check_screen(sizes=[PHONE])
    roser.click()
    page.get_by_label("One step on").click()
    expect(page.locator(".moves .notice")).to_have_text("An <i>old</i> favourite.")

    moves, comment = page.locator(".moves li > button"), page.locator(".moves .comment")
    expect(moves).to_have_text(["1. 9-14", "22-18", "1… 23-19", "2. 5-9", "2. 5-9"])
    moves.nth(2).click()
    expect(comment).to_have_text("Quieter.")
    for part in (page.locator(".study-board"), moves.nth(2), comment):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.get_by_label("One step on").click()
    expect(moves.nth(3)).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="Back to the game").click()
    expect(moves.first).to_have_attribute("aria-current", "true")

    page.locator(".study-board").scroll_into_view_if_needed()
    play(Pointer(page), "dames", "24-20")
    expect(page.locator(".moves .own")).to_have_text(["1… 24-20"])
    expect(page.locator(".engine li")).to_have_count(3)
    page.get_by_label("Comment on this move").click()
    page.get_by_role("textbox").fill("Mine")
    page.get_by_role("button", name="Delete from this move on").click()
    expect(page.locator(".moves .own")).to_have_count(0)
    page.get_by_role("button", name="Bring back what was here").click()
    expect(comment).to_have_text("Mine")
    me.check_screen()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as PDN").click()
    saved = " ".join(download.value.path().read_text(encoding="utf-8").split()).replace("( ", "(")
    assert "22-18 (1... 23-19 {Quieter.} 2. 5-9) (1... 24-20 {Mine}) 2. 5-9 *" in saved

    page.get_by_role("button", name="Review the game").click()
    expect(page).to_have_url(re.compile("/r/"))
    expect(page.locator(".verdicts")).to_contain_text("<b>Roser</b>")


def test_a_problem_offers_no_review_and_playing_on_brings_the_draws_back(visit, server):
    me = visit()
    page = me.open("/analysis")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": PDN.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Problem").click()
    expect(page.locator(".heading")).to_contain_text("Problem")
    expect(page.get_by_role("button", name="Review the game")).to_have_count(0)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Play", exact=True).click()
    assert me.wait_for_turn()
    assert Guest(server, page.url.rpartition("/")[2]).view()["rules"]["automatic_draws"]


def test_a_game_with_a_bad_move_is_shown_and_saved_whole(visit):
    page = visit(size=PHONE).open("/analysis")
    file = Path(__file__).parents[1] / "dames/pdn/typed/typo-in-move-4.pdn"
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Núria – Pere").click()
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
