"""A score sheet for a game played with real dice: it knows the entries, and no throw."""

from sobretaula.generala.planilla.entries import Planilla
from sobretaula.generala.planilla.spreadsheet import to_csv
from sobretaula.generala.planilla.views import advice, view

__all__ = ["Planilla", "advice", "to_csv", "view"]
