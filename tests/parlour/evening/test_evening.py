"""People, devices, tables, sheets, clubs, tournaments and restores, played against each other.

`SOBRETAULA_EVENINGS=200 pytest tests/parlour/evening` plays more of them.
"""

import os

import pytest

from sobretaula.parlour.clubs import club
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.crossings import admissions, voiding
from sobretaula.parlour.people import devices
from sobretaula.parlour.people.person import Swap
from sobretaula.parlour.people.roles import Roles
from sobretaula.parlour.studies import rows as study_rows
from tests.parlour.evening import steps
from tests.parlour.evening.evening import Evening, FirstMove
from tests.parlour.evening.invariants import INVARIANTS
from tests.plain import Plain

EVENINGS, STEPS_AN_EVENING = int(os.environ.get("SOBRETAULA_EVENINGS", 4)), 100


def play(folder, seed, weights=steps.STEPS, checked=INVARIANTS):
    with Plain(folder / f"{seed}.db", thinker=FirstMove, bot_pause=2) as plain:
        evening = Evening(plain, seed)
        evening.kill([])
        opening = [steps.found_a_club, steps.join_a_club, steps.add_a_member, steps.back_up]
        chosen = evening.chance.choices([*weights], [*weights.values()], k=STEPS_AN_EVENING)
        try:
            for step in opening + chosen:
                evening.story.append(step.__name__)
                step(evening)
                for invariant in checked:
                    invariant(evening)
        finally:
            print(*evening.story, sep="\n")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(EVENINGS))
def test_whatever_happens_in_an_evening(tmp_path, seed):
    play(tmp_path, seed)


async def keep_the_ratings(source, club_id, ledger, played_order):
    return ledger


async def nobody(*_):
    return False


#: For each invariant in turn: what it says, a fault put in for it, and the steps that show that.
FAULTS = [
    (
        "a removed device",
        (devices, "remove", lambda _: []),
        [steps.link_a_device, steps.remove_a_device],
    ),
    (
        "nobody can move or end",
        (club, "Roles", lambda labels, former, **_: Roles(labels, former, frozenset())),
        [steps.add_a_member, steps.make_a_tournament],
    ),
    ("nobody can answer", (admissions, "may_answer", nobody), [steps.move_a_seat]),
    (
        "a forgotten name",
        (Swap, "label", lambda self, label: label or self.old.name),
        [steps.sit_down, steps.be_forgotten],
    ),
    (
        "the standings",
        (ledger, "_unrated_from", keep_the_ratings),
        [steps.enter_or_correct_a_result],
    ),
    (
        "two results",
        (voiding, "in_tournament", nobody),
        [
            steps.add_a_member,
            steps.make_a_tournament,
            steps.run_a_tournament,
            steps.void_a_tournaments_result,
        ],
    ),
    (
        "a note is lost",
        (study_rows, "merged", lambda *_: []),
        [steps.write_a_note, steps.have_the_owner_merge_two],
    ),
]


@pytest.mark.parametrize(
    ("invariant", "fault"),
    [*zip(INVARIANTS, FAULTS, strict=True)],
    ids=[each[0] for each in FAULTS],
)
def test_each_invariant_finds_a_fault_put_in_on_purpose(tmp_path, monkeypatch, invariant, fault):
    complaint, patch, favoured = fault
    monkeypatch.setattr(*patch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(5):
            play(tmp_path, seed, steps.STEPS | dict.fromkeys(favoured, 30), [invariant])
