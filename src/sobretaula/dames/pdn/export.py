"""From a record to a PDN game."""

from datetime import date

from sobretaula.core.errors import SetupError
from sobretaula.core.record import Move, Record
from sobretaula.core.replay import opening, steps, without_take_backs
from sobretaula.dames.pdn import clocks
from sobretaula.dames.pdn.game import JudgedGame
from sobretaula.dames.pdn.judging import judge
from sobretaula.dames.pdn.results import NONE, OF_WINNERS, TERMINATIONS
from sobretaula.dames.pdn.tags import PLAYER_TAGS, tags_for
from sobretaula.dames.pdn.tree import Line, ParsedGame, Ply, Tags
from sobretaula.dames.play import PlainDames
from sobretaula.locales import Message, Seat

#: The colours of the people for whom the computer chose much of the game.
COMPUTER_TAG = "SobretaulaComputerPlayed"


def from_record(
    record: Record,
    language: str = "en",
    played_on: date | None = None,
    *,
    event: str | None = None,
    round: int | None = None,
    winners: tuple[int, ...] | None = None,
) -> JudgedGame:
    """A record as a PDN game, without the moves that were taken back.

    `winners` are the seats that an arbiter declared the winners, whatever the record says.
    """
    dames = PlainDames()
    if record.game != dames.name:
        raise SetupError(Message("pdn.only_dames"))
    start, taken = opening(dames, record), list(steps(dames, record))
    end = taken[-1].after if taken else start
    rules, names = start.state.rules, record.names(language)
    colours, outcome = PLAYER_TAGS[rules.board], end.outcome
    result = OF_WINNERS[outcome.winners] if outcome else NONE
    is_overruled = winners is not None and OF_WINNERS[winners] != result
    if winners is not None and is_overruled:
        result, outcome = OF_WINNERS[winners], None

    tags = Tags(Event=event or "Sobretaula")
    tags["Date"] = f"{played_on:%Y.%m.%d}" if played_on else "????.??.??"
    tags |= {} if round is None else {"Round": str(round)}
    tags |= dict(zip(colours, names, strict=True)) | {"Result": result} | tags_for(rules)
    tags |= {f"{c}Type": "program" for c, p in zip(colours, record.players, strict=True) if p.bot}
    if not record.start.is_level:
        tags |= {"SetUp": "1", "FEN": start.state.fen()}
    if record.clock:
        tags["TimeControl"] = clocks.control_tag(record.clock)

    line = Line()
    for step in without_take_backs(taken):
        if isinstance(step.event, Move):
            line.plies.append(Ply(str(step.before.state.parse(step.event.move))))
            if step.event.time_left is not None:
                line.add_note(clocks.clock_comment(step.event.time_left))
    if is_overruled:
        tags["Termination"] = "adjudication"
    if outcome and outcome.reason in TERMINATIONS and not record.result_only:
        tags["Termination"] = TERMINATIONS[outcome.reason]
    if outcome and outcome.reason in ("time", "too_long"):
        line.add_note(taken[-1].tell()[0].translate(language, names))
    if helped := [seat for seat in end.computer_played if not record.players[seat].bot]:
        tags[COMPUTER_TAG] = " ".join(colours[seat] for seat in helped)
        said = Message("pdn.computer_played", players=tuple(map(Seat, helped)))
        line.add_note(said.translate(language, names))
    return judge(ParsedGame(1, tags, line, result), 1, rules)
