import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len

from sobretaula import catalog
from sobretaula.cli.play.typed import move_in
from sobretaula.core.game import Setup
from sobretaula.core.replay import Replay
from sobretaula.locales import LANGUAGES

PEOPLE = ("-p", "Anna", "-p", "Pere")
SHORT = {"parxis": ("--rules", "pieces=2,pieces_out=2")}
CLEAR = "\x1b[2J"


def events(path="g.json"):
    return json.loads(Path(path).read_bytes())["events"]


def moves():
    return [event["move"] for event in events() if event["type"] == "move"]


def play(command, game, *flags, typed=""):
    ran = command("play", game, "g.json", "--seed", 1, *flags, typed=typed)
    assert (ran.code, ran.err.strip()) == (0, "")
    return ran.out


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_whole_game_against_the_computer_gives_a_record_that_verifies(command, game):
    flags = ("-p", "Anna", "-p", "1", *SHORT.get(game, ()))
    assert "sobretaula review g.json" in play(command, game, *flags, typed="1\n" * 2000)
    assert {(event["seat"], event["by"]) for event in events()} == {(0, "person"), (1, "bot")}
    verified = command("verify", "g.json")
    assert (verified.code, "not over" in verified.out) == (0, False)


def test_a_record_from_the_terminal_can_be_reviewed(command):
    play(command, "generala", "-p", "Anna", typed="1\n" * 30)
    assert len(json.loads(command("review", "g.json", "--json").out)["moves"]) == len(moves())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", catalog.GAMES)
def test_every_screen_fits_80_by_24(command, monkeypatch, game, language):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    names = ("-p", "Maria de les Neus Puigdomènech", "-p", "高文龙")
    typed = "1\nwhat\nhelp\n\nrules\n\n\n1\n5-9\nmoves\n\n" + "1\n" * 30 + "log\n\n\nresign\ny\n"
    shown = play(command, game, *names, "--language", language, typed=typed)
    screens = re.sub(r"\x1b\[[0-9;?]*[Hmhl]", "", shown).split(CLEAR)[1:]
    assert len(screens) > 30
    for screen in screens:
        assert len(screen.splitlines()) <= 24, screen
        assert max(map(cell_len, screen.splitlines())) <= 80, screen


def test_a_pipe_gets_plain_text_and_a_name_stays_a_name(command):
    shown = play(command, "dames", "-p", "[red]:smile:", "-p", "Pere", typed="1\n\x1b[31m\n")
    assert "\x1b" not in shown
    assert "[red]:smile: plays" in shown


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        ("dames", "  11 15 ", "11-15"),
        ("dames", "11X15", "11-15"),
        ("dames", "11,15", "11-15"),
        ("dames", "11 a 15", "11-15"),
        ("dames", "from 11 to 15", "11-15"),
        ("dames", "c3-d4", "11-15"),
        ("dames", "A3 a B4", "12-16"),
        ("generala", "\n444", "keep 444"),
        ("generala", "\nguardar 444", "keep 444"),
        ("generala", "\ntacha el póker", "score poker"),
        ("generala", "\nratlla l'escala", "score straight"),
        ("generala", "\ncross out ones", "score ones"),
        ("generala", "\nKEEP 4, 4", "keep 44"),
        ("generala", "\nguarda 244", "keep 244"),
        ("generala", "\nk44", "keep 44"),
        ("generala", "\n4 2", "keep 24"),
        ("generala", "\nguarda cap", "keep none"),
        ("generala", "\nPÒQUER", "score poker"),
        ("generala", "\nfull house", "score full"),
        ("generala", "\nanota escalera", "score straight"),
        ("generala", "\n8)", "score full"),
    ],
)
def test_typing_is_forgiving(command, game, typed, move):
    play(command, game, *PEOPLE, typed=f"{typed}\n")
    assert moves() == [move]


def test_a_verb_alone_is_answered_with_what_may_follow_it(command):
    shown = play(command, "generala", *PEOPLE, typed="\ntacha\n")
    assert (moves(), "Pick a box" in shown, "not understood" in shown) == ([], True, False)


def test_a_number_picks_the_move_that_is_listed_under_it(command):
    shown = play(command, "dames", *PEOPLE, typed="3\n")
    assert moves() == [re.search(r"3\) (\S+)", shown)[1]]


@pytest.mark.parametrize(
    ("dice", "typed", "move"),
    [
        ("11235", "11", "keep 11"),
        ("11235", "11)", "score double"),
        ("11235", "10", "score generala"),
        ("12235", "11", "score double"),
    ],
)
def test_11_keeps_two_ones_if_there_are_two_and_else_is_a_line_of_the_list(dice, typed, move):
    game = catalog.game("generala")
    now = Replay.begin(game, game.rules(), 1, Setup())
    assert move_in(replace(now, state=now.state.throw(map(int, dice))), typed) == move


def test_a_bot_of_one_s_own_plays_its_seat_and_must_be_named_again_to_resume(command):
    code = "class Last:\n    def choose(self, state):\n        return max(state.moves(), key=str)\n"
    Path("lastbot.py").write_text(code, encoding="utf-8")
    play(command, "dames", "-p", "Anna", "-p", "lastbot:Last", typed="9-13\n")
    assert [(event["by"], event["move"]) for event in events()][1] == ("bot", "24-20")
    assert "add -p lastbot:Last" in command("play", "dames", "g.json").err
    play(command, "dames", "-p", "lastbot:Last", typed="5-9\n")
    assert moves()[2:] == ["5-9", "28-24"]
    assert "cannot be loaded" in command("play", "dames", "-p", "A", "-p", "nobot:None").err


def test_enter_plays_an_only_move_and_no_other(command):
    play(command, "dames", *PEOPLE, typed="\n11-15\n22-18\n\n\n")
    assert moves() == ["11-15", "22-18", "15x22"]


def test_a_refused_move_gives_its_rule_and_changes_nothing(command):
    shown = play(command, "dames", *PEOPLE, typed="11-15\n22-18\n9-13\n99\nwhat\n")
    assert all(told in shown for told in ("You must capture", "99 is not on", "“what” is not"))
    assert len(events()) == 2


def test_a_mistyped_word_does_not_throw_the_dice(command):
    assert "must be thrown first" in play(command, "generala", *PEOPLE, typed="unod\n")
    assert events() == []


def test_a_hint_names_a_move_and_plays_none(command):
    assert "Hint: score Full house" in play(command, "generala", "-p", "Anna", typed="\nhint\n")
    assert moves() == []


def test_undo_takes_back_the_computers_reply_too(command):
    play(command, "dames", "-p", "Anna", "-p", "1", typed="11-15\nundo\n")
    assert json.loads(command("verify", "g.json", "--json").out)["games"][0]["plies"] == 0


def test_nothing_is_undone_across_a_throw(command):
    assert "no move to take back" in play(command, "generala", *PEOPLE, typed="\nk 4\n\nundo\n")


def test_resigning_and_a_draw_need_a_yes(command):
    shown = play(command, "dames", *PEOPLE, typed="resign\nno\ndraw\n\ntaules\nsí\n")
    assert "Pere declines the draw" in shown
    assert [event["type"] for event in events()] == ["agreed_draw"]


def test_a_computer_that_is_winning_declines_a_draw(command):
    flags = ("-p", "Anna", "-p", "3", "--position", "B:W21-32:B1")
    assert "Robot Fox declines" in play(command, "dames", *flags, typed="draw\n")


class Interrupted(io.StringIO):
    def readline(self):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


def test_a_game_left_by_ctrl_c_goes_on_as_if_never_left(command):
    assert "saved" in play(command, "parxis", *PEOPLE, typed=Interrupted("1\n" * 20))
    assert command("play", "parxis", "g.json", typed="1\n" * 20 + "quit\n1\n").code == 0
    command("play", "parxis", "unbroken.json", *PEOPLE, "--seed", 1, typed="1\n" * 40)
    assert len(events()) == 40
    assert events() == events("unbroken.json")


def test_resume_finds_the_last_unfinished_game(command):
    assert command("play", "dames", "--resume").code == 1
    command("play", "dames", *PEOPLE, typed="11-15\n")
    command("play", "dames", "-p", "Joan", "-p", "Núria", typed="resign\ny\n")
    assert "Pere, your move" in command("play", "dames", "--resume").out


def test_the_secret_of_the_dice_is_kept_out_of_the_record(command):
    play(command, "generala", *PEOPLE, typed="\n")
    (secret,) = Path("data", "secrets").iterdir()
    assert secret.read_bytes().hex() not in Path("g.json").read_text(encoding="utf-8")
    secret.unlink()
    assert "secret of its dice" in command("play", "generala", "g.json").err


def test_a_file_that_is_not_this_game_is_left_untouched(command):
    play(command, "dames", *PEOPLE)
    Path("notes.txt").write_bytes(b"Buy bread")
    for path in (Path("g.json"), Path("notes.txt")):
        before = path.read_bytes()
        assert command("play", "parxis", path).code != 0
        assert path.read_bytes() == before


def test_rules_colours_and_the_first_player_reach_the_record(command):
    flags = ("-r", "Pieces-Out=1", "-r", "bounce", "--colours", "Red, Green", "--first", 2)
    assert "Pere, press Enter" in play(command, "PARXÍS", *PEOPLE, *flags)
    record = json.loads(Path("g.json").read_bytes())
    assert (record["rules"]["pieces_out"], record["rules"]["bounce"]) == (1, True)
    assert record["start"]["colours"] == ["red", "green"]


def test_a_head_start_is_shown_and_reaches_the_record(command):
    assert "+40 Pere" in play(command, "generala", *PEOPLE, "--handicap", 2, 40, typed="\n")
    record = json.loads(Path("g.json").read_bytes())
    assert (record["version"], record["start"]["handicap"]) == (3, {"seat": 1, "size": 40})


@pytest.mark.parametrize(
    "flags",
    [("-p", "Anna"), ("-p", "9", "-p", "1"), ("-p", "\x1b[31m", "-p", "1"), ("--seconds", "0")],
)
def test_a_game_that_cannot_begin_leaves_no_file(command, flags):
    assert command("play", "dames", "g.json", *flags).code == 2
    assert list(Path().iterdir()) == []
