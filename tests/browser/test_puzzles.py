from playwright.sync_api import expect

from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles.views import reached
from tests.browser.hands import Pointer, play, press
from tests.browser.lag import LATE_EFFECTS
from tests.browser.visiting import PHONE
from tests.parlour.puzzles.erring import with_mistakes


def test_puzzles_are_found_from_the_lobby_missed_solved_and_counted(visit):
    visitor = visit(size=PHONE)
    page = visitor.open()
    card, hand = page.locator(".puzzle-card"), Pointer(page)
    page.get_by_role("link", name="Puzzles").click()
    for name, game in (("Traditional", "dames"), ("Parxís", "parxis"), ("Generala", "generala")):
        entry = page.locator(".puzzle-entry", has_text=name)
        expect(entry).to_contain_text("0 of")
        entry.click()
        expect(card).to_contain_text("Your move")
        puzzle = bank.find(page.url.rpartition("/")[2])

        play(hand, game, next(move for move in reached(puzzle).moves() if move != puzzle.line[0]))
        expect(card).to_contain_text("Not that one")
        expect(card.locator("p")).not_to_be_empty()
        press(page, "Try again")
        press(page, "Hint")
        expect(card.locator("strong")).to_be_visible()
        press(page, "Answer")
        expect(card).to_contain_text("marked in blue")
        page.reload()
        expect(card).to_contain_text("marked in blue")
        for move in puzzle.line[::2]:
            play(hand, game, move)
        expect(card).to_contain_text("Solved!")
        if game == "dames":
            visitor.check_screen([PHONE])

        press(page, "Next puzzle")
        expect(card).to_contain_text("Your move")
        assert puzzle.id not in page.url
        page.go_back()
        expect(entry).to_contain_text("1 of")
    visitor.check_screen([PHONE])


def test_a_review_leads_to_my_mistakes_and_lost_games_to_a_gentler_computer(visit, server):
    anna, visitor = server.person("Anna"), visit(size=PHONE)
    for _ in range(3):
        anna.table("dames", ["Anna", 3]).act("resign", seat=0)
    table = with_mistakes(anna)
    visitor.context.set_extra_http_headers({"Authorization": f"Bearer {anna.token}"})
    visitor.context.add_init_script(LATE_EFFECTS)
    page = visitor.open(f"/t/{table.id}/review")
    page.get_by_role("link", name="Practise your mistakes").click()
    mistakes = page.get_by_role("link", name="Your mistakes")
    mistakes.click()
    expect(page.locator(".puzzle-card")).to_contain_text("In the game you played")
    path = "/api/puzzles/" + page.url.rpartition("/")[2]
    answer = server.http.post(f"{path}/answer", json={}).json()["move"]
    press(page, "Answer")
    expect(page.locator(".puzzle-card")).to_contain_text("marked in blue")
    for mended in (0, 1):  # A reload forgets a miss only once the puzzle has been solved.
        page.reload()
        play(Pointer(page), "generala", answer)
        expect(page.locator(".puzzle-card")).to_contain_text("Solved!")
        assert page.request.get("/api/puzzles").json()["mistakes"]["mended"] == mended
    page.go_back()
    expect(mistakes).to_contain_text("You have put one right.")

    page.get_by_role("link", name="level 2").click()
    expect(page.locator(".plan .computer-face").first).to_have_attribute("data-level", "2")
