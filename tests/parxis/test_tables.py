"""The larger boards, the presets, and what must hold at every kind of table."""

import pickle
import random
from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from sobretaula import IllegalMoveError, InvalidMoveError
from sobretaula.core.errors import SetupError
from sobretaula.locales import LANGUAGES
from sobretaula.match import RandomBot, play_match
from sobretaula.parxis import Bot, Move, Rules, State
from sobretaula.parxis.board import BOARDS
from sobretaula.parxis.game import GAME
from sobretaula.parxis.threats import throws
from tests.parxis.playing import OTHER_TABLES, moves, random_game, refusal, scene, then

each_table = pytest.mark.parametrize("table", range(len(OTHER_TABLES)))


@cache
def game_at(table):
    return list(random_game(table, OTHER_TABLES[table]))


def spread(table, count):
    return game_at(table)[:: len(game_at(table)) // count | 1]


def test_each_arm_has_17_squares_and_three_of_them_safe():
    board = BOARDS[8]
    assert (board.ring, len(board.safe_squares)) == (136, 24)
    assert [board.start_square(colour) for colour in board.colours] == list(range(5, 136, 17))
    assert (board.last_square("yellow"), board.last_square("cyan")) == (136, 119)
    assert board.route("cyan")[13:15] == ("136", "1")


def test_seats_spread_round_the_board():
    assert State.start(Rules(board=8), 3).colours == ("yellow", "red", "purple")
    assert State.start(Rules(board=6), 4).colours == ("yellow", "blue", "green", "orange")


def test_too_many_players_are_told_which_board_they_need():
    with pytest.raises(SetupError, match=r"7 players need a larger board \(board=8\)"):
        State.start(Rules(board=6), 7)


def test_a_board_knows_only_its_own_colours_and_squares():
    with pytest.raises(SetupError, match="board order"):
        State.start(Rules(board=6), colours=["yellow", "pink"])
    with pytest.raises(InvalidMoveError):
        scene("100/", 3, board=6).play("100-103")


@pytest.mark.parametrize("arms", BOARDS)
def test_a_barrier_stops_a_bonus_from_anywhere_within_twenty_steps(arms):
    board = BOARDS[arms]
    for barrier in (square for square in range(1, board.ring + 1) if square % 17 in (1, 16)):
        for colours in (("yellow", "red"), ("red", "yellow")):
            route, blocked = (board.route(colour) for colour in colours)
            if str(barrier) not in route or str(barrier) not in blocked:
                continue
            for behind in (1, 19, 21):
                if not 0 < (step := route.index(str(barrier)) - behind) < board.goal_step - 20:
                    continue
                assert can_walk_twenty(board, colours, route[step], barrier) == (behind > 20)


def can_walk_twenty(board, colours, origin, barrier):
    """Another piece captures, a little way past the start square, to earn the twenty."""
    route = board.route(colours[0])
    free = (n for n in range(2, 60) if not {origin, str(barrier)} & set(route[n : n + 2]))
    rival = board.route(colours[1])
    hunter, prey = next(
        route[n : n + 2]
        for n in free
        if int(route[n + 1]) not in board.safe_squares and route[n + 1] in rival
    )
    position = f"{origin},{hunter},nest/{barrier},{barrier},{prey}"
    state = State.start(Rules(board=board.arms, pieces=3), colours=colours, position=position)
    state = state.throw([1]).play(Move(hunter, prey))
    return any(move.origin == origin for move in state.moves())


@pytest.mark.parametrize(("board", "players"), [(4, 2), (4, 3), (4, 4), (6, 6), (8, 7), (8, 8)])
def test_the_quick_game_takes_at_most_a_third_of_the_throws(board, players):
    quick, classic = (Rules.preset(name, board=board) for name in ("quick", "classic"))
    assert 3 * GAME.expected_throws(quick, players) <= GAME.expected_throws(classic, players)


def test_the_estimate_of_a_length_is_borne_out_by_a_game_without_choices():
    rules, chance, lengths = Rules(pieces=1, play_on=True), random.Random(0), []
    for _ in range(100):
        state, count = State.start(rules, 3), 0
        while state.outcome is None:
            count += state.dice_due
            state = then(state, chance.randint(1, 6) if state.dice_due else state.moves()[0])
        lengths.append(count)
    assert GAME.expected_throws(rules, 3) == pytest.approx(fmean(lengths), rel=0.1)


def test_the_estimate_for_eight_is_near_the_games_of_careful_players():
    # `benchmarks.parxis.length` plays them. Capturing at every chance would take over 3,000.
    assert GAME.expected_throws(Rules(board=8), 8) == pytest.approx(2000, rel=0.15)


def test_an_impossible_table_has_no_length():
    with pytest.raises(SetupError):
        GAME.expected_throws(Rules(team_size=2), 3)


def test_a_preset_takes_changes_and_an_unknown_one_is_refused():
    assert Rules.from_options({"preset": "quick", "pieces": 3}).pieces == 3
    with pytest.raises(SetupError, match="classic, pairs, quick"):
        Rules.preset("slow")


@each_table
def test_the_board_stays_sound_through_a_random_game(table):
    for state in game_at(table)[::3]:
        crowd = Counter(place for own in state.pieces for place in own if place.isdigit())
        assert max(crowd.values(), default=0) <= 2
        assert all(crowd[str(square)] == 2 for square in state.barriers)
        assert any({state.turn, state.moving} <= set(team) for team in state.teams)
    assert game_at(table)[-1].outcome.winners in state.teams
    assert all(pickle.loads(pickle.dumps(state)) == state for state in spread(table, 10))


@each_table
def test_every_piece_that_cannot_move_is_refused_for_a_rule(table):
    for state in spread(table, 200):
        for move in state.attempts().values():
            assert not refusal(state, move).startswith(("That piece must", "You have no", "Each"))


@each_table
def test_anyone_may_resign_at_any_moment_and_the_game_goes_on_or_ends(table):
    for state in spread(table, 40):
        for seat in range(state.players):
            try:
                after = state.resign(seat)
            except IllegalMoveError:
                assert state.outcome or state.finished
                continue
            assert after.turn not in after.resigned
            assert sum(map(bool, (after.outcome, after.dice_due, after.moves()))) == 1


@each_table
def test_everything_that_happens_can_be_told(table):
    told = set()
    for state in [*spread(table, 60), *game_at(table)[-30:]]:
        for move in moves(state):
            told.update(GAME.tell_move(state, move, state.play(move)))
        for dice in throws(state.dice_due) if state.dice_due else ():
            told.update(GAME.tell_throw(state, dice, state.throw(dice)))
    assert all(sentence.translate(language) for sentence in told for language in LANGUAGES)


@each_table
def test_partners_share_a_chance_and_the_teams_chances_add_up_to_one(table):
    for state in spread(table, 12):
        chances = Bot().evaluate(state)
        assert all(chances[seat] == chances[team[0]] for team in state.teams for seat in team)
        assert sum(chances[team[0]] for team in state.teams) == pytest.approx(1)


@each_table
def test_luck_averages_zero_over_all_throws(table):
    state = next(state for state in game_at(table)[60:] if state.dice_due)
    luck = [len(set(dice)) * GAME.coach().luck(state, dice) for dice in throws(state.dice_due)]
    assert sum(luck) == pytest.approx(0)
    assert any(luck)


@each_table
def test_the_encoding_tells_apart_all_moves_and_all_states(table):
    encoding, seen = GAME.encoding(game_at(table)[0].rules), {}
    for state in game_at(table)[:400]:
        numbers = {encoding.action(state, move) for move in state.moves()}
        assert len(numbers) == len(state.moves())
        assert numbers <= set(range(encoding.actions))
        other = seen.setdefault(encoding.observe(state, 1).tobytes(), state)
        assert other == state or state.sixes + state.doubles > 1
    assert len({len(view) for view in seen}) == 1


@pytest.mark.parametrize("options", [{"team_size": 2}, {"dice": 2}, {"dice": 2, "team_size": 2}])
def test_each_network_beats_random_play(options):
    rules = Rules(**options)
    bots = [Bot(seconds=1e-9), RandomBot(1)] * rules.team_size
    assert play_match("parxis", bots, games=20, rules=rules).standings[0].wins >= 17


def test_a_partner_plays_for_the_team():
    assert str(Bot().choose(scene("30,10//33,goal,goal,goal/", 3))) == "30-33"
    assert str(Bot().choose(scene("30,10//33,goal,goal,goal/", 3, team_size=2))) == "10-13"
