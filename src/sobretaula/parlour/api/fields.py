"""The kinds of value that many requests and answers are made of, with their limits."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, StringConstraints
from typing_extensions import TypedDict

from sobretaula.core.record import Model, plain, visible
from sobretaula.core.text import LONGEST

#: More than any game seats. The game itself refuses too many, and says how many it takes.
MOST_SEATS = 1000

Id: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
RequestId: TypeAlias = Annotated[str, StringConstraints(min_length=1, max_length=128)]
Language: TypeAlias = Literal["ca", "es", "en"]
#: The name of a club, a season, a tournament or a collection.
Title: TypeAlias = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST["title"]),
    AfterValidator(plain),
    AfterValidator(visible),
]


class Resendable(Model):
    id: RequestId | None = None


class Code(Model):
    code: RequestId


class Claim(Code):
    id: RequestId | None = None


class LinkCode(TypedDict):
    code: str


class Created(TypedDict):
    id: str
    token: str


class FeedView(TypedDict):
    #: Changes when a backup is restored. A page then drops what it remembers, `seq` included.
    history: str
