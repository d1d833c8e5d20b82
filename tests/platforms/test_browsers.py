"""Whole games in other browsers, over plain HTTP as on a home network."""

import json
import random

import pytest
from programs import BUILD

from tests.browser import hands
from tests.platforms import browsers, pockets
from tests.serving import Guest, shared_server
from tests.whole_games import SHORT_RULES

#: Both are this machine, by names that each browser takes for an insecure site.
BROWSERS = {"firefox": "parlour.test", "webkit": "[::ffff:7f00:1]"}
SETTINGS = {"speed": "instant", "language": "en", "sound": True}
LISTEN_FOR_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with shared_server(folder, "--lan", "--host", "127.0.0.1") as running:
        yield running


@pytest.fixture(params=BROWSERS)
def person(request, server):
    """A newcomer each time: WebKit's driver cannot be relied on to delete a cookie."""
    with getattr(browsers, request.param)() as driver:
        print(request.param, driver.capabilities["browserVersion"])
        person = browsers.Person(driver)
        person.site = f"http://{BROWSERS[request.param]}:{server.port}"
        driver.set_window_rect(0, 0, 500, 950)
        driver.get(f"{person.site}/licences.txt")
        assert not driver.execute_script("return isSecureContext")
        keep = "localStorage['sobretaula.settings'] = arguments[0]"
        driver.execute_script(keep, json.dumps(SETTINGS))
        yield person


@pytest.fixture
def visit(person, request):
    """Opens a path. A picture of how the test ended is left in build/pictures."""

    def open_page(path):
        person.driver.get(person.site + path)
        person.driver.execute_script(LISTEN_FOR_ERRORS)

    yield open_page
    (BUILD / "pictures").mkdir(parents=True, exist_ok=True)
    person.driver.save_screenshot(BUILD / "pictures" / f"{request.node.name}.png")
    assert person.driver.execute_script("return errors") == []


def take_a_turn(person, table, chance):
    """Gives False once the game is over."""
    person.until(lambda: person.sees(".board-box[data-ready=true], .result"))
    view = table.view()
    if view["outcome"]:
        return False
    move = None if view["dice_due"] else chance.choice(view["moves"])
    hands.play(person, view["game"], move) if move else hands.throw(person)
    done = view["events"] + (2 if move and move.startswith("keep") else 1)
    after = table.wait(
        lambda now: now["events"] >= done and (now["outcome"] or now["turn"] == view["turn"])
    )
    assert table.record()["events"][view["events"]].get("move") == move
    person.until(lambda: person.sees(f'.board-box[data-events="{after["events"]}"]'))
    return True


@pytest.mark.parametrize("game", SHORT_RULES)
def test_a_game_is_joined_by_link_and_played_to_its_end(person, visit, server, game):
    table = server.table(game, [None, 4], rules=SHORT_RULES[game])
    visit(f"/t/{table.id}")
    person.find("textbox", "name").send_keys("Núria")
    person.tap("button", "Sit down")
    table.wait(lambda view: view["seats"][0]["name"] == "Núria")
    chance, turns = random.Random(1), 0
    while take_a_turn(person, table, chance):
        turns += 1
    assert turns > 4
    person.until(lambda: person.sees(".result"))


def test_a_game_is_begun_from_the_lobby_and_survives_a_reload(person, visit, server):
    visit("/")
    person.tap("link", "Parxís")
    person.tap("button", "^Play$")
    person.until(lambda: person.sees(".board-box"))
    table = Guest(server, person.driver.current_url.rpartition("/")[2])
    assert take_a_turn(person, table, random.Random(1))
    visit(f"/t/{table.id}")
    assert take_a_turn(person, table, random.Random(1))


@pytest.mark.parametrize("name", BROWSERS)
def test_a_game_is_played_with_no_server_and_survives_a_reload(name):
    """The pocket edition, whose host is unplugged after the first visit."""
    with pockets.Host(pockets.built()) as host, getattr(browsers, name)() as driver:
        person, chance = browsers.Person(driver), random.Random(1)
        driver.set_window_rect(0, 0, 500, 950)
        driver.get(f"{host.url}licences.txt")
        driver.execute_script(pockets.KEEP_SETTINGS)
        driver.get(host.url)
        person.until(lambda: person.sees(".game-cards"))
        host.is_up = False
        person.tap("link", "Play.*Generala")
        person.tap("button", "^Play$")

        def events_shown():
            return int(person.locator(".board-box").get_attribute("data-events"))

        def tap():
            script = f"return ({pockets.NEXT_TAP})({chance.random()})"
            if (found := person.until(lambda: driver.execute_script(script))) != "over":
                driver.execute_script("document.elementFromPoint(...arguments).click()", *found)
            return found != "over"

        for _ in range(4):
            tap()
        seen = events_shown()
        driver.get(driver.current_url)  # Firefox's `refresh` would skip the service worker.
        driver.execute_script(LISTEN_FOR_ERRORS)
        assert events_shown() >= seen > 0
        while tap():
            pass
        person.tap("link", "Review")
        person.until(lambda: person.sees(".chances polyline"))
        assert driver.execute_script("return errors") == []
