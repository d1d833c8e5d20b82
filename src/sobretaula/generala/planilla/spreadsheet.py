"""A planilla as CSV, with a row for each player."""

import csv
import io
import re

from sobretaula.generala.planilla.entries import Planilla
from sobretaula.generala.sheet import box_name
from sobretaula.locales import Message

# Spreadsheets part columns with a semicolon where the decimal sign is a comma.
_SEPARATORS = {"ca": ";", "es": ";", "en": ","}
_TRUTH = re.compile("true|false|verdadero|falso|cert|fals", re.IGNORECASE)
_DATE = re.compile(
    r"(jan|gen|ene|feb|mar|apr|abr|may|mai|ju[nl]|aug|ago|se[pt]|oct|nov|de[cs]|dic)\D*\d",
    re.IGNORECASE,
)


def to_csv(planilla: Planilla, language: str) -> bytes:
    """UTF-8, with the byte order mark by which Excel knows it. An open box is an empty cell."""

    def word(key: str) -> str:
        return Message(key).translate(language)

    text, outcome = io.StringIO(), planilla.outcome
    # A quoted name that opens its row stays one cell whichever separator the reader expects.
    writer = csv.writer(text, delimiter=_SEPARATORS[language], quoting=csv.QUOTE_NONNUMERIC)
    boxes = [box_name(box).translate(language) for box in planilla.rules.boxes]
    writer.writerow(
        [word("planilla.csv.player"), *boxes, word("generala.total"), word("planilla.csv.result")]
    )
    for seat, (name, sheet) in enumerate(zip(planilla.names, planilla.sheets, strict=True)):
        notes = []
        if outcome and seat in outcome.winners:
            served = planilla.outright is not None
            notes.append(word("planilla.csv.won_outright" if served else "planilla.csv.won"))
        if seat in planilla.stray_doubles:
            notes.append(word("planilla.csv.stray_double"))
        writer.writerow([_as_text(name), *sheet.entries, sheet.total, ". ".join(notes)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe before whatever could be read as a formula, a number, a date or a truth."""
    is_safe = name[:1].isalpha() and not _TRUTH.fullmatch(name) and not _DATE.match(name)
    return name if is_safe else f"'{name}"
