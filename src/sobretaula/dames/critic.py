"""Judging a game of Dames backwards.

A move that was played is worth what the position after it turned out to be worth, so a loss that
is too deep for any one search is carried back to the move that began it. Before a move is blamed,
the best of the others is searched much deeper, in case it only hides the same loss.
"""

from dataclasses import replace

from sobretaula.core.critic import Consequence, Critic, Rating, tell_fall
from sobretaula.dames.coach import Coach
from sobretaula.dames.engine.searcher import EVERY_MOVE, Effort, MoveAnalysis, Searcher, chances
from sobretaula.dames.exchanges import exchange, gains_along
from sobretaula.dames.hints import reason_for
from sobretaula.dames.notation import Move, in_words
from sobretaula.dames.state import State
from sobretaula.locales import Message

#: Nodes for a first look at each position, for a deep one, and for the game's last position.
_FIRST_LOOK, _DEEP_LOOK, _LAST_LOOK = 60_000, 600_000, 3_000_000
#: Nodes for all of a game's deep looks. Each takes at most a tenth of what is left.
_DEEP_BUDGET = 10_000_000
#: A swing in chance that calls for a deep look.
_SWING = 0.025
#: Beyond this chance, or as far below even, losing pieces hardly moves it.
_DECIDED = 0.85
#: Half a man, as a score.
_HALF_A_MAN = 50
#: The plies of a line that are kept, played on the board, and written where they prove nothing.
_LINE_PLIES, _SHOWN_PLIES, _WRITTEN_PLIES = 12, 6, 2


class DamesCritic(Critic[State]):
    def __init__(self) -> None:
        super().__init__(Coach())
        self._searcher: Searcher | None = None
        self._budget = _DEEP_BUDGET
        #: The state judged last, and its moves, best first.
        self._state: State | None = None
        self._analyses: list[MoveAnalysis] = []

    def evaluate(self, state: State) -> tuple[float, ...]:
        if state.outcome:
            return super().evaluate(state)
        return chances(state, self._best_in(state).value)

    def rate(self, state: State, played: str) -> list[Rating]:
        move = state.parse(played)
        known = self._in_hindsight(state, move)
        others = [other for other in state.moves() if other != move]
        rivals = self._search(state, _FIRST_LOOK, others) if others else []
        if rivals and rivals[0].proven is None and rivals[0].value - known.value > _SWING:
            rivals = self._looked_deeper(state, rivals)
        return self._rated(state, [known, *rivals])

    def rate_afresh(self, state: State, played: str) -> list[Rating]:
        return self._rated(state, self._search(state, _DEEP_LOOK // 2, list(state.moves())))

    def explain(self, state: State, move: str) -> Message:
        return reason_for(state, state.parse(move), self._analyses)

    def consequence(self, state: State, played: Rating, best: Rating) -> Consequence:
        analyses = {str(analysis.move): analysis for analysis in self._analyses}
        reason, plies = _allowed(state, analyses[played.move], analyses[best.move])
        return Consequence(reason, tuple(map(str, analyses[played.move].line[1:plies])))

    def _rated(self, state: State, analyses: list[MoveAnalysis]) -> list[Rating]:
        self._state, self._analyses = state, sorted(analyses, key=_merit, reverse=True)
        sound = [v for v in self._analyses if not _is_worse(v, self._analyses[0])]
        return [Rating(str(v.move), v.value, _given_away(state, v, sound)) for v in self._analyses]

    def _best_in(self, state: State) -> MoveAnalysis:
        """Only the last position of a game has not been rated, and all others depend on it."""
        if state != self._state:
            self._state = state
            self._analyses = self._search(state, _LAST_LOOK, list(state.moves()), margin=0)
        return self._analyses[0]

    def _in_hindsight(self, state: State, move: Move) -> MoveAnalysis:
        reached = state.play(move)
        if reached.outcome:
            return self._search(state, 1, [move])[0]
        reply = self._best_in(reached)
        line = (move, *reply.line[: _LINE_PLIES - 1])
        if move.is_huff:
            return replace(reply, move=move, line=line)
        proven = None if reply.proven is None else -reply.proven
        # A proven score counts the plies to the end, and this is one ply further from it.
        return MoveAnalysis(move, 1 - reply.value, -reply.score - (proven or 0), line, proven)

    def _looked_deeper(self, state: State, rivals: list[MoveAnalysis]) -> list[MoveAnalysis]:
        """The deep search finds the best of them, and none of the rest can be worth more."""
        nodes = min(_DEEP_LOOK, self._budget // 10)
        if nodes < _FIRST_LOOK:
            return rivals
        self._budget -= nodes
        best = self._search(state, nodes, [rival.move for rival in rivals], margin=0)[0]
        rest = (rival for rival in rivals if rival.move != best.move)
        return [best, *(min(v, replace(best, move=v.move, line=v.line), key=_merit) for v in rest)]

    def _search(
        self, state: State, nodes: int, moves: list[Move], margin: int = EVERY_MOVE
    ) -> list[MoveAnalysis]:
        """One searcher serves the whole game, so that it remembers the later positions."""
        self._searcher = self._searcher or Searcher(state.rules, Effort(_DEEP_LOOK))
        self._searcher.effort = Effort(nodes)
        return self._searcher.analyse(state, moves, margin)


def _merit(analysis: MoveAnalysis) -> tuple[float, int]:
    return analysis.value, analysis.score


def _is_worse(analysis: MoveAnalysis, best: MoveAnalysis) -> bool:
    return best.score - analysis.score > (0 if analysis.proven == -1 else _HALF_A_MAN)


def _given_away(state: State, analysis: MoveAnalysis, sound: list[MoveAnalysis]) -> int:
    """The pieces lost at once, beyond what a sound move must lose, unless they were well spent."""
    is_decided = not 1 - _DECIDED < sound[0].value < _DECIDED
    if not is_decided or analysis in sound or analysis.proven == 1:
        return 0
    trade = exchange(state, analysis.move)
    if not trade or trade.gain >= 0:
        return 0
    gains = [its.gain for other in sound if (its := exchange(state, other.move))]
    return min(max([trade.gain, *gains]), 0) - trade.gain


def _allowed(state: State, analysis: MoveAnalysis, best: MoveAnalysis) -> tuple[Message, int]:
    """The most telling fact of the move's line, and how many of its plies show it."""
    line, shown = analysis.line, min(len(analysis.line), _SHOWN_PLIES)

    def replies(plies: int) -> str | Message:
        return in_words(line[1:plies])

    if outcome := state.play(analysis.move).outcome:
        return Message(
            "coach.allows.dames.loss" if outcome.winners else "coach.allows.dames.draw"
        ), 1
    if len(line) > 1 and line[1].is_huff:
        missed = str(state.play(analysis.move).missed_by(line[1]))
        return Message("coach.allows.dames.huff", missed=missed, square=line[1].origin), 2
    if best.move.is_huff and not analysis.move.is_huff:
        return Message("coach.allows.dames.no_huff", square=best.move.origin), 1
    gains, best_gains = gains_along(state, line), gains_along(state, best.line)
    gain = gains[-1][1] if gains else 0
    best_gain = best_gains[-1][1] if best_gains else 0
    if gain < 0:
        # The first calm point from which the loss is never made good.
        recovered = max((plies for plies, gained in gains if gained >= 0), default=0)
        plies, gained = next(point for point in gains if point[0] > recovered)
        if gain < best_gain or plies <= _SHOWN_PLIES:
            return Message("coach.allows.dames.pieces", count=-gained, line=replies(plies)), plies
    if analysis.proven == -1 and len(line) > 1:
        return Message("coach.allows.dames.forced_loss", line=replies(shown)), len(line)
    if best.proven == 1 and len(line) > 1:
        return Message("coach.allows.dames.win_slips", line=replies(_WRITTEN_PLIES)), shown
    if best_gain > max(gain, 0) and len(line) > 1:
        return Message("coach.allows.dames.escape", line=replies(_WRITTEN_PLIES)), shown
    if (plies := _crowning(state, line[:_SHOWN_PLIES])) and not _crowning(state, best.line):
        return Message("coach.allows.dames.queen", line=replies(plies)), plies
    fall = tell_fall(best.value, analysis.value)
    if len(line) == 1:
        return fall, 1
    return Message("coach.allows.dames.reply", line=replies(_WRITTEN_PLIES), fall=fall), shown


def _crowning(state: State, line: tuple[Move, ...]) -> int:
    """After how many plies of the line the opponent has crowned, or 0."""
    seat = state.turn
    for plies, move in enumerate(line, 1):
        if state.turn != seat and state.crowns(move):
            return plies
        state = state.play(move)
    return 0
