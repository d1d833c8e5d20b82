"""Seeded random games of any kind, under any house rules, with their records."""

import random

from sobretaula import SobretaulaError
from sobretaula.core.fair_dice import Dealer
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record
from sobretaula.core.replay import Replay, Step

NAMES = ("Anna", "Pere", "Núria", "Joan", "Rosa", "Oriol", "Marta", "Pau")


def random_start(game, seed):
    """Seed 0 is the usual game. The others have random rules and players."""
    chance = random.Random(seed)
    while seed:
        options = {name: chance.choice(values) for name, values in game.rules.choices().items()}
        if "automatic_draws" in options:  # Without them a game need never end.
            options["automatic_draws"] = True
        try:
            rules = game.rules.from_options(options)
            return Replay.begin(
                game,
                rules,
                chance.choice(game.seats if game.name == "parxis" else game.seats[:4]),
                Setup(),
            )
        except SobretaulaError:
            continue
    return Replay.begin(game, game.rules(), 2, Setup())


def random_steps(now, seed):
    chance, dealer = random.Random(seed), Dealer(bytes([seed]))
    while now.outcome is None:
        assert now.events < 20_000, "random play does not end"
        if now.dice_due:
            nonce = {"nonce": f"n{now.throws}", "nonce_from": now.turn}
            event = dealer.throw(now.throws, now.dice_due, seat=now.turn, by="person", **nonce)
        else:
            event = Move(seat=now.turn, move=chance.choice(now.moves()))
        step = Step(now, event, now.after(event))
        yield step
        now = step.after


def record_of(steps, seed):
    start = steps[0].before
    return Record(
        game=start.game.name,
        rules=start.rules.options(),
        players=[Player(name=name) for name in NAMES[: start.players]],
        start=start.setup,
        anchor=Dealer(bytes([seed])).anchor() if start.game.has_dice else None,
        events=[step.event for step in steps],
    )


def random_record(game, seed=0):
    return record_of(list(random_steps(random_start(game, seed), seed)), seed)
