"""Seeded edits of planillas, with the view after each, for the page's tests.

``python -m tests.generala.edited_planillas`` prints them as JSON.
"""

import json
import random

from sobretaula import IllegalMoveError
from sobretaula.generala import Rules
from sobretaula.generala.planilla import Planilla, view

GAMES = 30
EDITS = 60


def any_edit(planilla, chance):
    """Mostly the next entry, so that games end, and often in the two boxes that bar each other."""
    seat = chance.choice(planilla.seats)
    match chance.choices(["next", "any", "erase", "undo", "win", "name"], [16, 5, 1, 3, 2, 1])[0]:
        case "next" if boxes := planilla.sheets[planilla.turn].fillable:
            seat, box = planilla.turn, chance.choice(boxes)
        case "undo":
            return {"action": "undo"}
        case "win" if planilla.rules.served_generala_wins:
            return {"action": "win_outright", "seat": chance.choice([seat, planilla.turn, None])}
        case "name":
            return {"action": "rename", "seat": seat, "name": chance.choice(["Anna", "Pere"])}
        case kind:
            box = chance.choice(planilla.rules.boxes + planilla.rules.boxes[-2:] * 5)
            if kind == "erase":
                return {"action": "write", "seat": seat, "box": box, "points": None}
    points = chance.choice(planilla.scores(box))
    return {"action": "write", "seat": seat, "box": box, "points": points}


def game(seed):
    chance = random.Random(seed)
    options = {name: chance.choice(values) for name, values in Rules.choices().items()}
    planilla = Planilla.blank(options, ["Anna", "Pere", "Rosa"][: chance.randint(1, 3)])
    first, steps = view(planilla), []
    for _ in range(EDITS):
        edit, refusal = any_edit(planilla, chance), None
        action, *arguments = edit.values()
        try:
            planilla = getattr(planilla, action)(*arguments)
        except IllegalMoveError as error:
            refusal = error.reason.to_json()
        changed = {key: value for key, value in view(planilla).items() if value != first[key]}
        steps.append({"edit": edit, "refusal": refusal, "changed": changed})
    return {"first": first, "steps": steps}


if __name__ == "__main__":
    print(json.dumps([game(seed) for seed in range(GAMES)]))
