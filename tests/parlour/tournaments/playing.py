"""Tournaments played out in memory."""

from pydantic import TypeAdapter

from sobretaula.parlour.tournaments import actions, results, rounds
from sobretaula.parlour.tournaments.model import Entrant, Plan, Tournament

ACTION = TypeAdapter(actions.TournamentAction)


def tournament(system, entrants, **plan):
    return Tournament(
        plan=Plan(**{"name": "Open", "game": "dames", "system": system, "on": "boards"} | plan),
        entrants=tuple(Entrant(members=(f"m{number}",)) for number in range(entrants)),
    )


def paired(event, settling="lots", seed=0):
    return rounds.begin(event, rounds.draw(event, settling, seed), now=0)


def act(event, action, **fields):
    return actions.apply(event, ACTION.validate_python({"action": action, **fields}), now=0)


def by_seed(game):
    return [sorted(game.entrants).index(entrant) + 1 for entrant in game.entrants]


def at_random(chance):
    return lambda game: [chance.randint(1, len(game.entrants)) for _ in game.entrants]


def decided(event, places=by_seed):
    while games := event.rounds[-1].open_games:
        for game in games:
            event = results.enter(event, game.id, places(game))
    return event


def played_out(event, places=by_seed):
    while not rounds.is_over(event):
        event = decided(paired(event), places)
    return event


def tables(each_round):
    return [game.entrants for game in each_round.games]
