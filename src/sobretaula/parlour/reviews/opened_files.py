"""Making an opened file ready for review. It runs in a worker."""

import base64
import hashlib
from typing import NamedTuple

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message
from sobretaula.parlour.reviews.judge import open_game

#: A game of Parxís for eight, played at random, takes about 4,000.
MAX_EVENTS = 5000

_EVENT_BYTES = 400


class OpenedFile(NamedTuple):
    #: A hash of the record, so that one game always has one link.
    review_id: str
    record_json: str
    events: int


def open_file(data: bytes, number: int, preset: str | None) -> OpenedFile:
    record, _ = open_game(data, number, preset)
    text, events = record.to_json(), len(record.events)
    check_length(max(events, len(text) // _EVENT_BYTES))
    digest = hashlib.sha256(text.encode()).digest()[:12]
    return OpenedFile(base64.urlsafe_b64encode(digest).decode(), text, events)


def check_length(events: int) -> None:
    if events > MAX_EVENTS:
        raise RecordError(Message("coach.too_long", limit=MAX_EVENTS))
