"""A planilla as CSV, with a row for each player."""

from sobretaula.core import spreadsheet
from sobretaula.generala.planilla.entries import Planilla
from sobretaula.generala.sheet import box_name
from sobretaula.locales import Message


def to_csv(planilla: Planilla, language: str) -> bytes:
    """An open box is an empty cell."""

    def word(key: str) -> str:
        return Message(key).translate(language)

    outcome, boxes = planilla.outcome, map(box_name, planilla.rules.boxes)
    last = [Message("generala.total"), Message("planilla.csv.result")]
    rows: list[list[spreadsheet.Cell]] = [[Message("planilla.csv.player"), *boxes, *last]]
    for seat, (name, sheet) in enumerate(zip(planilla.names, planilla.sheets, strict=True)):
        notes = []
        if outcome and seat in outcome.winners:
            served = planilla.outright is not None
            notes.append(word("planilla.csv.won_outright" if served else "planilla.csv.won"))
        if seat in planilla.stray_doubles:
            notes.append(word("planilla.csv.stray_double"))
        rows.append([name, *sheet.entries, sheet.total, ". ".join(notes)])
    return spreadsheet.to_csv(rows, language)
