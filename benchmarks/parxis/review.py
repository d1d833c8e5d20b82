"""The processor time of a whole review, of games between computers that make mistakes."""

import random
import time
from statistics import median

from benchmarks.parxis.tables import TABLES, parser_for
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Player, Record, Throw
from sobretaula.parlour.reviews.judge import review
from sobretaula.parxis import Bot, State
from sobretaula.parxis.game import GAME

SEED = 2030


def played(rules, players, bot, chance):
    """The record of a game, whose dice have no proof."""
    state, events = State.start(rules, players), []
    while state.outcome is None:
        if state.dice_due:
            dice = [chance.randint(1, 6) for _ in range(state.dice_due)]
            events.append(Throw(seat=state.turn, dice=dice, key="0" * 64))
            state = state.throw(dice)
        else:
            events.append(Move(seat=state.turn, move=str(bot.choose(state))))
            state = state.play(events[-1].move)
    seats = [Player()] * players
    return Record(game="parxis", rules=rules.options(), players=seats, start=Setup(), events=events)


def main():
    parser = parser_for(__doc__, games=5)
    parser.add_argument("--level", type=int, default=2)
    options = parser.parse_args()
    GAME.warm_up()
    for table in options.tables:
        bot, chance, seconds, events = Bot(options.level, seed=SEED), random.Random(SEED), [], []
        for _ in range(options.games):
            record, began = played(*TABLES[table], bot, chance), time.process_time()
            review(record)
            seconds.append(time.process_time() - began)
            events.append(len(record.events))
        print(
            f"{table}: {median(seconds):.1f} s for {median(events):.0f} events at the median, "
            f"{max(seconds):.1f} s and {max(events)} events at most",
            flush=True,
        )


if __name__ == "__main__":
    main()
