from datetime import date

import pytest

from sobretaula import SobretaulaError, catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import (
    AgreedDraw,
    Move,
    Player,
    Record,
    Resignation,
    TakeBack,
    TimeControl,
    Timeout,
    TooLong,
)
from sobretaula.core.replay import replay
from sobretaula.dames import Rules, pdn
from sobretaula.dames.game import GAME
from tests.random_games import random_record


def record(*events, rules=None, names=("Anna", "Pere"), position=None, clock=None):
    return Record(
        game="dames",
        rules=(rules or Rules()).options(),
        players=[Player(name=name) for name in names],
        start=Setup(position=position),
        events=events,
        clock=clock,
        version=2 if clock else 1,
    )


def exported(record):
    return pdn.write([pdn.from_record(record)])


def test_an_english_game_is_written_as_other_programs_expect():
    moves = [Move(seat=n % 2, move=move) for n, move in enumerate(["11-15", "22-18", "15x22"])]
    assert exported(record(*moves, Resignation(seat=1), rules=Rules.preset("english"))) == (
        '[Event "Sobretaula"]\n[Date "????.??.??"]\n'
        '[Black "Anna"]\n[White "Pere"]\n[Result "1-0"]\n'
        '[GameType "21,B,8,8,N1,0"]\n[SobretaulaRules "english"]\n'
        '[Termination "resignation"]\n\n'
        "1. 11-15 22-18 2. 15x22 1-0\n"
    )


def test_the_event_the_date_and_the_round_are_those_given():
    text = catalog.pdn().export(record(), "ca", date(2026, 3, 9), event="Lliga", round=2)
    assert text.startswith('[Event "Lliga"]\n[Date "2026.03.09"]\n[Round "2"]\n')


@pytest.mark.parametrize(
    ("preset", "position", "moves", "written"),
    [
        ("english", "B:W29:B1", ["1-5", "29-25", "5-9"], "1. 1-5 29-25 2. 5-9 *"),
        ("english", "W:W29:B1", ["29-25", "1-5", "25-21"], "1... 29-25 2. 1-5 25-21 *"),
        ("spanish", "W:W1:B29", ["1-5", "29-25", "5-9"], "1. 1-5 29-25 2. 5-9 *"),
        ("spanish", "B:W1:B29", ["29-25", "1-5", "25-21"], "1... 29-25 2. 1-5 25-21 *"),
    ],
)
def test_the_side_that_opens_a_game_leads_each_number_from_a_position_too(
    preset, position, moves, written
):
    first = int("..." in written)
    events = [Move(seat=n % 2, move=move) for n, move in enumerate(moves, first)]
    text = exported(record(*events, rules=Rules.preset(preset), position=position))
    assert text.endswith(f"\n{written}\n")


def test_clocks_and_a_loss_on_time_are_written_and_come_back():
    moves = [Move(seat=0, move="11-15", time_left=300), Move(seat=1, move="22-18", time_left=3725)]
    original = record(*moves, Timeout(seat=0), clock=TimeControl(seconds=300, increment=3))
    text = exported(original)
    assert '[TimeControl "300+3"]\n[Termination "time forfeit"]' in text
    assert "1. 11-15 {[%clk 0:05:00]} 22-18 {[%clk 1:02:05]}" in text
    (game,) = pdn.read(text).games
    assert (game.result, list(game.comments), game.to_record()) == ("0-1", [2], original)


def test_a_time_for_each_move_comes_back():
    original = record(clock=TimeControl(seconds=86400, per_move=True))
    assert '[TimeControl "1/86400"]' in exported(original)
    assert pdn.read(exported(original)).games[0].to_record() == original


def test_a_game_says_when_the_computer_played_much_of_it_for_a_person():
    moves = [Move(seat=0, move="11-15", by="timer"), Move(seat=1, move="22-18", by="bot")]
    played = record(*moves).model_copy(update={"players": (Player(name="Anna"), Player(bot=3))})
    game = pdn.from_record(played)
    assert (game.tags["SobretaulaComputerPlayed"], game.tags["WhiteType"]) == ("Black", "program")
    assert game.comments == {2: "The computer played much of this game for Anna."}
    assert "omputer" not in exported(record(Move(seat=0, move="11-15")))


def test_the_longest_game_of_a_table_is_exported_as_a_file_that_holds():
    there_and_back = ["1-5", "32-28", "5-1", "28-32"]
    moves = [Move(seat=n % 2, move=m, time_left=9) for n, m in enumerate(there_and_back)] * 5000
    rules, clock = Rules.preset("english", automatic_draws=False), TimeControl(seconds=9)
    longest = record(*moves, TooLong(seat=0), rules=rules, position="B:WK32:BK1", clock=clock)
    (game,) = pdn.read(exported(longest)).games
    assert (game.status, game.plies, game.result) == ("ok", 20_000, "1/2-1/2")


def test_white_moves_first_in_a_spanish_game():
    tags = pdn.from_record(record(Resignation(seat=0), rules=Rules.preset("spanish"))).tags
    assert (tags["White"], tags["Result"], tags["GameType"]) == ("Anna", "0-1", "24,W,8,8,N1,1")


def test_a_game_type_is_claimed_only_if_its_moves_are_the_same():
    def tags(**options):
        return pdn.from_record(record(rules=Rules.preset("english", **options))).tags

    assert "GameType" in tags(quiet_moves=25)
    assert "GameType" not in tags(optional_when_threatened=True)


@pytest.mark.parametrize("seed", range(12))
def test_a_record_comes_back_the_same_under_any_house_rules(seed):
    original = random_record(GAME, seed)
    (game,) = pdn.read(exported(original)).games
    assert game.to_record() == original


@pytest.mark.parametrize("ending", [Resignation(seat=0), Resignation(seat=1), AgreedDraw(seat=0)])
def test_a_set_up_position_and_an_ending_off_the_board_come_back(ending):
    original = record(Move(seat=1, move="21-17"), ending, position="W:W21:B1")
    assert pdn.read(exported(original)).games[0].to_record() == original


def test_moves_taken_back_are_left_out():
    moves = [Move(seat=0, move="11-15"), Move(seat=1, move="22-18"), TakeBack(seat=0)]
    assert pdn.from_record(record(*moves, Move(seat=0, move="9-13"))).moves == ("9-13",)


def test_a_name_stays_inside_its_tag():
    names = ('a"] [FEN "B:W21:B1', "{1-0} \\")
    (game,) = pdn.read(exported(record(names=names))).games
    assert (game.tags["Black"], game.tags["White"], "FEN" in game.tags) == (*names, False)


def test_a_round_trip_keeps_tags_comments_marks_and_variations():
    text = """[Event "L'\\"obert\\""] [Annotator "Núria"] [GameType "21"]
    {Two
    lines} 1. 11-15!? $3 (1. 9-13 {Edge} 22-18 (21-17? 1-0)) {After} 23-19 (as in 1950) 2-0"""
    (game,) = pdn.read(text).games
    (copy,) = pdn.read(pdn.write([game])).games
    assert copy == game
    assert "(1. 9-13 {Edge} 22-18 (1... 21-17? 1-0))" in " ".join(pdn.write([game]).split())


def test_guessed_rules_are_written_down():
    games = [
        pdn.read("1. 11-15 *", preset).games[0] for preset in ("english", "traditional", "spanish")
    ]
    assert [copy.rules for copy in pdn.read(pdn.write(games)).games] == [g.rules for g in games]


def test_the_record_of_a_bad_game_goes_as_far_as_it_holds():
    text = f'[Black "?"] [White "\x1b{"P" * 50}"] 1. 11-15 22-18 2. 9-13 1-0'
    imported = pdn.read(text, "english").games[0].to_record()
    assert imported.players == (Player(), Player(name="P" * 40))
    assert (len(imported.events), replay(GAME, imported).outcome) == (2, None)


def test_a_game_that_cannot_begin_has_no_record():
    with pytest.raises(SobretaulaError, match="10 × 10"):
        pdn.read("1. 33-28 *").games[0].to_record()


def test_only_dames_is_written_as_pdn():
    with pytest.raises(SobretaulaError, match="Only a game of Dames"):
        pdn.from_record(random_record(catalog.game("generala")))
