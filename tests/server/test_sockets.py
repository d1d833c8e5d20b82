"""The connection under a WebSocket."""

import json

import pytest
from websockets.frames import Frame, Opcode

from sobretaula.parlour.api.sockets import text_frame
from tests.sockets import live


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_frame_is_the_one_that_websockets_would_make(size):
    text = b"x" * size
    assert text_frame(text) == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_messages_that_queue_up_are_all_answered_in_order(server):
    ids = [str(n) for n in range(100)]
    with live(server.table()) as socket:
        for each in ids:
            socket.send(json.dumps({"action": "throw", "seq": -1, "id": each}))
        answered = []
        while len(answered) < len(ids):
            if "answers" in (message := json.loads(socket.recv(60))):
                answered.append(message["answers"])
    assert answered == ids
