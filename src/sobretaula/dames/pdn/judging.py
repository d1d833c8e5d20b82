"""Replaying a game as it is written, to find its first error, if any."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from sobretaula.core.errors import InvalidMoveError, SobretaulaError, quoted, status_of
from sobretaula.dames.notation import Move, numbered
from sobretaula.dames.pdn.game import JudgedGame
from sobretaula.dames.pdn.position import as_written, is_standard, opening_state, set_up
from sobretaula.dames.pdn.results import NONE, in_figures, result_in
from sobretaula.dames.pdn.tags import UnsupportedError, check_supported, names_rules, stated_rules
from sobretaula.dames.pdn.tree import Line, ParsedGame, Ply
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

#: No chain takes more than the twelve pieces of a side.
_MOST_HOPS = 12


def judge(written: ParsedGame, number: int, default: Rules) -> JudgedGame:
    """Replay game `number` of a file, under `default` unless its tags name other rules."""
    rules, replay, error = default, None, None
    try:
        if names_rules(written.tags):
            rules = stated_rules(written.tags)
        elif any(ply.is_huff for ply in written.main.plies):
            rules = replace(default, capture="huff")
        rules = _without_automatic_draws(rules)
        check_supported(written)
        replay = _Replay(written, rules)
        replay.run()
    except SobretaulaError as stopped:
        error = stopped
    status, message = _verdict(written, number, replay, error)
    result = _result(written, rules)
    if replay is None:
        return JudgedGame(
            written.tags, written.main, result, rules, status, message, (), None, None
        )
    start_fen = replay.start.fen()
    return JudgedGame(
        tags=replay.tags,
        main_line=replay.line(),
        result=result,
        rules=rules,
        status=status,
        message=message,
        moves=tuple(replay.moves),
        start_fen=start_fen,
        fen=replay.state.fen() if replay.moves else as_written(replay.start, replay.fen),
        first_ply=len(replay.read) - len(replay.moves),
    )


class _Replay:
    """Goes through a main line, and puts it in the standard form: numbers, and whole chains."""

    def __init__(self, written: ParsedGame, rules: Rules) -> None:
        self._main, self._rules = written.main, rules
        #: How many plies of the text were legal, and those plies in the standard form.
        self.done = 0
        self.read: list[Ply] = []
        #: The last position set up, as it is written, and the moves since.
        self.fen = written.tags.text("FEN")
        self.moves: list[str] = []
        self.tags = written.tags
        self.start = self.state = opening_state(rules)
        if self.fen:
            first = next(iter(written.main.plies), None)
            white_leads = first is not None and first.is_lettered
            self.start = self.state = set_up(self.fen, rules, first, white_leads=white_leads)
            if white_leads or not is_standard(self.fen):
                self.tags = self.tags.having("FEN", self.start.fen())

    @property
    def ply(self) -> Ply:
        return self._main.plies[self.done]

    def run(self) -> None:
        plies = self._main.plies
        while self.done < len(plies):
            ply, count = plies[self.done], 1
            if ply.text[0] == "/" and (fen := ply.setup) is not None:
                self._set_up(fen)
            else:
                ply, move, count = self._next_move()
                self.state = self.state.play(move)
                self.moves.append(str(move))
            self.read.append(ply)
            self.done += count

    def line(self) -> Line:
        line = Line(self.read + self._main.plies[self.done :], self._main.notes)
        is_lettered = any(ply.is_lettered for ply in self._main.plies[:1])
        return _in_numbers(line, self._rules.board) if is_lettered else line

    def _set_up(self, fen: str) -> None:
        if fen.strip().upper() in ("B::", "W::"):  # The standard's way to pass.
            fen = fen.strip()[0] + self.state.fen()[1:]
        following = next(iter(self._main.plies[self.done + 1 : self.done + 2]), None)
        self.start = self.state = set_up(fen, self._rules, following)
        self.fen, self.moves = fen, []

    def _next_move(self) -> tuple[Ply, Move, int]:
        """The ply in the standard form, its move, and how many plies of the text it takes."""
        ply, board = self.ply, self._rules.board
        if ply.is_huff:
            return ply, self.state.parse(ply.text), 1
        squares = _squares(ply.text, board)
        hops = [ply]
        # Some sites write each hop of a chain as a move.
        while len(hops) < _MOST_HOPS and (hop := self._hop_from(squares[-1], len(hops))):
            hops.append(hop)
            squares += _squares(hop.text, board)[1:]
        if len(hops) > 1:
            with suppress(SobretaulaError):
                move = self.state.parse("x".join(squares))
                marks = [mark for hop in hops for mark in hop.marks]
                notes = [note for hop in hops for note in hop.notes]
                return Ply(str(move), marks, notes, ply.line), move, len(hops)
        text = ply.text if ply.text[0].isdigit() else numbered(ply.text, board)
        return ply, self.state.parse(text), 1

    def _hop_from(self, square: str, ahead: int) -> Ply | None:
        """The ply so far ahead, if it leaves that square."""
        try:
            ply = self._main.plies[self.done + ahead]
            return ply if _squares(ply.text, self._rules.board)[0] == square else None
        except (IndexError, SobretaulaError):
            return None


@lru_cache(maxsize=4096)
def _squares(text: str, board: str) -> tuple[str, ...]:
    """The numbers of the squares of a move."""
    if not (Ply(text).squares or Ply(text).is_lettered):
        raise InvalidMoveError(Message("pdn.not_a_move"))
    return tuple(numbered(text, board).replace("x", "-").split("-"))


def _in_numbers(line: Line, board: str) -> Line:
    """A line and its variations, with numbers for the squares that have them."""

    def notes(some: list[str | Line]) -> list[str | Line]:
        return [note if isinstance(note, str) else _in_numbers(note, board) for note in some]

    def text(ply: Ply) -> str:
        with suppress(SobretaulaError):
            return numbered(ply.text, board) if ply.is_lettered else ply.text
        return ply.text

    plies = [Ply(text(ply), ply.marks, notes(ply.notes), ply.line) for ply in line.plies]
    return Line(plies, notes(line.notes))


def _verdict(
    written: ParsedGame, number: int, replay: _Replay | None, error: SobretaulaError | None
) -> tuple[str, Message | None]:
    """The status of a game, and what stopped it."""
    if isinstance(error, UnsupportedError):
        why = Message("pdn.in_game", game=number, line=written.line, why=error.reason)
        return "unsupported", why
    # A broken tag or bracket is the likelier cause of whatever fails after it.
    if written.fault and not (error and replay and replay.ply.line < written.fault[0]):
        line, why = written.fault
        return "invalid", Message("pdn.in_game", game=number, line=line, why=why)
    if error is None:
        return "ok", None
    if replay is None:
        why = Message("pdn.in_game", game=number, line=written.line, why=error.reason)
    else:
        played = sum(ply.setup is None and not ply.is_huff for ply in replay.read)
        place = {"game": number, "line": replay.ply.line, "move": played // 2 + 1}
        why = Message("pdn.at_move", **place, text=quoted(replay.ply.text), why=error.reason)
    return status_of(error), why


def _result(written: ParsedGame, rules: Rules) -> str:
    """Figures after the moves come first, then the tag, and then words."""
    ending = written.result or NONE
    if not ending[0].isdigit() and (tag := written.tags.text("Result")):
        ending = result_in(tag) or ending
    return in_figures(ending, rules)


@lru_cache(maxsize=64)
def _without_automatic_draws(rules: Rules) -> Rules:
    return replace(rules, automatic_draws=False)
