import pytest

from sobretaula.dames import Rules, State
from sobretaula.dames.coach import Coach
from sobretaula.dames.engine.searcher import Effort, Searcher
from sobretaula.dames.hints import reason_for
from sobretaula.dames.rules import PRESETS
from tests.dames.positions import at, played, random_game


@pytest.mark.parametrize(
    ("fen", "move", "sentence"),
    [
        ("B:W18:B14", "14x23", "Wins the game."),
        ("B:W18,32:B14", "14x23", "It is the only legal move."),
        ("B:W6,13,21:B17,22,27", "27-32", "Gives one piece to win 2."),
        ("B:W18,29,30,31,32:B1,2,3,14,15", "14x23", "Takes a piece without giving one back."),
        ("B:W21,22,29,30:B1,2,3,27", "27-32", "Crowns a queen."),
        ("B:W21-32:B1-12", "11-15", "Takes square 15, in the centre."),
        ("B:W21-32:B1-12", "9-13", "Keeps 4 men guarding the row where the opponent crowns."),
    ],
)
def test_a_hint_gives_the_most_telling_fact(fen, move, sentence):
    assert str(Coach().explain(at(fen), move)) == sentence


def test_the_coach_repeats_itself_whatever_it_was_asked_before():
    coach, state = Coach(), played(State.start(), "11-15 23-19")
    first = coach.analyse(state)
    coach.analyse(State.start())
    assert coach.analyse(state) == first == Coach().analyse(state)
    assert coach.evaluate(state) == (first[0].value, 1 - first[0].value)
    assert coach.evaluate(state.resign(1)) == (1, 0)


def pieces(state, seat):
    return state.position.of(seat).bit_count()


def can_gain(state, seat, lead, plies):
    """Whether the seat gets that lead in pieces while the opponent only ever captures."""
    moves = state.moves()
    if state.turn != seat:
        here = pieces(state, seat) - pieces(state, 1 - seat) >= lead
        return all(
            can_gain(state.play(m), seat, lead, plies - 1) if m.captured else here for m in moves
        ) and (here or bool(moves))
    is_free = not moves or not moves[-1].captured
    if is_free and pieces(state, seat) - pieces(state, 1 - seat) >= lead:
        return True
    return plies > 0 and any(can_gain(state.play(m), seat, lead, plies - 1) for m in moves)


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(optional_when_threatened=True)])
def test_every_reason_is_true_of_the_board(rules):
    seen = set()
    for state in (state for seed in range(3) for state in random_game(rules, seed)):
        seat, analyses = state.turn, Searcher(rules, Effort(1500)).analyse(state)
        lead = pieces(state, seat) - pieces(state, 1 - seat)
        for analysis in (analyses[0], analyses[-1]):
            reason, reached = reason_for(state, analysis.move, analyses), state.play(analysis.move)
            kind, facts = reason.key.removeprefix("dames.hint."), reason.params
            seen.add(kind)
            if kind == "shot":
                assert can_gain(reached, seat, lead + facts["won"] - facts["count"], 20)
            elif kind in ("takes", "trade"):
                assert can_gain(reached, seat, lead + facts["count"] * (kind == "takes"), 20)
            elif kind == "wins_later":
                end = played(state, facts["line"])
                assert pieces(end, seat) - pieces(end, 1 - seat) == lead + facts["count"]
            elif kind in ("safe", "saves", "threatens"):
                assert not any(reply.captured for reply in reached.moves())
            elif kind == "crowns":
                assert f"K{analysis.move.destination}" in reached.fen()
            assert (kind == "only_move") <= (len(analyses) == 1)
    assert seen >= {"shot", "takes", "trade", "saves", "threatens", "crowns"}
