"""Finding the names among the rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from sobretaula.core.errors import RecordError, quoted
from sobretaula.core.record import MAX_NAME
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import headings
from sobretaula.parlour.clubs.roster.cells import Row, bare, could_be_name, is_listed

_EXAMPLES = 3


@dataclass(frozen=True)
class Roster:
    #: In the file's order, each once.
    names: list[str]
    #: The names that came more than once.
    repeated: list[str]
    #: The lines that were taken for titles, totals or notes.
    skipped: list[str]
    #: The first cells of each column, so that a person can choose others.
    examples: list[list[str]]
    #: The columns that the names came from.
    columns: list[int]
    #: Why there are no names until columns are chosen.
    unclear: Message | None = None


def find_names(sheets: Sequence[list[Row]], columns: Sequence[int] = ()) -> Roster:
    """From the first sheet that has a heading, or else the longest."""
    rows = next(filter(headings.find, sheets), None) or max(sheets, key=len, default=[])
    heading = headings.find(rows)
    body = _below(heading, rows) if heading else _without_titles(rows)
    parts = [list(columns)] if columns else _by_heading(heading, body) or _guess(body)
    if parts is None:
        firsts = tuple(_examples(body)[column][0] for column in _text_columns(body)[:5])
        return Roster([], [], [], _examples(body), [], Message("roster.unclear", examples=firsts))
    found: dict[str, str] = {}
    repeated, used = [], {heading.line} if heading else set()
    for row in body:
        for name in filter(None, (_name(row, part) for part in parts)):
            used.add(row.line)
            if folded(name) in found:
                repeated.append(name)
            found.setdefault(folded(name), name)
    if not found:
        raise RecordError(Message("roster.no_names"))
    skipped = [quoted(" ".join(row.filled)) for row in rows if row.line not in used]
    chosen = [column for part in parts for column in part]
    return Roster(list(found.values()), repeated, skipped, _examples(body), chosen)


def _below(heading: Row, rows: list[Row]) -> list[Row]:
    body = [row for row in rows if row.line >= heading.line and row.filled != heading.filled]
    if len(heading.filled) == 1:
        return _without_titles(body)
    return _without_notes(body)


def _without_notes(rows: list[Row]) -> list[Row]:
    kept = [row for row in rows if not _is_note(row)]
    # "Jugador 1, Jugador 2…" are no titles, but the list itself.
    return rows if len(rows) > 1 and 4 * len(kept) < len(rows) else kept


def _is_note(row: Row) -> bool:
    """A total, or a line of its own under a table."""
    first = row.filled[0]
    words = [cell for cell in row.filled if could_be_name(cell)]
    return len(words) <= 1 and headings.is_title(bare(first))


def _without_titles(rows: list[Row]) -> list[Row]:
    if _most([is_listed(row.filled[0]) for row in rows]):
        return [row for row in rows if is_listed(row.filled[0])]
    if _most([len(row.filled) > 1 for row in rows]):
        rows = rows[next(n for n, row in enumerate(rows) if len(row.filled) > 1) :]
        if _is_unknown_heading(rows):
            rows = rows[1:]
    return _without_notes(rows)


def _is_unknown_heading(rows: list[Row]) -> bool:
    """Words in the first row, above a column of numbers, dates or addresses."""
    first, *others = rows
    below = ([row.cell(column) for row in others] for column in range(len(first.cells)))
    return all(map(could_be_name, first.filled)) and any(
        top and len(cells) > 1 and all(cell and not could_be_name(cell) for cell in cells)
        for top, cells in zip(first.cells, below, strict=True)
    )


def _by_heading(heading: Row | None, body: list[Row]) -> list[list[int]]:
    """A column headed "Soci" may well hold numbers, and a lone heading may be a title."""
    if heading is None or (len(heading.filled) == 1 and _most([len(r.filled) > 1 for r in body])):
        return []
    text_columns = _text_columns(body)
    return [part for part in headings.name_columns(heading) if set(part) & set(text_columns)]


def _guess(body: list[Row]) -> list[list[int]] | None:
    """With no heading: whole names in the first column of words, or else names and surnames."""
    text_columns = _text_columns(body)
    if len(text_columns) < 2 or _most([" " in bare(row.cell(text_columns[0])) for row in body]):
        return [text_columns[:1] or [0]]
    return [text_columns] if text_columns == [text_columns[0], text_columns[0] + 1] else None


def _text_columns(body: list[Row]) -> list[int]:
    """The columns that mostly hold words."""
    columns = range(max((len(row.cells) for row in body), default=0))
    return [c for c in columns if _most([could_be_name(r.cell(c)) for r in body if r.cell(c)])]


def _name(row: Row, columns: Sequence[int]) -> str:
    cells = (bare(row.cell(column)) for column in columns)
    name = " ".join(filter(could_be_name, cells)).rstrip(",;")
    if "\ufffd" in name:
        raise RecordError(Message("roster.lost_letters", line=row.line, name=quoted(name)))
    if len(name) > MAX_NAME:
        reason = Message("roster.long_name", line=row.line, name=quoted(name), limit=MAX_NAME)
        raise RecordError(reason)
    return name


def _examples(body: list[Row]) -> list[list[str]]:
    columns = range(max((len(row.cells) for row in body), default=0))
    return [[*map(quoted, [r.cell(c) for r in body if r.cell(c)][:_EXAMPLES])] for c in columns]


def _most(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
