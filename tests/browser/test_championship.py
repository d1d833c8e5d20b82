"""A festa major: 32 pairs from sign-up to diplomas, on a phone with a television beside it."""

import re

from playwright.sync_api import expect

from tests.browser.test_big_screen import TELEVISION
from tests.browser.test_clubs import choose
from tests.browser.test_tournaments import LONG_NAMES, phone_of, tap
from tests.browser.visiting import PHONE
from tests.parlour.clubs.served import Club, Event
from tests.serving import eventually, ok

CHAMPIONS = "Els Sisos del Carrer Major"
SLIDE_MS = 10_000


def shown_next(tv, title):
    """Let the television's slides go by until that one."""
    for _ in range(12):
        if (now := tv.locator(".tv-slides header").inner_text()) and title in now:
            return
        tv.clock.fast_forward(SLIDE_MS)
        expect(tv.locator(".tv-slides header")).not_to_have_text(now, use_inner_text=True)
    raise AssertionError(f"The television never showed {title}")


def printed(page, what):
    page.get_by_role("dialog").get_by_role("button", name=what, exact=True).click()
    eventually(lambda: page.evaluate("window.printed.pop()"))
    return page.locator(".tournament-paper")


def test_thirty_two_pairs_go_from_sign_up_to_diplomas(start_server, visit):
    server = start_server("--public-url", "http://casal.example")
    club = Club(server)
    older = club.tournament("Anna", name="Winter league", system="league", sign_up=8)
    phone = phone_of(club, "Anna", lambda size: visit(server.url, size=size))
    phone.context.add_init_script("window.printed = []; window.print = () => printed.push(1)")
    television = visit(server.url, size=TELEVISION)
    television.page.clock.install()
    tv = television.open("/tv#screen=" + ok(club.send("POST", "/screens"))["token"])
    expect(tv.locator("h1")).to_have_text(older.view()["name"])

    anna = phone.open(f"/club/{club.id}/new-tournament")
    anna.get_by_label("Name of the tournament").fill("Festa Major")
    for choice in ("Parxís", "Groups", "On real boards", "Pairs"):
        tap(anna, choice, "radio")
    anna.get_by_label("People sign up by a link").check()
    anna.get_by_text("Rounds and time").click()
    tap(anna, "Best of 3", "radio")
    anna.get_by_label("A game for third place").check()
    choose(anna, "Final", "A knockout of the best 16")
    tap(anna, "Make the tournament")
    anna.wait_for_url("**/tournament/*")
    event = Event(club, anna.url.rpartition("/")[2])
    tap(anna, "Link to sign up")
    link = anna.get_by_role("dialog").get_by_role("textbox").input_value()
    expect(printed(anna, "Print a poster").locator(".qr")).to_be_attached()

    player = visit(server.url, size=PHONE)
    maria = player.open(link.removeprefix("http://casal.example"))
    maria.get_by_label("Your name").fill(LONG_NAMES[0])
    maria.get_by_label("Your partner’s name").fill(LONG_NAMES[1])
    maria.get_by_label("Name of the team").fill(CHAMPIONS)
    player.check_screen([PHONE])
    tap(maria, "Sign up")
    expect(maria.get_by_text("has yet to accept it")).to_be_visible()
    pairs = [[f"{LONG_NAMES[n % 6]} {n}", f"{LONG_NAMES[n % 5]} {n + 40}"] for n in range(30)]
    code = link.rpartition("=")[2]
    for names in [*pairs, ["Roc"], ["Ona"]]:
        ok(event.send("POST", "/sign-up", server.person(names[0]), code=code, names=names))
    tap(anna, "Accept all 31")
    for name in ("Roc", "Ona"):
        anna.get_by_role("checkbox", name=name, exact=True).check()
    phone.check_screen([PHONE])
    tap(anna, "Accept those ticked as one team")
    expect(anna.get_by_text("Entered: 32 of 32")).to_be_visible()
    expect(maria.get_by_text("You are in")).to_be_visible()
    maria.goto("/history")

    tap(anna, "Tournament options")
    tap(anna, "Public page")
    anna.get_by_label("Anyone with the link can see it").click()
    expect(printed(anna, "Print a poster")).to_contain_text("find your table")
    stranger = visit(server.url, size=PHONE)
    public = stranger.open(f"/public/{event.view()['public_code']}")
    public.get_by_label("Find my table").fill("sisos")

    for number, title in enumerate(
        ["Round 1", "Round 2", "Round 3", "Round 4", "Quarter", "Semi", "Final"], 1
    ):
        tap(anna, f"Pair round {number}")
        expect(tv.locator("h2")).to_contain_text(title)
        games = event.games()
        (theirs,) = (game for game in games if 0 in game["entrants"])
        table = f"able {theirs['number']}"
        expect(maria.get_by_role("alert")).to_contain_text(f"Round {number}: you play at t{table}")
        if number == 4:
            public.reload()
            expect(public.locator(".found h2")).to_have_text(f"T{table}")
            tap(public, "Bracket", "radio")
            expect(public.locator(".bracket-match")).to_have_count(15)
            stranger.check_screen([PHONE])
            shown_next(tv, "Bracket")
            expect(tv.locator(".bracket")).to_be_in_viewport(ratio=0.99)
            expect(tv.locator(".bracket")).to_contain_text(CHAMPIONS)
        for game in games:
            if game is not theirs:
                event.enter(game, [1, 2] if game["entrants"][0] < game["entrants"][1] else [2, 1])
        anna.locator(".pairing", has_text=CHAMPIONS).click()
        tap(anna, re.compile(f"Win: {CHAMPIONS}"))
        expect(anna.get_by_role("dialog")).to_be_hidden()
        if number == 3:
            shown_next(tv, "Groups")
            tap(anna, "Standings", "radio")
            expect(anna.locator(".tournament-groups table")).to_have_count(8)
            assert not phone.overflow()

    expect(anna.locator(".tournament-winners")).to_contain_text(CHAMPIONS)
    expect(tv.locator("h2")).to_contain_text("Final standings")
    tv.clock.set_system_time(event.view()["now"])
    tv.reload()
    expect(tv.locator(".tv-line.first")).to_contain_text(CHAMPIONS)
    assert [row["place"] for row in event.view()["standings"][:4]] == [1, 2, 3, 4]
    phone.check_screen([PHONE])
    tap(anna, "Tournament options")
    expect(printed(anna, "Bracket").locator(".bracket-match")).to_have_count(16)
    tap(anna, "Tournament options")
    diplomas = printed(anna, "Diplomas for the first three").locator(".diploma")
    expect(diplomas.locator("h3")).to_have_text(["First place", "Second place", "Third place"])
    anna.emulate_media(media="print")
    expect(diplomas.first.get_by_text(f"{LONG_NAMES[0]} and {LONG_NAMES[1]}")).to_be_visible()


def test_a_team_made_in_the_club_is_ticked_whole_and_a_tie_is_played_off(server, visit):
    club = Club(server, without=LONG_NAMES[:5])
    for pair in (LONG_NAMES[1:3], LONG_NAMES[3:5]):
        club.act("set_team", members=club.sides("+".join(pair))[0])
    phone = phone_of(club, "Anna", visit)
    anna = phone.open(f"/club/{club.id}")
    anna.get_by_text("Members", exact=True).click()
    tap(anna, "New team")
    for name in ("Anna", LONG_NAMES[0]):
        anna.get_by_role("checkbox", name=name).check()
    tap(anna, "Next")
    anna.get_by_label("Name of the team").fill(CHAMPIONS)
    tap(anna, "Save")
    expect(anna.get_by_text(CHAMPIONS)).to_be_visible()
    assert not phone.overflow()

    anna.goto(f"/club/{club.id}/new-tournament")
    for choice in ("Groups", "On real boards", "Pairs"):
        tap(anna, choice, "radio")
    tap(anna, "All the teams")
    tap(anna, "Make the tournament")
    anna.wait_for_url("**/tournament/*")
    expect(anna.get_by_text(CHAMPIONS)).to_be_visible()
    event = Event(club, anna.url.rpartition("/")[2])
    for _ in range(3):
        event.enter(event.pair()[0], [1, 1])
    tap(anna, "Play it off")
    expect(anna.get_by_role("heading", name="Play-off")).to_be_visible()
