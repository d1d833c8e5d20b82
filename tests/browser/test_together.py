"""Several people at one table, each in a browser of their own."""

import re

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import from_menu, join, press
from tests.browser.visiting import HOME_NAME, PHONE
from tests.serving import Guest

MARKUP = "<img src=x onerror=alert(1)>{player}"


def duel(visit, server, game="dames", **more):
    host = server.table(game, ["Anna", None], **more)
    guest = host.join("Pere")
    return host, guest, visit().sit(host), visit(size=PHONE).sit(guest)


def test_three_browsers_end_on_one_board_through_an_outage_and_a_restart(visit, start_server):
    server = start_server("--lan", "--host", "127.0.0.1")
    url = f"http://{HOME_NAME}:{server.port}"
    people = [visit(url, size=PHONE, language=language) for language in ("en", "ca", "es")]
    anna, pere, rosa = people
    host = server.table("generala", ["Anna", None, None], rules={"served_generala_wins": False})
    anna.sit(host).get_by_role("img", name="QR code").wait_for()
    assert not anna.page.evaluate("isSecureContext")
    join(pere, f"/t/{host.id}", "Pere")
    join(rosa, f"/t/{host.id}", "Rosa")

    def play(turns):
        for _ in range(turns):
            view = host.view()
            me = people[view["turn"]]
            me.wait_for_events(view["events"])
            hands.throw(hands.Pointer(me.page))
            me.wait_for_events(view["events"] + 1)
            box = next(iter(host.view()["board"]["offers"]))
            hands.play(hands.Pointer(me.page), "generala", f"score {box}")
            me.wait_for_events(view["events"] + 2)

    play(3)
    for person in people:
        person.expects_outage = True
    rosa.context.set_offline(True)
    expect(rosa.page.get_by_role("alert")).to_contain_text("Sin conexión")
    play(2)
    rosa.context.set_offline(False)
    play(4)
    server.stop(kill=True)
    expect(anna.page.get_by_role("alert")).to_contain_text("Offline")
    server.start()
    play(24)

    end = host.view()
    assert end["status"] == "over"
    assert all(event.get("nonce") for event in host.record()["events"] if "dice" in event)
    for person in people:
        person.wait_for_events(end["events"])
        person.change(language="en")
        seal = person.page.locator(".dice-seal")
        expect(seal).to_have_attribute(
            "title", re.compile("all 33 throws, and they are all correct")
        )
        expect(person.page.get_by_role("alert")).to_have_count(0)
    boards = {person.page.locator(".board-box").inner_text() for person in people}
    assert len(boards) == 1
    assert all(str(total) in next(iter(boards)) for total in end["board"]["totals"])


def test_a_guest_sees_the_rules_before_sitting_and_a_later_one_watches(visit, server):
    host = server.table("parxis", ["Anna", None], rules={"bounce": True}, timer=300)
    anna, pere = visit().sit(host), visit(size=PHONE)
    page = pere.open(f"/t/{host.id}")
    expect(page.locator(".terms")).to_contain_text("bounces back")
    expect(page.locator(".terms")).to_contain_text("5 minutes")
    pere.check_screen()
    join(pere, f"/t/{host.id}", "Pere")
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"[45]:\d\d"))
    expect(visit().open(f"/t/{host.id}").locator(".headline")).to_contain_text("Watching")
    anna.locator(".seat").first.click()
    expect(anna.get_by_role("dialog")).to_contain_text("One person is watching")
    expect(anna.locator(".players > li").nth(1)).to_contain_text("Connected")
    page.goto("/")
    expect(anna.locator(".players > li").nth(1)).to_contain_text("Not connected")


def test_the_host_removes_a_guest_seats_a_computer_and_starts_without_the_rest(visit, server):
    host = server.table("parxis", ["Anna", None, None])
    anna, stranger = visit(), visit().sit(host.join("Stranger"))
    page = anna.sit(host)
    press(page, "Options for Stranger’s seat")
    anna.check_screen()
    press(page, "Remove")
    press(page.get_by_role("dialog"), "Remove")
    expect(stranger.locator(".table-notice")).to_contain_text("The host has removed you")
    expect(stranger.get_by_label("What is your name?")).to_be_visible()
    page.get_by_role("button", name="Seat the computer").first.click()
    press(page, "Start without waiting")
    expect(page.locator(".seat .name")).to_have_text(["Anna", "Robot Fox"])


def test_an_absent_players_seat_goes_to_the_computer_until_they_are_back(visit, server):
    host = server.table("dames", ["Anna", None])
    guest = host.join("Pere")
    host.step()
    anna = visit()
    press(anna.sit(host), "Let the computer play")
    anna.wait_for_events(2)
    expect(anna.page.locator(".log-entry").last).to_contain_text("by the computer")
    pere = visit().sit(guest)
    host.wait(lambda view: not view["seats"][1]["stand_in"])
    expect(pere.locator(".table-notice")).to_have_count(0)


def test_offers_need_the_others_answer_and_a_rematch_keeps_the_tally(visit, server):
    host, guest, anna, pere = duel(visit, server)
    host.step()
    anna.locator(".board-box[data-events='1']").wait_for()
    press(anna, "Take the move back")
    expect(pere.locator(".table-notice")).to_contain_text("Anna asks to take a move back")
    press(pere, "Allow it")
    expect(anna.locator(".said")).to_have_text("Anna takes the move back.")

    from_menu(pere, "Offer a draw")
    press(anna, "No")
    expect(pere.locator(".toast")).to_contain_text("No agreement")

    from_menu(pere, "Resign")
    press(pere, "Resign")
    expect(anna.locator(".result h2")).to_have_text("You win!")
    expect(pere.locator(".result h2")).to_have_text("Anna wins!")
    press(anna, "Rematch")
    press(pere, "Join the rematch")
    for page in (anna, pere):
        expect(page.locator(".tally")).to_have_text(["0", "1"])
    expect(pere.locator(".headline")).to_have_text("Your turn")
    assert Guest(server, host.view()["rematch"], guest.token).view()["you"]["seats"] == [0]


def test_a_delayed_agreement_does_not_answer_a_later_offer(visit, server):
    host = server.table("dames", ["Anna", None])
    pere, held = visit(), []
    pere.hold_back(held)
    page = pere.sit(host.join("Pere"))
    host.step()
    host.act("take_back", seat=0)
    press(page, "Allow it")
    host.act("decline")
    host.act("offer_draw", seat=0)
    expect(page.get_by_role("button", name="Agree to a draw")).to_be_enabled()
    held.pop()()
    expect(page.locator(".toast")).to_be_visible()
    view = host.view()
    assert (view["status"], view["offer"]["kind"]) == ("playing", "draw")


def test_a_watcher_writes_once_the_host_allows_it(visit, server):
    host = server.table("dames", ["Anna", None])
    host.join("Pere")
    anna, watcher = visit().sit(host), visit().open(f"/t/{host.id}")
    expect(watcher.locator(".chat")).to_contain_text("Only the players can write")
    anna.get_by_label("Watchers may write").click()
    watcher.get_by_label("What is your name?").fill("Rosa")
    press(watcher, "Join the chat")
    watcher.get_by_label("Message").fill("Quina\tjugada!")
    watcher.keyboard.press("Enter")
    expect(anna.locator(".bubble")).to_have_text("Rosa Watching Quina jugada!")


def test_names_and_chat_stay_text(visit, server):
    host = server.table("dames", [MARKUP, None])
    anna, pere = visit().sit(host), visit(size=PHONE).sit(host.join("Pere"))
    anna.get_by_label("Message").fill(MARKUP)
    anna.keyboard.press("Enter")
    host.step()
    expect(pere.locator(".said")).to_contain_text(MARKUP)
    press(pere, "Chat: one new message")
    expect(pere.locator(".bubble")).to_have_text(f"{MARKUP} {MARKUP}")
    press(pere, "Well played!")
    expect(anna.locator(".bubble").last).to_have_text("Pere Well played!")
    assert [page.locator("img[src=x]").count() for page in (anna, pere)] == [0, 0]


def test_everyone_is_told_when_the_host_deletes_the_table(visit, server):
    _, _, anna, pere = duel(visit, server)
    from_menu(anna, "Delete the table")
    press(anna, "Delete it")
    expect(anna.get_by_role("heading", name="What shall we play?")).to_be_visible()
    expect(pere.get_by_text("This table no longer exists")).to_be_visible()
