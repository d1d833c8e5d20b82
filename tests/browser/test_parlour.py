import sys

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import PHONE
from tests.owning import TUNNEL_URL, Owner, install_cloudflared, only_programs_in


def test_the_panel_is_shut_to_a_browser_without_the_key(visit):
    for address in ("/parlour", "/parlour#owner=" + "0" * 48):
        page = visit().open(address)
        expect(page.get_by_text("For whoever runs this parlour")).to_be_visible()
        expect(page.get_by_role("checkbox")).to_have_count(0)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for cloudflared is a #! script")
def test_an_owner_invites_backs_up_restores_and_stops(visit, start_server, with_page, tmp_path):
    server = start_server(env=with_page | only_programs_in(tmp_path))
    owner, table = Owner(server), server.table("dames", ["Anna", None])
    me, guest = visit(server.url, size=PHONE), visit(server.url)
    me.expects_outage = guest.expects_outage = True
    page = me.open(f"/#owner={owner.key}")
    expect(page.get_by_role("link", name="This parlour")).to_be_visible()
    assert owner.key not in page.url

    me.sit(server.table("dames", ["Joan", None])).get_by_role(
        "button", name="Let phones in"
    ).click()
    owner.wait(lambda panel: panel["phones"]["on"])
    me.open("/parlour")
    expect(page.get_by_label("Let phones in")).to_be_checked()
    page.get_by_text("A phone cannot connect?").click()
    expect(page.get_by_role("link", name="Get cloudflared")).to_be_visible()
    install_cloudflared(tmp_path)
    page.get_by_label("Open it to the internet").click()
    expect(page.get_by_label("Link", exact=True).last).to_have_value(f"{TUNNEL_URL}/")
    invitation = guest.sit(table).get_by_label("Link", exact=True)
    expect(invitation).to_have_value(f"{TUNNEL_URL}/t/{table.id}")

    table.join("Pere")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    table.step()
    guest.wait_for_events(1)

    def restore(file):
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("dialog").get_by_role("button", name="Restore").click()

    restore(tmp_path / "cloudflared")
    expect(page.locator(".toast")).to_contain_text("not a Sobretaula database")
    restore(backup)
    expect(page.get_by_text("The backup has been restored")).to_be_visible()
    expect(page.get_by_text("From just before a restore")).to_be_visible()
    guest.wait_for_events(0)
    me.check_screen(sizes=[PHONE])

    rosa = server.person("Rosa Maria Puigdomènech i Casadevall")
    page.get_by_role("button", name="Find a table or club").click()
    page.get_by_role("searchbox").fill("pere")
    expect(page.get_by_role("button", name="Choose")).to_have_count(1)
    page.get_by_role("button", name="Choose").click()
    page.get_by_role("radio", name="Rosa Maria").check()
    assert not me.overflow()
    page.get_by_role("button", name="Put in charge").click()
    rosa.at(table).wait(lambda view: view["you"]["host"])

    page.get_by_role("button", name="Stop the parlour").click()
    page.get_by_role("dialog").get_by_role("button", name="Stop the parlour").click()
    expect(page.get_by_text("The parlour has stopped")).to_be_visible()
    assert server.process.wait(30) == 0
