import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sobretaula import SobretaulaError
from sobretaula.core.errors import RecordError
from sobretaula.core.record import MAX_BYTES
from sobretaula.dames import Rules, pdn
from sobretaula.dames.pdn.parser import MAX_DEPTH, MAX_GAMES, MAX_PLIES
from sobretaula.locales import LANGUAGES

CLEAN = """[Event "Festa major"]
[Black "Núria"]
[White "Pere"]
1. 11-15 22-18 2. 15x22 25x18 {An even trade} 3. 8-11 29-25 1/2-1/2

[Event "Revenja"]
1. 9-14 22-17 2. 11-15 0-1
"""
SPANISH = "1. 10-14 22-18 2. 12-15 23-20 *\n"


def gist(data):
    return [(g.tags, g.status, g.moves, g.result, g.main_line) for g in pdn.read(data).games]


def only(text, preset=None):
    (game,) = pdn.read(text, preset).games
    return game


def test_a_clean_file_gives_tags_moves_results_and_positions():
    first, second = pdn.read(CLEAN.encode()).games
    assert first.tags == {"Event": "Festa major", "Black": "Núria", "White": "Pere"}
    assert first.moves == ("11-15", "22-18", "15x22", "25x18", "8-11", "29-25")
    assert first.fen == "B:W18,21,23,24,25,26,27,28,30,31,32:B1,2,3,4,5,6,7,9,10,11,12"
    assert first.main_line.plies[3].notes == ["An even trade"]
    assert (first.result, second.result, second.plies, second.status) == ("1/2-1/2", "0-1", 3, "ok")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("-", "–").replace("1/2", "½").encode("cp1252"),
    ],
    ids=range(7),
)
def test_any_usual_encoding_reads_the_same(data):
    assert gist(data) == gist(CLEAN)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n"),
        ("\n", " "),
        ("x", ":"),
        ("x", " × "),
        ("x", "X"),
        ("-", " - "),
        ("-", "—"),
        ("-", "\u2011"),
        (". ", "."),
        (". ", ".\n"),
        (". ", ".\xa0"),
        (". ", " "),
        (" 22-18", ", 1… 22-18"),
        (" 22-18", " 1. ... 22-18"),
        ("8-11", "08-11"),
        ("8-11", "\x1b[1;31m8-11\x1b[0m"),
        ("1/2", "½"),
        ("1/2-1/2", "0.5-0.5"),
        ('"Núria"', "“Núria”"),
        ('"Núria"', "«Núria»"),
        ('"Núria"', "Núria"),
        ('[White "Pere"]', '  [ White  "Pere" ]'),
        ("\n1. 11", "\n% 1. 9-13 {was planned\n1. 11"),
        ('[Event "F', 'Campionat del club 2023-24 (10-14 de març)\n=======\n\n[Event "F'),
        ('[Event "F', '1. Partides [esborrany]\n12-05-2024\n[Event "F'),
        ('\n[Event "R', 'Segona partida\n[Event "R'),
        ('\n\n[Event "R', '\ufeff[Event "R'),
        ("0-1\n", "0-1\n\nEnviat des del mòbil\n\x1a"),
    ],
)
def test_files_as_people_type_them_read_like_clean_ones(old, new):
    assert gist(CLEAN.replace(old, new)) == gist(CLEAN)


def test_any_sign_serves_for_any_move():
    assert only("1. 11x15 22:18 2. 15-22").moves == ("11-15", "22-18", "15x22")


def test_games_need_neither_tags_nor_results():
    games = pdn.read("Primera\n1. 11-15 23-19\n\nSegona\n1. 9-13 22-18\n\n1. 10-14\n\nFi\n").games
    assert [(game.status, game.plies, game.result) for game in games] == [
        ("ok", 2, "*"),
        ("ok", 2, "*"),
        ("ok", 1, "*"),
    ]


def test_problems_with_no_moves_and_no_result_stay_apart():
    games = pdn.read('[Event "A"]\n[FEN "B:W21:B1"]\n[Event "B"]\n[FEN "W:W22:B2"]\n').games
    assert [game.fen for game in games] == ["B:W21:B1", "W:W22:B2"]


def test_marks_comments_and_nested_variations_are_a_tree():
    line = only("{Start} 1. 11-15!? $3 (1. 9-13 {Edge} 22-18 (21-17?)) 23-19* 1-0 {Won}").main_line
    first, second = line.plies
    (variation,) = first.notes
    assert (line.notes, first.marks, second.marks) == (["Start"], ["!?", "$3"], ["*"])
    assert [(ply.text, ply.notes) for ply in variation.plies] == [
        ("9-13", ["Edge"]),
        ("22-18", [pdn.Line([pdn.Ply("21-17", ["?"])])]),
    ]
    assert second.notes == ["Won"]


def test_a_remark_run_into_a_move_is_a_comment():
    game = only("1. 11-15 23-19Lostontime. 1-0")
    assert (game.status, game.main_line.plies[1].notes) == ("ok", ["Lostontime."])


@pytest.mark.parametrize(
    ("bad", "status", "plies", "told"),
    [
        ("1. 11-15 22-18\n2. 15-19 *", "illegal", 2, "line 4, move 2 (15-19): You must capture"),
        ('[FEN "B:W14,15,22,23:B10"] 1. 10x26', "ambiguous", 0, "10x17x26 and 10x19x26"),
        ("1. 11-15 banana 2. 9-13 *", "invalid", 1, "line 3, move 1 (banana): That is not a move"),
        ("1. 11-15 23-", "invalid", 1, "(23-)"),
        ("1. 11-15 23-91 *", "invalid", 1, "no square 91"),
        ("1. 11-15 {never closed\n23-19 *", "invalid", 1, "line 3: A comment is never closed"),
        ("1. 11-15 (1. 9-13\n23-19 *", "invalid", 1, "line 3: A variation is never closed"),
        ("1. 11-15 ) 23-19 *", "invalid", 1, "())"),
        ('[FEN "B:W21:B1\n[Round "2"] 1. 1-5 *', "invalid", 0, "line 3: A tag is broken"),
        ('[FEN "B:W21:B21"] *', "invalid", 0, "Square 21 is used twice"),
        ('[SobretaulaRules "english huffing=true"] *', "invalid", 0, "no option “huffing”"),
        ("1. 11-15" + "(" * (MAX_DEPTH + 1), "invalid", 1, f"limit of {MAX_DEPTH} levels"),
        ("1. 11-15" + " {}" * 10 * MAX_PLIES, "invalid", 1, f"limit of {MAX_PLIES}"),
        ('[GameType "20"] 1. 32-28 *', "unsupported", 0, "international draughts"),
        ('[GameType "21,B,10,10,N1,0"] *', "unsupported", 0, "10 × 10"),
        ('[GameType "25"] 1. c3-d4 *', "unsupported", 0, "Russian draughts"),
        ('[GameType "99"] *', "unsupported", 0, "“99”"),
        ("1. 32-28 19-23 *", "unsupported", 0, "10 × 10"),
        ('[FEN "W:W31-50:B1-20"] *', "unsupported", 0, "10 × 10"),
        ('[FEN "W:W60,61:B1"] *', "unsupported", 0, "12 × 12"),
        ("1. c3-d4 f6-f5 *", "invalid", 1, "f5 is not a dark square"),
        ("1. b4-c5 i7-j6 *", "unsupported", 0, "10 × 10"),
        ('[Variant "Russian"] 1. c3-d4 *', "unsupported", 0, "Russian draughts"),
        ("1. 21-18 10-14 *", "unsupported", 0, "Italian draughts"),
        ("1. 11-15 22-18 2. 1522 25x18", "invalid", 2, "(1522)"),
        ("1. 11-15 22-18 2. 15x22 25x18x", "invalid", 3, "(25x18x)"),
        ("1. 11-15 23-19 2. illegible 3. 8-11", "invalid", 2, "(illegible)"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_game_names_its_place_and_cause_and_stops_no_other(bad, status, plies, told):
    good = '[Event "Good"] 1. 11-15 *\n'
    before, game, after = pdn.read(f'{good}[Event "Bad"]\n{bad}\n{good}', "english").games
    assert (before.status, after.status, after.plies) == ("ok", "ok", 1)
    assert (game.status, game.plies) == (status, plies)
    assert str(game.message).startswith("Game 2, line ")
    assert told in str(game.message)


def test_a_file_with_no_game_type_takes_the_preset_that_replays_most():
    file = pdn.read(SPANISH * 2 + "1. 9-14 22-17 *")
    assert (file.preset, file.untyped) == ("spanish", 3)
    assert pdn.read('[FEN "B:WK32:BK1"] 1. 1-19 *').preset == "traditional"


def test_english_wins_a_tie():
    assert pdn.read("1. 11-15 *").preset == pdn.read("1. 1-32 *").preset == "english"


def test_a_preset_overrides_the_guess_but_not_a_game_type():
    untyped, typed = pdn.read(f'{SPANISH}[GameType "24"] {SPANISH}', "english").games
    assert (untyped.status, typed.status) == ("illegal", "ok")
    assert typed.rules == Rules.preset("spanish", automatic_draws=False)


def test_a_game_that_fails_among_games_for_a_bigger_board_is_one_of_them():
    big, unclear = "1. 33-28 *\n", '[FEN "W:W32:B7"] 1. 32-28 7-12 *\n'
    assert "10 × 10" in str(pdn.read(big * 2 + unclear).games[2].message)
    assert only(unclear).status == "illegal"


def test_a_game_runs_on_past_a_repetition():
    game = only('[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 4)
    assert (game.status, game.plies) == ("ok", 16)


def test_a_man_on_his_crowning_row_plays_as_a_queen():
    problem = only('[FEN "W:W18,2:B30,12"] *')
    assert (problem.fen, problem.start_fen) == ("W:W2,18:B12,30", "W:WK2,18:B12,K30")
    assert only('[FEN "W:W18,2:B30,12"] 1. 2-6 *').fen == "B:WK6,18:B12,K30"


def test_the_first_move_shows_who_starts_a_position_that_does_not_say():
    assert only('[FEN "?:W21:B1"] 1. 21-17 *').start_fen == "W:W21:B1"
    assert only('[FEN "?:W21:B1"] *').start_fen == "B:W21:B1"


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "pdn.no_games"),
        (b"A shopping list\n*****\n", "pdn.no_games"),
        (b" " * (MAX_BYTES + 1), "core.record.too_big"),
        (b'[A "b"]' * (MAX_GAMES + 1), "pdn.too_many_games"),
    ],
    ids=range(4),
)
def test_a_file_with_no_games_or_past_a_limit_is_refused_whole(data, key):
    with pytest.raises(RecordError) as refusal:
        pdn.read(data)
    assert refusal.value.reason.key == key


PIECES = [*'[]{}()"\\%$*!?.-x:, \n', "\n\n", "1.", "11-15", "22-18", "15x22", "1-0", "½", "a3b4"]
PIECES += ['[Event "A"]', '[FEN "', "?:", "B:W", ":B", "K", "3", "30", '"]', '[GameType "', "24"]
PIECES += [
    "1)",
    "2.-",
    "\t",
    "Black wins",
    "[GB]",
    '/FEN "',
    '"/',
    "B::",
    "B:W21:B1",
    ":H0",
    "c3-d4",
]
PIECES += ['[SobretaulaRules "', "queen=", "\n[Bare tag]", "9" * 5000]


@settings(max_examples=400)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_input_gives_games_or_one_of_our_errors(data):
    try:
        games = pdn.read(data).games
    except SobretaulaError:
        return
    for game in games:
        assert (game.status == "ok") == (game.message is None)
        assert not game.message or all(game.message.translate(tongue) for tongue in LANGUAGES)
        if game.status == "ok":
            (copy,) = pdn.read(pdn.write([game])).games
            assert (copy.status, copy.moves, copy.fen) == ("ok", game.moves, game.fen)
            assert len(game.to_record().events) >= game.plies
