import pytest
from playwright.sync_api import expect

from benchmarks.page.size import first_load
from tests.browser.visiting import PHONE
from tests.serving import Guest


def start(page, server, button="Play"):
    """Press the button that lays the table, and give that table's view."""
    page.get_by_role("button", name=button, exact=True).click()
    page.locator(".board-box, .waiting-room").wait_for()
    return Guest(server, page.url.rpartition("/")[2]).view()


@pytest.mark.parametrize("game", ["Generala", "Parxís", "Dames"])
def test_two_taps_start_a_game_against_the_computer(visit, server, game):
    me = visit(size=PHONE)
    page = me.open()
    page.get_by_role("link", name=f"Play {game}").tap()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    view = start(page, server)
    assert [seat["bot"] for seat in view["seats"]] == [None, 3]
    assert me.wait_for_turn()
    expect(page).to_have_title(f"● Your turn · {game} · Sobretaula")


def test_names_colours_levels_and_the_starter_reach_the_table(visit, server):
    page = visit().open("/new/parxis")
    page.get_by_label("Name of player 1").fill("Àvia Rosa")
    page.get_by_label("Colour of player 1").select_option(label="Green")
    page.get_by_label("Level of player 2").select_option(index=4)
    page.get_by_role("button", name="Add a player").click()
    page.get_by_label("Who player 3 is").select_option(label="By link")
    page.get_by_text("Turns and time").click()
    page.get_by_label("Who starts").select_option(label="Whoever throws highest")
    page.get_by_label("Time for a move").select_option(label="30 seconds a move")
    page.get_by_label("Hints are allowed").check()
    view = start(page, server, "Open the table and invite")
    seats = [(seat["name"], seat["bot"]) for seat in view["seats"]]
    assert seats == [("Àvia Rosa", None), (None, None), (None, 5)]
    assert view["start"]["colours"] == ["green", "yellow", "red"]
    assert (view["start"]["toss"], view["timer"], view["hints"]) == (True, 30, True)
    expect(page.get_by_text("the link works only on this computer")).to_be_visible()


def test_house_rules_are_saved_under_a_name_and_used_again(visit, server):
    page = visit().open("/new/dames")
    page.get_by_text("House rules").click()
    page.get_by_role("button", name="Spanish").click()
    page.get_by_label("The forzosa").uncheck()
    page.get_by_label("Save them under a name").fill("El casal")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="El casal", exact=True)).to_be_visible()
    page.reload()
    page.get_by_text("House rules").click()
    page.get_by_role("button", name="El casal").click()
    rules = start(page, server)["rules"]
    assert (rules["queen"], rules["forzosa"]) == ("flying", False)


def test_rules_that_cannot_go_together_say_so_before_the_table_is_laid(visit):
    page = visit().open("/new/parxis")
    page.get_by_text("House rules").click()
    page.get_by_role("group", name="Pieces for each player").get_by_label("One").check()
    page.get_by_role("group", name="Pieces that begin").get_by_label("Two").check()
    expect(page.get_by_role("alert")).not_to_be_empty()
    page.get_by_role("button", name="Classic").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_lobby_lists_my_tables_with_those_that_wait_for_me_first(visit, server):
    mine, theirs = server.table("dames", ["Anna", None]), server.table("dames", ["Anna", None])
    mine.join("Pere")
    theirs.join("Joan")
    theirs.step()
    me = visit()
    me.hold(mine, theirs, Guest(server, "gone", "gone"))
    tables = me.open().locator(".my-table")
    expect(tables).to_contain_text(["Your turn", "Joan’s turn"])
    tables.first.click()
    assert me.wait_for_turn()


@pytest.mark.parametrize(
    ("locale", "welcome"),
    [("ca-ES", "A què juguem?"), ("es-AR", "¿A qué jugamos?"), ("de", "What shall we play?")],
)
def test_the_language_is_the_browsers_until_another_is_chosen(visit, locale, welcome):
    page = visit(locale=locale).open()
    expect(page.get_by_role("heading", name=welcome)).to_be_visible()
    page.locator(".open-settings").click()
    page.get_by_label("Català").check()
    expect(page.get_by_role("dialog")).to_contain_text("Preferències")
    page.reload()
    expect(page.get_by_role("heading", name="A què juguem?")).to_be_visible()


def test_damaged_storage_does_not_keep_anyone_from_playing(visit, server):
    me = visit()
    me.keep(tables=[1, {"id": 2}], plans={"dames": {"chairs": "x"}}, name=[])
    me.keep(**{"house-rules": [{"game": "dames", "name": "Old", "rules": None}]})
    page = me.open()
    page.evaluate("localStorage['sobretaula.settings'] = '{\"speed\": '")
    page.reload()
    page.get_by_role("link", name="Play Dames").click()
    assert start(page, server)["status"] == "playing"


def test_the_page_can_be_installed(visit):
    me = visit()
    page = me.open()
    found = me.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    for icon in found["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"].startswith("image/")
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in found["manifest"]["icons"]}


def test_the_first_load_is_under_150_kb(visit, server):
    for path in ("/", f"/t/{server.table('parxis').id}"):
        sizes = first_load(visit(language="ca"), path)
        assert 30_000 < sum(sizes.values()) < 150_000, sizes


def test_the_lobbys_screens_fit_and_pass_axe(visit, server):
    me = visit()
    me.hold(server.table("parxis", ["Maria del Roser Puigdomènech i Casanovas", 3, None]))
    page = me.open()
    page.locator(".my-table").wait_for()
    me.check_screen()
    page.get_by_label("Settings").click()
    me.check_screen(sizes=[PHONE])
    for game in ("parxis", "dames"):
        me.open(f"/new/{game}")
        page.get_by_text("House rules").click()
        page.get_by_text("Turns and time").click()
        me.check_screen()
    me.open("/t/nowhere").get_by_text("Nothing here").wait_for()
    me.check_screen(sizes=[PHONE])
