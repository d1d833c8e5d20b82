"""Games of the network against itself, turned into positions and the chances to learn for them.

The targets are TD(λ) returns with the luck taken out. Before each throw six are tried, in which
each die shows each face once, and what is carried back from later in the game is only how wrong
the network proved to be, not how the dice fell:

    target(t) = mean over the six + λ × (target(t + 1) - value of the one that came)
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.engine.search import FACES, best_at_once, search, workspace
from sobretaula.parxis.moves import CHOICES, piece_of, target_of
from sobretaula.parxis.position import MOST_COLOURS, NOBODY, PIECES, POSITION
from sobretaula.parxis.turn import play_unchecked, throw

LESSON = np.dtype(
    [
        ("position", POSITION),
        ("target", "f8", MOST_COLOURS),
        ("came", "f8", MOST_COLOURS),
        ("strayed", "i8"),
    ],
    align=True,
)

#: How often a careless side moves at random, so that the network knows such positions too.
CARELESS_STRAY = 0.6
LONGEST_GAME = 6000
# Out of step with the first die, so that the doubles do not all fall to one shift.
_SHUFFLED = (0, 2, 4, 1, 3, 5)


def play(network, course, count, decay, chance):
    """At least `count` lessons, from whole games at the tables of a course."""
    lessons, (line, scratch), filled = np.zeros(count + LONGEST_GAME, LESSON), workspace(), 0
    while filled < count:
        line[0]["position"] = start = course.any_opening(chance)
        strays = np.full(MOST_COLOURS, course.stray)
        if chance.random() < course.careless_games:
            careful = start["team"][chance.choice(np.flatnonzero(start["playing"]))]
            strays[start["team"] != careful] = CARELESS_STRAY
        game = lessons[filled : filled + LONGEST_GAME]
        game = game[: _play_game(network, line, scratch, game, strays, chance)]
        _carry_back(game, decay)
        filled += len(game)
    return _within_bounds(lessons[:filled])


def _within_bounds(lessons):
    """Taking the luck out can leave a target below 0, which the network would chase for ever."""
    targets = np.maximum(lessons["target"], 0)
    teams = targets.sum(axis=1) / lessons["position"]["team_size"]
    lessons["target"] = targets / teams[:, np.newaxis]
    return lessons


@compiled()
def _play_game(network, line, scratch, lessons, strays, chance):
    """Play out ``line[0]``, and say how many lessons it filled."""
    position, trial = line[0].position, line[1]
    for count, lesson in enumerate(lessons):
        if position.winner != NOBODY:
            return count
        lesson.position = position
        came, best = chance.integers(1, FACES + 1), NOBODY
        shift = chance.integers(0, FACES) if position.two_dice else 0
        for die in range(1, FACES + 1):
            trial.position = position
            throw(trial.position, die, _other_die(position, die, shift))
            search(network, line, scratch, 1, 0)
            for colour in range(MOST_COLOURS):
                lesson.target[colour] += trial.chances[colour] / FACES
            if die == came:
                for colour in range(MOST_COLOURS):
                    lesson.came[colour] = trial.chances[colour]
                best = trial.best
        throw(position, came, _other_die(position, came, shift))
        while position.legal:
            choice = best
            if chance.random() < strays[position.turn]:
                choice = _any_choice(position, chance)
                lesson.strayed |= _differ(position, choice, best)
            play_unchecked(position, choice)
            if position.legal:
                best = best_at_once(network, line, scratch)
    return len(lessons)


@compiled()
def _other_die(position, die, shift):
    """The six shifts make all 36 throws between them."""
    return (_SHUFFLED[die - 1] + shift) % FACES + 1 if position.two_dice else 0


@compiled()
def _any_choice(position, chance):
    while True:
        choice = chance.integers(0, CHOICES if position.two_dice else PIECES)
        if position.legal >> choice & 1:
            return choice


@compiled()
def _differ(position, choice, other):
    origins = position.steps[piece_of(position, choice)], position.steps[piece_of(position, other)]
    return origins[0] != origins[1] or target_of(position, choice) != target_of(position, other)


@compiled()
def _carry_back(lessons, decay):
    """Nothing is carried across a random move, which says nothing of good play."""
    for t in range(len(lessons) - 1, -1, -1):
        lesson = lessons[t]
        for colour in range(MOST_COLOURS):
            if t + 1 < len(lessons) and not lesson.strayed:
                lesson.target[colour] += decay * (
                    lessons[t + 1].target[colour] - lesson.came[colour]
                )
