"""A tournament as spreadsheets. A worker can run it."""

from collections.abc import Sequence

from sobretaula.core.spreadsheet import Cell, to_csv
from sobretaula.locales import Message
from sobretaula.parlour.clubs.export import Names, Rows, heading
from sobretaula.parlour.tournaments import groups, ranking, scoring, tie_breaks
from sobretaula.parlour.tournaments.model import Standing, Tournament


def tournament_sheet(sheet: str, tournament: Tournament, names: Names, language: str) -> bytes:
    entrants = [e.name or " + ".join(names[m] for m in e.members) for e in tournament.entrants]
    rows = {"standings": _standings, "games": _games, "cross": _cross_table}[sheet]
    return to_csv(rows(tournament, entrants), language)


def _standings(tournament: Tournament, names: Sequence[str]) -> Rows:
    """Groups are listed one after another until their knockout begins, as on the screen."""
    breaks = tie_breaks.TIE_BREAKS[tournament.plan.system]
    titles = heading("place", "name", "points", "played", "won")
    titles += [Message(f"tournament.tie_break.{name}") for name in breaks]
    yield [*titles, *_group_heading(tournament)]
    overall, group = tournament.knockout_rounds, _group_cells(tournament)
    for row in ranking.standings(tournament) if overall else _by_group(tournament):
        figures = (row.points, row.played, row.won, *row.tie_breaks)
        yield [row.place, names[row.entrant], *figures, *group[row.entrant]]


def _games(tournament: Tournament, names: Sequence[str]) -> Rows:
    yield heading("round", "table", "name", "place", "points", "note", "score")
    for number, each in enumerate(tournament.rounds, 1):
        for game in each.games:
            taken, placed = scoring.game_scores(game), game.placed
            missed = Message("club.result.void" if game.voided else "tournament.absent")
            for side, e in enumerate(game.entrants):
                points = taken[e] / scoring.POINT if placed else None
                note = missed if e in game.absent else None
                score = game.scores[side] if game.scores else None
                yield [number, game.number, names[e], placed.get(e), points, note, score]
        bye = 0 if each.play_off else scoring.bye_score(tournament) / scoring.POINT
        for e in each.byes:
            yield [number, None, names[e], None, bye, Message("tournament.bye"), None]


def _cross_table(tournament: Tournament, names: Sequence[str]) -> Rows:
    """What each entrant took from each other."""
    taken: dict[tuple[int, int], int] = {}
    for game in scoring.counted_games(tournament):
        for entrant, rival, score in scoring.duels(game):
            taken[entrant, rival] = taken.get((entrant, rival), 0) + score
    rows, group = _by_group(tournament), _group_cells(tournament)
    rivals = (names[row.entrant] for row in rows)
    yield [*heading("place", "name"), *rivals, *heading("points"), *_group_heading(tournament)]
    for row in rows:
        scores = (taken.get((row.entrant, other.entrant)) for other in rows)
        cells = [None if score is None else score / scoring.POINT for score in scores]
        yield [row.place, names[row.entrant], *cells, row.points, *group[row.entrant]]


def _by_group(tournament: Tournament) -> list[Standing]:
    """The standings; or with groups, each group's own in turn."""
    rows = ranking.standings(tournament)
    if tournament.plan.system != "groups":
        return rows
    group, place = groups.of_entrants(tournament), ranking.group_places(tournament)
    placed = (row._replace(place=place[row.entrant]) for row in rows)
    return sorted(placed, key=lambda row: (group[row.entrant], row.place))


def _group_heading(tournament: Tournament) -> list[Cell]:
    return heading("group") if tournament.plan.system == "groups" else []


def _group_cells(tournament: Tournament) -> dict[int, list[Cell]]:
    shown = tournament.plan.system == "groups"
    return {e: [group] if shown else [] for e, group in groups.of_entrants(tournament).items()}
