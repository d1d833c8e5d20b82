"""Keeping out of a tournament those who are no longer in its club."""

from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.tournaments import adjustments, rounds
from sobretaula.parlour.tournaments.model import Tournament


def withdrawn(tournament: Tournament, club: Club) -> Tournament:
    """A team leaves with any of its members, and so does one that a merge has made a duplicate.

    A tournament that is over stays as it ended, until it is continued.
    """
    leavers, seen = [], set[str]()
    for entrant in tournament.present:
        members = [club.by_id[each] for each in tournament.entrants[entrant].members]
        if any(member.removed or member.id in seen for member in members):
            leavers.append(entrant)
        else:
            seen.update(member.id for member in members)
    for entrant in [] if leavers and rounds.is_over(tournament) else leavers:
        tournament = adjustments.leave(tournament, entrant)
    return tournament
