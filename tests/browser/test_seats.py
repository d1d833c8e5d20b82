"""A seat and the host's rights follow their person, through devices, absences and rematches."""

import re

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import from_menu, join, press
from tests.browser.visiting import PHONE


def seat_option(page, player, option):
    from_menu(page, "Players")
    press(page, f"Options for {player}’s seat")
    press(page, option)


def move_seat(old, player, new):
    """From a page to a visitor, by the seat's link, which it gives."""
    seat_option(old, player, "Move to another device")
    link = old.get_by_label("Link", exact=True).input_value()
    for _ in range(2):
        old.keyboard.press("Escape")
    press(new.open(link), "Take the seat")
    expect(new.page.get_by_role("dialog")).to_have_count(0)
    return link


def test_a_host_who_moves_to_a_phone_takes_the_controls_along(visit, server):
    host = server.table("dames", ["Anna", None])
    host.join("Pere")
    old, phone = visit().sit(host), visit(size=PHONE)
    link = move_seat(old, "Anna", phone)
    assert "#" not in phone.page.url
    assert phone.wait_for_turn()
    press(phone.page, "Menu")
    expect(phone.page.get_by_role("button", name="Delete the table")).to_be_visible()

    expect(old.locator(".table-notice")).to_contain_text("no longer holds that seat")
    from_menu(old, "Players")
    expect(old.get_by_label("Options for")).to_have_count(0)
    expect(visit().open(link).get_by_role("alert")).to_contain_text("link")


def test_the_guests_go_on_when_the_host_has_left(visit, server):
    host = server.table("generala", ["Anna", None, None])
    anna, page = visit().sit(host), join(visit(), f"/t/{host.id}", "Pere")
    expect(page.locator(".players > li").first).to_contain_text("Connected")
    expect(page.get_by_role("button", name="Start without waiting")).to_have_count(0)
    anna.close()
    press(page, "Start without waiting")
    press(page, "Let the computer play")
    expect(page.locator(".log-entry").first).to_contain_text("by the computer")


def test_the_host_hands_over_but_cannot_replace_someone_who_is_there(visit, server):
    host = server.table("dames", ["Anna", None])
    anna, pere = visit().sit(host), join(visit(), f"/t/{host.id}", "Pere")
    expect(pere.locator(".headline")).to_have_text("Anna’s turn")
    assert "began before" not in pere.locator("body > .announcer").text_content()
    from_menu(anna, "Players")
    expect(anna.locator(".players > li").last).to_contain_text("Connected")
    press(anna, "Options for Pere’s seat")
    expect(anna.locator(".players .row button")).to_have_text(["Make them the host", "Remove"])
    press(anna, "Make them the host")
    expect(anna.locator(".players > li").last).to_contain_text("Host")
    seat_option(pere, "Anna", "Remove")
    press(pere.get_by_role("dialog").last, "Remove")
    expect(anna.locator(".table-notice")).to_contain_text("The host has removed you")


def test_a_forgotten_device_asks_for_its_seat_and_gets_no_more(visit, server):
    host = server.table("dames", ["Anna", None])
    host.join("Pere")
    host.step()
    anna, pere = visit(), visit(size=PHONE)
    anna.sit(host)
    page = pere.open(f"/t/{host.id}")
    for answer in ("No", "Let them in"):
        press(page, "Get my seat back")
        press(page, "I am Pere")
        told = page.locator("#page").get_by_text("Tell them your number")
        number = re.search(r"\d{4}", told.inner_text())[0]
        expect(anna.page.get_by_text("come back as Pere").first).to_contain_text(number)
        press(anna.page, answer)
        if answer == "No":
            expect(page.locator(".table-notice")).to_contain_text("You were not let in")
            press(page, "OK")
    assert pere.wait_for_turn()

    anna.context.clear_cookies()
    press(anna.open(f"/t/{host.id}"), "Get my seat back")
    press(anna.page, "I am Anna")
    press(page, "Let them in")
    expect(anna.page.locator(".headline")).to_have_text("Pere’s turn")
    expect(anna.open().locator(".my-table")).to_have_count(1)


def test_a_guest_who_was_still_typing_when_play_began_is_told_so(visit, server):
    host = server.table("dames", ["Anna", None])
    page = visit().open(f"/t/{host.id}")
    page.get_by_label("What is your name?").fill("Per")
    host.join("Rosa")
    expect(page.locator(".table-notice")).to_contain_text("began before you sat down")


def test_a_guest_whose_sitting_began_the_game_is_not_told_that_they_came_late(visit, server):
    host, guest = server.table("dames", ["Anna", None]), visit()
    page = guest.open(f"/t/{host.id}")
    with guest.late_answer("**/join"):
        page.get_by_label("What is your name?").fill("Pere")
        page.keyboard.press("Enter")
        # The socket, which does not know them yet, tells of the game before the answer comes.
        expect(page.locator(".headline")).to_contain_text("Watching")
    expect(page.locator(".headline")).not_to_contain_text("Watching")
    host.step()
    heard = page.locator("body > .announcer")
    expect(heard).to_contain_text("Your turn")
    expect(heard).not_to_contain_text("before you sat down")


def test_a_rematch_reaches_whoever_left_and_follows_a_seat_that_moves(visit, server):
    host = server.table("dames", ["Anna", None])
    anna, pere, phone = visit().sit(host), visit(), visit()
    page = join(pere, f"/t/{host.id}", "Pere")
    page.get_by_label("Message").fill("Fins ara!")
    page.keyboard.press("Enter")
    expect(anna.locator(".bubble")).to_have_text("Pere Fins ara!")
    page.goto("about:blank")
    host.act("resign", seat=0)

    press(anna, "Rematch")
    expect(anna.locator(".headline")).to_have_text("Pere’s turn")
    expect(anna.locator(".bubble")).to_have_text("Pere Fins ara!")
    pere.open().locator(".my-table").click()
    expect(page.locator(".headline")).to_have_text("Your turn")

    move_seat(pere.open(f"/t/{host.id}"), "Pere", phone)
    press(phone.page, "Join the rematch")
    expect(phone.page.locator(".headline")).to_have_text("Your turn")
    expect(pere.open(anna.url).locator(".headline")).to_contain_text("Watching")

    from_menu(anna, "Delete the table")
    press(anna, "Delete it")
    expect(phone.page.get_by_text("This table no longer exists")).to_be_visible()
    press(phone.open(f"/t/{host.id}"), "Rematch")
    expect(phone.page.locator(".board-box[data-ready=true]")).to_be_visible()


def test_a_tab_that_slept_while_its_seat_went_away_and_back_raises_no_alarm(visit, server):
    table = server.table("generala", ["Anna", 1], rules={"served_generala_wins": False})
    laptop, phone = visit(), visit()

    def take_a_turn(visitor):
        hand, seen = hands.Pointer(visitor.page), table.view()["events"]
        visitor.wait_for_events(seen)
        hands.throw(hand)
        visitor.wait_for_events(seen + 1)
        hands.play(hand, "generala", table.view()["moves"][0])
        table.wait(lambda view: view["events"] > seen + 2 and view["turn"] == 0)

    asleep = laptop.sit(table)
    take_a_turn(laptop)
    # The page takes this for a lost network, and hangs up.
    asleep.evaluate("() => { window.Real = WebSocket; WebSocket = class { close() {} } }")
    asleep.evaluate("dispatchEvent(new Event('offline'))")
    laptop.page = laptop.context.new_page()
    move_seat(laptop.open(f"/t/{table.id}"), "Anna", phone)
    take_a_turn(phone)
    move_seat(phone.page, "Anna", laptop)
    laptop.page = asleep
    asleep.evaluate("WebSocket = Real; dispatchEvent(new Event('online'))")
    take_a_turn(laptop)
    checked = re.compile(f"all {table.view()['throws']} throws, and they are all correct")
    expect(asleep.locator(".dice-seal")).to_have_attribute("title", checked)
