"""The parlour's lasting name on the home network, such as ``sobretaula-3fa9c2.local``.

A browser keeps each address's cookie apart, so a phone is a stranger when the router gives this
computer another number. The name stays, since it follows from the parlour's id.
"""

import itertools
import logging

from zeroconf import Error, NonUniqueNameException, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from sobretaula.core import tokens
from sobretaula.server import network

_SERVICE = "_http._tcp.local."

log = logging.getLogger(__name__)


class LocalName:
    def __init__(self, port: int) -> None:
        #: While the name is announced: the parlour's address by name, and by number.
        self.url: str | None = None
        self.by_number: str | None = None
        self._port = port
        self._wanted: tuple[str | None, str] | None = None
        self._responder: AsyncZeroconf | None = None

    async def point_at(self, address: str | None, parlour_id: str) -> None:
        """Announce it on the network of that address alone. With none, nothing is announced."""
        if (address, parlour_id) == self._wanted:
            return
        await self.withdraw()
        if address:
            try:
                self._responder = AsyncZeroconf(interfaces=[address])
                host = await self._register(self._responder, address, parlour_id)
                self.url = network.url_of(host, self._port)
                self.by_number = network.url_of(address, self._port)
            except (OSError, Error) as error:
                log.warning("Phones must come by number: no name can be announced (%s)", error)
        self._wanted = address, parlour_id

    async def withdraw(self) -> None:
        responder, self._responder = self._responder, None
        self.url = self.by_number = self._wanted = None
        if responder:
            await responder.async_close()

    async def _register(self, responder: AsyncZeroconf, address: str, parlour_id: str) -> str:
        """A copy of a parlour has its id too, so whichever starts second adds a number."""
        usual = f"sobretaula-{tokens.hashed(parlour_id)[:6]}"
        name, numbers = usual, itertools.count(2)
        while True:
            service = ServiceInfo(
                _SERVICE,
                f"{name}.{_SERVICE}",
                port=self._port,
                server=f"{name}.local.",
                parsed_addresses=[address],
            )
            try:
                await responder.async_register_service(service)
            except NonUniqueNameException:
                name = f"{usual}-{next(numbers)}"
            else:
                return f"{name}.local"
