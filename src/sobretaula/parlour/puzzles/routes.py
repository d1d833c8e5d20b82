"""Puzzles. Anyone may try them, and a person's progress is kept."""

from datetime import date

from fastapi import APIRouter, Request, Response

from sobretaula.parlour.context import as_json, caller, context
from sobretaula.parlour.puzzles import bank
from sobretaula.parlour.puzzles import progress_views as progress
from sobretaula.parlour.puzzles import views as puzzles
from sobretaula.parlour.puzzles.progress import Progress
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
async def overview(request: Request) -> Response:
    """The puzzle of the day, the collections, my mistakes, and the levels that I should play."""
    return as_json(progress.overview(await _progress(request), date.today()))


@router.get("/{puzzle_id}", response_model=PuzzleView)
async def puzzle(puzzle_id: str, request: Request) -> Response:
    """The position, without its answer."""
    parts, me = context(request), (await caller(request)).person
    found = await _found(puzzle_id, request)
    daily = found is bank.of_the_day(date.today())
    solved = me is not None and await parts.puzzles.has_solved(me.id, found)
    if found.record.events:
        return as_json(await parts.engines.run(puzzles.view, found, daily, solved))
    return as_json(puzzles.view(found, daily, solved))


@router.get("/{puzzle_id}/next", response_model=NextPuzzle)
async def following(puzzle_id: str, request: Request) -> Response:
    """Another of the same collection, or another of my mistakes if there is one."""
    found = await context(request).puzzles.find(puzzle_id)
    return as_json(progress.following(await _progress(request), found))


@router.post("/{puzzle_id}/attempts", response_model=JudgedAttempt)
async def attempt(puzzle_id: str, tried: PuzzleAttempt, request: Request) -> Response:
    """Whether a move is right, and why."""
    found = await _found(puzzle_id, request)
    judged = await context(request).engines.advise(puzzles.judged, found, tried)
    if judged["verdict"] != "right":
        finished = judged["verdict"] == "solved"
        await _note(request, found, finished=finished, missed=tried.missed or not finished)
    return as_json(judged)


@router.post("/{puzzle_id}/answer", response_model=PuzzleAnswer)
async def answer(puzzle_id: str, place: PuzzlePlace, request: Request) -> Response:
    """Be shown the next move, which counts as a miss."""
    found = await context(request).puzzles.find(puzzle_id)
    move = found.answer(place.found)
    await _note(request, found, finished=False, missed=True)
    return as_json(PuzzleAnswer(move=move))


async def _found(puzzle_id: str, request: Request) -> Puzzle:
    """For a request that will replay it."""
    parts = context(request)
    found = await parts.puzzles.find(puzzle_id)
    parts.limits.spend_on_replay(request, len(found.record.events))
    return found


async def _progress(request: Request) -> Progress:
    me = (await caller(request)).person
    return await context(request).puzzles.progress(me.id if me else None)


async def _note(request: Request, found: Puzzle, *, finished: bool, missed: bool) -> None:
    if me := (await caller(request)).person:
        await context(request).puzzles.note(me.id, found, finished=finished, missed=missed)
