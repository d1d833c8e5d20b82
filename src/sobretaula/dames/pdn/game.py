"""A PDN game after its replay: how much of it is legal, its text and its record."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self

from sobretaula.core.errors import RecordError, SobretaulaError
from sobretaula.core.game import Setup
from sobretaula.core.record import (
    MAX_NAME,
    AgreedDraw,
    Event,
    Move,
    Player,
    Record,
    Resignation,
    Timeout,
)
from sobretaula.core.text import is_visible, made_plain
from sobretaula.dames.pdn import clocks
from sobretaula.dames.pdn.results import TERMINATIONS, WINNERS
from sobretaula.dames.pdn.tags import PLAYER_TAGS, RULES_TAG, names_rules, stated_rules, tags_for
from sobretaula.dames.pdn.tree import Line, Ply, Tags
from sobretaula.dames.pdn.writer import game_text
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State
from sobretaula.locales import Message

#: What programs leave in comments for each other, such as ``[%clk 0:04:59]``.
_COMMAND = re.compile(r"\[%\w+ [^\]\[]*\]")
_TERMINATION_OF: dict[type, str] = {
    Resignation: TERMINATIONS["resignation"],
    AgreedDraw: TERMINATIONS["agreed_draw"],
    Timeout: TERMINATIONS["time"],
}


@dataclass(frozen=True)
class JudgedGame:
    """One game of a file. Only its main line is judged; variations are kept as written.

    If ``/FEN "…"/`` sets up a position among its moves, `start_fen` is the last such position,
    and `moves` and the record go on from there.
    """

    tags: Tags
    main_line: Line
    #: In figures, such as "1-0", or "*" for a game with none.
    result: str
    #: With no automatic draws: over the board a draw must be claimed, so games run past them.
    rules: Rules
    #: "ok", "illegal", "ambiguous", "unsupported" or "invalid".
    status: str
    #: What stopped the game, with its place in the file.
    message: Message | None
    #: The legal moves up to the first error, with their whole paths.
    moves: tuple[str, ...]
    #: The first position and the one reached: None if the game could not begin.
    start_fen: str | None
    fen: str | None
    #: The place in the main line of the first of `moves`.
    first_ply: int = 0

    @property
    def plies(self) -> int:
        """How many moves are legal, those before a set-up included."""
        earlier = self.main_line.plies[: self.first_ply]
        return len(self.moves) + sum(ply.setup is None for ply in earlier)

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, so the side that opens the game comes first."""
        return tuple(_player(name) for name in self.names)

    @property
    def names(self) -> list[str]:
        """By seat, as they are written: "" for one that is not."""
        colours = enumerate(PLAYER_TAGS[self.rules.board], 1)
        return [self.tags.text(colour) or self.tags.text(f"P{n}") for n, colour in colours]

    @property
    def event(self) -> str:
        return self.tags.text("Event")

    @property
    def date(self) -> str:
        return self.tags.text("Date")

    @property
    def winners(self) -> tuple[int, ...] | None:
        """The seats that the result gives the game to: none for a draw, and None for no result."""
        return WINNERS.get(self.result)

    @property
    def about(self) -> list[str]:
        """Its event, round and date, those that are known."""
        texts = (self.tags.text(tag).strip("?.") for tag in ("Event", "Round", "Date"))
        return [text for text in texts if text]

    @property
    def comments(self) -> dict[int, str]:
        """The comments on `moves`, by how many of them come before each."""
        line = self.main_line
        before = line.plies[self.first_ply - 1] if self.first_ply else line
        notes = [before.notes, *(ply.notes for ply in self._played())]
        texts = (" ".join(note for note in some if isinstance(note, str)) for some in notes)
        said = (_COMMAND.sub("", text).strip() for text in texts)
        return {played: text for played, text in enumerate(said) if text}

    def positions(self) -> list[str]:
        """`start_fen`, and the position after each of `moves`."""
        if self.start_fen is None:
            return []
        start = State.from_fen(self.start_fen, self.rules)
        return [state.fen() for state in accumulate(self.moves, State.play, initial=start)]

    def named(self, names: Sequence[str]) -> Self:
        """The same game with these players, by seat."""
        tags = self.tags
        for tag, name in zip(PLAYER_TAGS[self.rules.board], names, strict=True):
            tags = tags.having(tag, name)
        return replace(self, tags=tags)

    def to_text(self) -> str:
        """As PDN. A game that named no rules is given the ones it was read under."""
        tags = self.tags
        if self.status != "unsupported":
            if not names_rules(tags, by_variant=False):
                named = tags_for(replace(self.rules, automatic_draws=True))
                name = "GameType" if "GameType" in named else RULES_TAG
                tags = tags.having(name, named[name])
            for tag, name in zip(PLAYER_TAGS[self.rules.board], self.names, strict=True):
                tags = tags.having(tag, name) if name and not tags.text(tag) else tags
        return game_text(tags, self.main_line, self.result, self.rules.board)

    def to_record(self) -> Record:
        """The game up to its first error. A result not reached on the board is its last event."""
        if self.start_fen is None:
            assert self.message
            raise RecordError(self.message)
        state = self._start()
        is_usual = self.start_fen == State.start(self.rules).fen()
        clock = clocks.read_control(self.tags.text("TimeControl"))
        events: list[Event] = []
        for move, ply in zip(self.moves, self._played(), strict=True):
            left = clocks.time_left(ply) if clock else None
            events.append(Move(seat=state.turn, move=move, time_left=left))
            state = state.play(move)
        winners, how = self.winners, self.tags.text("Termination").lower()
        if self.moves and self.status == "ok" and not state.outcome and winners is not None:
            loss = Timeout if how == TERMINATIONS["time"] else Resignation
            events.append(loss(seat=1 - winners[0]) if winners else AgreedDraw(seat=0))
        last = events[-1] if len(events) > len(self.moves) else None
        result_only = last is not None and how != _TERMINATION_OF[type(last)]
        return Record(
            version=2 if clock or result_only or isinstance(last, Timeout) else 1,
            result_only=result_only or None,
            game="dames",
            rules=state.rules.options(),
            players=self.players,
            start=Setup(position=None if is_usual else self.start_fen),
            clock=clock,
            events=tuple(events),
        )

    def _played(self) -> list[Ply]:
        return self.main_line.plies[self.first_ply :][: len(self.moves)]

    def _start(self) -> State:
        """The first state, with the draw rules of our own tag unless the game goes past them."""
        assert self.start_fen
        if self.tags.text(RULES_TAG).strip("?"):
            start = state = State.from_fen(self.start_fen, stated_rules(self.tags))
            with suppress(SobretaulaError):
                for move in self.moves:
                    state = state.play(move)
                return start
        return State.from_fen(self.start_fen, self.rules)


def write(games: Iterable[JudgedGame]) -> str:
    """The text of a file."""
    return "\n".join(game.to_text() for game in games)


def _player(name: str) -> Player:
    shown = made_plain(name).strip()[:MAX_NAME].strip()
    return Player(name=shown if is_visible(shown.strip("?")) else None)
