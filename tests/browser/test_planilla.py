"""The score sheet for real dice."""

import re

from playwright.sync_api import expect

from tests.browser.hands import from_menu, press
from tests.browser.visiting import PHONE

ANNA = [3, 6, 9, 12, 15, 18, 25, 30, 40, 50, 100]
PERE = [4, 8, 12, 16, 20, 24, 20, 35, 45, 50, 0]
ALL_SENT = """() => Object.entries(localStorage).every(
    ([key, value]) => !key.endsWith(".unsent") || value === "[]")"""


def begin(me, *names):
    page = me.open("/planilla")
    page.get_by_label("Player 1", exact=True).focus()
    for name in names:
        page.keyboard.type(name)
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_have_value("")
    page.get_by_role("button", name="Start").click()
    page.locator(".pad").wait_for()
    return page


def write(page, seat, row, points):
    page.locator(f'[data-seat="{seat}"][data-row="{row}"]').click()
    page.locator(f'[data-points="{points}"]').click()
    page.wait_for_function(ALL_SENT)


def test_a_whole_planilla_is_kept_corrected_and_followed(visit):
    me = visit(size=PHONE)
    page = begin(me, "Anna", "=Pere")
    follower = visit().open(page.url)
    for row, entries in enumerate(zip(ANNA, PERE, strict=True)):
        for seat, points in enumerate(entries):
            write(page, seat, row, points)
        if row == 5:
            page.reload()
    for each in (page, follower):
        expect(each.locator(".totals td")).to_have_text(["308", "234"])
        expect(each.locator(".pad-headline")).to_have_text("Anna wins!")
    expect(follower.locator(".pad button")).to_have_count(0)

    write(page, 0, 9, 0)
    expect(follower.locator(".pad-warning")).to_contain_text("Check Anna’s double")
    me.check_screen()
    write(page, 0, 10, 0)
    expect(follower.locator(".pad-headline")).to_have_text("=Pere wins!")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".totals td")).to_have_text(["258", "234"])

    page.get_by_label("Menu").click()
    with page.expect_download() as csv:
        page.get_by_role("link", name="Spreadsheet").click()
    assert '"\'=Pere",4,8,12' in csv.value.path().read_text(encoding="utf-8-sig")
    page.keyboard.press("Escape")
    page.emulate_media(media="print")
    expect(page.locator(".pad")).to_be_hidden()
    expect(page.get_by_role("table")).to_contain_text("258")


def test_the_coach_advises_on_typed_dice_and_writes_the_score(visit):
    me = visit(size=PHONE)
    me.open("/planilla").get_by_role("button", name="Start").wait_for()
    me.check_screen()
    page = begin(me, *(f"Cosí {number}" for number in range(29)))
    me.check_screen()
    page.locator('[data-seat="0"][data-row="5"]').click()
    me.check_screen(sizes=[PHONE])
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Advice").click()
    page.get_by_text("Tap or type the dice").wait_for()
    page.keyboard.type("23456", delay=50)
    expect(page.locator(".pad-verdict h3")).to_contain_text("Score 25")
    me.check_screen(sizes=[PHONE])
    page.get_by_role("button", name="Write it down").click()
    expect(page.locator(".totals td").first).to_have_text("25")


def test_the_sheet_stays_put_from_a_long_name_to_a_short_one_in_large_text(visit):
    me = visit(size=PHONE, largeText=True)
    page = begin(me, "Pau", "Maria del Carme Puigdomènech", "Eva")
    tops = set()
    for seat in (0, 1):
        write(page, seat, 0, 3)
        tops.add(page.locator(".pad").bounding_box()["y"])
    assert len(tops) == 1
    me.change(language="es")
    assert not me.overflow()


def second_writer(page, visitor):
    press(page, "Share")
    page.get_by_label("Write").check()
    expect(link := page.get_by_label("Link", exact=True)).to_have_value(re.compile("#pencil="))
    other = visitor.open(link.input_value())
    page.keyboard.press("Escape")
    return other


def test_entries_outlast_a_network_cut_and_never_overwrite_another_writers(visit):
    me = visit(size=PHONE)
    page = begin(me, "Anna", "Pere")
    other = second_writer(page, visit())
    other.locator(".pad button").first.wait_for()
    me.expects_outage = True
    me.context.set_offline(True)
    for seat, points in enumerate((18, 24)):
        page.locator(f'[data-seat="{seat}"][data-row="5"]').click()
        page.locator(f'[data-points="{points}"]').click()
    expect(page.get_by_role("status")).to_contain_text("2 entries are kept here")
    address = page.url
    page.goto("about:blank")
    write(other, 1, 5, 12)
    me.context.set_offline(False)
    page.goto(address)
    expect(page.locator(".toast")).to_contain_text("has just written in “Sixes” for Pere")
    for each in (page, other):
        expect(each.locator(".totals td")).to_have_text(["18", "12"])


def test_a_cut_changes_nothing_on_the_sheet_and_any_page_sends_what_waits(visit):
    me = visit(size=PHONE)
    page = begin(me, "Anna", "Pere")
    follower = visit().open(page.url)
    me.expects_outage = True
    me.context.set_offline(True)
    for points in (12, 16):
        if points == 16:
            press(page, "Undo")
        page.locator('[data-seat="0"][data-row="3"]').click()
        page.locator(f'[data-points="{points}"]').click()
        expect(page.locator(".totals td")).to_have_text([str(points), "0"])
    expect(page.locator(".pad-headline h2")).to_contain_text("Pere")
    page.goto("about:blank")
    me.context.set_offline(False)
    me.open("/")
    expect(follower.locator(".totals td")).to_have_text(["16", "0"])


def test_undo_takes_back_a_rename_and_followers_reach_the_next_game(visit):
    page = begin(visit(), "Anna", "Pere")
    follower = visit().open(page.url)
    write(page, 0, 5, 18)
    from_menu(page, "Change the names")
    page.get_by_label("Player 1").fill("Rosa")
    press(page, "Save")
    expect(page.locator(".player")).to_have_text(["Rosa", "Pere"])
    expect(follower.locator(".player")).to_have_text(["Rosa", "Pere"])
    page.reload()
    press(page, "Undo")
    expect(page.locator(".player")).to_have_text(["Anna", "Pere"])
    expect(page.locator(".pad-news")).to_have_text("Undone: Anna is now called Rosa.")
    expect(page.locator(".totals td")).to_have_text(["18", "0"])

    press(page, "Served generala")
    press(page, "End the game")
    expect(page.locator(".pad-ranking bdi")).to_have_text(["Pere", "Anna"])
    page.get_by_role("button", name="Play again").dblclick()
    press(follower, "Next game")
    for each in (page, follower):
        expect(each.locator(".totals td")).to_have_text(["0", "0"])
    assert follower.url == page.url
