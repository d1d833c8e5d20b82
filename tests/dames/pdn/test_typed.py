"""Games as people type them, and as sites and blogs set them out."""

import csv
from itertools import groupby
from pathlib import Path

import pytest

from sobretaula.dames import pdn
from sobretaula.dames.pdn import reader

TYPED = Path(__file__).with_name("typed")
with (TYPED / "expected.tsv").open(encoding="utf-8", newline="") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
EXPECTED = {name: list(rows) for name, rows in groupby(ROWS, lambda row: row["file"])}

PAIRS = [("11-15", "22-18"), ("15x22", "25x18"), ("8-11", "29-25")]
MOVES = tuple(move for pair in PAIRS for move in pair)
OPENING, REST = "1. 11-15 22-18 2. 15x22 25x18", "3. 8-11 29-25"


def only(text, preset=None):
    (game,) = pdn.read(text, preset).games
    return game


def gist(games):
    return [(game.status, game.plies, game.fen or "") for game in games]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_known_result_and_so_does_its_export(name):
    games = pdn.read((TYPED / name).read_bytes()).games
    expected = [(row["status"], int(row["plies"]), row["fen"]) for row in EXPECTED[name]]
    assert gist(games) == gist(pdn.read(pdn.write(games)).games) == expected


@pytest.mark.parametrize("end", [" ", "\n", "\n\n"], ids=repr)
@pytest.mark.parametrize(
    "form",
    [
        "{n}) {a} {b}",
        "{n}){a},{b};",
        "({n}) {a} {b}",
        "{n}.- {a} {b}",
        "{n}.-{a}; {b}.",
        "{n} .– {a} {b}",
        "{n}- {a} {b}",
        "{n} - {a} - {b}",
        "{n}: {a} {b}",
        "{n}º {a} {b}",
        "{n}.ª {a} {b}",
        "0{n}. {a} / {b}",
        "{n}. {a}/{b}",
        "{n}. {a} — {b}",
        "{n}. {a} {n}. {b}",
        "{n}. {a} {n}... {b}",
        "{n}. {a} ... {b}",
        "{n}\t{a}\t{b}",
        "{n}.\t{a}\t\t{b}\t",
        "{n}\n{a}\n{b}",
        "{n},{a},{b}",
        '"{n}.";"{a}";"{b}"',
        "| {n} | {a} | {b} |",
        "* {n}. {a} {b}",
        "- {a} {b}",
        "**{n}. {a}** {b}",
        "<b>{n}.</b>&nbsp;{a} {b}<br>",
        "{a}, {b}.",
        "{n}. *{a} *{b}",
        "{n}. * {a} * {b}",
        "{n}. {a}* {b}*",
        "{n}. {a} {b} *",
        "{n}. D{a} K{b}",
        "{n}. {a}+ {b} =",
    ],
)
def test_any_numbering_and_separators_give_the_same_moves(form, end):
    text = end.join(form.format(n=n, a=a, b=b) for n, (a, b) in enumerate(PAIRS, 1))
    for header in ("", '[Event "Lliga"]\n', "Partida del 10 de març\n"):
        game = only(header + text)
        assert (game.status, game.moves) == ("ok", MOVES)


@pytest.mark.parametrize(
    "remark",
    [
        "Aquí calia esperar. Va seguir",
        "Better is 21-17, or 2... 26x17 as in 1950, at 1-1 in the match. Then:",
        "(Here 10-15 is usual, and so is 9-14, as in game 3.)",
        "(as in game 3)",
        "(3 of 4)",
        "[Better was 26x17]",
        "Black wins",
        "¿Por qué? ¡Ojo!",
    ],
)
@pytest.mark.parametrize("apart", [" ", "\n", "\n\n"], ids=repr)
def test_a_remark_among_the_moves_is_a_comment_that_loses_no_word(remark, apart):
    game = only(f"{OPENING}{apart}{remark}{apart}{REST} *")
    assert (game.status, game.moves, game.result) == ("ok", MOVES, "*")
    assert only(game.to_text()).comments == {4: remark.strip("()[]")}


@pytest.mark.parametrize(
    "text",
    [
        f"{OPENING}\n\nVa seguir 8-11 29-25",
        f"{OPENING} Then 8-11 and then 29-25 1-0",
        f"{OPENING} 3. 8-11\n\nHe replied 29-25.\n",
        "11-15 22-18 15x22 25x18\n\nA pause.\n\n8-11 29-25",
        "Single Corner: 11-15 22-18 15x22 25x18 8-11 29-25",
        f'[Event "A"]\nResultat: 1-0\n{OPENING} {REST}',
    ],
)
def test_moves_after_a_remark_are_played(text):
    assert only(text).moves == MOVES


@pytest.mark.parametrize(
    "more",
    [
        "1-0\n\nVa seguir 8-11 29-25",
        "1-0 3. 8-11 29-25",
        "1-0\nAnd then 18x9 won.",
        "\n\nMillor era 26x17 aquí.",
        '\n[Event "Page 2"]\n3. 8-11 29-25',
        "\n\nThen 8-ll and so on.",
    ],
)
def test_moves_that_fit_nowhere_fail_the_file(more):
    assert {game.status for game in pdn.read(f"{OPENING} {more}").games} != {"ok"}


@pytest.mark.parametrize("mark", ["(1)", " (1)", "(3)", "!(12)", " good (1)"])
@pytest.mark.parametrize("form", ["{a} {b}", "{n}. {a} {b}", "{n}) {a} {b}"])
@pytest.mark.parametrize("marked", range(6))
def test_a_note_mark_is_no_move_number(mark, form, marked):
    moves = [move + mark * (place == marked) for place, move in enumerate(MOVES)]
    pairs = (form.format(n=n + 1, a=moves[2 * n], b=moves[2 * n + 1]) for n in range(3))
    game = only('[Event "Lliga"] ' + " ".join(pairs))
    assert (game.status, game.moves, list(game.comments)) == ("ok", MOVES, [marked + 1])


@pytest.mark.parametrize("note", ["(1) 23-19 és més tranquil·la.", "(1) Or 23-19 8-11."])
def test_the_note_that_a_mark_points_to_is_a_comment_on_its_move(note):
    game = only(f"11-15 22-18(1) 15x22 25x18\n{note}\n8-11 29-25")
    assert (game.moves, game.comments) == (MOVES, {2: f"(1) {note}"})


@pytest.mark.parametrize(
    "middle",
    [
        "Black avoids 3. 9-14 here.\n3. 8-11",
        "Black avoids: 3. 9-14.\n3. 8-11 Good.",
        "Here 3. 9-14 18x9 4. 5x14 is usual, or 3. 10-15 at once. 3. 8-11",
        "3. 9-14 would be a slip.\n3. 8-11",
        "Then 3. 8-11, not 3. 9-14. 3...",
        "Then 3. 8-11\n3. 9-14 is weaker.\n3...",
        "Then 3. 8-11\n3.",
    ],
)
def test_a_move_that_a_remark_mentions_gives_way_to_the_real_one(middle):
    game = only(f"{OPENING}\n{middle} 29-25")
    assert (game.status, game.moves) == ("ok", MOVES)


def test_one_move_in_the_prose_between_games_is_pointed_out():
    file = pdn.read(f"Tauler 8x8, 12-05-24 a les 17:20\n{OPENING} 1-0\nMillor era 21-17, diuen.")
    assert [game.status for game in file.games] == ["ok"]
    assert [str(notice)[:15] for notice in file.notices] == ["Line 3: “21-17”"]


@pytest.mark.parametrize(
    ("ending", "english", "spanish"),
    [
        ("Black wins.", "1-0", "0-1"),
        ("and White won", "0-1", "1-0"),
        ("\n\nWhite resigns", "1-0", "0-1"),
        ("Guanyen les blanques", "0-1", "1-0"),
        ("y las negras abandonan.", "0-1", "1-0"),
        ("(Ganham as pretas)", "1-0", "0-1"),
        ("[GB]", "0-1", "1-0"),
        ("GN", "1-0", "0-1"),
        ("Drawn.", "1/2-1/2", "1/2-1/2"),
        ("Taules", "1/2-1/2", "1/2-1/2"),
        ("1:0", "1-0", "1-0"),
        ("(0 x 2)", "0-2", "0-2"),
        ("½:½", "1/2-1/2", "1/2-1/2"),
        ("Black wins 1-0", "1-0", "1-0"),
        ('\n[Result "0-1"]', "0-1", "0-1"),
        ("Black could win", "*", "*"),
    ],
)
def test_a_result_in_words_is_for_the_side_of_that_colour(ending, english, spanish):
    games = [only(f"1. 11-15 22-18 {ending}", preset) for preset in ("english", "spanish")]
    assert [(game.status, game.result) for game in games] == [("ok", english), ("ok", spanish)]


def test_red_opens_an_english_game_and_answers_in_a_traditional_one():
    assert only("1. 11-15 Red wins", "english").result == "1-0"
    assert only("1. 11-15 Red wins", "traditional").result == "0-1"


@pytest.mark.parametrize(
    ("header", "plies"),
    [
        ('[Event "A"] [Event "B"] [Black "X"]', [4]),
        ('[Event "A"] [Black "X"]\n\n[Event "A"] [Black "X"]', [4]),
        ('[Event "A"]\nTercera ronda\n[Black "X"]', [4]),
        ('[Event "A"] [Black "X"] [Event "B"] [Black "Y"]', [0, 4]),
        ('[Event "A"] [FEN "B:W21:B1"]\n\n[Event "B"]', [0, 4]),
    ],
)
def test_a_repeated_tag_begins_a_game_only_if_more_is_new(header, plies):
    assert [game.plies for game in pdn.read(f"{header}\n{OPENING}").games] == plies


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 23-19 2. 8-11 1. 9-14 22-17 1. 11-15",
        "11-15 23-19 8-11\n9-14 22-17\n11-15",
        "1. 11-15 23-19 8-11\n2. 9-14 22-17\n3. 11-15",
        "Glasgow: 11-15 23-19 8-11\nDouble Corner: 9-14 22-17\nOld: 11-15",
        "A) 1. 11-15 23-19 2. 8-11\nB) 1. 9-14 22-17\nC) 1. 11-15",
    ],
)
def test_a_list_of_openings_is_a_game_for_each(text):
    assert [game[:2] for game in gist(pdn.read(text).games)] == [("ok", 3), ("ok", 2), ("ok", 1)]


def test_a_game_in_columns_with_a_slip_is_no_list():
    assert only("1. 11-15 22-18\n2. 9-13 21-17\n3. 10-14 24-20").status == "illegal"


def test_a_slip_in_the_first_move_is_blamed_on_it():
    assert "move 1 (ll-15)" in str(only("1. ll-15 22-18 2. 15x22").message)


@pytest.mark.parametrize(
    "text",
    [
        "B:W18,K30:B9 9-14",
        "Problema 1: b: w18, k30 : b9.\n1. 9-14",
        'FEN "B:W18,K30:B9:H0:F12"\n1. 9-14',
        '[FEN "B:W18,K30:B9:H0:F1"] 1. 9-14',
        '[Event "A"]\nB:W18,K30:B9\n1. 9-14',
        '/FEN "B:W18,K30:B9"/ 1. 9-14',
        '[FEN "W:Wg3:Be5,Kf8:H0:F1"] 1. g3-f4',
        '[FEN "W:W24:B15,K3:H0:F1"] 1. g3-f4',
        '[FEN "B:W18,K30:B9"] 1. G3-F4',
    ],
)
def test_a_position_may_be_given_in_many_ways(text):
    for game in (only(text), only(only(text).to_text())):
        assert (game.status, game.start_fen, game.moves) == ("ok", "B:W18,K30:B9", ("9-14",))


def test_each_bare_position_is_a_game():
    fens = ["B:W21:B1", "W:W22:B2", "B:W23:B3"]
    assert [game.fen for game in pdn.read("\n".join(fens)).games] == fens


def test_a_game_goes_on_from_a_position_set_up_among_its_moves():
    game = only('1. 11-15 22-18 /FEN "W:W21:B1"/ {Reset} 21-17 /FEN "W::"/ 17-13 3. 1-5 *')
    assert (game.status, game.plies, game.fen) == ("ok", 5, "W:W13:B5")
    assert (game.start_fen, game.moves) == ("W:W17:B1", ("17-13", "1-5"))
    assert len(game.to_record().events) == 2
    assert only(game.to_text()).main_line == game.main_line


def test_a_site_s_export_is_written_back_in_the_standard_form():
    game = only((TYPED / "site-hop-by-hop.pdn").read_bytes())
    assert [player.name for player in game.players] == ["aina", "biel"]
    text = " ".join(game.to_text().split())
    assert all(part in text for part in ('[GameType "21,', '[Black "aina"]', " 24x15x8 "))


def test_lettered_squares_count_from_the_first_player_s_left_on_the_spanish_board_too():
    file = pdn.read("1. f3-e4 c6-d5")
    assert (file.preset, file.games[0].moves) == ("spanish", ("10-14", "23-19"))


def test_the_mark_of_an_only_move_is_exported_as_the_standard_asks():
    assert "11-15 $7 22-18" in only("1. 11-15* 22-18").to_text()


def test_reading_stops_when_most_of_a_large_file_fails(monkeypatch):
    monkeypatch.setattr(reader, "MAX_WASTE", 1000)
    good, bad = f"{OPENING} *\n", "1. 11-15 15-11 *\n"
    assert len(pdn.read((good * 9 + bad) * 40).games) == 400
    *read, last = pdn.read(good + bad * 400).games
    assert (read[0].status, len(read) < 100) == ("ok", True)
    assert (last.status, "Reading stops here" in str(last.message)) == ("invalid", True)
