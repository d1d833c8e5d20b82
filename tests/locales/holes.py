"""The keys of the templates whose values come from another file, with * for each hole.

To add one, put a line in `_one_hole`. Take its values from the code if you can.
"""

from functools import cache

import typer

from sobretaula import catalog, dames
from sobretaula.cli.app import app
from sobretaula.cli.play.typed import COMMANDS
from sobretaula.core.checks import LEVELS
from sobretaula.generala.rules import BOXES, NUMBERS
from sobretaula.parlour.reviews.judge.grades import FAULTS


def _one_hole():
    commands = list(_commands(typer.main.get_command(app)))
    sheets = ["pairings", "slips", "cross", "standings", "bracket"]
    of_a_club = ["date", "game", "name", "place", "played", "rating", "result", "score", "side"]
    return {
        "board.parxis.*": ["goal", "nest", "piece", "piece_in_barrier"],
        "coach.faults.*": FAULTS,
        "core.computer.*": LEVELS,
        "core.computer_kin.*": LEVELS,
        "core.log.*": ["agreed_draw", "resignation", "take_back"],
        "export.column.*": [*of_a_club, "won", "group", "note", "points", "round", "table"],
        "generala.box.*": BOXES,
        "generala.goal.*": [box for box in BOXES if box not in NUMBERS],
        "generala.outcome.*": catalog.game("generala").endings,
        "help.*.about": commands,
        "help.*.examples": commands,
        "learn.dames.capturing.precedence.*": dames.Rules.choices()["precedence"],
        "parxis.initial.*": catalog.game("parxis").colours,
        "play.command.*": COMMANDS,
        "play.use.*": COMMANDS,
        "tournament.print.*": [*sheets, "diplomas", "all_diplomas"],
    }


def _of_game(game):
    """What follows the game's name, for each template that begins with one."""
    choices = game.rules.choices()
    worded = {name: values for name, values in choices.items() if _is_worded(values)}
    colours = {c for rules in game.presets.values() for c in getattr(rules, "colours", ())}
    return {
        "*.colour.*": [f"colour.{colour}" for colour in game.colours or colours],
        "*.level.*": [f"level.{level}" for level in LEVELS],
        "*.option.*": [f"option.{name}" for name in choices],
        "*.option.*.*": [f"option.{n}.{value}" for n, values in worded.items() for value in values],
        "*.outcome.*": [f"outcome.{reason}" for reason in game.endings],
        "*.preset.*": [f"preset.{name}" for name in game.presets],
        # Only a game with colours to pick has room for these on its first screen.
        "*.preset.*.about": [f"preset.{name}.about" for name in game.presets if game.colours],
    }


def _is_worded(values):
    return isinstance(values, tuple) and not isinstance(values[0], bool)


def _commands(command, name="root"):
    yield name
    for key, child in getattr(command, "commands", {}).items():
        yield from _commands(child, key if name == "root" else f"{name}.{key}")


@cache
def listed():
    keys = {
        shape: {shape.replace("*", str(value)) for value in values}
        for shape, values in _one_hole().items()
    }
    for game in catalog.games():
        for shape, rests in _of_game(game).items():
            keys.setdefault(shape, set()).update(f"{game.name}.{rest}" for rest in rests)
    return keys
