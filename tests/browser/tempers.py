"""Two people who mean the same things: one is careful, and the other cannot wait."""

import random
import time
from pathlib import Path

from tests.browser.hands import Pointer

# Gives the middle of a control once it stands still, and a tap there would reach it.
_AIM = """async (control) => {
  const frame = () => new Promise(requestAnimationFrame);
  const box = () => control.getBoundingClientRect().toJSON();
  if (document.elementFromPoint(box().x + box().width / 2, box().y + box().height / 2) !== control)
    control.scrollIntoView({block: "center", behavior: "instant"});
  const before = JSON.stringify(box());
  await frame();
  const [x, y] = [box().x + box().width / 2, box().y + box().height / 2];
  const hit = document.elementFromPoint(x, y);
  const isReached = (control.closest("label") ?? control).contains(hit);
  const isReady = !control.matches(":disabled, [aria-disabled=true]");
  window.aimed = {hit, x, y, sheet: document.querySelector(".pad")?.textContent};
  const repeats = control.closest("[data-repeats]") !== null;
  const key = control.matches("input") ? "Space" : control.tabIndex >= 0 && "Enter";
  return isReached && isReady && before === JSON.stringify(box()) && {x, y, repeats, key};
}"""

# A score sheet shows an entry before its answer has come.
_SEEMS_IGNORED = """async () => await answers.areAwaited()
  && document.querySelector(".pad")?.textContent === aimed.sheet
  && document.elementFromPoint(aimed.x, aimed.y) === aimed.hit"""


class Careful(Pointer):
    """Taps once, and waits for the answer."""

    def __init__(self, visitor):
        super().__init__(visitor.page)
        self.visitor = visitor
        visitor.context.add_init_script(path=Path(__file__).with_name("slow_answers.js"))

    def press(self, selector):
        self.use(self.page.locator(selector).first)

    def tap(self, name, role="button"):
        self.use(self.page.get_by_role(role, name=name, exact=isinstance(name, str)).last)

    def use(self, control):
        give_up = time.monotonic() + 30
        while not (aim := control.evaluate(_AIM)):
            assert time.monotonic() < give_up, f"{control} cannot be reached"
        self._act(control, aim)
        self.page.evaluate("answers.release()")

    def changes(self):
        return self.page.evaluate("answers.changes()")

    def _act(self, _control, aim):
        self._touch(aim, after=2)

    def _touch(self, aim, after):
        self.page.evaluate("(seconds) => answers.pass(seconds)", after)
        self.page.touchscreen.tap(aim["x"], aim["y"])


class Impatient(Careful):
    """Doubles every tap, or holds a key down, and every answer is late."""

    def __init__(self, visitor, seed):
        super().__init__(visitor)
        self._chance = random.Random(seed)

    def _act(self, control, aim):
        self.page.evaluate("answers.hold()")
        habit = self._chance.choice([self._tap_twice, self._tap_the_next_screen, self._hold_key])
        if aim["repeats"]:  # A keypad or a stepper counts every tap, as it should.
            self._touch(aim, after=2)
        else:
            habit(control, aim)

    def _tap_twice(self, _control, aim):
        self._touch(aim, after=2)
        self._touch(aim, after=0.2)
        self._insist(aim)

    def _tap_the_next_screen(self, _control, aim):
        """The second tap falls on whatever the first has brought there."""
        self._touch(aim, after=2)
        self._insist(aim)
        self.page.evaluate("answers.release()")
        self._touch(aim, after=0.2)

    def _insist(self, aim):
        """Long after a double tap, while a change has had no answer and nothing has moved."""
        if self.page.evaluate(_SEEMS_IGNORED):
            self._touch(aim, after=2)

    def _hold_key(self, control, aim):
        if not aim["key"]:
            return self._tap_twice(control, aim)
        control.focus()
        keyboard = self.page.keyboard
        for _ in range(2):
            keyboard.down(aim["key"])
        self.page.evaluate("answers.release()")
        keyboard.down(aim["key"])
        return keyboard.up(aim["key"])
