"""A club's page, as a family and an organiser use it."""

import re

from playwright.sync_api import expect

from tests.browser.test_tournaments import LONG_NAMES, phone_of, rows, tap
from tests.browser.visiting import PHONE
from tests.parlour.clubs.served import Club
from tests.serving import eventually

MARIA, JOSEP, XAVIER = LONG_NAMES[:3]


def link_in(page):
    """The path of the link that the topmost dialog shares."""
    return re.sub(r"^https?://[^/]+", "", page.get_by_label("Link", exact=True).input_value())


def choose(page, label, text):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=text)


def test_a_family_founds_a_club_and_comes_in_by_its_link(visit):
    founder, grandmother = visit(size=PHONE), visit(size=PHONE)
    anna = founder.open("/")
    tap(anna, re.compile("Start a club"), "link")
    anna.get_by_label("Name of the club").fill("Família Puig")
    anna.get_by_label("Your name").fill("Anna")
    tap(anna, "Start the club")

    tap(anna, "Add names")
    anna.get_by_label("Names", exact=True).fill(empty := "1.\n2.")
    tap(anna, "See the list")
    expect(anna.get_by_role("alert")).to_contain_text("No names")
    expect(anna.get_by_label("Names", exact=True)).to_have_value(empty)
    sheet = "Socis 2026\nNom;Cognoms;Telèfon\nNúria;Puig;600111222\nPere;Vila;600333444\nX;Y;1\n"
    upload = {"name": "socis.csv", "mimeType": "text/csv", "buffer": sheet.encode("cp1252")}
    anna.get_by_label("Or open a CSV or Excel file").set_input_files(upload)
    anna.get_by_label("X Y").uncheck()
    tap(anna, "Add 2 members")
    expect(anna.locator("dialog")).to_have_count(0)
    tap(anna, "Invite")
    link = link_in(anna)

    nuria = grandmother.open(link.partition("/join")[0])
    expect(nuria.get_by_text("This club is for its members")).to_be_visible()
    grandmother.open(link)
    tap(nuria, "Pere Vila")
    expect(nuria.locator(".request-number")).to_be_visible()
    tap(anna, "Turn away")
    expect(nuria.get_by_role("alert")).to_contain_text("not let in")
    # Typing a name that is on the roster must not make a second member.
    nuria.get_by_label("Your name").fill("nuria puig")
    tap(nuria, "Join")
    tap(nuria, "Yes, that is me")
    number = nuria.locator(".request-number").inner_text()
    expect(anna.locator("dialog .notice").first).to_contain_text(
        f"“Núria Puig”. Their number is {number}"
    )
    tap(anna, "Let them in")

    expect(nuria.locator(".club-here")).to_contain_text("Anna")
    for tool in ("Organise the club", "New tournament"):
        expect(nuria.get_by_role("link", name=tool)).to_have_count(0)
    tap(nuria, "Members")
    expect(nuria.locator(".club-rows strong")).to_have_text(["Anna", "Núria Puig You", "Pere Vila"])
    assert grandmother.context.request.get("/api/me").json()["name"] == "Núria Puig"
    expect(grandmother.open("/").get_by_role("link", name="Família Puig")).to_be_visible()


def test_members_meet_at_a_table_with_no_link_and_its_result_counts(server, visit):
    club = Club(server, [MARIA], [JOSEP])
    host, other = phone_of(club, "Anna", visit), phone_of(club, MARIA, visit)
    anna, maria = host.open(f"/club/{club.id}"), other.open(f"/club/{club.id}")
    tap(anna, "Dames", "link")
    tap(anna, "Open the table")
    tap(maria, re.compile("Sit down"), "link")
    maria.locator(".invitation button[type=submit]").click()
    maria.locator(".board-box").wait_for()
    table = maria.url.rpartition("/")[2]
    club.at(table, "Anna").step()
    club.at(table, "Anna").act("resign", seat=0)
    tap(maria, "Back to the club", "link")
    tap(maria, "Standings")
    expect(maria.locator(".club-table").first).to_contain_text(MARIA)
    assert [row[:4] for row in rows(maria.locator(".club-table").first)] == [
        ["1", MARIA, "1", "1"],
        ["2", "Anna", "1", "0"],
    ]

    host.open(f"/new/dames?club={club.id}").get_by_label("Members I choose").check()
    choose(anna, "Player 2", JOSEP)
    tap(anna, "Play")
    anna.locator(".board-box").wait_for()
    host.open(f"/planilla?club={club.id}")
    for name in (JOSEP, MARIA):
        tap(anna, name)
    anna.locator("form button[type=submit]").last.click()
    anna.wait_for_url("**/p/*")
    seated = [[seat["member"] for seat in each["seats"]] for each in club.get()["tables"]]
    assert seated == club.sides(f"{JOSEP}+{MARIA}", f"Anna+{JOSEP}")


def test_a_new_game_starts_from_the_house_rules_that_an_organiser_saved(server, visit):
    club = Club(server, without=[JOSEP])
    host = phone_of(club, "Anna", visit)
    anna = host.open(f"/new/dames?club={club.id}")
    choose(anna, "Player 2", JOSEP)
    host.open(f"/club/{club.id}/manage")
    dames = anna.locator(".fold", has_text="Dames")
    dames.locator("summary").click()
    dames.locator(".switch input").first.click()
    tap(anna, "Save for the club")
    eventually(lambda: club.get()["rules"])
    anna.get_by_label("Name of the season").fill("Holidays")
    tap(anna, "Start a season")
    expect(anna.locator(".club-line")).to_contain_text("Holidays")
    host.check_screen([PHONE])

    host.open(f"/new/dames?club={club.id}")
    tap(anna, "Play")
    anna.wait_for_url("**/t/*")
    table = club.get("/api/tables/" + anna.url.rpartition("/")[2])
    assert table["rules"] == club.get()["rules"]["dames"]


def test_a_typed_result_is_corrected_and_voided_with_a_trace(server, visit):
    club = Club(server, without=[MARIA, JOSEP])
    host = phone_of(club, "Anna", visit)
    anna = host.open(f"/club/{club.id}?tab=results")
    tap(anna, "Enter a result")
    for number, (name, score) in enumerate([(MARIA, "180"), (JOSEP, "219")], 1):
        choose(anna, f"Player {number}", name)
        anna.get_by_label(f"Score in line {number}").fill(score)
    assert not host.overflow()
    tap(anna, "Save the result")
    expect(anna.locator(".club-rows .side")).to_have_text([f"1{JOSEP}219", f"2{MARIA}180"])

    anna.locator(".club-rows button").click()
    tap(anna, "Correct")
    anna.get_by_label("Score in line 1").fill("280")
    anna.get_by_label("Why").fill("Misread")
    tap(anna, "Save the result")
    expect(anna.locator(".club-edit")).to_contain_text(re.compile("Anna.*Misread.*180"))
    assert club.tally() == {MARIA: (1, 1), JOSEP: (1, 0)}
    tap(anna, "Void it")
    expect(anna.locator("dialog")).to_have_count(2)
    anna.locator(".button.danger").press("Enter")
    expect(anna.locator(".club-edit")).to_have_count(2)
    assert club.tally() == {}

    for _ in range(2):
        club.result(MARIA, JOSEP, "Anna", game="generala", scores=[250, 200, 150])
    host.open(f"/club/{club.id}?tab=standings")
    expect(anna.get_by_role("table", name="Best Generala sheets")).to_contain_text("250")
    host.check_screen([PHONE])
    tap(anna, JOSEP)
    expect(anna.locator(".rating-chart")).to_be_visible()
    rivals = rows(anna.locator("dialog .club-table").first)
    assert sorted(rivals) == [["Anna", "2", "0", "0"], [MARIA, "0", "0", "2"]]


def test_a_lost_phone_is_shut_out_when_its_member_gets_their_place_back(server, visit):
    club = Club(server, [MARIA], [XAVIER, "Xavi"])
    club.result("Xavi", "Anna")
    lost = phone_of(club, MARIA, visit).open(f"/club/{club.id}")
    anna = phone_of(club, "Anna", visit).open(f"/club/{club.id}?tab=members")

    def change(name, tool):
        anna.locator(".club-rows button", has=anna.get_by_text(name, exact=True)).click()
        anna.get_by_text("Make changes").click()
        tap(anna, tool)

    change("Xavi", "Merge a duplicate")
    anna.get_by_role("combobox").select_option(label=XAVIER)
    tap(anna, "Merge them")
    expect(anna.locator("dialog")).to_have_count(0)
    assert club.tally()[XAVIER] == (1, 1)

    change(MARIA, "Lost or changed their phone")
    new = visit(size=PHONE).open(link_in(anna))
    tap(new, "Yes, that is me")
    expect(lost.get_by_text("This club is for its members")).to_be_visible()
    tap(new, "Members")
    tap(new, re.compile(MARIA))
    new.get_by_text("Make changes").click()
    tap(new, "Leave the club")
    new.locator(".button.danger").press("Enter")
    new.wait_for_url(lambda url: "/club/" not in url)
    assert [member["name"] for member in club.get()["former"]] == [MARIA]
