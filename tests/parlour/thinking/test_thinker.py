"""What the lanes promise, wherever their jobs run."""

import asyncio
import pickle

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import Move, Throw
from sobretaula.core.replay import Replay
from sobretaula.parlour.thinking import jobs
from sobretaula.parlour.thinking.jobs import Question
from sobretaula.parlour.thinking.thinker import InlineThinker, Lane


def begin(name, position=None):
    game = catalog.game(name)
    return Replay.begin(game, game.rules.from_options({}), 2, Setup(position=position))


def with_a_choice(name):
    replay = begin(name, {"parxis": "10,30,nest,nest/13,nest,nest,nest"}.get(name))
    dice = (3, 3, 1, 4, 6)[: replay.dice_due]
    return replay.after(Throw(seat=0, dice=dice, key="0" * 64)) if dice else replay


def test_every_games_bot_chooses_a_legal_move_and_knows_its_chance(caplog):
    for name in catalog.GAMES:
        replay = with_a_choice(name)
        assert asyncio.run(InlineThinker().choose(replay, 2)) in replay.moves()
        assert 0 < asyncio.run(InlineThinker().chance(replay, 2, 0)) < 1
    assert not caplog.records


def test_a_bot_that_fails_still_plays_a_legal_move(caplog):
    start, no_such_level = begin("dames"), 9
    assert asyncio.run(InlineThinker().choose(start, no_such_level)) in start.moves()
    assert asyncio.run(InlineThinker().chance(start, no_such_level, 0)) is None
    assert "A dames bot failed" in caplog.text


def test_bots_think_less_when_many_are_waiting(monkeypatch):
    allowed, thinker = [], InlineThinker()
    monkeypatch.setattr(jobs, "choose", lambda asked, level, seconds: allowed.append(seconds))

    async def five_bots():
        await asyncio.gather(*(thinker.choose(begin("dames"), 5) for _ in range(5)))

    asyncio.run(five_bots())
    assert allowed == [None, 1 / 4, 1 / 3, 1 / 2, None]
    assert (thinker.waiting, thinker.thoughts) == (0, 5)


def test_a_job_waits_only_for_its_own_lane():
    done, thinker = [], InlineThinker()

    async def files_then_a_pairing():
        files = [thinker.run(done.append, "file") for _ in range(4)]
        await asyncio.gather(*files, thinker.run(done.append, "pairing", lane=Lane.PAIRINGS))

    asyncio.run(files_then_a_pairing())
    assert done == ["file", "pairing", "file", "file", "file"]


def test_a_cancelled_job_is_never_started():
    done, thinker = [], InlineThinker()

    async def cancel_the_second():
        first, second = (asyncio.create_task(thinker.run(done.append, n)) for n in (1, 2))
        await asyncio.sleep(0)
        second.cancel()
        await first
        await thinker.run(done.append, 3)

    asyncio.run(cancel_the_second())
    assert done == [1, 3]


def test_a_job_carries_the_state_and_not_the_game_so_far():
    replay = start = begin("dames")
    for _ in range(30):
        replay = replay.after(Move(seat=replay.turn, move=replay.moves()[0]))
    assert len(pickle.dumps(Question.of(replay))) < 1.5 * len(pickle.dumps(Question.of(start)))
