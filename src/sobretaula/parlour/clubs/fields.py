"""The kinds of value that requests about clubs are made of, with their limits."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field, StrictInt, StringConstraints

from sobretaula.core.record import plain
from sobretaula.core.text import LONGEST
from sobretaula.parlour.api.fields import Id as Id
from sobretaula.parlour.api.fields import Resendable as Resendable
from sobretaula.parlour.api.fields import Title as Title

MAX_TEAM = 8
MAX_SIDES = 40

Team: TypeAlias = Annotated[list[Id], Field(min_length=1, max_length=MAX_TEAM)]
Number: TypeAlias = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Places: TypeAlias = Annotated[list[Number], Field(max_length=MAX_SIDES)]
#: Seconds since 1970.
Time: TypeAlias = Annotated[float, Field(ge=0, le=2**33)]
#: Of a tournament.
System: TypeAlias = Literal["league", "swiss", "knockout", "groups"]
GameName: TypeAlias = Annotated[str, StringConstraints(max_length=40)]
Options: TypeAlias = Annotated[dict[str, Any], Field(max_length=64)]
Note: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=LONGEST["note"]), AfterValidator(plain)
]
