import random
from collections import Counter

import pytest

from sobretaula.dames import Bot, Rules, State, book
from sobretaula.dames.game import GAME
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import legal, played
from training.dames.book import GrowingBook


def in_the_book(rules):
    """Every position of a book, with its moves."""
    seen, states = set(), [State.start(rules)]
    for state in states:
        if state.position not in seen and (moves := GAME.book.moves(state)):
            seen.add(state.position)
            states += [state.play(one.move) for one in moves]
            yield state, moves


@pytest.mark.parametrize("preset", PRESETS)
def test_a_book_lists_every_legal_move_with_the_score_of_its_best_reply(preset):
    positions = list(in_the_book(PRESETS[preset]))
    assert len(positions) >= 300
    for state, moves in positions:
        assert sorted(one.move for one in moves) == legal(state)
        assert [one.score for one in moves] == sorted((one.score for one in moves), reverse=True)
        replies = GAME.book.moves(state.play(moves[0].move))
        assert not replies or replies[0].score == -moves[0].score


def test_a_book_serves_only_rules_that_have_its_moves():
    def opening(**options):
        return GAME.book.moves(State.start(Rules(**options)))

    assert opening(quiet_moves=10) == opening() != ()
    assert opening(capture="huff") == opening(capture="optional") == opening(queen="flying") == ()
    assert GAME.book.moves(State.start().resign(0)) == ()


def test_the_other_board_has_the_same_book_under_its_own_numbers():
    usual = GAME.book.moves(played(State.start(), "11-15"))
    state = played(State.start(Rules(board="spanish")), "10-14")
    mirrored = GAME.book.moves(state)
    assert [one.score for one in mirrored] == [one.score for one in usual]
    assert sorted(one.move for one in mirrored) == legal(state)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_top_level_plays_varied_openings_and_only_sound_moves(preset):
    openings = Counter()
    for seed in range(60):
        state, bot = State.start(PRESETS[preset]), Bot(5, seconds=0.001, seed=seed)
        for margin in (book.SOUND_FIRST, *[book.SOUND] * 3):
            scores = {one.move: one.score for one in book.moves(state)}
            if book.choose(state, random.Random(0)) is None:
                break
            move = bot.choose(state)
            assert scores[str(move)] >= max(scores.values()) - margin
            state = state.play(move)
        openings[state.position] += 1
    assert len(openings) >= 8 and max(openings.values()) < 30


def test_the_lower_levels_do_not_open_the_book(monkeypatch):
    monkeypatch.delattr(book, "choose")
    assert all(Bot(level).choose(State.start()) in State.start().moves() for level in range(1, 5))


def test_a_book_that_is_grown_can_be_read(monkeypatch):
    growing = GrowingBook(Rules(), nodes=2000)
    growing.grow()
    lines = dict(line.split(";", 1) for line in growing.text().splitlines())
    monkeypatch.setattr(book, "_lines", lambda _: lines)
    assert len(list(in_the_book(Rules()))) == len(growing) > 5
    assert book.choose(State.start(), random.Random(1)) in State.start().moves()
