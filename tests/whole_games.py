"""A game of each kind through a server, with hints and a review: the proof that it works at all."""

import random

from tests.serving import eventually, ok

#: Short games that still have more than one move to choose from, and every kind of turn.
SHORT_RULES = {"generala": {"served_generala_wins": False}, "parxis": {"pieces": 2}, "dames": {}}
_HINTS = 3


def play_a_game_of_each_kind(server, level=3):
    for game, rules in SHORT_RULES.items():
        table = server.table(game, ["Anna", level], rules=rules, hints=True)
        assert table.play_to_the_end(_player_at(table))["outcome"]
        assert len(review_of(table)["players"]) == 2


def review_of(table):
    path = f"/api/reviews/{ok(table.request('POST', '/review'))['id']}"

    def finished():
        answer = table.server.http.get(path)
        return answer.status_code != 202 and ok(answer)

    return eventually(finished, seconds=300)


def _player_at(table):
    """Follows the first few hints, and then plays anything."""
    hints_left, chance = _HINTS, random.Random(1)

    def choose(moves):
        nonlocal hints_left
        if hints_left and len(moves) > 1:
            hints_left -= 1
            return ok(table.request("GET", "/hint"))["move"]
        return chance.choice(moves)

    return choose
