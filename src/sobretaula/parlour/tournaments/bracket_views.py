"""A knockout as it is drawn: every round to the final, whether paired or not."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from sobretaula.parlour.tournaments.model import Fixture, Round, Tournament, wins_in
from sobretaula.parlour.tournaments.pairing import knockout


class BracketSide(TypedDict):
    #: None while it is not known.
    entrant: int | None
    #: Games won in a match on screens, or the score that was entered.
    score: int | None


class BracketMatch(TypedDict):
    #: One alone has a bye.
    sides: list[BracketSide]
    winner: int | None
    #: Its table, while it is being played.
    number: int | None
    #: The matches of the round before whose winners meet here.
    after: Sequence[int]


class Bracket(TypedDict):
    #: The last has the final alone.
    rounds: list[list[BracketMatch]]
    third_place: BracketMatch | None


def bracket_view(tournament: Tournament) -> Bracket | None:
    if not (played := tournament.knockout_rounds):
        return None
    rounds: list[list[BracketMatch]] = []
    while not rounds or len(rounds[-1]) > 1:
        before = rounds[-1] if rounds else []
        joined = knockout.bracket(range(len(before)), tournament.plan.table_size) if before else []
        if len(rounds) < len(played):
            this = played[len(rounds)]
            lines = this.bracket or ()
            matches = [_match(this, line) for line in lines]
            for match, after in zip(matches, joined, strict=False):
                match["after"] = after
        else:
            matches = [_awaited([before[n]["winner"] for n in after], after) for after in joined]
        rounds.append(matches)
    last = played[-1]
    return {
        "rounds": rounds,
        "third_place": _match(last, last.third_place) if last.third_place else None,
    }


def _match(of_round: Round, line: Sequence[int]) -> BracketMatch:
    games = next((each for each in of_round.matches if each[0].entrants[0] in line), None)
    if games is None:
        return _awaited(line, ()) | {"winner": line[0] if line else None}
    scores, last = _scores(games, of_round.best_of), games[-1]
    return {
        "sides": [{"entrant": entrant, "score": scores.get(entrant)} for entrant in line],
        "winner": next(iter(last.leaders), None),
        "number": None if last.places else last.number,
        "after": (),
    }


def _awaited(entrants: Sequence[int | None], after: Sequence[int]) -> BracketMatch:
    sides: list[BracketSide] = [{"entrant": entrant, "score": None} for entrant in entrants]
    return {"sides": sides, "winner": None, "number": None, "after": after}


def _scores(games: list[Fixture], best_of: int) -> dict[int, int]:
    last = games[-1]
    if best_of > 1 and last.on == "screens" and not last.absent and games[0].places:
        return {entrant: wins_in(games)[entrant] for entrant in last.entrants}
    return dict(zip(last.entrants, last.scores or (), strict=False))
