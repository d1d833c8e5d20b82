"""A device that the parlour does not know, and those who are asked about it."""

from playwright.sync_api import expect

from tests.browser.hands import press
from tests.browser.test_people import link_of, start_dames
from tests.browser.visiting import PHONE
from tests.owning import Owner


def say_i_am(visitor, name):
    """Gives the number that it is shown."""
    page = visitor.open()
    page.get_by_role("link", name="I have played here before").click()
    page.get_by_label("The name that you used").fill(name)
    press(page, "Ask")
    return page.locator(".request-number").inner_text()


def test_my_other_device_is_asked_on_any_screen_and_gives_me_everything_back(visit):
    laptop, phone = visit(), visit(size=PHONE)
    start_dames(laptop, "Montserrat Puigdomènech")
    banner = laptop.open("/learn/parxis").locator(".request-banner")
    say_i_am(phone, "montserrat puigdomenech")
    expect(banner).to_be_visible()
    press(phone.page, "Cancel")
    expect(banner).to_have_count(0)

    number = say_i_am(phone, "montserrat puigdomenech")
    expect(banner).to_contain_text(number)
    laptop.check_screen(sizes=[PHONE])
    press(laptop.page, "Yes, it is me")
    expect(phone.page.get_by_text("If you have lost it")).to_be_visible()
    phone.page.get_by_role("link", name="Go to my games").click()
    expect(phone.page.locator(".my-table")).to_have_count(1)


def test_a_linked_device_no_longer_offers_a_forgotten_name(visit):
    laptop, phone = visit(), visit()
    start_dames(phone, "Quimeta")
    press(laptop.open(link_of(phone)), "Yes, link it")
    expect(laptop.page.get_by_label("Your name")).to_have_value("Quimeta")
    press(laptop.page, "Forget me")
    press(laptop.page, "Forget me for good")
    laptop.page.get_by_role("heading", name="What shall we play?").wait_for()
    expect(phone.open("/new/dames").get_by_label("Name of player 1")).to_have_value("")


def test_the_owner_says_who_someone_is_and_can_send_a_profile_by_link(visit, server):
    owner, lost, phone, tablet = visit(), visit(), visit(size=PHONE), visit()
    start_dames(lost, "Eudald Vilaregut")
    page = owner.open(f"/parlour#owner={Owner(server).key}")
    say_i_am(phone, "Eudald")
    press(page, "Let them in")
    page.get_by_role("radio", name="Eudald Vilaregut").check()
    page.get_by_role("dialog").get_by_role("button", name="Let them in").click()
    phone.page.get_by_role("link", name="Go to my games").click()
    expect(phone.page.locator(".my-table")).to_have_count(1)

    press(page, "Give a profile back")
    page.get_by_label("Search by name").fill("vilaregut")
    page.get_by_role("radio", name="Eudald Vilaregut").check()
    press(page, "Make the link")
    press(tablet.open(page.get_by_label("Link", exact=True).last.input_value()), "Yes, link it")
    expect(tablet.page.get_by_label("Your name")).to_have_value("Eudald Vilaregut")
