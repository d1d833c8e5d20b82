"""A file as the organiser sees it: every row that holds text, with our guess of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sobretaula.core.errors import quoted
from sobretaula.core.record import MAX_NAME
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import columns, headings, titles
from sobretaula.parlour.clubs.roster.cells import Sheet, is_typed_name, is_written_as_name, most
from sobretaula.parlour.clubs.roster.columns import Role
from sobretaula.parlour.clubs.roster.text import OldEncoding, is_garbled


@dataclass(frozen=True)
class RosterRow:
    line: int
    cells: list[str]
    #: The names that its cells give, even if it seems to be a title.
    names: list[str]
    team: str
    #: Our guess: people, and no title, heading, total or note.
    is_people: bool


@dataclass(frozen=True)
class RosterSheet:
    #: Empty for a text file.
    name: str
    roles: list[Role]
    rows: list[RosterRow]
    #: Why somebody should look at the roles.
    unclear: Message | None


@dataclass(frozen=True)
class Roster:
    sheets: list[RosterSheet]
    #: For a file in an old encoding, one of its words as each such encoding spells it.
    spellings: dict[OldEncoding, str]
    is_encoding_guessed: bool

    @property
    def names(self) -> list[str]:
        """In the file's order, each once."""
        return [name for _, name, is_new in self._people() if is_new]

    @property
    def repeated(self) -> list[str]:
        return [name for _, name, is_new in self._people() if not is_new]

    @property
    def skipped(self) -> list[str]:
        """The rows that hold text and give no name."""
        rows = (row for sheet in self.sheets for row in sheet.rows if not row.is_people)
        return [quoted(" ".join(filter(None, row.cells))) for row in rows]

    @property
    def why_unclear(self) -> Message | None:
        """Why its names must not be added with nobody looking."""
        for sheet in self.sheets:
            if sheet.unclear and any(row.is_people for row in sheet.rows):
                return sheet.unclear
        for line, name, _ in self._people():
            if "\ufffd" in name:
                return Message("roster.lost_letters", line=line, name=quoted(name))
            if self.spellings and self.is_encoding_guessed and is_garbled(name):
                return Message("roster.other_encoding", line=line, name=quoted(name))
            if len(name) > MAX_NAME:
                return Message("roster.long_name", line=line, name=quoted(name), limit=MAX_NAME)
        return None if self.names else Message("roster.no_names")

    def _people(self) -> Iterator[tuple[int, str, bool]]:
        """Each name with its line, and whether it comes for the first time."""
        seen = set()
        for row in (row for sheet in self.sheets for row in sheet.rows if row.is_people):
            for name in row.names:
                yield row.line, name, (key := folded(name)) not in seen
                seen.add(key)


def guess_sheets(
    sheets: Sequence[Sheet],
    roles: Sequence[Sequence[Role]],
    name_columns: Sequence[int],
    *,
    typed: bool,
) -> list[RosterSheet]:
    """Every sheet is read. One that is hidden, or holds instructions, is shown and left out."""
    guessed = [
        _guess_sheet(sheet, (roles[n] if n < len(roles) else ()) or _roles_of(name_columns), typed)
        for n, sheet in enumerate(sheets)
    ]
    is_any_a_list = any(is_list for _, is_list in guessed)
    return [
        own if not sheet.is_hidden and (is_list or not is_any_a_list) else _left_out(own)
        for sheet, (own, is_list) in zip(sheets, guessed, strict=True)
    ]


def _guess_sheet(sheet: Sheet, chosen: Sequence[Role], typed: bool) -> tuple[RosterSheet, bool]:
    """Also says whether it looks like a list of people."""
    heading = headings.find(sheet.rows)
    people = titles.people_among(sheet.rows, heading.line if heading else 0, typed=typed)
    meanings = heading.meanings if heading else []
    roles, is_clear = (chosen, True) if chosen else columns.guess(meanings, people or sheet.rows)
    width = max(len(row.cells) for row in sheet.rows)
    roles = [*roles, *["none"] * width][:width]
    lines, rows = {row.line for row in people}, []
    for row in sheet.rows:
        names, team = columns.names_in(row, roles), columns.team_in(row, roles)
        # "007" has no letters, but can still be ticked.
        others = (
            []
            if names
            else [c for c, r in zip(row.cells, roles, strict=False) if c and r == "name1"]
        )
        is_named = bool(names) or (typed and any(map(is_typed_name, others)))
        rows.append(RosterRow(*row, names or others[:1], team, is_named and row.line in lines))
    unclear = None if is_clear or not people else _unclear(people[0].filled)
    is_list = bool(heading) or most(is_written_as_name(r.names[0]) for r in rows if r.is_people)
    return RosterSheet(sheet.name, roles, rows, unclear), is_list and not sheet.is_hidden


def _roles_of(name_columns: Sequence[int]) -> list[Role]:
    """The first is the name and the others follow it, wherever they stand in the file."""
    roles = dict.fromkeys(name_columns, "surname1") | dict.fromkeys(name_columns[:1], "name1")
    return [roles.get(column, "none") for column in range(max(name_columns, default=-1) + 1)]


def _unclear(cells: list[str]) -> Message:
    return Message("roster.unclear", examples=tuple(map(quoted, cells[:5])))


def _left_out(sheet: RosterSheet) -> RosterSheet:
    return replace(sheet, rows=[replace(row, is_people=False) for row in sheet.rows])
