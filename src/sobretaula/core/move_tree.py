"""A game with its variations and comments, as an analysis board holds it."""

from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, StringConstraints, model_validator

from sobretaula.core.record import MAX_FILE_EVENTS, Model

_MAX_TAGS = 200

_Mark = Annotated[str, StringConstraints(pattern=r"^[^\s(){}\[\]]{1,8}$")]
_TagName = Annotated[str, StringConstraints(pattern=r"^\w{1,64}$")]


class MoveNode(Model):
    #: The node that it follows. The starting position has -1, and no move.
    parent: StrictInt
    move: str
    #: Such as ``!?`` and ``$4``.
    marks: Annotated[tuple[_Mark, ...], Field(fail_fast=True)] = ()
    #: The comments before and after the move.
    preface: str = ""
    comment: str = ""
    #: A file's move that is not legal, or that follows one. It is kept as it was written.
    unplayable: bool = False


class GameTree(Model):
    """Node 0 is the starting position. A node's first child goes on with its line."""

    rules: dict[str, Any] = Field(default_factory=dict)
    position: str | None = None
    tags: dict[_TagName, str] = Field(default_factory=dict, max_length=_MAX_TAGS)
    result: Annotated[str, StringConstraints(pattern=r"^(\*|[012]-[012]|1/2-1/2)$")] = "*"
    nodes: list[MoveNode] = Field(min_length=1, max_length=MAX_FILE_EVENTS, fail_fast=True)

    @model_validator(mode="after")
    def _each_node_follows_an_earlier_one(self) -> Self:
        if not all(0 <= node.parent < n and node.move for n, node in enumerate(self.nodes) if n):
            raise ValueError("a node must be a move that follows an earlier node")
        return self
