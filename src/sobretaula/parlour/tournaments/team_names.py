"""A team's name lasts in its club, and comes with it into the next tournament."""

from sobretaula.parlour.clubs import teams
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.tournaments.model import Tournament


def from_club(tournament: Tournament, club: Club, known: int) -> Tournament:
    """Entrants after the first `known` that were given no name take their team's."""
    new = list(enumerate(tournament.entrants))[known:]
    names = {frozenset(team.members): team.name for team in teams.current(club)} if new else {}
    for number, entrant in new:
        if not entrant.name and (name := names.get(frozenset(entrant.members))):
            tournament = tournament.with_entrant(number, name=name)
    return tournament


def to_club(club: Club, before: Tournament | None, after: Tournament) -> Club:
    """The club, with each team that has just been given a name."""
    had = {(entrant.name, entrant.members) for entrant in before.entrants} if before else set()
    named = [
        (entrant.name, [club.by_id[member].id for member in entrant.members])
        for entrant in after.entrants
        if entrant.name and entrant.present and (entrant.name, entrant.members) not in had
    ]
    named = [each for each in named if teams.can_be_team(club, each[1])]
    return teams.with_teams(club, named) if named else club
