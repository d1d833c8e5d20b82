"""The pocket edition in Chromium, after one visit to a plain file server that is then unplugged."""

import base64
import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright
from programs import BUILD, ROOT

from sobretaula.parlour.storage import schema
from tests.browser.hands import press
from tests.parlour.studies.collecting import PDN
from tests.platforms.pockets import (
    PATIENCE_MS,
    Host,
    Phone,
    built,
    events_shown,
    installed,
    play_on,
    start_game,
)
from tests.serving import Server, ok

expect.set_options(timeout=PATIENCE_MS)

OLD_DATABASE = ROOT / "tests" / "released" / "2" / "parlour.db"
MEMBERS = ("Núria Puig", "Pere Vila", "Rosa Peña")
#: What the browser itself says of a refusal by the host.
NO_HOST = re.compile("net::ERR_|fetching the script")


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture
def host(tmp_path):
    with Host(shutil.copytree(built(), tmp_path / "site")) as running:
        yield running


@pytest.fixture
def phone(playwright, tmp_path, host, request):
    """A picture of how the test ended is left in build/pictures."""
    with installed(playwright, tmp_path / "profile", host) as device:
        assert all(path.startswith("/some/where/") for path in host.asked)
        host.is_up = False
        yield device
        device.page.screenshot(path=BUILD / "pictures" / f"{request.node.name}.png")
        assert [error for error in device.errors if not NO_HOST.search(error)] == []


def link(page, name):
    page.get_by_role("link", name=name).first.click()


def home(page):
    page.evaluate("history.pushState(null, '', './'), dispatchEvent(new PopStateEvent('popstate'))")
    page.locator(".game-cards").wait_for()


def downloaded(page, path, tap):
    with page.expect_download() as download:
        tap()
    download.value.save_as(path)
    return path


def test_offline_a_file_is_studied_and_its_notes_outlast_a_kill(phone):
    page = phone.page
    link(page, "Analysis board")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": PDN.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Open", exact=True).click()
    page.get_by_label("Player").fill("pena")
    expect(page.locator(".found-games a")).to_have_count(2)
    link(page, "Núria Peña – Pere Puig")
    page.get_by_label("What is played from here").select_option(label="club")
    expect(page.locator(".branches .count")).to_have_text(["2", "1", "1"])
    page.get_by_role("button", name="Think longer").last.click()
    expect(page.locator(".engine")).to_contain_text("Depth")
    page.get_by_role("button", name="Stop thinking").last.click()
    page.get_by_label("Comment on this move").click()
    page.get_by_role("textbox").fill("Mine")
    press(page, "Done")
    expect(page.locator(".kept")).to_have_text("Saved in “club”")
    address = page.url
    phone.kill()
    phone.switch_on()
    phone.page.goto(address)
    expect(phone.page.locator(".moves .comment")).to_have_text("Mine")
    press(phone.page, "Share the position")
    shared = phone.page.get_by_role("textbox", name="Link").input_value()
    assert shared.startswith(address.partition("#")[0] + "#preset=english&position=B:W21")


def test_offline_each_game_is_played_through_a_kill_to_its_end_and_one_is_reviewed(phone, tmp_path):
    for game, preset in (("generala", None), ("parxis", "Quick"), ("dames", None)):
        start_game(phone.page, game, preset)
        is_over = play_on(phone.page, 7)
        seen, address = events_shown(phone.page), phone.page.url
        phone.kill()
        phone.switch_on()
        phone.context.set_offline(True)
        phone.page.goto(address)
        assert events_shown(phone.page) >= seen > 0
        expect(phone.page.get_by_text("Fair dice")).to_have_count(0)
        assert is_over or play_on(phone.page)
        if game != "dames":
            home(phone.page)
    page = phone.page
    record = downloaded(page, tmp_path / "game.json", lambda: from_menu_link(page, "record"))
    assert len(json.loads(record.read_text("utf-8"))["events"]) == events_shown(page)
    page.keyboard.press("Escape")
    link(page, "Review")
    expect(page.locator(".chances polyline")).to_have_count(2)
    home(page)
    link(page, "History")
    for game in ("Generala", "Parxís", "Dames"):
        page.get_by_role("radio", name=game).check()
        expect(page.locator('a[href$="/record"]')).to_have_count(1)


def from_menu_link(page, ending):
    press(page, "Menu")
    page.locator(f'dialog a[href$="/{ending}"]').click()


def test_a_new_game_offers_no_invitation(phone):
    phone.page.locator('a[href="/new/dames"]').click()
    expect(phone.page.locator(".chairs").get_by_role("radio")).not_to_have_count(0)
    expect(phone.page.get_by_text("by link")).to_have_count(0)


def test_offline_it_teaches_hints_sets_puzzles_and_runs_a_tournament(phone, tmp_path):
    page = phone.page
    expect(page.get_by_text("run Sobretaula on a computer")).to_be_visible()
    start_game(page, "dames")
    page.locator(".board-box[data-ready=true]").wait_for()
    with_hint = page.locator(".news").inner_text()
    press(page, "Ask for a hint")
    expect(page.locator(".news")).not_to_have_text(with_hint, use_inner_text=True)
    press(page, "Menu")
    expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("Invite|watch", re.I))
    page.keyboard.press("Escape")
    home(page)

    page.locator('a[href="/learn/parxis"]').click()
    page.locator("main svg").first.wait_for()
    expect(page.locator(".failure, .waiting")).to_have_count(0)
    home(page)
    link(page, "Analysis board")
    expect(page.locator(".engine li")).to_have_count(3)
    home(page)
    link(page, "Puzzles")
    page.locator(".puzzle-entry", has_text="Generala").click()
    press(page, "Answer")
    expect(page.locator(".puzzle-card")).to_contain_text("marked in blue")

    home(page)
    link(page, "Score sheet")
    page.get_by_label("Player 1", exact=True).fill("Anna")
    press(page, "Start")
    page.locator('[data-seat="0"][data-row="2"]').click()
    page.locator('[data-points="9"]').click()
    expect(page.locator(".totals td").first).to_have_text("9")

    home(page)
    link(page, "Start a club")
    page.get_by_label("Name of the club").fill("Casal")
    page.get_by_label("Your name").fill("Anna")
    press(page, "Start the club")
    press(page, "Add names")
    expect(page.get_by_role("button", name=re.compile("Invite|screen"))).to_have_count(0)
    page.get_by_label("Or open a CSV or Excel file").set_input_files(workbook(tmp_path))
    press(page, "Add 3 members")
    link(page, "New tournament")
    for choice in ("Dames", "Swiss"):
        page.get_by_role("radio", name=choice, exact=True).click()
    for name in ("Anna", *MEMBERS):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Make the tournament")
    press(page, "Pair round 1")
    for name in MEMBERS:
        page.locator(".pairing", has_text=name).click()
        press(page, f"Win: {name}")
        expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "Pair round 2")
    expect(page.get_by_role("heading", name="Round 2 of")).to_be_visible()


def workbook(folder):
    book = openpyxl.Workbook()
    for name in ("Nom", *MEMBERS):
        book.active.append([name])
    book.save(folder / "socis.xlsx")
    return folder / "socis.xlsx"


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(phone):
    first = phone.page
    start_game(first, "dames")
    play_on(first, 4)
    second = phone.context.new_page()
    second.goto(first.url)
    expect(first.get_by_role("alert")).to_contain_text("Open in another tab")
    play_on(second, 4)
    seen = events_shown(second)
    press(first, "Play here")
    expect(second.get_by_role("alert")).to_contain_text("Open in another tab")
    assert events_shown(first) >= seen > 2

    # A tab that slept through the news finds out when it tries to save.
    second.evaluate(STORE, [None, "another tab"])
    expect(first.get_by_role("alert")).to_contain_text("Open in another tab")


#: Puts a file, in Base64, in the place of the stored one; and names who may write.
STORE = """async ([file, writer]) => {
  const opening = indexedDB.open("sobretaula-pocket");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction(["blocks", "about"], "readwrite");
  writing.objectStore("about").put(writer, "writer");
  if (file) {
    const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
    writing.objectStore("blocks").clear();
    for (let n = 0; n * 32768 < bytes.length; n++)
      writing.objectStore("blocks").put(bytes.slice(n * 32768, (n + 1) * 32768), n);
  }
  await new Promise((done) => (writing.oncomplete = done));
}"""


def test_a_full_storage_is_told_and_nothing_unsaved_is_shown(phone, tmp_path):
    page = phone.page
    start_game(page, "dames")
    play_on(page, 2)
    page.locator(".board-box[data-ready=true]").wait_for()
    seen, origin = events_shown(page), page.evaluate("location.origin")
    devtools = phone.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    expect(page.get_by_role("alert")).to_contain_text("no room left")
    backup = downloaded(page, tmp_path / "b.db", lambda: press(page, "Download a backup"))
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(page, "Try again")
    assert events_shown(page) == seen


def test_a_browser_that_refuses_storage_is_told(playwright, tmp_path, host):
    preferences = tmp_path / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    preferences.write_text(json.dumps(blocked))
    with closing(Phone(playwright, tmp_path / "profile", host.url)) as phone:
        expect(phone.open().get_by_role("alert")).to_contain_text("does not let it save")


def test_a_backup_opens_in_a_parlour_and_a_parlours_opens_here(phone, tmp_path):
    page = phone.page
    start_game(page, "dames")
    play_on(page, 2)
    page.locator(".board-box[data-ready=true]").wait_for()
    table, seen = page.url.rpartition("/")[2], events_shown(page)
    home(page)
    link(page, "This device")
    mine = downloaded(page, tmp_path / "mine.db", lambda: press(page, "Download a backup"))

    (tmp_path / "server").mkdir()
    with Server(tmp_path / "server", database=mine) as server:
        assert ok(server.http.get(f"/api/tables/{table}"))["events"] == seen

    def restore(file):
        page.locator("input[type=file]").set_input_files(file)
        press(page, "Restore")

    restore({"name": "notes.db", "mimeType": "text/plain", "buffer": b"milk, eggs"})
    expect(page.locator(".toast")).to_contain_text("notes.db")
    page.keyboard.press("Escape")
    restore(OLD_DATABASE)
    expect(page.get_by_role("button", name="Pere")).to_be_visible()
    press(page, "Pere")
    press(page, "Yes, link it")
    expect(page.get_by_role("textbox")).to_have_value("Pere")
    home(page)
    link(page, "This device")
    before = downloaded(page, tmp_path / "b.db", lambda: press(page, "From just before a restore"))
    with closing(sqlite3.connect(before)) as connection:
        assert connection.execute("SELECT id FROM tables").fetchall() == [(table,)]


def publish(host, title):
    """Another version, whose page has this title. Gives the files as they were."""
    index, script = host.folder / "index.html", host.folder / "service-worker.js"
    old = index.read_bytes()
    new = re.sub(rb"<body[^>]*>", f'<body data-version="{title}">'.encode(), old)
    revisions = [base64.b64encode(hashlib.sha256(each).digest()) for each in (old, new)]
    script.write_bytes(script.read_bytes().replace(*revisions))
    index.write_bytes(new)
    return old


#: Has the browser look for an update, and gives the state that it ends in.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((done) => setTimeout(done, 50));
  return worker.state;
}"""


def test_an_update_comes_whole_waits_for_the_game_and_migrates_what_is_stored(
    phone, host, tmp_path
):
    page, index = phone.page, host.folder / "index.html"
    start_game(page, "dames")
    host.is_up = True
    old = publish(host, "new")
    new = index.read_bytes()
    index.write_bytes(old)  # The host is half way through its copying.
    assert page.evaluate(UPDATE) == "redundant"
    phone.errors[:] = [error for error in phone.errors if "another version" not in error]
    index.write_bytes(new)
    assert page.evaluate(UPDATE) == "installed"
    host.is_up = False
    page.reload()
    play_on(page, 2)
    expect(page.locator("body[data-version]")).to_have_count(0)

    page.evaluate(STORE, [base64.b64encode(OLD_DATABASE.read_bytes()).decode(), "nobody"])
    phone.close()
    phone.switch_on()
    page = phone.open()
    expect(page.locator("body[data-version=new] .game-cards")).to_be_visible()
    link(page, "This device")
    expect(page.get_by_role("button", name="Pere")).to_be_visible()
    backup = downloaded(page, tmp_path / "b.db", lambda: press(page, "Download a backup"))
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [
            (schema.REVISION,)
        ]


def test_it_is_taken_from_a_parlour_and_plays_when_that_has_closed(playwright, tmp_path):
    with Server(tmp_path, "--pocket", str(built())) as server:
        phone = Phone(playwright, tmp_path / "profile", f"{server.url}/pocket/index.html")
        expect(phone.open().locator(".game-cards")).to_be_visible()
    with closing(phone):
        page = phone.open()
        start_game(page, "dames")
        play_on(page, 4)
        assert events_shown(page) > 1
        assert [error for error in phone.errors if not NO_HOST.search(error)] == []
