import json
import tracemalloc

import pytest
from pydantic import TypeAdapter, ValidationError

from sobretaula import catalog
from sobretaula.core.errors import RecordError
from sobretaula.core.record import MAX_BYTES, MAX_FILE_EVENTS, Name, Record
from tests.random_games import random_record

THROW = {"type": "throw", "seat": 0, "dice": [1], "key": "0" * 64}
SMALL = {"format": "sobretaula", "version": 1, "game": "parxis", "rules": {}, "players": [{}, {}]}
PLACES = {
    "events": {"events": "@"},
    "players": {"players": "@"},
    "dice": {"events": [THROW | {"dice": "@"}]},
    "colours": {"start": {"colours": "@"}},
}


def refusal(document, filling=""):
    data = json.dumps(SMALL | document).replace('"@"', filling).encode()
    assert len(data) <= MAX_BYTES
    with pytest.raises(RecordError) as refused:
        Record.from_json(data)
    return str(refused.value)


@pytest.mark.parametrize("item", ["{}", "[[]]", "null"])
@pytest.mark.parametrize("place", PLACES)
def test_a_list_of_junk_is_refused_without_an_error_for_each_item(place, item):
    filling = f"[{','.join([item] * 300_000)}]"
    tracemalloc.start()
    try:
        told = refusal(PLACES[place], filling)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(filling)
    assert place in told or str(MAX_FILE_EVENTS) in told


def test_an_object_with_thousands_of_fields_is_refused_by_its_place():
    fields = dict.fromkeys(map(str, range(5000)), 0)
    assert "“events.0”" in refusal({"events": [THROW | fields]})
    assert "“0”" in refusal(fields)


def test_a_record_may_have_as_many_events_as_the_limit_and_no_more():
    events = [THROW] * MAX_FILE_EVENTS
    longest = Record.from_json(json.dumps(SMALL | {"events": events}).encode())
    assert len(longest.events) == MAX_FILE_EVENTS
    assert f"limit of {MAX_FILE_EVENTS} events" in refusal({"events": [*events, THROW]})


def test_a_nonce_comes_from_a_seat():
    record = json.loads(random_record(catalog.game("generala")).to_json())
    record["events"][0]["nonce_from"] = len(record["players"])
    assert "events.0.throw.nonce_from" in refusal(record)


@pytest.mark.parametrize(
    "name", ["\u200b", "\u200d \u2060", "\ufe0f", "\u3164", "\u2800", "\xad", "\u0301"], ids=ascii
)
def test_a_name_that_cannot_be_seen_is_refused_but_an_old_record_with_one_opens(name):
    with pytest.raises(ValidationError):
        TypeAdapter(Name).validate_python(name)
    old = Record.from_json(json.dumps(SMALL | {"players": [{"name": name}]}).encode())
    assert (old.players[0].name, old.names("en")) == (name, ["Player 1"])


@pytest.mark.parametrize("name", ["Núria", "👩\u200d🌾", "高", "?", "می\u200cنا"], ids=ascii)
def test_a_name_may_have_joiners_among_what_is_seen(name):
    assert TypeAdapter(Name).validate_python(name) == name


def test_computers_are_named_by_level_and_told_apart_from_everyone():
    players = [{"bot": 3}, {"name": "Robot Owl"}, {"bot": 3}, {"bot": 4}, {}]
    record = Record(game="generala", rules={}, players=players)
    names = ["Robot Fox", "Robot Owl", "Robot Ginger", "Robot Moon", "Player 5"]
    assert record.names("en") == names
    assert record.names("ca")[0] == "Robot Guineu"
