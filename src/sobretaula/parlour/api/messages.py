"""The messages of a socket, besides views and actions."""

from typing import Literal, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from sobretaula.core.record import Nonce
from sobretaula.locales import MessageJson


class Greeting(BaseModel):
    """With no token, the socket is whoever its cookie says."""

    token: str | None = None
    nonce: Nonce | None = None


class Answer(TypedDict):
    """For the sender of an action alone, after the view. A refusal says why."""

    answers: str | None
    status: int
    detail: NotRequired[str]
    reason: NotRequired[MessageJson]


class Heartbeat(TypedDict):
    heartbeat: Literal[True]
