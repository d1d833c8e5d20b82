import json

import pytest

from sobretaula import catalog, dames, parxis
from sobretaula.core.recording import Recorder
from sobretaula.match import RandomBot, play_match
from sobretaula.records import states


class Watching(RandomBot):
    def __init__(self):
        super().__init__(1)
        self.seen = []

    def choose(self, state):
        self.seen.append(state)
        return super().choose(state)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_records_states_are_those_that_its_players_saw(game, tmp_path):
    bot = Watching()
    (played,) = play_match(game, [bot, bot], games=1, save=tmp_path).games
    (path,) = tmp_path.iterdir()
    found = states(path)
    assert [state for state in found if not state.outcome and not state.dice_due] == bot.seen
    assert found[-1].outcome.winners == played.winners
    assert found == states(str(path)) == states(json.loads(path.read_bytes()))


def record(game, events, **more):
    players = [{"name": "Anna"}, {"name": "Pere"}]
    start = {"format": "sobretaula", "version": 1, "rules": {}, "players": players}
    return start | {"game": game, "events": events} | more


def test_a_move_that_was_taken_back_and_an_agreed_draw_give_no_state():
    events = [
        {"type": "move", "seat": 0, "move": "9-13"},
        {"type": "take_back", "seat": 0},
        {"type": "move", "seat": 0, "move": "11-15"},
        {"type": "agreed_draw", "seat": 1},
    ]
    start = dames.State.start()
    assert states(record("dames", events)) == [start, start.play("11-15")]


def test_a_game_begins_with_whoever_won_the_toss():
    dealer = Recorder("toss").dealer
    throws = [dealer.throw(n, 1, seat=n, by="person", nonce=None, nonce_from=None) for n in (0, 1)]
    events = [throw.model_dump(exclude_none=True) for throw in throws]
    assert throws[0].dice < throws[1].dice
    tossed = record("parxis", events, start={"toss": True}, anchor=dealer.anchor())
    assert states(tossed) == [parxis.State.start(players=2, first=1)]


def test_a_game_that_does_not_replay_is_refused_with_the_cause():
    with pytest.raises(ValueError, match=r"[Ee]vent 1"):
        states(record("dames", [{"type": "move", "seat": 0, "move": "1-32"}]))
