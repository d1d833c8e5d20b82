"""Two whole tournaments, as their organiser and players tap through them."""

import re

from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.visiting import DESKTOP, PHONE
from tests.parlour.clubs.served import Club
from tests.serving import ok

LONG_NAMES = [
    "Maria Montserrat Puigdomènech",
    "Josep Maria Vilallonga i Ferrer",
    "Francesc Xavier Castellarnau",
    "Immaculada Rodríguez Etxeberria",
    "Bartomeu",
    "Núria",
]


def phone_of(club, name, visit, size=PHONE):
    """A browser that has become one more device of this member."""
    visitor = visit(size=size)
    code = ok(club.devices[name].request("POST", "/api/me/link"))
    assert visitor.context.request.post("/api/me/claim", data=code).ok
    return visitor


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).last.click()


def opened(club, page):
    page.wait_for_url("**/tournament/*")
    return "/api/tournaments/" + page.url.rpartition("/")[2]


def rows(table):
    lines = table.locator("tbody tr").all()
    return [line.locator("th, td").all_text_contents() for line in lines]


def test_a_swiss_evening_of_dames_on_phones(server, visit):
    club = Club(server, LONG_NAMES[:3])
    names = list(club.ids)
    phones = [phone_of(club, name, visit) for name in names]
    anna = phones[0].open(f"/club/{club.id}/new-tournament")
    anna.get_by_label("Name of the tournament").fill("Christmas Open")
    tap(anna, "Dames", "radio")
    tap(anna, "Everyone")
    anna.reload()
    expect(anna.get_by_role("heading", name="Who plays (4)")).to_be_visible()
    phones[0].check_screen([PHONE])
    tap(anna, "Make the tournament")
    path = opened(club, anna)
    for phone in phones[1:]:
        expect(
            phone.open(path.replace("/api/tournaments", "/tournament")).get_by_text(
                "You are entered"
            )
        ).to_be_visible()

    for number in (1, 2):
        tap(anna, f"Pair round {number}")
        anna.wait_for_url("**/t/*")
        for game in club.get(path)["rounds"][-1]["games"]:
            seated = [phones[entrant] for entrant in game["entrants"]]
            for phone in seated:
                phone.page.wait_for_url(f"**/t/{game['table']}")
                expect(phone.page.locator(".tournament-link")).to_contain_text(
                    f"Round {number} of 2"
                )
            table = f"/api/tables/{game['table']}"
            assert club.get(table)["clock"]["seconds"] == 600
            for events, phone in enumerate(seated, 1):
                phone.wait_for_turn()
                hands.play(hands.Pointer(phone.page), "dames", club.get(table)["moves"][0])
                phone.wait_for_events(events)
            loser = phones[max(game["entrants"])].page
            hands.from_menu(loser, "Resign")
            hands.press(loser, "Resign")
            expect(loser.locator(".result")).to_be_visible()
        assert not phones[1].overflow()
        anna.locator(".tournament-link a").first.click()

    expect(anna.locator(".tournament-winners")).to_contain_text("Anna")
    standings = rows(anna.get_by_role("table", name="Standings"))
    assert [row[1:3] for row in standings] == [[n, p] for n, p in zip(names, "2110", strict=True)]
    phones[0].check_screen([PHONE])
    tap(anna, "Tournament options")
    with anna.expect_download() as download:
        tap(anna, "Games (PDN)", "link")
    assert download.value.path().read_text("utf-8").count('[Event "Christmas Open"]') == 4
    assert club.tally()["Anna"] == (2, 2)


def test_a_league_of_parxis_pairs_on_boards(server, visit):
    club = Club(server, [LONG_NAMES[0], LONG_NAMES[2]], [LONG_NAMES[1], *LONG_NAMES[3:]])
    teams = [" + ".join(LONG_NAMES[n : n + 2]) for n in (0, 2, 4)] + ["Anna + Tomàs"]
    desk = phone_of(club, "Anna", visit, DESKTOP)
    anna = desk.open(f"/club/{club.id}/new-tournament")
    for choice in ("Parxís", "League", "On real boards", "Pairs"):
        tap(anna, choice, "radio")
    for name in LONG_NAMES:
        anna.get_by_role("checkbox", name=name).check()
    tap(anna, "Make the tournament")
    path = opened(club, anna)
    with desk.late_answer("**/api/tournaments/*/*"):
        tap(anna, "Pair round 1")
        expect(anna.get_by_text(f"Bye: {teams[0]}")).to_be_visible()
        # A pair comes late, one of them new to the club, and plays the pair that had the bye.
        tap(anna, "Entrants", "radio")
        tap(anna, "Add a latecomer")
    anna.get_by_role("checkbox", name="Anna").check()
    anna.get_by_label("Find someone").fill("Tomàs")
    tap(anna, "Add “Tomàs” to the club")
    expect(anna.get_by_role("checkbox", name="Tomàs")).to_be_checked()
    tap(anna, "Add")
    tap(anna, "Rounds", "radio")
    expect(anna.locator(".pairing")).to_have_count(2)

    anna.evaluate("window.print = () => {}")
    for paper, text in (("Pairings", "Plays first"), ("Result slips", "Signature")):
        tap(anna, "Tournament options")
        tap(anna, paper)
        anna.emulate_media(media="print")
        expect(anna.locator(".tournament-paper")).to_contain_text(text)
        expect(anna.locator(".tournament-paper").get_by_text(teams[3])).to_be_visible()
        expect(anna.locator(".pairings")).to_be_hidden()
        anna.emulate_media(media="screen")

    def enter(team, verdict):
        anna.locator(".pairing", has_text=team).click()
        tap(anna, verdict)
        expect(anna.get_by_role("dialog")).to_be_hidden()

    enter(teams[0], f"Win: {teams[0]}")
    enter(teams[1], f"Win: {teams[2]}")
    enter(teams[1], f"Win: {teams[1]}")  # A correction.
    one, other = (phone_of(club, LONG_NAMES[n], visit) for n in (0, 2))
    for number in (2, 3):
        tap(anna, f"Pair round {number}")
        expect(anna.get_by_role("heading", name=f"Round {number} of 3")).to_be_visible()
        games = [sorted(game["entrants"]) for game in club.get(path)["rounds"][-1]["games"]]
        if [0, 1] not in games:
            for first, _ in games:
                enter(teams[first], f"Win: {teams[first]}")
            continue
        tap(one.open(anna.url), "Enter the result")
        tap(one.page, f"Win: {teams[0]}")
        expect(one.page.get_by_text("Waiting for an opponent")).to_be_visible()
        expect(other.open(anna.url).get_by_role("button", name="Confirm")).to_be_visible()
        other.check_screen([PHONE])
        tap(other.page, "Confirm")
        expect(anna.get_by_text("One game has no result yet")).to_be_visible()
        tap(anna, "End the round")
        anna.get_by_role("dialog").get_by_role("button", name=re.compile("End")).click()

    expect(one.page.locator(".tournament-winners")).to_contain_text(teams[0])
    expect(anna.locator(".tournament-winners")).to_be_visible()
    assert rows(anna.get_by_role("table", name="Cross-table")) == [
        ["1", teams[0], "", "1", "1", "1", "3"],
        ["2", teams[1], "0", "", "1", "1", "2"],
        ["3", teams[2], "0", "0", "", "½", "½"],
        ["4", teams[3], "0", "0", "½", "", "½"],
    ]
    # It keeps its width under the styles that the form for a new tournament has loaded.
    assert anna.locator(".cross-table").bounding_box()["width"] > PHONE[0]
    assert not one.overflow()
    assert club.tally(game="parxis")[LONG_NAMES[1]] == (3, 3)
