"""A person: a name, the devices that act as it, and all that belongs to it."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.hands import from_menu, join, press
from tests.browser.visiting import PHONE
from tests.serving import Server

FIRST_RELEASE = Path(__file__).with_name("first_release")


def start_dames(visitor, name=None):
    page = visitor.open("/new/dames")
    if name:
        page.get_by_label("Name of player 1").fill(name)
    page.locator(".go .primary").click()
    page.locator(".board-box").wait_for()
    return page


def resign(page):
    from_menu(page, "Resign")
    press(page, "Resign")
    page.locator(".result").wait_for()


def link_of(visitor):
    page = visitor.open("/me")
    press(page, "Link another device")
    return page.get_by_label("Link", exact=True).input_value()


def test_a_linked_device_has_all_that_is_mine_until_it_is_removed(visit):
    laptop, phone = visit(), visit(size=PHONE)
    table = start_dames(laptop, "Anna").url
    assert laptop.page.evaluate("document.cookie") == ""
    laptop.page.evaluate("localStorage.clear()")
    laptop.open("/planilla").get_by_role("button", name="Start").click()
    laptop.page.locator(".pad").wait_for()

    page = phone.open(link_of(laptop))
    expect(page.get_by_role("dialog")).to_contain_text("Are you Anna?")
    press(page, "Yes, link it")
    expect(page.locator(".devices li")).to_have_count(2)
    phone.check_screen(sizes=[PHONE])
    page.get_by_label("Your name").fill("Àvia Anna")
    press(page, "Save")
    expect(page.locator(".toast")).to_have_text("Name saved")
    phone.open("/planilla").locator(".pad-mine a").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    phone.open().locator(".my-table").click()
    expect(page.locator(".seat .name").first).to_have_text("Àvia Anna")
    assert phone.wait_for_turn()

    other = laptop.open("/me").locator(".devices li", has_not_text="This device")
    other.get_by_role("button").click()
    press(laptop.page, "Remove it")
    expect(laptop.page.locator(".devices li")).to_have_count(1)
    expect(phone.open(table).locator(".headline")).to_contain_text("Watching")


def test_a_one_time_link_asks_first_and_survives_a_lost_answer(visit):
    laptop, messenger, phone = visit(), visit(), visit()
    start_dames(laptop, "Anna")
    link = link_of(laptop)
    expect(messenger.open(link).get_by_role("dialog")).to_contain_text("Are you Anna?")

    def lose_the_answer(route):
        phone.server_sees(route)
        route.fulfill(status=503, json={})

    phone.expects_outage = True
    page = phone.open(link)
    page.route("**/api/me/claim", lose_the_answer, times=1)
    press(page, "Yes, link it")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.reload()
    press(page, "Yes, link it")
    expect(page.get_by_label("Your name")).to_have_value("Anna")
    assert "#" not in page.url

    press(messenger.page, "Yes, link it")
    expect(messenger.page.get_by_role("alert")).to_contain_text("link")
    expect(messenger.page.get_by_label("Your name")).to_have_value("")


def test_i_download_all_that_is_mine_and_am_forgotten(visit):
    me = visit()
    table = start_dames(me, "Anna").url
    page = me.open("/me")
    with page.expect_download() as mine:
        page.get_by_role("link", name="Download it all").click()
    assert table.rpartition("/")[2] in mine.value.path().read_text(encoding="utf-8")
    press(page, "Forget me")
    press(page, "Forget me for good")
    expect(page.get_by_role("heading", name="What shall we play?")).to_be_visible()
    expect(page.locator(".my-table")).to_have_count(0)
    expect(me.open("/me").get_by_label("Your name")).to_have_value("")


def test_history_knows_me_in_any_language_and_by_any_name(visit):
    me = visit()
    resign(start_dames(me))
    me.change(language="ca")
    page = start_dames(me)
    me.change(language="en")
    resign(page)
    resign(start_dames(me, "Anna"))
    me.open("/history")
    expect(page.locator(".results tbody td")).to_have_text(["0", "0", "3"])
    expect(page.get_by_label("Games of")).to_have_count(0)


def test_a_third_players_win_is_no_loss_to_the_second_and_a_part_score_no_best(visit, server):
    rules = {"served_generala_wins": False}
    host = server.table("generala", ["Anna", None, None], rules=rules)
    pere = host.join("Pere")
    host.join("Rosa")
    view = host.step()
    offers = view["board"]["offers"]
    host.act("play", move=f"score {max(offers, key=offers.get)}")
    host.act("resign", seat=0)
    pere.act("resign", seat=1)
    me = visit(size=PHONE)
    me.hold(host)
    page = me.open("/history")
    expect(page.get_by_role("row", name="Pere").locator("td")).to_have_text(["0", "0", "0", "1"])
    expect(page.get_by_role("row", name="Rosa").locator("td")).to_have_text(["0", "0", "1", "0"])
    expect(page.locator(".best-scores")).to_have_count(0)
    assert not me.overflow()


def test_two_tabs_take_one_seat_and_a_namesake_is_told_apart(visit, server):
    host = server.table("generala", ["Anna", None, None, None])
    me = visit()
    tabs = [me.open(f"/t/{host.id}"), me.context.new_page()]
    tabs[1].goto(f"/t/{host.id}")
    for tab in tabs:
        tab.get_by_label("What is your name?").fill("Pere")
    for tab in tabs:
        tab.evaluate("document.querySelector('form')?.requestSubmit()")
    for tab in tabs:
        expect(tab.locator(".players li", has_text="Here")).to_have_count(1)
    join(visit(), f"/t/{host.id}", "Anna")
    assert [seat["name"] for seat in host.view()["seats"]] == ["Anna", "Pere", "Anna (2)", None]


def test_a_tab_that_hears_late_that_there_is_nobody_makes_no_second_person(visit, server):
    host = server.table("generala", ["Anna", None, None])
    me = visit()
    quick, slow = me.open(f"/t/{host.id}"), me.context.new_page()
    slow.goto(f"/t/{host.id}")
    for tab in (quick, slow):
        tab.get_by_label("What is your name?").fill("Pere")
    held = []
    slow.route("**/api/me", lambda route: held.append((route, route.fetch())), times=1)
    slow.evaluate("document.querySelector('form').requestSubmit()")
    while not held:  # The request is on its way.
        slow.wait_for_timeout(20)
    quick.evaluate("document.querySelector('form').requestSubmit()")
    expect(quick.locator(".players li", has_text="Here")).to_have_count(1)
    route, nobody = held[0]
    assert nobody.status == 401
    with slow.expect_response("**/join"):
        route.fulfill(response=nobody)
    assert [seat["name"] for seat in host.view()["seats"]] == ["Anna", "Pere", None]


def test_a_shared_tablet_seats_several_people_from_the_join_page(visit, server):
    host = server.table("generala", ["Anna", None, None], start={"first": 2})
    tablet = visit(size=PHONE)
    page = join(tablet, f"/t/{host.id}", "Avi")
    press(page, "Add someone on this device")
    page.get_by_label("What is their name?").fill("Avi")
    press(page, "Seat them")
    expect(page.locator(".headline")).to_have_text("Your turn, Avi (2)")
    hands.throw(hands.Pointer(page))
    tablet.wait_for_events(1)
    expect(tablet.open("/me").get_by_label("Your name")).to_have_value("Avi")


def test_what_the_first_release_stored_in_a_browser_is_adopted(visit, with_page, tmp_path):
    shutil.copy(FIRST_RELEASE / "parlour.db", tmp_path)
    storage = json.loads((FIRST_RELEASE / "storage.json").read_text(encoding="utf-8"))
    with Server(tmp_path, env=with_page) as server:
        old = visit(server.url)
        old.store(storage)
        old.expects_outage = True
        old.page.route("**/api/me/adopt", lambda route: route.fulfill(status=503, json={}), times=1)
        press(old.open(), "Try again")
        old.page.locator(".my-table", has_text="Generala").click()
        expect(old.page.locator(".dice-seal")).to_have_attribute(
            "title", "This browser has checked the one throw, and it is correct."
        )

        new = visit(server.url)
        page = new.open(link_of(old))
        press(page, "Yes, link it")
        expect(page.get_by_label("Your name")).to_have_value("Núria")
        expect(new.open().locator(".my-table")).to_contain_text(["Your turn", "Your turn"])
        expect(new.open("/history").locator(".results tbody td")).to_have_text(["0", "0", "3"])
        expect(page.get_by_label("Games of")).to_have_count(0)
        new.open("/new/dames").get_by_text("House rules").click()
        expect(page.get_by_role("button", name="El casal").first).to_be_visible()
        new.open("/planilla").locator(".pad-mine a", has_text="Avi and Iaia").click()
        expect(page.locator(".totals td")).to_have_text(["18", "0"])
        press(page, "Undo")
        expect(page.locator(".totals td")).to_have_text(["0", "0"])

        namesake = {"game": "dames", "name": "El casal", "rules": {"queen": "short"}}
        new.store({"sobretaula.house-rules": json.dumps([namesake])})
        new.open("/new/dames").get_by_text("House rules").click()
        expect(page.locator(".rule-set", has_text="El casal")).to_have_count(2)
        for visitor in (old, new):
            visitor.page.close()
