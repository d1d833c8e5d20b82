"""The optional part of `Game` that Generala has: its planilla."""

from collections.abc import Mapping, Sequence
from typing import Any

from sobretaula.core.planilla import Advice, Planilla, SheetView
from sobretaula.generala import planilla as planillas


class GeneralaPlanillas:
    game = "generala"

    def blank(self, options: Mapping[str, Any], names: Sequence[str]) -> Planilla:
        return planillas.Planilla.blank(options, names)

    def from_document(self, stored: Mapping[str, Any]) -> Planilla:
        return planillas.Planilla.from_document(stored)

    def view(self, planilla: Planilla) -> SheetView:
        return planillas.view(_ours(planilla))

    def to_csv(self, planilla: Planilla, language: str) -> bytes:
        return planillas.to_csv(_ours(planilla), language)

    def advice(
        self, planilla: Planilla, seat: int, dice: Sequence[int], throws: int, all_five: bool
    ) -> Advice:
        return planillas.advice(_ours(planilla).state(seat, dice, throws, all_five))


def _ours(planilla: Planilla) -> planillas.Planilla:
    assert isinstance(planilla, planillas.Planilla)
    return planilla
