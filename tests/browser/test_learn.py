import pytest
from playwright.sync_api import expect

from sobretaula import catalog
from tests.browser.hands import Pointer, play, press, throw
from tests.browser.visiting import PHONE

#: What each exercise asks for. None is a throw.
LESSONS = {
    "generala": [
        [None, "keep 444", "score full"],
        [None, "score poker"],
        [None, "keep 1356", "score straight"],
        [None],
    ],
    "parxis": [
        [None, "nest-5"],
        [None, "10-14", "14-34"],
        [None, "30-34"],
        [None, "12-18", None, "25-31", None],
        [None, "c5-goal", "41-51"],
    ],
    "dames": [["11-15"], ["10x19"], ["1x10x17x26"], ["26-30"], ["29x15"]],
}


@pytest.mark.parametrize("game", catalog.GAMES)
def test_the_rules_lead_to_a_lesson_that_can_be_played_through(visit, game):
    me = visit(size=PHONE)
    page = me.open(f"/learn/{game}")
    lesson = page.locator('a[href$="/lesson"]').first
    lesson.wait_for()
    me.check_screen()
    lesson.click()
    page.locator(".lesson-card").wait_for()
    me.check_screen()
    for exercise in LESSONS[game]:
        for move in exercise:
            play(Pointer(page), game, move) if move else throw(Pointer(page))
        page.locator(".lesson-card.done").get_by_role("button").click()
    expect(page.locator(f'.lesson-end a[href="/new/{game}"]')).to_be_focused()


def test_a_reload_keeps_the_place_in_a_lesson(visit):
    page = visit(size=PHONE).open("/learn/parxis/lesson/two-dice")
    throw(Pointer(page))
    play(Pointer(page), "parxis", "10-12")
    page.locator('[data-move="12-16"]').wait_for()
    page.reload()
    play(Pointer(page), "parxis", "12-16")
    press(page, "Continue")
    page.reload()
    expect(page.locator(".lesson-card")).to_contain_text("2 of 3")


def test_a_game_starts_with_the_rules_on_show(visit):
    page = visit(size=PHONE).open("/learn/parxis")
    press(page, "In pairs")
    page.get_by_role("link", name="Start a game").click()
    expect(page.locator(".presets [aria-pressed=true]")).to_contain_text("In pairs")
    expect(page.locator(".chair")).to_have_count(4)
