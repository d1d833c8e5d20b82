from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.visiting import PHONE


def test_after_a_move_the_next_game_that_waits_is_offered(visit, server):
    first, second = (server.table("dames", ["Anna", None]) for _ in range(2))
    first.join("Pere")
    second.join("Rosa Maria Puigdomènech i Casadevall")
    me = visit(size=PHONE)
    me.hold(second, server.table("dames", ["Anna", 1]))
    page, offer = me.sit(first), me.page.get_by_role("link", name="Go to it")
    me.wait_for_turn()
    expect(offer).to_have_count(0)
    hands.play(hands.Pointer(page), "dames", first.view()["moves"][0])
    expect(page.locator(".table-notice").first).to_contain_text("Dames, with Rosa Maria")
    assert not me.overflow()
    offer.click()
    expect(page).to_have_url(f"{server.url}/t/{second.id}")
