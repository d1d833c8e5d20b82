"""Games of the network against itself, turned into positions and the chances to learn for them.

The targets are TD(λ) returns with the luck taken out. Before each throw all six faces are
tried, and what is carried back from later in the game is only how wrong the network proved to
be, not how the dice fell:

    target(t) = mean over the faces + λ × (target(t + 1) - value of the face that came)
"""

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis.board import COLOURS, DEFAULT_COLOURS
from sobretaula.parxis.position import COLOUR_COUNT, NOBODY, PIECES, POSITION, opening
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.search import FACES, search, workspace
from sobretaula.parxis.turn import play_unchecked, throw

LESSON = np.dtype(
    [
        ("position", POSITION),
        ("target", "f8", COLOUR_COUNT),
        ("came", "f8", COLOUR_COUNT),
        ("strayed", "i8"),
    ],
    align=True,
)

#: Larger tables get fewer games, since theirs are much longer.
PLAYERS = {2: 0.68, 3: 0.14, 4: 0.18}
USUAL_RULES = 0.55
OPTION_CHANGED = 0.3
#: How often a move is random, so that the network also knows the positions of careless play.
STRAY, CARELESS_STRAY, CARELESS_GAMES = 0.02, 0.6, 0.25
LONGEST_GAME = 4000


def play(network, count, decay, chance):
    """At least `count` lessons, from whole games."""
    lessons, (line, layers), filled = np.zeros(count + LONGEST_GAME, LESSON), workspace(), 0
    while filled < count:
        line[0]["position"] = start = _any_opening(chance)
        strays = np.full(COLOUR_COUNT, STRAY)
        if chance.random() < CARELESS_GAMES:
            strays[start["playing"] == 1] = CARELESS_STRAY
            strays[chance.choice(np.flatnonzero(start["playing"]))] = STRAY
        game = lessons[filled : filled + LONGEST_GAME]
        game = game[: _play_game(network, line, layers, game, strays, chance)]
        _carry_back(game, decay)
        filled += len(game)
    return lessons[:filled]


def _any_opening(chance):
    players = chance.choice(list(PLAYERS), p=list(PLAYERS.values()))
    options, colours = {}, [COLOURS.index(colour) for colour in DEFAULT_COLOURS[players]]
    if chance.random() > USUAL_RULES:
        for name, values in Rules.choices().items():
            if chance.random() < OPTION_CHANGED * len(values) / (len(values) - 1):
                options[name] = values[chance.integers(len(values))]
        options["pieces_out"] = min(options.get("pieces_out", 0), options.get("pieces", PIECES))
        colours = chance.permutation(COLOUR_COUNT)[:players].tolist()
    return opening(Rules(**options), colours, chance.choice(colours))


@compiled()
def _play_game(network, line, layers, lessons, strays, chance):
    """Play out ``line[0]``, and say how many lessons it filled."""
    position, trial = line[0].position, line[1]
    for count, lesson in enumerate(lessons):
        if position.finisher != NOBODY:
            return count
        lesson.position = position
        came, best = chance.integers(1, FACES + 1), NOBODY
        for die in range(1, FACES + 1):
            trial.position = position
            throw(trial.position, die)
            search(network, line, layers, 1, 0)
            for colour in range(COLOUR_COUNT):
                lesson.target[colour] += trial.chances[colour] / FACES
            if die == came:
                lesson.came[:] = trial.chances
                best = trial.best
        throw(position, came)
        while position.legal:
            piece = best
            if chance.random() < strays[position.turn]:
                piece = _any_piece(position, chance)
                lesson.strayed |= position.steps[piece] != position.steps[best]
            play_unchecked(position, piece)
            if position.legal:
                search(network, line, layers, 0, 0)
                best = line[0].best
    return len(lessons)


@compiled()
def _any_piece(position, chance):
    while True:
        n = chance.integers(0, PIECES)
        if position.legal >> n & 1:
            return PIECES * position.turn + n


@compiled()
def _carry_back(lessons, decay):
    """Nothing is carried across a random move, which says nothing of good play."""
    for t in range(len(lessons) - 2, -1, -1):
        if not lessons[t].strayed:
            for colour in range(COLOUR_COUNT):
                surprise = lessons[t + 1].target[colour] - lessons[t].came[colour]
                lessons[t].target[colour] += decay * surprise
