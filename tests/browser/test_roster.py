"""Adding a roster on a phone."""

from playwright.sync_api import expect

from tests.browser.test_tournaments import phone_of, tap
from tests.parlour.clubs.roster.workbooks import workbook
from tests.parlour.clubs.served import Club


def adding(server, visit):
    club = Club(server)
    visitor = phone_of(club, "Anna", visit)
    tap(visitor.open(f"/club/{club.id}"), "Add names")
    return club, visitor, visitor.page


def upload(page, content):
    file = {"name": "socis", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Or open a CSV or Excel file").set_input_files(file)


def added(club, page):
    expect(page.locator("dialog")).to_have_count(0)
    return [member["name"] for member in club.get()["members"]][1:]


def test_typed_names_are_added_exactly_as_they_are_ticked(server, visit):
    club, _, page = adding(server, visit)
    names = ["Socias", "Casal", "Peña", "Pena", "Lliga"]
    page.get_by_label("Names", exact=True).fill("\n".join([*names, "ANNA", "Maria " * 8]))
    tap(page, "See the list")
    expect(page.get_by_label("Already in the club")).not_to_be_checked()
    expect(page.get_by_role("alert")).to_contain_text("One name must be corrected")
    tap(page, "Add 6 members")
    expect(page.get_by_label("Corrected name")).to_be_focused()
    page.get_by_label("Corrected name").fill("Maria")
    tap(page, "Add 6 members")
    assert added(club, page) == [*names, "Maria"]


def test_every_guess_about_a_workbook_can_be_changed(server, visit):
    club, visitor, page = adding(server, visit)
    pairs = [["Parella", "Nom", "Cognoms", "Amb qui"], ["Els Sisos", "Ona", "Bertran", "Anna"]]
    upload(page, workbook(pairs, [["porteu els daus"], ["la iaia"]]))
    page.get_by_label("Column 4").select_option(label="Name 2")
    expect(page.get_by_label("Els Sisos")).to_be_checked()
    page.get_by_label("la iaia").check()
    visitor.check_screen()
    tap(page, "Add 2 members and a team")
    assert added(club, page) == ["Ona Bertran", "la iaia"]


def test_the_organiser_picks_an_old_encoding_by_a_name(server, visit):
    club, _, page = adding(server, visit)
    upload(page, "Núria\nIñaki".encode("mac_roman"))
    page.get_by_role("radio", name="Núria").check()
    expect(page.get_by_label("Iñaki")).to_be_checked()
    tap(page, "Add 2 members")
    assert added(club, page) == ["Núria", "Iñaki"]
