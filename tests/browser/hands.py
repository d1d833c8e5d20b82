"""Using the page as a person does. A turn is taken by pointer, or by keyboard alone."""

import re

from playwright.sync_api import expect

from tests.browser.visiting import PATIENCE_MS


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


def join(visitor, link, name):
    page = visitor.open(link)
    page.get_by_role("textbox").first.fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".invitation form")).to_have_count(0)
    return page


class Pointer:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        self.page.locator(selector).first.click()


class Keyboard(Pointer):
    def press(self, selector):
        """Tab until the control has the focus, and press Enter."""
        self.page.locator(selector).first.wait_for(timeout=PATIENCE_MS)
        for _ in range(80):
            if self.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")


def throw(hand):
    hand.press(".throw[aria-disabled=false]")


def play(hand, game, move):
    """A keep in Generala throws the other dice too."""
    if game == "parxis":
        _walk(hand, move)
    elif game == "dames":
        _jump(hand, re.findall(r"\d+", move))
    elif move.startswith("keep"):
        _keep(hand, re.findall(r"\d", move))
    else:
        _score(hand, move.split()[-1])


def _walk(hand, move):
    """With two dice to play, the piece is picked first."""
    origin = move.split("-")[0]
    piece, way = f'.choice[data-piece="{origin}"]', f'.choice[data-move="{move}"]'
    hand.page.locator(f"{piece}, {way}").wait_for()
    if hand.page.locator(piece).count():
        hand.press(piece)
    hand.press(way)


def _jump(hand, squares):
    if len(squares) == 1:
        hand.press(f'[data-square="{squares[0]}"].huffable')
        return
    hand.press(f'[data-square="{squares[0]}"]:is(.movable, .obliged)')
    for square in squares[1:]:
        hand.press(f'[data-square="{square}"].target')


def _keep(hand, faces):
    while hand.page.locator(kept := ".generala-tray [aria-pressed=true]").count():
        hand.press(kept)
    for face in faces:
        hand.press(f'[aria-label^="Keep the {face} "][aria-pressed=false]')
    throw(hand)


def _score(hand, box):
    crossing_out = "nothing" in hand.page.locator(f"[data-box={box}]").get_attribute("class")
    hand.press(f"[data-box={box}]")
    if crossing_out:
        hand.press(".cross-out-question .danger")
