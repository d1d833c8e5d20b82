"""What the player sees: the board, the latest events, the moves and a prompt.

A terminal is redrawn to fit its size. A pipe gets a transcript, with each event once.
"""

import os
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.text import Text

from sobretaula.cli.console import language, out, words
from sobretaula.core.replay import Replay
from sobretaula.locales import Message

_PAUSE = 0.9
_LOG_ROWS = 6


class Screen:
    def __init__(self, names: Sequence[str], history: Iterable[Message]) -> None:
        self._names = names
        self._log = [self.words(message) for message in history]
        self._is_live = out.is_terminal and not out.is_dumb_terminal
        self._drawn: Replay | None = None
        if self._is_live:
            with suppress(ImportError):  # Importing it gives `input` its arrow keys.
                import readline  # noqa: F401

    def words(self, message: Message) -> str:
        return words(message, self._names)

    def tell(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self._log.append(self.words(message))
            if not self._is_live:
                out.print(self._log[-1])

    def show(
        self, now: Replay, menu: Sequence[str] = (), notice: Text | None = None, spare: int = 0
    ) -> None:
        """`notice` answers what was last typed. It and `spare` take their rows from the log."""
        board = now.game.draw(now.state, self._names, language()).split(allow_blank=True)
        said = list(notice.wrap(out, out.width)) if notice else []
        if not self._is_live:
            is_news = now is not self._drawn and (menu or now.outcome)
            self._print([Text(), *board, *numbered(menu), *said] if is_news else said)
            self._drawn = now
            return
        free = out.height - 1 - len(board) - len(said) - spare
        listed = numbered(menu, rows=max(1, free if said else free - 2))
        recent = self._recent(min(_LOG_ROWS, free - len(listed)))
        gap = [Text()] * (free > len(listed) + len(recent))
        self._print([*board, *gap, *recent, *listed, *said], clear=True)

    def pause(self, now: Replay) -> None:
        """Give a person time to follow what the computer does."""
        if self._is_live:
            self.show(now)
            time.sleep(0 if os.environ.get("SOBRETAULA_BOT_PAUSE") == "0" else _PAUSE)

    def page(self, lines: Sequence[Text]) -> None:
        """Show something long in place of the board, until Enter."""
        rows = [row for line in lines for row in line.wrap(out, out.width)]
        if not self._is_live:
            return self._print(rows)
        height = max(1, out.height - 2)
        for top in range(0, len(rows), height):
            self._print([*rows[top : top + height], Text()], clear=True)
            self.ask(Message("play.prompt.go_on"))
        return None

    def log(self) -> list[Text]:
        return [Text(sentence) for sentence in self._log[-max(1, out.height - 2) :]]

    def ask(self, prompt: Message) -> str:
        """A line from the player. Raises `EOFError` when there are no more."""
        if sys.stdin is None:
            raise EOFError
        shown = f"{self.words(prompt)} "
        if self._is_live and sys.stdin.isatty():
            return input(shown.encode(out.encoding, "replace").decode(out.encoding))
        out.print(shown, end="")
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            out.print("".join(filter(str.isprintable, line[:200])))
        return line

    def _recent(self, rows: int) -> list[Text]:
        """The last whole sentences that fit, run together, with the very last in bold."""
        fitting: list[Text] = []
        for count in range(1, len(self._log) + 1):
            *earlier, last = self._log[-count:]
            text = Text.assemble(*(f"{sentence} " for sentence in earlier), (last, "bold"))
            lines = list(text.wrap(out, out.width))
            if len(lines) > rows:
                break
            fitting = lines
        return fitting

    def _print(self, lines: Sequence[Text], clear: bool = False) -> None:
        with out:  # One write, so that nothing flickers.
            if clear:
                out.clear()
            for line in lines:
                out.print(line, no_wrap=True, overflow="crop")


def numbered(menu: Sequence[str], rows: int | None = None) -> list[Text]:
    """The moves, as many to a row as fit. If `rows` are too few, the last says how to see all."""
    lines = _wrapped_menu(menu, out.width)
    if rows is not None and len(lines) > rows:
        more = f"  … «{words(Message('play.command.moves'))}»"
        lines = _wrapped_menu(menu, out.width - len(more))[:rows]
        lines[-1].append(more, "dim")
    return lines


def _wrapped_menu(menu: Sequence[str], width: int) -> list[Text]:
    lines: list[Text] = []
    for number, label in enumerate(menu, 1):
        item = Text.assemble((f"{number})", "bold cyan"), f" {label}")
        if lines and lines[-1].cell_len + 2 + item.cell_len <= width:
            lines[-1].append("  ").append(item)
        else:
            lines.append(item)
    return lines
