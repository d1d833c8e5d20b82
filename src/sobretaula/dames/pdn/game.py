"""A PDN game, replayed: how far it holds, and its record."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from sobretaula.core.errors import (
    InvalidMoveError,
    RecordError,
    SetupError,
    SobretaulaError,
    quoted,
    status_of,
)
from sobretaula.core.game import Setup
from sobretaula.core.record import (
    MAX_NAME,
    AgreedDraw,
    Event,
    Move,
    Player,
    Record,
    Resignation,
)
from sobretaula.core.replay import replay, standing, steps
from sobretaula.core.text import is_visible, made_plain
from sobretaula.dames.game import GAME
from sobretaula.dames.pdn.parser import Written
from sobretaula.dames.pdn.position import as_written, first_state
from sobretaula.dames.pdn.tags import (
    RULES_TAG,
    UnsupportedError,
    check_notation,
    names_rules,
    stated_rules,
    tags_for,
)
from sobretaula.dames.pdn.tokens import tidied
from sobretaula.dames.pdn.tree import Line, Ply, Tags
from sobretaula.dames.pdn.writer import game_text
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State
from sobretaula.locales import Message

#: The tag that names each seat's player.
_PLAYER_TAGS = {"english": ("Black", "White"), "spanish": ("White", "Black")}
#: A result counts from the side that moves first from the opening position: seat 0.
_RESULTS: dict[tuple[int, ...], str] = {(0,): "1-0", (1,): "0-1", (): "1/2-1/2"}
_WINNERS = {text: seats for seats, text in _RESULTS.items()} | {"2-0": (0,), "0-2": (1,), "1-1": ()}
#: The tag that says how a game ended off the board. Without it, only the result is known.
_TERMINATIONS = {"resignation": "resignation", "agreed_draw": "agreement"}


@dataclass(frozen=True)
class Game:
    """One game of a file. Only its main line is judged; variations are kept as written."""

    tags: Tags
    main_line: Line
    #: As written, such as "1-0", or "*" for a game with none.
    result: str
    #: With no automatic draws: over the board a draw must be claimed, so games run past them.
    rules: Rules
    #: "ok", "illegal", "ambiguous", "unsupported" or "invalid".
    status: str
    #: What stopped the game, with its place in the file.
    message: Message | None
    #: The moves that hold, with their whole paths.
    moves: tuple[str, ...]
    #: The first position and the one reached: None if the game could not begin.
    start_fen: str | None
    fen: str | None

    @property
    def plies(self) -> int:
        return len(self.moves)

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, so the side that opens the game comes first."""
        return tuple(_player(self.tags.text(tag)) for tag in _PLAYER_TAGS[self.rules.board])

    @property
    def about(self) -> list[str]:
        """Its event, round and date, those that are known."""
        return [
            text for tag in ("Event", "Round", "Date") if (text := self.tags.text(tag).strip("?."))
        ]

    @property
    def comments(self) -> dict[int, str]:
        """The comments on the moves that hold, by how many moves come before each."""
        line = self.main_line
        notes = [line.notes, *(ply.notes for ply in line.plies[: self.plies])]
        texts = (" ".join(note for note in some if isinstance(note, str)) for some in notes)
        return {played: text for played, text in enumerate(texts) if text}

    def to_text(self) -> str:
        """As PDN. A game that named no rules is given the ones it was read under."""
        tags = self.tags
        if not names_rules(tags) and self.status != "unsupported":
            named = tags_for(replace(self.rules, automatic_draws=True))
            name = "GameType" if "GameType" in named else RULES_TAG
            tags = Tags({key: value for key, value in tags.items() if key.lower() != name.lower()})
            tags[name] = named[name]
        return game_text(tags, self.main_line, self.result)

    def to_record(self) -> Record:
        """The game as far as it holds. A result that the board does not show is its last event."""
        if self.start_fen is None:
            assert self.message
            raise RecordError(self.message)
        state = self._start()
        is_usual = self.start_fen == State.start(self.rules).fen()
        events: list[Event] = []
        rules = state.rules
        for move in self.moves:
            events.append(Move(seat=state.turn, move=move))
            state = state.play(move)
        winners = _WINNERS.get(self.result)
        if self.moves and self.status == "ok" and not state.outcome and winners is not None:
            events.append(Resignation(seat=1 - winners[0]) if winners else AgreedDraw(seat=0))
        how = self.tags.text("Termination").lower()
        result_only = len(events) > len(self.moves) and how not in _TERMINATIONS.values()
        return Record(
            version=2 if result_only else 1,
            result_only=True if result_only else None,
            game=GAME.name,
            rules=rules.options(),
            players=self.players,
            start=Setup(position=None if is_usual else self.start_fen),
            events=tuple(events),
        )

    def _start(self) -> State:
        """Under the draws that our own tag states, unless the game runs past them."""
        assert self.start_fen
        if self.tags.text(RULES_TAG).strip("?"):
            start = state = State.from_fen(self.start_fen, stated_rules(self.tags))
            with suppress(SobretaulaError):
                for move in self.moves:
                    state = state.play(move)
                return start
        return State.from_fen(self.start_fen, self.rules)


def write(games: Iterable[Game]) -> str:
    """The text of a file."""
    return "\n".join(game.to_text() for game in games)


def judge(written: Written, number: int, default: Rules) -> Game:
    """Replay game `number` of a file, under `default` unless its tags name other rules."""
    rules, start, state, moves = default, None, None, []
    status, message = "ok", None
    try:
        rules = stated_rules(written.tags) if names_rules(written.tags) else default
        rules = replace(rules, automatic_draws=False)
        check_notation(written)
        start = state = first_state(written, rules)
        for ply in written.main.plies:
            if not ply.squares:
                raise InvalidMoveError(Message("pdn.not_a_move"))
            move = state.parse(ply.text)
            state = state.play(move)
            moves.append(str(move))
    except SobretaulaError as error:
        status = "unsupported" if isinstance(error, UnsupportedError) else status_of(error)
        message = Message("pdn.in_game", game=number, line=written.line, why=error.reason)
        if start:
            place = {"game": number, "line": ply.line, "move": len(moves) // 2 + 1}
            message = Message("pdn.at_move", **place, text=quoted(ply.text), why=error.reason)
    # A broken tag or bracket is the likelier cause of whatever fails after it.
    if written.fault and status != "unsupported":
        line, why = written.fault
        if message is None or start is None or line <= ply.line:
            status, message = "invalid", Message("pdn.in_game", game=number, line=line, why=why)
    result = written.result if written.result not in (None, "*") else written.tags.text("Result")
    result = tidied(result or "")
    return Game(
        tags=written.tags,
        main_line=written.main,
        result=result if result in (*_WINNERS, "0-0") else "*",
        rules=rules,
        status=status,
        message=message,
        moves=tuple(moves),
        start_fen=start.fen() if start else None,
        fen=(state.fen() if moves else as_written(state, written)) if state else None,
    )


def from_record(record: Record, language: str = "en", played_on: date | None = None) -> Game:
    """A record as a PDN game, without the moves that were taken back."""
    if record.game != GAME.name:
        raise SetupError(Message("pdn.only_dames"))
    outcome = replay(GAME, record).outcome
    rules = Rules.from_options(record.rules)
    result = _RESULTS[outcome.winners] if outcome else "*"
    tags = {"Event": "Sobretaula", "Date": f"{played_on:%Y.%m.%d}" if played_on else "????.??.??"}
    tags |= dict(zip(_PLAYER_TAGS[rules.board], record.names(language), strict=True))
    tags |= {"Result": result} | tags_for(rules)
    if outcome and outcome.reason in _TERMINATIONS and not record.result_only:
        tags["Termination"] = _TERMINATIONS[outcome.reason]
    if record.start.position is not None:
        tags |= {"SetUp": "1", "FEN": State.from_fen(record.start.position, rules).fen()}
    played = [
        Ply(str(step.before.state.parse(step.event.move)))
        for step in standing(steps(GAME, record))
        if isinstance(step.event, Move)
    ]
    return judge(Written(1, Tags(tags), Line(played), result), 1, rules)


def _player(name: str) -> Player:
    shown = made_plain(name).strip()[:MAX_NAME].strip()
    return Player(name=shown if is_visible(shown.strip("?")) else None)
