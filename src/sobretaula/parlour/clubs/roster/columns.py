"""What each column holds: our guess, and the names that a row then gives."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from sobretaula.core.text import folded
from sobretaula.parlour.clubs.fields import MAX_TEAM
from sobretaula.parlour.clubs.roster.cells import Row, bare, could_be_name, is_written_as_name, most
from sobretaula.parlour.clubs.roster.headings import Meaning

#: "name1" and "surname1" make the row's first person, "name2" and "surname2" their partner, and
#: so on. "players" has several people in one cell, "team" their team's name, and "none" the rest.
Role: TypeAlias = str
ROLE_PATTERN = rf"(none|team|players|(sur)?name[1-{MAX_TEAM}])"

#: The rows from which columns are guessed.
_SAMPLE = 100
_SIGN = re.compile(r"[/&+;]| [-–] ")
_AND = re.compile(r" (?:i|y|and) ")
_YES_OR_NO = {"si", "no", "yes", "x"}
_ARTICLE = re.compile(r"(els?|la|les|los|las|the) ", re.IGNORECASE)


def guess(meanings: Sequence[Meaning], body: Sequence[Row]) -> tuple[list[Role], bool]:
    """The role of each column, and whether that is clear enough to act on with nobody looking."""
    width, sample = max((len(row.cells) for row in body), default=0), body[:_SAMPLE]
    columns = [[bare(row.cell(c)) for row in sample if row.cell(c)] for c in range(width)]
    worded = {c: cells for c, cells in enumerate(columns) if most(map(could_be_name, cells))}
    worded = worded or dict(enumerate(columns[:1]))
    headed = dict(enumerate(meanings[:width]))
    roles, is_clear = _by_heading(headed, columns, worded), True
    if not any(role.startswith("name") or role == "surname1" for role in roles.values()):
        spoken_for = {c for c, each in headed.items() if each.topic in ("team", "other")}
        free = {c: cells for c, cells in worded.items() if c not in spoken_for}
        by_content, is_clear = _by_content(free or worded)
        roles |= by_content
    named = [column for column, role in roles.items() if role != "team"]
    if len(named) == 1 and _holds_pairs(worded[named[0]]):
        roles[named[0]] = "players"
    return [roles.get(column, "none") for column in range(width)], is_clear


def _by_heading(
    headed: dict[int, Meaning], columns: list[list[str]], worded: dict[int, list[str]]
) -> dict[int, Role]:
    """A column headed "Soci" may well hold numbers, and one headed "Parella" a yes or a no."""
    usable = {c: each for c, each in headed.items() if c in worded}
    own = _plainest({c: each for c, each in usable.items() if not each.is_partner})
    players = _first_names(own)
    roles = {c: "team" for c, each in headed.items() if each.topic == "team"}
    partners = []
    for column, each in headed.items():
        if each.is_partner and each.topic not in ("surname", "other") and columns[column]:
            # Before its players, or beside two of them, "Parella" is the pair's own name.
            if players and (column < players[0] or len(players) > 1):
                roles[column] = "team"
            elif column in worded and _is_varied(worded[column]):
                partners.append(column)
            elif players and not set(map(folded, columns[column])) & _YES_OR_NO:
                roles[column] = "team"  # Its players' rows repeat its name or its number.
    roles = dict(sorted(roles.items())[:1])
    roles |= {c: "name1" for c, each in own.items() if each.topic == "middle"}
    everyone = (players + partners)[:MAX_TEAM]
    roles |= {column: f"name{number}" for number, column in enumerate(everyone, 1)}
    partners_own = {c: each for c, each in usable.items() if each.is_partner}
    for group, meanings in ((players, own), (partners, partners_own)):
        numbers = [n for n, c in enumerate(everyone, 1) if c in group]
        numbers = [n for n in numbers if headed[everyone[n - 1]].topic != "whole"]
        surnames = [c for c, each in meanings.items() if each.topic == "surname"]
        surnames = surnames or [c for c, each in meanings.items() if each.topic == "inherited"]
        # Shared out in order: of four columns for two players, each has two.
        for index, column in enumerate(surnames if numbers else []):
            roles[column] = f"surname{numbers[index * len(numbers) // len(surnames)]}"
    return roles


def _plainest(headed: dict[int, Meaning]) -> dict[int, Meaning]:
    """Beside "Nom", "Nom del gos" is not a member. With no plain "Nom", the first will do."""
    named = [each for each in headed.values() if each.topic in ("whole", "given", "person")]
    is_plain = not named or any(each.is_clear for each in named)
    allowed = frozenset[str]() if is_plain else named[0].unknown
    return {column: each for column, each in headed.items() if each.unknown <= allowed}


def _first_names(headed: dict[int, Meaning]) -> list[int]:
    """A column for each player of a row. Beside "Nom", "Soci" is something else."""
    topics = [each.topic for each in headed.values()]
    kinds = [topic for topic in ("whole", "given", "person") if topic in topics]
    return [
        column
        for column, each in headed.items()
        if each.topic in (kinds if each.is_numbered else kinds[:1])
    ]


def _by_content(worded: dict[int, list[str]]) -> tuple[dict[int, Role], bool]:
    """With no heading: whole names, and any partners', or else a name and then surnames."""
    columns = list(worded)
    if len(columns) < 2:
        return dict.fromkeys(columns, "name1"), True
    whole = [c for c in columns if most(" " in cell for cell in worded[c])]
    if columns[0] not in whole:
        roles = dict.fromkeys(columns[:3], "surname1") | {columns[0]: "name1"}
        return roles, columns == [columns[0], columns[0] + 1]
    others = [c for c in whole[1:] if all(map(_is_whole_name, worded[c])) and _is_varied(worded[c])]
    people, roles = [whole[0], *others], {}
    if others and most(map(_ARTICLE.match, worded[people[0]])):
        roles[people.pop(0)] = "team"
    return roles | {c: f"name{number}" for number, c in enumerate(people[:MAX_TEAM], 1)}, True


def _is_varied(cells: list[str]) -> bool:
    """People differ from row to row, as towns and answers do not."""
    return 4 * len(set(map(folded, cells))) > 3 * len(cells)


def _is_whole_name(cell: str) -> bool:
    return " " in cell and is_written_as_name(cell) and not any(map(str.isdigit, cell))


def _holds_pairs(cells: list[str]) -> bool:
    """As "Ona / Roc" and "Ona Bertran i Roc Oliver" are, and "Ona Bertran i Roca" is not."""

    def is_pair(cell: str) -> bool:
        halves = _AND.split(cell)
        are_alike = len(halves) == 2 and len({" " in half for half in halves}) == 1
        return bool(re.search("[/&+]", cell)) or (are_alike and "," not in cell)

    return len(cells) > 1 and most(map(is_pair, cells))


def names_in(row: Row, roles: Sequence[Role]) -> list[str]:
    """The people of a row: each one's names and then their surnames."""
    parts: dict[str, list[str]] = {}
    names = []
    for role, cell in sorted(zip(roles, row.cells, strict=False), key=lambda pair: pair[0]):
        if role in ("none", "team") or not could_be_name(cell):
            continue
        if role == "players":
            names += _split(bare(cell))
        else:
            parts.setdefault(role[-1], []).append(bare(cell))
    names += [" ".join(parts[person]) for person in sorted(parts)]
    return [name.rstrip(",; ") for name in names]


def team_in(row: Row, roles: Sequence[Role]) -> str:
    return " ".join(row.cell(c) for c, role in enumerate(roles) if role == "team").strip()


def _split(cell: str) -> list[str]:
    parts = _SIGN.split(cell) if _SIGN.search(cell) else _AND.sub(",", cell).split(",")
    return [part.strip() for part in parts if could_be_name(part)]
