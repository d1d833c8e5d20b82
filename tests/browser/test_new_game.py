"""Planning a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_lobby import start
from tests.browser.visiting import DESKTOP, PHONE


def button(page, name):
    return page.get_by_role("button", name=name)


def test_pairs_are_seated_as_partners_and_stay_so_when_a_pair_is_added(visit, server):
    me = visit(size=PHONE)
    page = me.open("/new/parxis")
    button(page, "In pairs").click()
    page.get_by_label("People on this screen").check()
    for number, name in enumerate(["Anna", "Pere", "Rosa", "Joan"], 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    button(page, "Add a team").click()
    expect(page.locator(".team")).to_have_text(["Team A", "Team B", "Team C"])
    me.check_screen(sizes=(PHONE, DESKTOP))
    view = start(page, server)
    teams = [[view["seats"][seat]["name"] for seat in team] for team in view["board"]["teams"]]
    assert teams == [["Anna", "Pere"], ["Rosa", "Joan"], ["Player 3", "Player 6"]]
    assert view["rules"]["board"] == 6


def test_a_large_table_gets_its_board_and_is_offered_the_quick_game_first(visit, server):
    page = visit(size=PHONE).open("/new/parxis")
    presets, length = page.locator(".presets strong"), page.locator(".length span")
    expect(presets).to_have_text(["Classic", "In pairs", "Quick"])
    expect(length).to_have_text("About 15 min")
    for _ in range(5):
        button(page, "Add a player").click()
    expect(presets).to_have_text(["Quick", "Classic", "In pairs"])
    expect(length).to_have_text(re.compile(r"About \d h"))
    button(page, "Play it quick").click()
    expect(length).to_have_text(re.compile(r"About \d+ min"))
    view = start(page, server)
    assert (len(view["seats"]), view["rules"]["board"], view["rules"]["dice"]) == (7, 8, 2)


def test_quick_and_in_pairs_go_together_and_each_computer_has_its_name(visit, server):
    page = visit(size=PHONE).open("/new/parxis")
    chosen = page.locator(".presets [aria-pressed=true] strong")
    for preset in ("Quick", "In pairs"):
        button(page, preset).click()
    expect(chosen).to_have_text(["In pairs", "Quick"])
    page.get_by_label("Level of player 4").select_option(label="Robot Owl (level 4)")
    expect(page.locator('.computer-face[data-level="4"]')).to_be_visible()
    rules = start(page, server)["rules"]
    assert (rules["team_size"], rules["dice"], rules["pieces"]) == (2, 2, 2)
    names = sorted(each.get_attribute("title") for each in page.locator(".seat .name").all())
    assert names == ["Player 1", "Robot Fox", "Robot Ginger", "Robot Owl"]
    page.goto("/new/parxis")
    button(page, "In pairs").click()
    expect(chosen).to_have_text(["Quick"])


def test_the_form_survives_enter_learn_and_a_reload(visit):
    page = visit().open("/new/parxis")
    page.get_by_label("People on this screen").check()
    page.get_by_label("Name of player 1").click()
    for name in ("Anna", "Pere"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    button(page, "Quick").click()
    page.get_by_role("link", name="Learn").click()
    expect(page.locator(".learn-presets [aria-pressed=true]")).to_have_text("Quick")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_label("Name of player 2")).to_have_value("Pere")
        expect(button(page, "Quick")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("choices", "clock"),
    [
        ({"Clock": "5 min each, +3 s a turn"}, (300, 3, False)),
        ({"Clock": "3 days for each turn"}, (259_200, 0, True)),
        ({"Clock": "Another time…", "Minutes each": "45"}, (2700, 5, False)),
    ],
)
def test_a_clock_takes_the_place_of_the_timer(visit, server, choices, clock):
    page = visit().open("/new/dames")
    page.get_by_text("Turns and time").click()
    page.get_by_label("Time for a move").select_option(label="30 seconds a move")
    for label, choice in choices.items():
        page.get_by_label(label).select_option(label=choice)
    view = start(page, server)
    assert tuple(view["clock"][part] for part in ("seconds", "increment", "per_move")) == clock
    assert view["timer"] is None


def test_saved_rules_are_not_lost_by_a_used_name_a_double_tap_or_forgetting(visit):
    page = visit().open("/new/parxis")
    page.get_by_text("House rules").click()
    saved, name = page.locator(".fold .rule-set"), page.get_by_label("Save them under a name")

    def choose(group, value):
        page.get_by_role("group", name=group).get_by_label(value, exact=True).check()

    choose("Pieces for each player", "Three")
    name.fill("El casal")
    button(page, "Save").dblclick(delay=100)
    expect(saved).to_have_text(["El casal"])

    choose("Pieces for each player", "One")
    choose("Pieces that begin", "Two")
    name.fill("el casal")
    button(page, "Save").click()
    expect(page.locator(".toast")).to_contain_text("cannot begin on the start square")

    choose("Pieces that begin", "One")
    button(page, "Save").click()
    button(page, "Cancel").click()
    expect(saved).to_have_attribute("aria-pressed", "false")
    button(page, "Save").click()
    button(page, "Replace").click()
    expect(saved).to_have_attribute("aria-pressed", "true")

    button(page, "Forget these rules").click()
    expect(saved).to_have_count(0)
    button(page, "Undo").click()
    expect(saved).to_have_text(["El casal"])
    page.reload()
    page.get_by_text("House rules").click()
    expect(saved).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="Learn").click()
    expect(button(page, "El casal")).to_have_attribute("aria-pressed", "true")
    pieces = page.locator(".rule-list div", has_text="Pieces for each player").locator("dd")
    expect(pieces).to_have_text("One")
    button(page, "Classic").click()
    expect(pieces).to_have_text("Four")


def test_one_tap_gives_a_head_start_which_the_sheet_shows(visit):
    page = visit(size=PHONE).open("/new/generala")
    page.locator(".head-start").get_by_role("button", name="Player 1").click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".totals td")).to_have_text(["20", "0"])
    expect(page.locator(".points-given").first).to_have_text("+20")
