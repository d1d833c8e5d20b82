"""The row that heads a table, and what its words say, in Catalan, Spanish and English."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sobretaula.core.text import searchable
from sobretaula.parlour.clubs.roster.cells import Row, could_be_name, most

Topic: TypeAlias = Literal[
    "whole", "given", "middle", "surname", "inherited", "person", "team", "other"
]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PERSON = _words("""
    jugador jugadora jugadors jugadores jugadoras soci socia socio socis socios socies socias
    membre membres miembro miembros participant participants participante participantes persona
    alumne alumnes alumno alumnos alumna alumnat inscrit inscrits inscritos integrant integrants
    integrante integrantes player players member members person people student students who qui
    quien component components componente componentes capita capitan captain""")
_GIVEN = _words("nom noms nombre nombres name names firstname forename forenames")
_SURNAME = _words("""
    cognom cognoms apellido apellidos llinatge llinatges surname surnames lastname familyname
    ap paterno materno patern matern""")
_WHOLE = _words("complet complets completo completos full fullname display")
_SECOND = _words("segon segundo second middle")
_PARTNER = _words("parella pareja company companya companero companera partner pair teammate")
_TEAM = _words("equip equips equipo equipos team teams colla parelles parejas pairs")
#: Somebody who does not play.
_PARENT = _words("pare mare padre madre")
_BYSTANDER = _PARENT | _words("tutor tutora parent guardian responsable contacte contacto contact")
_OTHER = _BYSTANDER | _words("""
    no num numero number id email mail correu correo tel telefon telefono phone mobil movil edat
    edad age data fecha date poblacio poblacion ciutat ciudad town city club elo dni notes notas
    quota cuota categoria nivell nivel level curs curso usuari usuario user""")
#: Words that change nothing: "Nom del jugador", "2n cognom", "Apellido paterno", "Player's name".
_FILLER = _words("""
    de del la el l d of the s i y and teu teva tu su your first given last family pila primer
    one two three four uno dos tres u un a b r n o er st nd""")
_KNOWN = PERSON | _GIVEN | _SURNAME | _WHOLE | _SECOND | _PARTNER | _TEAM | _OTHER | _FILLER

#: How far down a heading is looked for.
_DEPTH = 30


class Meaning(NamedTuple):
    """What the heading of one column says."""

    topic: Topic | None
    is_partner: bool = False
    is_numbered: bool = False
    #: The words that we do not know, such as "gos" in "Nom del gos".
    unknown: frozenset[str] = frozenset()

    @property
    def is_clear(self) -> bool:
        return self.topic is not None and not self.unknown

    @property
    def says_name(self) -> bool:
        return self.is_clear and self.topic in ("whole", "given", "surname")


class Heading(NamedTuple):
    #: The line on which it ends.
    line: int
    meanings: list[Meaning]


def words_of(cell: str) -> list[str]:
    """Without remarks in brackets, and without the ending in "Jugador/a"."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"\([^()]*\)|/\w{1,2}\b", " ", searchable(cell)))


def meaning(cell: str) -> Meaning:
    words = frozenset(words_of(cell))
    numbers = frozenset(word for word in words if word.isdigit() and len(word) == 1)
    return Meaning(_topic(words), bool(words & _PARTNER), bool(numbers), words - _KNOWN - numbers)


def _topic(words: frozenset[str]) -> Topic | None:
    if words & _SURNAME and words & _PARENT and not words & _GIVEN:
        return "inherited"  # "Cognom de la mare": a second surname, unless there are others.
    if words & _OTHER or words == {"n"} or words == {"n", "o"}:
        return "other"
    if words & _TEAM and not words & (PERSON | _PARTNER):
        return "team"
    if words & _GIVEN and words & {"last", "family"} and "first" not in words:
        return "surname"
    if words & _SURNAME:
        return "whole" if words & _GIVEN else "surname"
    if words & _GIVEN or "fullname" in words:
        is_middle = words & _SECOND and not words & PERSON
        return "whole" if words & _WHOLE else "middle" if is_middle else "given"
    return "person" if words & (PERSON | _PARTNER) else None


def find(rows: Sequence[Row]) -> Heading | None:
    """Of the rows that could head the columns, the one with most words that we know."""
    top = [row for row in rows[:_DEPTH] if len(row.filled) > 1]
    candidates = [row for row in top if _could_head(row, top)]
    if not candidates:
        return None
    best = max(candidates, key=lambda row: sum(meaning(cell).is_clear for cell in row.filled))
    by_line = {row.line: row for row in top}
    below = by_line.get(best.line + 1)
    if below and all(meaning(cell).says_name for cell in below.filled):
        return _stacked(best, below)
    return _stacked(by_line.get(best.line - 1, Row(0, [])), best)


def _could_head(row: Row, top: list[Row]) -> bool:
    meanings = [meaning(cell) for cell in row.filled]
    if any(each.says_name for each in meanings):
        return True
    # Where row after row says "Soci" or "Player 2", that is what they hold.
    column = row.cells.index(row.filled[0])
    begins_alike = (meaning(other.cell(column)).is_clear for other in top if other is not row)
    if most(begins_alike) or not all(could_be_name(cell) or cell == "#" for cell in row.filled):
        return False
    return most(each.is_clear for each in meanings) or meanings[0].is_clear


def _stacked(upper: Row, lower: Row) -> Heading:
    """A merged cell, such as "Jugador 2" over "Nom" and "Cognoms", says whose names those are."""
    meanings, whose = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        if above := upper.cell(column):
            whose = " ".join((_PARTNER | _BYSTANDER).intersection(words_of(above)))
        below = lower.cell(column)
        meanings.append(meaning(f"{whose} {below}" if below else above))
    return Heading(lower.line, meanings)
