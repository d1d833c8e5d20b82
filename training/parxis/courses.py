"""What each of the five networks learns from: its tables, and how long and how fast it learns."""

from dataclasses import dataclass, field

from sobretaula.parxis.board import BOARDS, COLOURS
from sobretaula.parxis.position import PIECES, opening
from sobretaula.parxis.rules import PRESETS, Rules

USUAL_RULES = 0.55
OPTION_CHANGED = 0.3
_OF_THE_TABLE = ("board", "dice", "team_size")
#: The network has no input for these, so it learns with their usual values.
_NOT_AN_INPUT = ("enter_on",)
_FOR_PARTNERS = ("team_wins", "help_partner", "capture_partner")


@dataclass(frozen=True)
class Course:
    #: The network that it begins as, if it does not begin from nothing.
    after: str | None
    dice: int
    #: The share of the games at each (board, team_size, players). Long games get fewer.
    tables: dict[tuple[int, int, int], float]
    rounds: int
    #: How many plain games at each table then settle its sharpness: see `tempering`.
    games: dict[tuple[int, int, int], int] = field(default_factory=dict)
    #: λ and the learning rate, at the beginning and at the end.
    decays: tuple[float, float] = (0.75, 0.5)
    rates: tuple[float, float] = (3e-5, 2e-6)
    #: See `descent.paces`.
    haste: float = 10
    batches: int = 120
    #: How often a move is random, and in how many games all sides but one are careless.
    stray: float = 0.0
    careless_games: float = 0.0
    #: The share of the games that have the pieces of the preset "quick".
    quick: float = 0.0

    def any_opening(self, chance):
        total = sum(self.tables.values())
        pick = chance.choice(len(self.tables), p=[share / total for share in self.tables.values()])
        arms, size, players = list(self.tables)[pick]
        options = {"board": arms, "dice": self.dice, "team_size": size}
        colours = [COLOURS.index(colour) for colour in BOARDS[arms].default_colours(players)]
        if self.quick and chance.random() < self.quick:
            options = PRESETS["quick"].options() | options
        elif chance.random() > USUAL_RULES:
            options |= _any_house_rules(chance, _OF_THE_TABLE + _FOR_PARTNERS * (size == 1))
            colours = chance.permutation(arms)[:players].tolist()
        return opening(Rules(**options), colours, chance.choice(colours))


def _any_house_rules(chance, fixed):
    options = {}
    for name, values in Rules.choices().items():
        if name in fixed + _NOT_AN_INPUT:
            continue
        if chance.random() < OPTION_CHANGED * len(values) / (len(values) - 1):
            options[name] = values[chance.integers(len(values))]
    options["pieces_out"] = min(options.get("pieces_out", 0), options.get("pieces", PIECES))
    return options


_SMALL = {(4, 1, 2): 0.68, (4, 1, 3): 0.14, (4, 1, 4): 0.18}
_LARGE = {(6, 1, 2): 1, (6, 1, 3): 1, (6, 1, 4): 0.5, (6, 1, 5): 2, (6, 1, 6): 4}
_LARGE |= {(8, 1, 2): 0.7, (8, 1, 3): 0.4, (8, 1, 4): 0.5, (8, 1, 5): 0.3, (8, 1, 6): 0.3}
_LARGE |= {(8, 1, 7): 1, (8, 1, 8): 2}
_ALL_SIZES = {(4, 1, 2): 24, (4, 1, 3): 5, (4, 1, 4): 10} | _LARGE
_TEAMS = {(4, 2, 4): 30, (6, 2, 4): 0.6, (6, 2, 6): 1.5, (6, 3, 6): 1.5, (8, 2, 4): 0.3}
_TEAMS |= {(8, 2, 6): 0.3, (8, 3, 6): 0.3, (8, 2, 8): 0.5, (8, 4, 8): 0.5}

# A rare table needs as many plain games as a common one, and a long game's luck is harder to see.
_LARGE_GAMES = dict.fromkeys(_LARGE, 500) | {(8, 1, 7): 800, (8, 1, 8): 800}
_TEAM_GAMES = dict.fromkeys(_TEAMS, 1000) | {(4, 2, 4): 2000}
_TWO_DICE_GAMES = dict.fromkeys(_ALL_SIZES, 300)
_TWO_DICE_GAMES |= {(6, 1, 2): 1200, (6, 1, 6): 600, (8, 1, 2): 2400, (8, 1, 3): 900}

#: In the order in which they are trained.
COURSES = {
    "usual": Course(
        after=None,
        dice=1,
        tables=_SMALL,
        rounds=1500,
        decays=(0.9, 0.7),
        rates=(1e-3, 1e-5),
        haste=0,
        batches=200,
        stray=0.02,
        careless_games=0.25,
    ),
    "teams": Course("usual", 1, _TEAMS, 36, _TEAM_GAMES),
    "large": Course(
        "usual", 1, _LARGE, 80, _LARGE_GAMES, decays=(0.9, 0.65), rates=(5e-5, 2e-6), haste=8
    ),
    "two_dice": Course("large", 2, _ALL_SIZES, 12, _TWO_DICE_GAMES, quick=0.7),
    "two_dice_teams": Course("teams", 2, _TEAMS, 6, dict.fromkeys(_TEAMS, 300), quick=0.3),
}
