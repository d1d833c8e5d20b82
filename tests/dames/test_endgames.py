import random
import shutil
import threading

import numpy as np
import pytest
from filelock import FileLock

from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.dames import Bot, Rules, endgames, probe
from sobretaula.dames.endgames import building, index, loading, packing, tables
from sobretaula.dames.rules import PRESETS
from tests.dames import solved
from tests.dames.positions import at, scattered

WON = "B:WK1:BK4,K8,K12"


@pytest.fixture
def scaled_down(monkeypatch):
    """Three pieces are built as five are: on disk, and in the background."""
    for module in (building, loading, tables):
        monkeypatch.setattr(module, "FEW_PIECES", 2)
    monkeypatch.setattr(loading, "USUAL_PIECES", 3)
    monkeypatch.setattr(loading, "_given_up", set())


class Stop(Exception):
    pass


def stop_half_way(done, total):
    if done > total / 2:
        raise Stop


def built_by_play(rules):
    """The pieces of the tables that play has, once what it asked for has been built."""
    endgames.for_play(rules)
    finish_building()
    found = endgames.for_play(rules)
    finish_building()
    return found and found.pieces


def finish_building():
    for thread in threading.enumerate():
        if thread.name == "endgames":
            thread.join()


@pytest.mark.parametrize("preset", PRESETS)
def test_four_pieces_have_the_known_wins_and_losses(preset, shared_cache):
    endgames.build(PRESETS[preset])
    assert solved.counts(PRESETS[preset]) == solved.COUNTS[preset]


@pytest.mark.parametrize("size", [1, packing.BLOCK + 1, packing.CHUNK + 5000])
def test_every_needed_entry_is_read_back_from_its_packing(size):
    chance = np.random.default_rng(size)
    runs = chance.choice([1, 2, 5, 3000], 5000, p=[0.5, 0.3, 0.19, 0.01])
    entries = np.resize(np.repeat(chance.integers(46, size=len(runs)), runs), size)
    is_needed = chance.random(size) < 0.7
    draft = (entries + packing.NEEDED * is_needed).astype(np.uint8)
    chunks = [packing.pack(draft[n : n + packing.CHUNK]) for n in range(0, size, packing.CHUNK)]
    whole = bytearray(b"".join(chunks) + packing.ending([len(chunk) for chunk in chunks]))
    packed, needed = np.frombuffer(whole, np.uint8), np.flatnonzero(is_needed)
    for place in [*needed[:3000], *needed[::97], *needed[-6000:]]:
        assert packing.entry_at(packed, place) == entries[place]


@pytest.mark.parametrize(
    "options",
    [
        {"blocked": "count", "queen": "short", "precedence": "most_then_queen"},
        {"optional_when_threatened": True, "queen": "flying", "precedence": "free"},
        {"quiet_moves": 1},
        {"quiet_moves": 3, "queen": "short"},
        {"capture": "optional", "queen": "flying"},
    ],
)
def test_every_entry_follows_from_those_that_its_moves_lead_to(options):
    rules, chance = Rules(**options), random.Random(1)
    endgames.build(rules, 3)
    for state in (scattered(rules, chance.choice([2, 3]), chance) for _ in range(1500)):
        if state.moves():
            values = [solved.after(state, move) for move in state.moves()]
            assert solved.stored(state) == max(values, key=solved.merit), state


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
    assert endgames.build(Rules(board="spanish", forzosa=True), 3) == path


def test_no_other_rule_shares_them():
    others = dict(Rules.choices())
    del others["board"], others["forzosa"]
    others["quiet_moves"] = (3, 40, 60)
    rules = {Rules(**{name: value}) for name, values in others.items() for value in values}
    assert len({loading.flags_of(each) for each in rules}) == len(rules)


def test_a_large_build_that_is_stopped_goes_on_and_ends_the_same(scaled_down, cache):
    whole, resumed = [], []
    path = endgames.build(Rules(), 3, lambda *report: whole.append(report))
    assert whole == sorted(whole) and whole[-1] == (index.size_of(3), index.size_of(3))
    expected = path.read_bytes()
    path.unlink()
    with pytest.raises(Stop):
        endgames.build(Rules(), 3, stop_half_way)
    assert not path.exists()
    endgames.build(Rules(), 3, lambda *report: resumed.append(report))
    assert len(resumed) < len(whole) - 5
    assert path.read_bytes() == expected
    assert not (cache / "draft-3").exists()


@pytest.mark.parametrize("fault", ["other rules", "changed bytes", "cut short"])
def test_a_draft_is_trusted_only_where_it_is_whole_and_for_these_rules(fault, scaled_down, cache):
    path = endgames.build(Rules(), 3)
    expected = path.read_bytes()
    path.unlink()
    with pytest.raises(Stop):
        endgames.build(
            Rules(capture="huff") if fault == "other rules" else Rules(), 3, stop_half_way
        )
    draft = (cache / "draft-3").read_bytes()
    if fault != "other rules":
        changed = draft[:5000] + bytes(100) + draft[5100:]
        (cache / "draft-3").write_bytes(changed if fault == "changed bytes" else draft[:-1])
    assert endgames.build(Rules(), 3).read_bytes() == expected


def test_a_large_build_is_refused_during_another_and_play_asks_again(
    scaled_down, cache, monkeypatch
):
    monkeypatch.delenv("SOBRETAULA_ENDGAMES")
    cache.mkdir()
    with FileLock(cache / "draft-3.lock"):
        with pytest.raises(ConflictError, match="Another program"):
            endgames.build(Rules(), 3)
        assert built_by_play(Rules()) == 2
    assert built_by_play(Rules()) == 3


def test_a_full_disk_refuses_a_large_build_and_play_keeps_the_small_tables(
    scaled_down, cache, monkeypatch
):
    monkeypatch.delenv("SOBRETAULA_ENDGAMES")
    full = shutil.disk_usage(cache.parent)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(UnavailableError, match="MB free"):
        endgames.build(Rules(), 3)
    assert built_by_play(Rules()) == 2
    assert not (cache / "draft-3").exists()


def test_invented_rules_get_large_tables_only_while_there_are_few(scaled_down, monkeypatch):
    monkeypatch.delenv("SOBRETAULA_ENDGAMES")
    monkeypatch.setattr(loading, "_MAX_USUAL_FILES", 2)
    assert [built_by_play(Rules(quiet_moves=moves)) for moves in (5, 6, 7)] == [3, 3, 2]
    assert built_by_play(PRESETS["spanish"]) == 3


def test_play_takes_up_larger_tables_that_another_process_has_built(monkeypatch):
    endgames.build(Rules(), 2)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(loading, "_held", {})
        endgames.build(Rules(), 3)
    assert endgames.for_play(Rules()).pieces == endgames.pieces_built(Rules()) == 3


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
    monkeypatch.setenv("SOBRETAULA_ENDGAMES", "4")
    assert endgames.for_play(rules) is None
    finish_building()
    assert endgames.for_play(rules).pieces == 4
    assert len(list(cache.iterdir())) == 1


def test_the_cache_keeps_a_bounded_number_of_small_files(cache, monkeypatch):
    monkeypatch.setattr(tables, "_MAX_SMALL_FILES", 2)
    for rules in PRESETS.values():
        endgames.build(rules, 2)
    assert len(list(cache.iterdir())) == 2
