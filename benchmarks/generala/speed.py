"""Time and memory of the solver and the bot: ``python -m benchmarks.generala.speed``."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import product

import psutil

from sobretaula.generala import Bot, Rules, State, expected_score
from sobretaula.generala.engine import plan, solitaire
from sobretaula.generala.game import GAME


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.thread_time()
    work(*arguments)
    return 1000 * (time.thread_time() - began)


def decisions(players: int, games: int) -> Iterator[tuple[float, State]]:
    """Each of level 5's decisions in games against itself, with how long it took."""
    dice, bot = random.Random(players), Bot()
    for _ in range(games):
        state = State.start(players=players)
        while state.outcome is None:
            if state.dice_due:
                state = state.throw([dice.randint(1, 6) for _ in range(state.dice_due)])
            else:
                yield milliseconds(bot.choose, state), state
                state = state.play(bot.choose(state))


def report(what: str, times: list[float]) -> None:
    times = sorted(times)
    p99 = times[int(0.99 * len(times))]
    print(
        f"{what:34} {len(times):6} times: median {statistics.median(times):6.2f} ms, "
        f"p99 {p99:6.1f} ms, most {times[-1]:6.1f} ms"
    )


def main() -> None:
    memory = psutil.Process().memory_info
    before = memory().rss
    print(f"Loading the compiled code and the default rules: {milliseconds(GAME.warm_up):.0f} ms")
    for players, games in ((1, 100), (2, 100), (4, 40), (30, 6)):
        made = list(decisions(players, games))
        report(f"A decision, {players} playing", [taken for taken, _ in made])
        for left in (4, 5, 6) if players == 2 else ():
            turns = [s for _, s in made if len(s.sheets[s.turn].open_boxes) == left]
            exact = statistics.fmean(plan.exact_ending(state) is not None for state in turns)
            print(f"  exact with {left} rounds left: {exact:.0%} of decisions")
    print(f"Memory added, Numba's compiler included: {(memory().rss - before) / 2**20:.0f} MB")

    choices = {**Rules.choices(), "served_generala_wins": (False,)}
    every = [Rules(**dict(zip(choices, v, strict=True))) for v in product(*choices.values())]
    report("Solving a set of rules", [milliseconds(expected_score, rules) for rules in every])
    report("Its distributions", [milliseconds(solitaire.prospects, r) for r in every[::3]])


if __name__ == "__main__":
    main()
