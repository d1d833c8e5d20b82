"""A tournament that had finished under version 0.1 keeps the places that it announced."""

import json

from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.migrations import announced_places
from sobretaula.parlour.tournaments import ranking, rounds
from sobretaula.parlour.tournaments.model import Tournament
from tests.parlour.tournaments.playing import decided, played_out, tournament


def upgraded(event):
    stored = json.loads(documents.dump(event))
    stored["announced"] = announced_places.standings(stored)
    return documents.load(Tournament, json.dumps(stored))


def test_a_champion_by_the_old_buchholz_stays_champion():
    event = tournament("swiss", 5, rounds=3)
    for games, bye in [([(2, 0), (3, 1)], 4), ([(1, 0), (4, 3)], 2), ([(0, 4), (1, 2)], 3)]:
        event = rounds.begin(event, rounds.Draw(rounds.Pairing(games, [bye])), now=0)
        event = decided(event, lambda _: [1, 2])
    assert ranking.standings(event)[0].entrant == 3
    assert ranking.standings(upgraded(event))[0] == (1, 1, 2, 3, 2, (5,))


def test_where_the_rules_have_not_changed_the_two_calculations_agree():
    for system, final in [("swiss", 0), ("league", 4), ("knockout", 0)]:
        event = played_out(tournament(system, 8, final=final))
        assert ranking.standings(upgraded(event)) == ranking.standings(event)
