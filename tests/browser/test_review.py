"""The review, the history, and opening saved games."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.parlour.reviews.judge import review
from tests.browser.hands import Pointer, play
from tests.browser.visiting import PHONE
from tests.serving import ok

RULES = {"generala": {"served_generala_wins": False}, "parxis": {"pieces": 3}, "dames": {}}


def finished(server, game, seats=("Anna", 4)):
    table = server.table(game, seats, rules=RULES[game])
    table.play_to_the_end(random.Random(1).choice)
    return table


def with_a_mistake(server, game):
    """Random play nearly always has one, but the dice can leave it no choice that matters."""
    while True:
        table = finished(server, game)
        players = review(Record.model_validate(table.record())).players
        if any(player.grades.keys() & {"mistake", "blunder"} for player in players):
            return table


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_finished_game_is_reviewed_and_a_mistake_is_tried_again(visit, server, game):
    table, me = with_a_mistake(server, game), visit(size=PHONE)
    page = me.sit(table)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".verdicts li").first).to_contain_text("Anna")
    expect(page.locator(".chances polyline")).to_have_count(2)
    moments = ok(server.http.get(f"/api/reviews/{table.id}"))["moments"]
    place, card = page.get_by_role("slider"), page.locator(".moment")

    page.get_by_label("One step on").click()
    page.keyboard.press("ArrowRight")
    expect(place).to_have_value("2")
    page.locator(".verdicts button").first.click()
    expect(card.locator(".badge.bad")).to_be_visible()
    better = moments[int(place.input_value()) - 1]["choice"]["better"]["move"]
    me.check_screen()

    card.get_by_role("button", name="Better move").click()
    expect(card).to_contain_text("Better was")
    card.get_by_role("button", name="Try again").click()
    play(Pointer(page), game, better)
    expect(card.locator(".badge")).to_have_text("Best move")

    page.get_by_label("Go to the end").click()
    expect(place).to_have_value(str(len(moments)))
    stranger = visit().open(page.url)
    expect(stranger.locator(".verdicts")).to_have_text(page.locator(".verdicts").text_content())


def test_my_next_mistake_shows_what_it_allows_and_a_reload_stays_there(visit, server):
    opening = ["9-14", "23-19", "12-16", "19x12", "5-9", "21-17"]
    events = [{"type": "move", "seat": n % 2, "move": move} for n, move in enumerate(opening)]
    record = Record(game="dames", rules={}, players=[{"bot": 1}, {"name": "Anna"}], events=events)
    review_id = ok(server.http.post("/api/files/review", content=record.to_json()))["id"]
    page = visit(size=PHONE).open(f"/r/{review_id}#step=2")
    place, card = page.get_by_role("slider"), page.locator(".moment")
    expect(place).to_have_value("2")
    page.get_by_role("button", name="Next mistake").click()
    expect(place).to_have_value("6")
    expect(page).to_have_url(re.compile("#step=6$"))
    page.reload()
    expect(card.locator(".allows")).to_contain_text("It loses a piece to 14x21")
    card.get_by_role("button", name="See what it allows").click()
    expect(card).to_contain_text(re.compile("It could go on like this: .*14.21"))
    card.get_by_role("button", name="Back to the game").click()
    expect(card.locator(".badge.bad")).to_be_visible()


def test_the_history_adds_up_my_games_and_charts_their_error(visit, server):
    tables = [finished(server, "generala", ["Anna", "Pere"]), finished(server, "generala")]
    resigned = server.table("dames", ["Anna", 2])
    resigned.act("resign", seat=0)
    me = visit(size=PHONE)
    me.hold(*tables, resigned, server.table("parxis"))
    page = me.open("/history")
    expect(page.locator(".results tbody tr")).to_have_text(["Robot Rabbit (level 2)001"])

    page.get_by_label("Generala").check()
    scores = sorted((table.view()["board"]["totals"][0] for table in tables), reverse=True)
    expect(page.locator(".best-scores a")).to_have_text([*map(str, scores)])
    page.get_by_role("button", name="Review the 2 games").click()
    expect(page.locator(".errors li")).to_have_count(2)
    me.check_screen()
    page.get_by_role("combobox").select_option(label="Pere")
    expect(page.locator(".past-games li")).to_have_count(1)


def test_a_saved_game_opens_again_and_a_bad_one_says_what_is_wrong(visit, server):
    record = finished(server, "generala", ["Anna"]).record()
    me = visit()
    page = me.open("/history")
    page.get_by_text("No finished games yet").wait_for()
    me.check_screen(sizes=[PHONE])

    def choose(text):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    bad = {"damaged": json.dumps(record)[:300], "newer": json.dumps(record | {"version": 9})}
    for sentence, text in bad.items():
        choose(text)
        expect(page.get_by_role("alert")).to_contain_text(sentence)
        page.keyboard.press("Escape")
    choose(json.dumps(record))
    expect(page).to_have_url(re.compile("/r/"))
    expect(page.locator(".verdicts")).to_contain_text("Perfect play averages 162.5 points")
