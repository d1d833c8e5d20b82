import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.visiting import HOME_NAME
from tests.serving import Server, sobretaula


@pytest.fixture(scope="module")
def cheat(tmp_path_factory, with_page):
    command = (sys.executable, Path(__file__).with_name("cheating.py"))
    folder, flags = tmp_path_factory.mktemp("cheat"), ("--lan", "--host", "127.0.0.1")
    with Server(folder, *flags, env=with_page, command=command) as running:
        yield running


def generala(server, *seats):
    return server.table("generala", seats, rules={"served_generala_wins": False})


def throw(me, times):
    for _ in range(times):
        events = int(me.page.locator(".board-box").get_attribute("data-events"))
        hands.throw(hands.Pointer(me.page))
        expect(me.page.locator(".board-box")).not_to_have_attribute("data-events", str(events))
        me.wait_for_turn()


@pytest.mark.parametrize(
    ("how", "finding"),
    [
        ("die", "The dice of throw 3 are not the ones that were due"),
        ("key", "The key of throw 3 is not the one that the server sealed"),
        ("nonce", "Throw 3 was not made with the number that this browser sent"),
    ],
)
def test_a_changed_throw_raises_an_alarm_that_outlasts_a_reload(visit, cheat, how, finding):
    me = visit(f"http://{HOME_NAME}:{cheat.port}")
    page = me.sit(generala(cheat, how))
    throw(me, 2)
    expect(page.locator(".dice-seal")).to_have_attribute("title", re.compile("all 2 throws"))
    expect(page.get_by_role("alert")).to_have_count(0)
    throw(me, 1)
    expect(page.get_by_role("alert")).to_contain_text("these dice cannot be trusted")
    page.reload()
    page.get_by_role("button", name="Why?").click()
    expect(page.get_by_role("dialog")).to_contain_text(finding)


def test_the_computer_may_not_pick_its_own_nonce(visit, cheat):
    me = visit(cheat.url)
    page = me.sit(generala(cheat, "computer's nonce", 1))
    throw(me, 2)
    hands.play(hands.Pointer(page), "generala", "score sixes")
    expect(page.get_by_role("alert")).to_contain_text("these dice cannot be trusted")
    expect(page.locator(".dice-seal")).to_have_attribute("title", re.compile("Throw 3 was not"))
    me.check_screen()


def test_a_throw_goes_by_socket_then_by_http_and_is_thrown_once(visit, server):
    me, table, sent = visit(), generala(server, "Anna"), []
    me.expects_outage = True

    def lose_the_sockets_answer(socket):
        real = socket.connect_to_server()

        def relay(text):
            if "action" in json.loads(text):
                sent.append(json.loads(text))
            real.send(text)

        socket.on_message(relay)
        real.on_message(lambda text: sent or socket.send(text))

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        answer = route.fetch()
        route.abort() if len(sent) == 2 else route.fulfill(response=answer)

    me.page.route_web_socket("**/live", lose_the_sockets_answer)
    me.page.route("**/actions", lose_the_first_answer)
    page = me.sit(table)
    me.wait_until_connected(table)
    hands.throw(hands.Pointer(page))
    me.wait_for_events(1)
    assert sent == [sent[0]] * 3
    assert [event["nonce"] for event in table.record()["events"]] == [sent[0]["nonce"]]


def test_the_panels_download_verifies_with_the_seal_that_it_shows(visit, server):
    table = generala(server, "Anna")
    table.step()
    page = visit().sit(table)
    page.get_by_role("button", name="Fair dice").click()
    with page.expect_download() as record:
        page.get_by_role("link", name="Download the game").click()
    checked = sobretaula("verify", record.value.path(), check=True)
    assert page.locator(".hash").inner_text() in checked.stdout


def test_each_players_faces_are_counted_beside_what_chance_predicts(visit, server):
    table = generala(server, "Anna", 1)
    table.play_to_the_end()
    throws = [event for event in table.record()["events"] if event["type"] == "throw"]
    page = visit().open(f"/t/{table.id}")
    page.get_by_role("button", name="Fair dice").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"checked all {len(throws)} throws")
    expect(page.get_by_role("dialog")).to_contain_text("without any player’s number")
    for seat in (0, 1):
        seen = Counter(face for each in throws if each["seat"] == seat for face in each["dice"])
        row = page.locator(".faces tbody tr").nth(seat)
        expect(row.locator("td")).to_have_text([str(seen[face]) for face in range(1, 7)])
        expect(row).to_contain_text(f"expected: {round(seen.total() / 6, 1):g}")
