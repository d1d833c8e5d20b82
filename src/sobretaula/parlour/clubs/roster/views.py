"""What the roster's routes answer."""

from typing_extensions import TypedDict

from sobretaula.core.text import folded
from sobretaula.locales import MessageJson
from sobretaula.parlour.clubs import roster
from sobretaula.parlour.clubs.roster.columns import Role
from sobretaula.parlour.clubs.roster.grid import RosterRow
from sobretaula.parlour.clubs.roster.text import OldEncoding
from sobretaula.parlour.clubs.views import MemberView


class RosterGrid(TypedDict):
    #: The name of a workbook's sheet.
    name: str
    roles: list[Role]
    rows: list[RosterRow]
    #: The roles are little more than a guess.
    is_unclear: bool


class Spelling(TypedDict):
    encoding: OldEncoding
    word: str


class RosterPreview(TypedDict):
    #: The names that would be added, and those that the club already has.
    names: list[str]
    known: list[str]
    #: Names that the file has twice, and lines that were taken for titles or notes.
    repeated: list[str]
    skipped: list[str]
    #: Why the file would be refused as it is.
    unclear: MessageJson | None
    sheets: list[RosterGrid]
    #: For a file in an old encoding, one of its words as each such encoding spells it.
    spellings: list[Spelling]


class RosterAdded(TypedDict):
    #: The whole club.
    members: list[MemberView]
    added: list[str]


def preview(data: bytes, choices: roster.Choices, members: list[str]) -> RosterPreview:
    read, taken = roster.read(data, choices), set(map(folded, members))
    why_unclear = read.why_unclear
    names = [] if why_unclear else read.names
    return {
        "names": [name for name in names if folded(name) not in taken],
        "known": [name for name in names if folded(name) in taken],
        "repeated": read.repeated,
        "skipped": read.skipped,
        "unclear": why_unclear.to_json() if why_unclear else None,
        "sheets": [
            {"name": s.name, "roles": s.roles, "rows": s.rows, "is_unclear": bool(s.unclear)}
            for s in read.sheets
        ],
        "spellings": [{"encoding": name, "word": word} for name, word in read.spellings.items()],
    }
