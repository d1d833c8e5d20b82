"""Collections of games: filling them, searching them, and notes that are never lost."""

import pytest

from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.studies import collecting, entries, mirrors, rows, search
from tests.databases import everything
from tests.parlour.clubs.served import Club
from tests.parlour.studies.collecting import PDN, Collector
from tests.serving import ok, refused

BOARD = {"nodes": [{"parent": -1, "move": ""}, {"parent": 0, "move": "11-15"}]}


@pytest.fixture
def anna(plain):
    return Collector(plain.person("Anna"))


def game_between(one, other):
    table = one.table("dames", [one.me()["name"], None])
    other.join(table)
    one.at(table).act("play", move="11-15")
    other.at(table).act("resign")


def test_games_are_found_by_player_event_date_result_and_position(any_plain):
    anna = Collector(any_plain.person("Anna"))
    club = anna.collect()
    first, second, third, fourth = anna.players(club)
    assert (first, fourth) == ("Núria Peña v Pere Puig", "Rosa v ")
    for sought, expected in [
        ({"player": "PENA nuria"}, [first, third]),
        ({"player": "puig mas"}, [second]),
        ({"event": "campionat"}, [first, third]),
        ({"event": "%"}, [second]),
        ({"since": "1983-07-22"}, [second, third]),
        ({"until": "1990"}, [first, second]),
        ({"since": "2/2001", "until": "2001.02"}, [third]),
        ({"result": "second"}, [third]),
        ({"after": "11-15", "player": "joan"}, [second]),
        ({"after": "12-16"}, []),
    ]:
        assert anna.players(club, **sought) == expected, sought
    transposed = anna.search(club, after="9-13 22-18 10-14")
    assert [game["ply"] for game in transposed["games"]] == [3, 3]
    assert {branch["move"] for branch in transposed["moves"]} <= {"18x9", "24-20"}
    assert anna.search(club, after="")["moves"][0] == {
        "move": "11-15",
        "games": 2,
        "first": 1,
        "draw": 1,
        "second": 0,
    }
    bad_date = anna.ask("POST", f"/collections/{club}/search", since="last year")
    assert refused(bad_date) == (422, "collections.bad_date")


def test_a_long_list_comes_a_page_at_a_time(anna, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 3)
    club = anna.collect()
    pages = [anna.search(club, skip=skip) for skip in (0, 3)]
    assert [(page["count"], len(page["games"])) for page in pages] == [(4, 3), (4, 1)]


def test_a_file_keeps_a_game_with_a_bad_move_and_says_which_it_cannot_read(anna):
    club = anna.collect('[Black "Slip"] 1. 11-15 11-16 {Kept} *')
    added = ok(anna.add(club, '[GameType "20"] 1. 32-28 *\n\n[Black "Good"] 1. 9-14 *'))
    assert (added["added"], added["left_out"][0]["params"]["game"]) == (1, 1)
    slip = anna.first_game(club)
    fault = anna.open(slip)["message"]
    assert (fault["key"], fault["params"]["text"]) == ("collections.at_move", "11-16")
    assert anna.comments(slip) == ["Kept"]
    assert refused(anna.add(club, "Dear all,")) == (422, "pdn.no_games")


def test_a_file_that_is_sent_twice_is_added_once(anna):
    club = anna.collect()
    assert ok(anna.add(club, id="again")) == ok(anna.add(club, id="again"))
    assert anna.collections() == {"Club": 8}


def test_a_download_opens_as_the_same_collection(anna):
    club = anna.collect()
    ok(anna.comment(anna.first_game(club), "Mine"))
    text = anna.pdn(club)
    assert "{Mine}" in text
    assert anna.pdn(anna.collect(text, "Copy")) == text
    exported = ok(anna.ask("GET", "/me/export"))["collections"]
    assert {each["name"]: each["pdn"] for each in exported} == {"Club": text, "Copy": text}


def test_what_would_pass_a_limit_is_refused_whole(anna, monkeypatch):
    for name, limit in {"MAX_GAMES": 6, "MAX_GAMES_IN_ALL": 8, "MAX_COLLECTIONS": 2}.items():
        monkeypatch.setattr(collecting, name, limit)
    assert refused(anna.add(anna.collect())) == (409, "collections.full")
    anna.collect(name="Other")
    assert refused(anna.save("board", BOARD)) == (409, "collections.all_full")
    assert refused(anna.ask("POST", "/collections", name="More")) == (409, "collections.too_many")
    assert anna.collections() == {"Club": 4, "Other": 4}


def test_a_board_is_saved_moved_and_deleted_from_any_of_my_devices(anna, monkeypatch):
    monkeypatch.setattr(collecting, "_GAMES_A_COMMIT", 2)
    tablet, club = Collector(anna.device.another_device()), anna.collect()
    tree = BOARD | {"rules": {"preset": "english", "quiet_moves": 25}, "tags": {"Event": "Mine"}}
    assert ok(anna.save("board", tree))["collection"]["source"] == "boards"
    rules = tablet.open("board")["tree"]["rules"]
    assert (rules["queen"], rules["quiet_moves"]) == ("short", 25)
    tablet.ask("PATCH", "/studies/board", collection=club)
    tablet.ask("PATCH", f"/collections/{club}", name="Repertoire")
    assert anna.collections() == {"Repertoire": 5, "boards": 0}
    version = anna.open("board")["version"]
    tablet.ask("DELETE", f"/collections/{club}")
    assert anna.collections() == {"boards": 0}
    assert refused(anna.save("board", tree, version)) == (404, "collections.no_game")


def test_nobody_else_reads_or_changes_a_collection(plain, anna):
    club, pere = anna.collect(), Collector(plain.person("Pere"))
    game, before = anna.first_game(club), anna.pdn(club)
    answers = [
        pere.ask("POST", f"/collections/{club}/search", skip=0),
        pere.ask("GET", f"/collections/{club}/pdn"),
        pere.ask("PATCH", f"/collections/{club}", name="Mine"),
        pere.ask("DELETE", f"/collections/{club}"),
        pere.add(club),
        pere.ask("GET", f"/studies/{game}"),
        pere.ask("GET", f"/studies/{game}/pdn"),
        pere.ask("PATCH", f"/studies/{game}", collection=pere.collect()),
        pere.ask("DELETE", f"/studies/{game}"),
        pere.save(game, BOARD),
        pere.comment(game, "Mine", opened=anna.open(game)),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert anna.pdn(club) == before


def test_a_save_over_a_version_that_is_no_longer_the_latest_is_refused(any_plain):
    anna = Collector(any_plain.person("Anna"))
    game = anna.first_game(anna.collect("1. 11-15 *"))
    opened, database = anna.open(game), any_plain.parlour.hub.database
    read_by_another_process = any_plain.run(database.read(lambda c: rows.find_game(c, game)))
    saved = ok(anna.comment(game, "Phone", opened=opened))
    assert ok(anna.comment(game, "Phone", opened=opened)) == saved
    assert refused(anna.comment(game, "Tablet", opened=opened)) == (409, "collections.changed")

    async def write_late():
        entry = entries.of_file(b"1. 9-14 *", None, "en").entries[0]
        await database.write(game, rows.save(read_by_another_process, entry, 0))

    with pytest.raises(RaceError):
        any_plain.run(write_late())
    assert anna.comments(game) == ["Phone"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>1-0</b>\n\n22-18 (sic)", "<b>1-0</b>\n\n22-18 (sic)"),
        ('See\n[Event "Other"]', 'See [Event "Other"]'),
        ("a\x00b }", "ab )"),
    ],
)
def test_a_comment_stays_a_comment_whatever_it_holds(anna, typed, kept):
    ok(anna.save("board", BOARD))
    ok(anna.comment("board", typed))
    assert anna.comments("board") == [kept]


def test_a_new_main_line_is_what_a_search_then_finds(anna):
    club = anna.collect("1. 11-15 (1. 9-14) 1-0")
    game = anna.first_game(club)
    assert ok(anna.comment(game, "A note"))["has_first_line"]
    opened = anna.open(game)
    start, played, variation = opened["tree"]["nodes"]
    promoted = opened["tree"] | {"nodes": [start, variation, played]}
    assert not ok(anna.save(game, promoted, opened["version"]))["has_first_line"]
    assert [branch["move"] for branch in anna.search(club, after="")["moves"]] == ["9-14"]


def test_my_games_follow_their_players_names_and_keep_none(any_plain, monkeypatch):
    monkeypatch.setattr(mirrors, "_GAMES_A_REQUEST", 1)
    anna, pere = Collector(any_plain.person("Anna")), any_plain.person("Peret")
    game_between(anna.device, pere)
    game_between(pere, anna.device)
    anna.device.table("dames")
    played = anna.follow("played")
    assert anna.follow("played") == played
    assert anna.players(played) == ["Peret v Anna", "Anna v Peret"]
    assert refused(anna.add(played)) == (409, "collections.fills_itself")
    game = anna.first_game(played)
    ok(anna.comment(game, "Too soon"))
    pere.request("PATCH", "/api/me", json={"name": "Quimet"})
    assert anna.players(played, player="quim", result="first") == ["Quimet v Anna", "Anna v Quimet"]
    assert '[Black "Quimet"]' in anna.ask("GET", f"/studies/{game}/pdn").text
    pere.request("DELETE", "/api/me")
    assert (anna.open(game)["players"], anna.comments(game)) == (["?", "Anna"], ["Too soon"])
    seen = anna.pdn(played) + str(everything(any_plain.database))
    assert "Quimet" not in seen and "Peret" not in seen


def test_a_clubs_games_follow_its_results_unless_they_have_notes(plain):
    club = Club(plain, with_phones=["Pere"])
    for _ in range(3):
        club.at(club.table("Anna", "Pere"), "Pere").act("resign")
    pere = Collector(club.devices["Pere"])
    games = pere.follow(club.id)
    ok(pere.comment(pere.first_game(games), "Mine"))
    annotated, corrected, void = (f"/results/{result['id']}" for result in club.results())
    for result, change in [(annotated, {"void": True}), (void, {"void": True})]:
        ok(club.send("PATCH", result, **change))
    ok(club.send("PATCH", corrected, places=[2, 1]))
    found = pere.search(pere.follow(club.id))["games"]
    assert [(game["event"], game["result"]) for game in found] == [
        ("Casal", "second"),
        ("Casal", "first"),
    ]
    stranger = Collector(plain.person("Rosa"))
    assert stranger.ask("POST", "/collections", source=club.id).status_code == 403
    club.act("remove", member=club.ids["Pere"])
    assert pere.ask("POST", f"/collections/{games}/refresh").status_code == 403
    assert "{Mine}" in pere.pdn(games)


def test_two_people_who_are_merged_keep_every_note_and_no_spare_copy(any_plain):
    old, new = (Collector(any_plain.person(name)) for name in ("Anna", "Aneta"))
    for _ in range(2):
        game_between(old.device, new.device)
    for number, each in enumerate((old, new)):
        each.collect(name=f"File {number}")
        ok(each.save(f"board-{number}", BOARD))
        ok(each.comment(each.first_game(each.follow("played")), f"Note {number}"))
    into = {"person": new.device.me()["id"]}
    path = f"/api/owner/people/{old.device.me()['id']}/merge"
    assert any_plain.owner.request("POST", path, json=into).is_success
    assert old.collections() == {"File 0": 4, "File 1": 4, "boards": 2, "played": 3}
    text = old.pdn(old.follow("played"))
    assert "{Note 0}" in text and "{Note 1}" in text


def test_whoever_is_forgotten_leaves_no_collection(plain, anna):
    anna.collect(PDN)
    anna.ask("DELETE", "/me")
    assert "Girona" not in str(everything(plain.database))
