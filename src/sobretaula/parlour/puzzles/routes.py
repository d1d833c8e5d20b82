"""Puzzles. Anyone may try them, and a person's progress is kept."""

from datetime import date

from fastapi import APIRouter, Response

from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.calls import Call
from sobretaula.parlour.puzzles import bank, puzzles, views
from sobretaula.parlour.puzzles import progress_views as progress
from sobretaula.parlour.puzzles.progress_views import NextPuzzle, PuzzlesView
from sobretaula.parlour.puzzles.puzzle import Puzzle
from sobretaula.parlour.puzzles.views import (
    JudgedAttempt,
    PuzzleAnswer,
    PuzzleAttempt,
    PuzzlePlace,
    PuzzleView,
)

router = APIRouter(prefix="/api/puzzles")


@router.get("", response_model=PuzzlesView)
async def overview(call: Calling) -> Response:
    """The puzzle of the day, the collections, my mistakes, and the levels that I should play."""
    return as_json(
        progress.overview(await puzzles.progress(call.reading(), call.caller.person), date.today())
    )


@router.get("/{puzzle_id}", response_model=PuzzleView)
async def puzzle(puzzle_id: str, call: Calling) -> Response:
    """The position, without its answer."""
    found = await _found(puzzle_id, call)
    daily = found is bank.of_the_day(date.today())
    solved = await puzzles.has_solved(call.reading(), call.caller.person, found)
    if found.record.events:
        return as_json(await call.parlour.thinker.run(views.view, found, daily, solved))
    return as_json(views.view(found, daily, solved))


@router.get("/{puzzle_id}/next", response_model=NextPuzzle)
async def following(puzzle_id: str, call: Calling) -> Response:
    """Another of the same collection, or another of my mistakes if there is one."""
    found = await puzzles.find(call.reading(), puzzle_id)
    return as_json(
        progress.following(await puzzles.progress(call.reading(), call.caller.person), found)
    )


@router.post("/{puzzle_id}/attempts", response_model=JudgedAttempt)
async def attempt(puzzle_id: str, tried: PuzzleAttempt, call: Calling) -> Response:
    """Whether a move is right, and why."""
    found = await _found(puzzle_id, call)
    judged = await call.parlour.thinker.advise(views.judged, found, tried)
    if judged["verdict"] != "right":
        finished = judged["verdict"] == "solved"
        await puzzles.note(call, found, finished=finished, missed=tried.missed or not finished)
    return as_json(judged)


@router.post("/{puzzle_id}/answer", response_model=PuzzleAnswer)
async def answer(puzzle_id: str, place: PuzzlePlace, call: Calling) -> Response:
    """Be shown the next move, which counts as a miss."""
    found = await puzzles.find(call.reading(), puzzle_id)
    move = found.answer(place.found)
    await puzzles.note(call, found, finished=False, missed=True)
    return as_json(PuzzleAnswer(move=move))


async def _found(puzzle_id: str, call: Call) -> Puzzle:
    """For a request that will replay it."""
    found = await puzzles.find(call.reading(), puzzle_id)
    call.spend(limits.THINKING, limits.replay_cost(len(found.record.events)))
    return found
