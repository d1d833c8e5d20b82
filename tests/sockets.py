"""Following a table over its WebSocket."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect


@contextmanager
def live(guest, nonce=None, **options):
    """A socket that has greeted the server with the guest's token, if there is one."""
    url = f"ws://127.0.0.1:{guest.server.port}/api/tables/{guest.id}/live"
    with connect(url, proxy=None, open_timeout=60, **options) as socket:
        if guest.token:
            socket.send(json.dumps({"token": guest.token, "nonce": nonce}))
        yield socket


def shown(socket, condition=lambda view: True):
    """The next view that meets the condition."""
    give_up = time.monotonic() + 60
    while True:
        message = json.loads(socket.recv(timeout=give_up - time.monotonic()))
        if "seq" in message and condition(message):
            return message
