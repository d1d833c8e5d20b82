"""What one box of a column forbids in another, as data for a page that knows no rules.

Nothing here is a rule: each is found by asking `Sheet`.
"""

from collections.abc import Callable

from sobretaula.core.planilla import Bar
from sobretaula.generala import scoring
from sobretaula.generala.rules import Rules
from sobretaula.generala.sheet import Sheet
from sobretaula.locales import Message


def to_filling(rules: Rules, box: str) -> list[Bar]:
    """What keeps an open box from being filled."""
    return _bars(rules, box, lambda sheet: sheet.why_not_fill(box))


def to_holding(rules: Rules, box: str, points: int) -> list[Bar]:
    """What keeps these points out of a box, even as a correction."""
    return _bars(rules, box, lambda sheet: sheet.why_not_hold(box, points))


def _bars(rules: Rules, box: str, why_not: Callable[[Sheet], Message | None]) -> list[Bar]:
    """With points in all the other boxes, open or cross out each of them in turn."""
    best = tuple(scoring.possible_points(each, rules)[-1] for each in rules.boxes)
    sheet = Sheet(rules, best).with_entry(box, None)
    return [
        {"box": other, "holding": held, "says": reason.to_json()}
        for other in rules.boxes
        for held in (None, 0)
        if other != box and (reason := why_not(sheet.with_entry(other, held)))
    ]
