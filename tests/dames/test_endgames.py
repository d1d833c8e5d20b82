import random
import threading

import numpy as np
import pytest

from sobretaula.dames import Bot, Rules, endgames, probe
from sobretaula.dames.endgames import index, loading, tables
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import at, scattered

#: Wins and losses for the mover, by the number of pieces on each side.
COUNTS = {
    "traditional": [
        (1200, 673), (10989, 72778), (51347, 1654079),
        (93310, 1939), (1373390, 519762), (1772515, 47),
    ],
    "spanish": [
        (1200, 673), (11994, 28604), (73976, 987412),
        (51013, 2179), (656824, 199430), (1536521, 939),
    ],
    "english": [
        (716, 402), (2510, 87290), (7279, 1742913),
        (97740, 15), (793856, 174168), (1773169, 9),
    ],
}  # fmt: skip
WON = "B:WK1:BK4,K8,K12"


def entry_of(state):
    return index.look_up(endgames.for_play(state.rules).entries, *state.position)


def finish_building():
    for thread in threading.enumerate():
        if thread.name == "endgames":
            thread.join()


@pytest.mark.parametrize("preset", PRESETS)
def test_four_pieces_have_the_known_wins_and_losses(preset, shared_cache):
    endgames.build(PRESETS[preset])
    entries, counts = endgames.for_play(PRESETS[preset]).entries, {}
    for material in index.materials(4):
        part = entries[material.span]
        found = np.array([np.sum(part > 0), np.sum(part < 0)])
        counts[material.sides] = counts.get(material.sides, 0) + found
    assert [tuple(counts[sides]) for sides in sorted(counts)] == COUNTS[preset]


@pytest.mark.parametrize(
    "options",
    [
        {"blocked": "count", "queen": "short", "precedence": "most_then_queen"},
        {"optional_when_threatened": True, "queen": "flying", "precedence": "free"},
        {"quiet_moves": 3},
        {"capture": "optional", "queen": "flying"},
    ],
)
def test_every_entry_follows_from_those_that_its_moves_lead_to(options):
    rules, chance = Rules(**options), random.Random(1)
    endgames.build(rules, 3)

    def worth(reached):
        """For whoever has just moved: the result, and the distance with that move."""
        entry = entry_of(reached)
        distance = abs(entry) if reached.quiet else 1
        return (0, 0) if distance > 2 * rules.quiet_moves else (-np.sign(entry), distance)

    for state in (scattered(rules, chance.choice([2, 3]), chance) for _ in range(1500)):
        if state.moves():
            results = [worth(state.play(move)) for move in state.moves()]
            result, distance = max(results, key=lambda r: (r[0], -r[0] * r[1]))
            assert entry_of(state) == result * (distance + 1), state


@pytest.mark.parametrize("options", [{}, {"blocked": "count", "queen": "short"}])
def test_huffing_has_tables_of_its_own_that_follow_from_its_moves(options):
    rules, chance = Rules(capture="huff", **options), random.Random(1)
    assert endgames.build(rules) != endgames.build(Rules(**options), 2)

    def worth(state, move):
        reached = state.play(move)
        return endgames.probe(reached) * (1 if move.is_huff else -1)

    for state in (scattered(rules, chance.choice([2, 3, 4]), chance) for _ in range(500)):
        for now in (state, *map(state.play, state.moves()[-1:])):
            if now.moves():
                assert endgames.probe(now) == max(worth(now, move) for move in now.moves()), now


def test_probe_builds_what_it_needs_and_knows_nothing_beyond(cache):
    assert probe(at("B:W21,22,23:B1,2", "english")) is None
    assert not cache.exists()
    assert probe(at(WON, "english")) == 1
    assert probe(at("W:WK1:BK4,K8,K12", "english")) == -1
    assert probe(at("B:WK32:BK1", "english")) == 0
    assert (probe(at("B:W:B1", "english")), probe(at("W:W:B1", "english"))) == (1, -1)
    assert probe(at("B:W21,22,23:B1,2", "english")) is None


def test_probe_ignores_the_move_counts_but_play_does_not(shared_cache):
    state = at("B:WK32:BK1,K2", "english", quiet_moves=4)
    endgames.build(state.rules)
    assert (probe(state), Bot().analyse(state)[0].proven) == (1, 0)


def test_rules_that_cannot_change_a_value_share_their_tables():
    path = endgames.build(Rules(), 3)
    assert endgames.build(Rules(board="spanish", quiet_moves=60, forzosa=True), 3) == path
    assert endgames.build(Rules(blocked="count"), 3) != path


def test_larger_tables_go_on_from_smaller_ones_and_report_progress():
    endgames.build(Rules(), 2)
    reports = []
    endgames.build(Rules(), 3, lambda *report: reports.append(report))
    assert reports[0][0] > index.size_of(2)
    assert reports == sorted(reports)
    assert reports[-1] == (index.size_of(3), index.size_of(3))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1],
        lambda data: data + b"\n",
        lambda data: data[:1000] + bytes([data[1000] ^ 1]) + data[1001:],
        lambda data: endgames.build(PRESETS["english"], 3).read_bytes(),
    ],
)
def test_a_damaged_file_is_noticed_and_rebuilt(damage):
    path = endgames.build(Rules(), 3)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    loading._held.clear()
    assert endgames.for_play(Rules()) is None
    assert endgames.build(Rules(), 3).read_bytes() == whole


def test_a_cache_that_cannot_be_written_fails_a_build_but_not_a_probe(cache):
    cache.write_text("a file where the folder should be")
    with pytest.raises(OSError):
        endgames.build(PRESETS["english"], 2)
    assert probe(at(WON, "english")) == 1


def test_play_starts_a_build_in_the_background_unless_it_is_off(cache, monkeypatch):
    rules = PRESETS["english"]
    monkeypatch.setenv("SOBRETAULA_ENDGAMES", "off")
    assert endgames.for_play(rules) is None
    finish_building()
    assert not cache.exists()
    monkeypatch.delenv("SOBRETAULA_ENDGAMES")
    assert endgames.for_play(rules) is None
    finish_building()
    assert endgames.for_play(rules).pieces == 4
    assert len(list(cache.iterdir())) == 1


def test_the_cache_keeps_a_bounded_number_of_small_files(cache, monkeypatch):
    monkeypatch.setattr(tables, "_MAX_SMALL_FILES", 2)
    for rules in PRESETS.values():
        endgames.build(rules, 2)
    assert len(list(cache.iterdir())) == 2
