"""Throwing for who starts: one die each, and those who tie for the highest throw again."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Toss:
    contenders: tuple[int, ...]
    #: What the contenders have thrown so far in this round.
    faces: tuple[int, ...] = ()

    @property
    def turn(self) -> int:
        return self.contenders[len(self.faces)]

    @property
    def winner(self) -> int | None:
        return self.contenders[0] if len(self.contenders) == 1 else None

    def throw(self, face: int) -> Self:
        faces = (*self.faces, face)
        if len(faces) < len(self.contenders):
            return type(self)(self.contenders, faces)
        thrown = zip(self.contenders, faces, strict=True)
        return type(self)(tuple(seat for seat, face in thrown if face == max(faces)))
