"""People, devices, tables, sheets, clubs, tournaments and restores, played against each other.

`SOBRETAULA_EVENINGS=200 pytest tests/parlour/evening` plays more of them.
"""

import os
from dataclasses import replace

import pytest

from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.crossings import admissions, restoring
from sobretaula.parlour.people.person import Swap
from sobretaula.parlour.tables import cast
from tests.parlour.evening import steps
from tests.parlour.evening.evening import Evening, FirstMove
from tests.parlour.evening.invariants import INVARIANTS
from tests.plain import Plain

EVENINGS, STEPS_AN_EVENING = int(os.environ.get("SOBRETAULA_EVENINGS", 4)), 100


def play(folder, seed):
    with Plain(folder / f"{seed}.db", thinker=FirstMove, bot_pause=2) as plain:
        evening = Evening(plain, seed)
        evening.kill([])
        opening = [steps.found_a_club, steps.join_a_club, steps.add_a_member, steps.back_up]
        chosen = evening.chance.choices([*steps.STEPS], [*steps.STEPS.values()], k=STEPS_AN_EVENING)
        try:
            for step in opening + chosen:
                evening.story.append(step.__name__)
                step(evening)
                for invariant in INVARIANTS:
                    invariant(evening)
        finally:
            print(*evening.story, sep="\n")


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_whatever_happens_in_an_evening(tmp_path, seed):
    play(tmp_path, seed)


async def nobody(*_):
    return False


BREAKS = {
    "a removed device": (restoring.Lasting, "read", lambda _: restoring.NOTHING),
    "nobody can move or end": (
        cast,
        "Cast",
        lambda *a, Cast=cast.Cast, **k: Cast(*a, **k | {"hosts": frozenset()}),
    ),
    "nobody can answer": (admissions, "may_answer", nobody),
    "a forgotten name": (Swap, "label", lambda self, label: label or self.old.name),
    "the standings": (ledger, "invalidate_ratings", lambda old, *_: replace(old)),
}


@pytest.mark.parametrize("complaint", BREAKS)
def test_an_evening_finds_each_rule_that_is_broken_on_purpose(tmp_path, monkeypatch, complaint):
    monkeypatch.setattr(*BREAKS[complaint])
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(20):
            play(tmp_path, seed)
