"""On asyncio's own loop, which is what Windows has."""

import asyncio
import errno
import socket

from sobretaula.server.listening import Listener


async def accepted_socket_has_no_delay(failures=()):
    loop, failures = asyncio.get_running_loop(), list(failures)
    accept, no_delay = loop.sock_accept, loop.create_future()

    async def failing_accept(listening):
        if failures:
            raise failures.pop()
        return await accept(listening)

    class Protocol(asyncio.Protocol):
        def connection_made(self, transport):
            accepted = transport.get_extra_info("socket")
            no_delay.set_result(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
            transport.close()

    loop.sock_accept = failing_accept
    listener = Listener("127.0.0.1", 0)
    listener.start(Protocol)
    try:
        with socket.create_connection(("127.0.0.1", listener.port)):
            return await asyncio.wait_for(no_delay, 30)
    finally:
        await listener.pause()
        listener.close()


def test_an_answer_is_sent_without_delay():
    assert asyncio.run(accepted_socket_has_no_delay())


def test_an_aborted_accept_does_not_stop_the_listening():
    on_windows = OSError(errno.EINVAL, "The specified network name is no longer available")
    assert asyncio.run(accepted_socket_has_no_delay([on_windows, ConnectionResetError()]))
