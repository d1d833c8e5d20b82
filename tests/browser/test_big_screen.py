"""A television that a member's phone has approved."""

from playwright.sync_api import expect

from tests.browser.test_clubs import choose
from tests.browser.test_tournaments import LONG_NAMES, phone_of, tap
from tests.parlour.clubs.served import Club
from tests.serving import ok

TELEVISION = (1920, 1080)
#: In pixels: the least that a name may measure, in a list and above one of seven columns.
READABLE, READABLE_IN_A_SHEET = 45, 22

_CUT_OR_SMALL = """(names, least) => names.filter((name) =>
  name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 6 ||
  parseFloat(getComputedStyle(name).fontSize) < least).map((name) => name.textContent)"""

_IN_SIGHT = """(lines) => lines.filter((line) => {
  const {left, right, bottom} = line.getBoundingClientRect();
  return left >= 0 && right <= innerWidth && bottom <= innerHeight;
}).map((line) => line.querySelector(".names").textContent)"""


def test_a_member_connects_a_television_and_a_game_fills_it(server, visit):
    names = [*LONG_NAMES, "Anna"]
    club = Club(server, LONG_NAMES[:1], LONG_NAMES[1:])
    club.result(LONG_NAMES[0], "Anna")
    club.table(*names, game="generala")
    tv = visit(size=TELEVISION).open("/tv")
    maria = phone_of(club, LONG_NAMES[0], visit).open(f"/club/{club.id}")
    tap(maria, "Big screen")
    maria.get_by_label("Code on the television").fill(tv.locator(".tv-code").inner_text().lower())
    tap(maria, "Connect")
    expect(tv.locator(".tv-line .names")).to_have_text([LONG_NAMES[0], "Anna"])

    choose(maria, "Screen 1 shows", maria.locator("option").last.inner_text())
    expect(tv.locator(".score-grid .player")).to_have_text(names)
    assert tv.locator(".player").evaluate_all(_CUT_OR_SMALL, READABLE_IN_A_SHEET) == []
    assert tv.locator(".halves").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    sheet = tv.locator(".score-grid").bounding_box()
    assert sheet["width"] * sheet["height"] > 0.6 * TELEVISION[0] * TELEVISION[1]
    expect(tv.locator(".totals")).to_be_in_viewport(ratio=0.95)

    tv.reload()
    expect(tv.locator(".score-grid")).to_be_visible()
    tap(maria, "Disconnect screen 1")
    expect(tv.locator(".tv-code")).to_be_visible()


def test_pairings_and_standings_take_turns_until_every_name_has_been_shown(server, visit):
    names = [f"{name} {number}" for number in range(5) for name in LONG_NAMES]
    club = Club(server, without=names)
    event = club.tournament(*names, minutes=30)
    event.enter(event.pair()[0], [1, 2])
    television = visit(size=TELEVISION)
    television.page.clock.install()
    tv = television.open("/tv#screen=" + ok(club.send("POST", "/screens"))["token"])
    expect(tv.get_by_role("timer")).to_contain_text(":")
    seen = {"Round": "", "Standings": ""}
    for _ in range(7):
        tv.locator(".tv-line").first.wait_for()
        title = tv.locator("h2").inner_text()
        seen[title.split()[0]] += " ".join(tv.locator(".tv-line").evaluate_all(_IN_SIGHT))
        assert tv.locator(".names").evaluate_all(_CUT_OR_SMALL, READABLE) == []
        tv.clock.fast_forward(10_000)
        expect(tv.locator("h2")).not_to_have_text(title)
    for shown in seen.values():
        assert [name for name in names if name not in shown] == []

    club.act("show", screen=club.get()["screens"][0]["id"], standings=True)
    expect(tv.locator("h1")).to_have_text("Casal")
    expect(tv.locator(".tv-line")).to_have_count(2)
