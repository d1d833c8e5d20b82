"""A match's results as a table, in plain text and in a notebook's HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple


class Report(NamedTuple):
    title: str
    #: The first is the heading.
    rows: Sequence[Sequence[str]]
    #: Paragraphs that may hold a drawn board.
    notes: Sequence[str]

    def text(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
            for name, *figures in self.rows
        ]
        return "\n".join([self.title, *lines, *self.notes])

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        heading, *body = self.rows
        return (
            f"<table><caption>{escape(self.title)}</caption><thead>{row(heading, 'th')}</thead>"
            f"<tbody>{''.join(row(cells, 'td') for cells in body)}</tbody></table>"
        ) + "".join(f"<pre>{escape(note)}</pre>" for note in self.notes)
