"""The words that head a list or its columns, in Catalan, Spanish and English."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from sobretaula.core.text import folded
from sobretaula.parlour.clubs.roster.cells import Row

Meaning: TypeAlias = Literal["whole", "given", "surname", "person", "other"]

_GIVEN = r"(nom|noms|nombre|nombres|name|names)"
_SURNAME = r"(cognoms?|apellidos?|llinatges?|surnames?|(last|family) ?names?)"
_PERSON = (
    r"(jugador(a|s|es|as)?|soci(a|o|s|os|es|as)?|membres?|miembros?|participant(s|e|es)?|persona"
    r"|alumn(e|es|o|os|a|at)|inscrit(s|os)?|players?|members?|person|people|students?|who|qui|quien)"
)
_OF_PERSON = rf"( (del?|de la|de l|of|of the) {_PERSON})?"
_ORDER = r"(primer|segon|segundo|first|second|[12] ?(r|n|er|o|st|nd)?)"
_MEANINGS: dict[Meaning, re.Pattern[str]] = {
    "whole": re.compile(
        rf"{_GIVEN}( [iy]| and)? {_SURNAME}|{_SURNAME}( [iy]| and)? {_GIVEN}"
        rf"|{_GIVEN} complet(o|s)?|(full|display) ?name"
    ),
    "given": re.compile(
        rf"({_PERSON} (s )?)?{_GIVEN}( de pila)?{_OF_PERSON}|(first|given|fore|middle) ?names?"
    ),
    "surname": re.compile(rf"({_ORDER} )?{_SURNAME}( ?[12])?{_OF_PERSON}"),
    "person": re.compile(rf"{_PERSON}( ?\d)?"),
    "other": re.compile(
        r"n|no|num|numero|number|id|e ?mail|correu|correo|tel|telefon|telefono|phone|mobil|movil"
        r"|edat|edad|age|data|fecha|date|poblacio|poblacion|ciutat|ciudad|town|city|club|equip"
        r"|equipo|team|elo|dni|notes|notas|quota|cuota|categoria|nivell|nivel|level|curs|curso"
    ),
}
_TITLE = re.compile(
    rf"\b(llista|llistat|lista|listado|list|roster|club|torneig|torneo|tournament|lliga|liga"
    rf"|league|campionat|campeonato|temporada|season|family|associacio|asociacion|total"
    rf"|totals|pagina|{_PERSON}|(19|20)\d\d)\b|^(casal|familia|ateneu)\b|^#|:"
)
#: How far down a heading is looked for.
_DEPTH = 30


def meaning(cell: str) -> Meaning | None:
    words = re.sub(r"\(.*?\)|/\w{1,2}\b|[\W_]", " ", folded(cell[:60])).split()
    text = " ".join(words)
    return next((name for name, pattern in _MEANINGS.items() if pattern.fullmatch(text)), None)


def find(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns. One that says where the names are beats a mere title."""

    of_people = [row for row in rows[:_DEPTH] if "person" in map(meaning, row.filled)]

    def worth(row: Row) -> int:
        meanings = set(map(meaning, row.filled))
        if meanings & {"whole", "given", "surname"}:
            return 3
        # Where row after row says "Soci" or "Player 2", that is what they hold.
        if "person" in meanings and of_people == [row]:
            return 2
        return int(meanings == {"other"} and len(row.filled) > 1)

    best = max(rows[:_DEPTH], key=worth, default=None)
    return best if best and worth(best) else None


def name_columns(heading: Row) -> list[list[int]]:
    """The columns that make up a name, for each name that a row holds."""
    meanings = [meaning(cell) for cell in heading.cells]
    whole, given, surnames, people = (
        [column for column, each in enumerate(meanings) if each == wanted]
        for wanted in ("whole", "given", "surname", "person")
    )
    if whole:
        return [whole[:1]]
    if given or surnames:
        # The same heading again further along is someone else's, such as a parent's.
        first = {folded(heading.cells[column]): column for column in reversed(given + surnames)}
        return [[c for c in (given or people[:1]) + surnames if c in {*first.values(), *people}]]
    return [[column] for column in people]


def is_title(text: str) -> bool:
    """Whether a line of a plain list speaks of the list, as "Socis 2026" and "Total: 12" do."""
    return _TITLE.search(folded(text)) is not None
