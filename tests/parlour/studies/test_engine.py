"""What the analysis board asks of the engine besides a glance: a long think, a proof, the book."""

import asyncio
import threading

import pytest

from sobretaula.dames import State
from sobretaula.dames.engine.long_think import LongThink
from sobretaula.parlour.thinking import jobs, thinker
from sobretaula.parlour.thinking.jobs import Question
from sobretaula.server.workers import Workers
from tests.parlour.thinking.test_thinker import begin
from tests.serving import eventually, ok, refused

#: Black gives a man, and takes both of Red's.
SHOT = "B:W21,23:B5,9,14"


def ask(plain, route, position=None, moves=(), game="dames"):
    body = {"game": game, "start": {"position": position}, "steps": [{"move": m} for m in moves]}
    return plain.http.post(f"/api/positions/{route}".rstrip("/"), json=body)


def test_thinking_longer_goes_on_from_where_it_was(plain, monkeypatch):
    monkeypatch.setattr(thinker, "LONG_THINK_SECONDS", 0.02)
    first = ok(ask(plain, "longer", moves=["9-14"]))
    later = eventually(
        lambda: (
            (thought := ok(ask(plain, "longer", moves=["9-14"])))["depth"] > first["depth"] + 1
            and thought
        )
    )
    assert later["nodes"] > first["nodes"] and not later["is_final"]
    state = State.start().play("9-14")
    for move in later["best"]["line"]:
        state = state.play(move)
    assert len(later["best"]["line"]) > 2


def test_a_long_think_ends_when_it_has_proved_the_result(plain):
    thought = eventually(lambda: (t := ok(ask(plain, "longer", SHOT)))["is_final"] and t)
    assert thought["best"]["proven"] == 1


def test_a_long_think_stands_still_while_a_bot_is_thinking(monkeypatch):
    monkeypatch.setattr(thinker, "LONG_THINK_SECONDS", 0.1)
    asked, bot_may_move = Question.of(begin("dames", "B:W21-31:B1-11")), threading.Event()
    monkeypatch.setattr(jobs, "choose", lambda *_: bot_may_move.wait())

    async def both():
        workers = Workers()
        bot = asyncio.create_task(workers.choose(begin("dames"), 5))
        thought = await workers.think_longer(asked)
        bot_may_move.set()
        await bot
        await workers.close()
        return thought

    assert asyncio.run(both()).nodes == 0


def test_a_bots_turn_interrupts_a_long_think_that_is_under_way(monkeypatch):
    monkeypatch.setattr(thinker, "LONG_THINK_SECONDS", 3600)
    asked, stopped = Question.of(begin("dames", "B:W22-32:B1-11")), threading.Event()
    go_on, begun = LongThink.go_on, threading.Event()

    def watched(think, seconds):
        if not seconds:
            return go_on(think, 0)
        begun.set()
        thought = go_on(think, 50)
        stopped.set()
        return thought._replace(is_final=True)

    monkeypatch.setattr(LongThink, "go_on", watched)
    monkeypatch.setattr(jobs, "choose", lambda *_: stopped.wait(20))

    async def both():
        workers = Workers()
        thinking = asyncio.create_task(workers.think_longer(asked))
        await asyncio.to_thread(begun.wait)
        await workers.choose(begin("dames"), 5)
        gave_way = stopped.is_set()
        await thinking
        await workers.close()
        return gave_way

    assert asyncio.run(both())


@pytest.mark.parametrize("moves", [[], ["14-17"]])
def test_a_proven_win_is_told_to_its_end_whoever_is_to_move(plain, moves):
    position = {"game": "dames", "start": {"position": SHOT}, "steps": [{"move": m} for m in moves]}
    proof = ok(plain.http.post("/api/positions/proof", json={"position": position}))
    end = ok(ask(plain, "", SHOT, [*moves, *proof["line"]]))
    assert (end["outcome"]["winners"], end["outcome"]["says"]) == ([0], proof["says"])
    assert (proof["winner"], proof["turns"]) == (0, (len(proof["line"]) + 1) // 2)


def test_the_book_has_the_opening_and_not_an_ending(plain):
    moves = ok(ask(plain, "book"))["moves"]
    assert {each["move"] for each in moves} == set(map(str, State.start().moves()))
    assert ok(ask(plain, "book", SHOT)) == {"moves": []}


def test_none_of_it_helps_at_a_table_without_hints(plain):
    plain.table("dames", hints=False).act("play", move="11-15")
    position = {"game": "dames", "steps": [{"move": "11-15"}]}
    answers = [ask(plain, route, moves=["11-15"]) for route in ("longer", "book")]
    answers.append(plain.http.post("/api/positions/proof", json={"position": position}))
    assert set(map(refused, answers)) == {(403, "coach.position_is_live")}
