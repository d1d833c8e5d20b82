import pytest

from sobretaula import SobretaulaError, catalog, dames, parxis
from sobretaula.core.record import Record
from sobretaula.core.replay import replay
from sobretaula.match import (
    Estimate,
    ForfeitWarning,
    Match,
    Played,
    RandomBot,
    play_match,
    play_round_robin,
)
from sobretaula.records import states


class Watcher:
    """Plays the first move, and remembers what it saw."""

    def __init__(self):
        self.seen = []

    def choose(self, state):
        self.seen.append(state)
        return state.moves()[0]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_seed_fixes_a_match_and_the_shares_add_up(game):
    def match(seed):
        return play_match(game, [Watcher(), Watcher()], 6, seed=seed, opening_plies=4)

    assert match(1).games == match(1).games
    assert sum(standing.share.value for standing in match(2).standings) == pytest.approx(1)


def test_each_game_and_each_seed_has_its_own_dice():
    matches = [play_match("generala", [Watcher()], 10, seed=seed) for seed in (1, 2)]
    scores = [[game.scores for game in match.games] for match in matches]
    assert scores[0] != scores[1]
    assert len(set(scores[0])) > 1


def test_every_bot_takes_every_seat_in_turn():
    bots, told = [Watcher() for _ in range(3)], []
    match = play_match("generala", bots, 3, progress=told.append)
    assert [game.seats for game in told] == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    assert list(dict.fromkeys(state.turn for state in bots[1].seen)) == [1, 2, 0]
    assert tuple(told) == match.games


def test_a_score_belongs_to_its_bot_whatever_its_seat():
    for game in play_match("generala", [Watcher(), RandomBot(1)], 6).games:
        if game.reason == "highest_total":
            assert game.share(game.scores.index(max(game.scores))) > 0


def test_a_pair_of_games_shares_an_opening_with_colours_swapped():
    bot = Watcher()
    openings = [0]
    match = play_match(
        "dames", [bot, bot], 6, opening_plies=4, progress=lambda _: openings.append(len(bot.seen))
    )
    starts = [bot.seen[index] for index in openings[:-1]]
    assert starts[0::2] == starts[1::2]
    assert len({*starts, dames.State.start()}) == 4
    assert match.standings[0].share.value == 0.5


def test_an_opening_stops_short_of_the_end():
    bot = Watcher()
    play_match("generala", [bot], 1, opening_plies=500)
    assert bot.seen


def test_a_draw_and_a_shared_win_count_for_their_part():
    games = [Played((0, 1, 2), winners, "", None) for winners in [(0,), (0, 1), (), (2,)]]
    first = Match(tuple(games), (0, 0, 0)).standings[0]
    assert (first.wins, first.draws, first.losses) == (1, 2, 1)
    assert first.share.value == pytest.approx((1 + 1 / 2 + 1 / 3) / 4)


def test_intervals_match_the_textbook():
    assert f"{Estimate.of_share(0, 10):.4f}" == "0.0000 (0.0000 to 0.2775)"
    assert f"{Estimate.of_share(81, 263):.4f}" == "0.3080 (0.2553 to 0.3662)"
    assert f"{Estimate.of_mean([1, 3] * 50):.3f}" == "2.000 (1.803 to 2.197)"


def test_a_game_that_cannot_end_stops_the_match(monkeypatch):
    monkeypatch.setattr("sobretaula.match.MAX_MOVES", 10)
    with pytest.raises(SobretaulaError, match="did not end in 10 moves"):
        play_match("dames", [Watcher(), Watcher()])


@pytest.mark.parametrize(
    ("bots", "options"), [(3, {}), (0, {}), (2, {"games": 0}), (2, {"opening_plies": -1})]
)
def test_a_match_that_cannot_be_played_is_refused(bots, options):
    with pytest.raises(ValueError, match="whole number"):
        play_match("dames", [Watcher()] * bots, **options)


def test_a_teams_win_is_a_whole_win_for_each_partner():
    rules = parxis.Rules.preset("quick", team_size=2)
    bots = [RandomBot(seed) for seed in range(4)]
    standings = play_match("parxis", bots, 8, rules=rules).standings
    assert standings[:2] == standings[2:]
    assert (standings[0].wins + standings[1].wins, standings[0].draws) == (8, 0)


@pytest.mark.parametrize("name", catalog.GAMES)
@pytest.mark.parametrize("opening_plies", [3, 5000])
def test_a_saved_game_replays_with_its_dice_proven_to_the_same_end(name, opening_plies, tmp_path):
    game, bots = catalog.game(name), [RandomBot(1), RandomBot(2)]
    rules = game.presets.get("quick")
    match = play_match(name, bots, 2, rules=rules, opening_plies=opening_plies, save=tmp_path)
    records = [Record.from_json(path.read_bytes()) for path in sorted(tmp_path.iterdir())]
    for record, played in zip(records, match.games, strict=True):
        end = replay(game, record, check_dice=True).outcome
        assert (end.winners, end.reason) == (played.winners, played.reason)
        assert record.names("en")[played.seats[1]] == "RandomBot 2"
    assert records[0].events[:3] == records[1].events[:3]


def test_the_saved_games_of_a_round_have_their_own_dice(tmp_path):
    first, second = play_match("generala", [Watcher(), Watcher()], 2, save=tmp_path).games
    assert first.scores != second.scores[::-1]


def test_a_move_is_saved_as_records_write_it_however_the_bot_spelled_it(tmp_path):
    class Shouting:
        def choose(self, state):
            return str(state.moves()[0]).upper()

    play_match("generala", [Shouting()], 1, save=tmp_path, names=["\n" + "long " * 20])
    record = Record.from_json((tmp_path / "generala-0001.json").read_bytes())
    assert all(event.move.islower() for event in record.events if event.type == "move")


@pytest.mark.parametrize(
    ("game", "save", "told"),
    [
        ("dames", "old.pdn", "already exists"),
        ("dames", ".", "already exists"),
        ("parxis", "new.pdn", "not written in PDN"),
    ],
)
def test_saving_is_refused_before_any_game_and_overwrites_nothing(game, save, told, tmp_path):
    (tmp_path / "old.pdn").write_text("mine")
    bot = Watcher()
    with pytest.raises(ValueError, match=told):
        play_match(game, [bot, bot], save=tmp_path / save)
    assert (bot.seen, [path.read_text() for path in tmp_path.iterdir()]) == ([], ["mine"])


def test_a_round_robin_is_a_match_between_every_two_bots():
    class Nth:
        def __init__(self, n):
            self.n = n

        def choose(self, state):
            return state.moves()[self.n % len(state.moves())]

    bots = [Nth(0), Nth(-1), Nth(7)]
    league = play_round_robin("generala", bots, 4, seed=2)
    assert list(league.matches) == [(0, 1), (0, 2), (1, 2)]
    assert league.matches[0, 2].games == play_match("generala", bots[::2], 4, seed=2).games
    parts = league.matches[0, 1].standings[1], league.matches[1, 2].standings[0]
    middle = league.standings[1]
    assert (middle.games, middle.wins) == (8, sum(part.wins for part in parts))
    assert middle.score.value == pytest.approx(sum(part.score.value for part in parts) / 2)


def test_a_round_robin_needs_two_bots_and_a_name_for_each():
    with pytest.raises(ValueError, match="from 2 to 100"):
        play_round_robin("dames", [Watcher()])
    with pytest.raises(ValueError, match="one name"):
        play_round_robin("dames", [Watcher(), Watcher()], names=["Only"])


def test_moves_on_a_board_name_their_squares_alike():
    step = dames.State.start().parse("11-15")
    (entry,) = parxis.State.start().throw([5]).moves()
    assert (step.origin, step.destination) == (11, 15)
    assert (entry.origin, entry.destination) == ("nest", "5")


class Cheat:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, state):
        return self.answer


@pytest.mark.parametrize("answer", ["1-32", None, 7, ["a"]])
@pytest.mark.parametrize(("game", "rivals"), [("dames", 1), ("parxis", 2), ("generala", 0)])
def test_an_illegal_move_loses_that_game_and_the_match_goes_on(game, rivals, answer, tmp_path):
    bots = [Cheat(answer), *map(RandomBot, range(rivals))]
    with pytest.warns(ForfeitWarning, match="Game 1: “Cheat 1” loses"):
        match = play_match(game, bots, games=2, save=tmp_path)
    assert match.standings[0].losses == 2
    assert [(each.game, each.move) for each in match.forfeits] == [(n, str(answer)) for n in (1, 2)]
    assert match.forfeits[1].state in states(tmp_path / f"{game}-0002.json")


def test_a_match_reads_as_a_table_in_a_terminal_and_in_a_notebook():
    with pytest.warns(ForfeitWarning):
        league = play_round_robin("dames", [Cheat("<i>"), RandomBot(1)], 4, names=["<b>", "Atzar"])
    for results in (league, league.matches[0, 1]):
        title, heading, first, *_ = repr(results).splitlines()
        assert (title[:8], heading.split()[:2]) == ("4 games.", ["Bot", "W–D–L"])
        assert first.split()[:3] == ["<b>", "0–0–4", "0.0%"]
        assert str(league.forfeits[0].state) in repr(results)
        html = results._repr_html_()
        assert "<td>&lt;b&gt;</td><td>0–0–4</td>" in html
        assert "<i>" not in html
