"""Who can reach the parlour: this computer, the phones at home, or anyone through a tunnel."""

import asyncio
from collections.abc import Callable

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.settings import Settings
from sobretaula.server import network
from sobretaula.server.listening import EVERYWHERE, LOOPBACK, Listener
from sobretaula.server.local_name import LocalName
from sobretaula.server.preferences import Preference
from sobretaula.server.tunnel import Tunnel


class Access:
    """Keeps the addresses in `settings` true to the switches."""

    def __init__(
        self,
        settings: Settings,
        database: str,
        *,
        host: str | None,
        port: int,
        lan: bool,
        named: bool,
    ) -> None:
        self._settings, self._phones_wanted = settings, Preference("phones", database)
        #: What `--host` and `--public-url` chose, no switch changes.
        self.fixed_host, self.fixed_url = host, settings.public_url
        wanted = lan or (host is None and bool(self._phones_wanted.get()))
        self.listener = Listener(host or (EVERYWHERE if wanted else LOOPBACK), port)
        address = self.listener.address
        settings.on_network = wanted or not address.is_loopback
        own = {4: LOOPBACK, 6: "::1"}[address.version] if address.is_unspecified else str(address)
        #: The same with phones or without, since a browser keeps each address's things apart.
        self.local_url = network.url_of(own, self.listener.port)
        self.home_url: str | None = None
        self.local_name = LocalName(self.listener.port)
        self._is_named = named and not self.fixed_url
        self.tunnel = Tunnel(self.local_url, self.refresh)
        self._tunnel_state = Preference("tunnel", database)
        #: When it was last looked at, which may have been before a restart.
        self.tunnel_was_open = bool(self._tunnel_state.get())
        #: Held while the listener is being started, paused or moved.
        self.switching = asyncio.Lock()
        #: Called once phones have been shut out, to end their connections.
        self.on_shut: Callable[[], None] = lambda: None
        self.refresh()

    @property
    def phones(self) -> bool:
        return self._settings.on_network

    async def let_phones_in(self, wanted: bool) -> None:
        if self.fixed_host:
            raise ConflictError(Message("parlour.phones.fixed"))
        async with self.switching:
            if wanted != self.phones:
                await self.listener.move(EVERYWHERE if wanted else LOOPBACK)
                self._settings.on_network = wanted
                self.refresh()
            if not wanted:
                self.on_shut()
            await asyncio.to_thread(self._phones_wanted.set, wanted)

    async def open_tunnel(self, wanted: bool) -> None:
        if not wanted:
            await self.tunnel.stop()
        elif self.fixed_url:
            raise ConflictError(Message("parlour.tunnel.fixed", url=self.fixed_url))
        else:
            self.tunnel.start()

    async def remember_tunnel(self, is_open: bool) -> None:
        self.tunnel_was_open = is_open
        await asyncio.to_thread(self._tunnel_state.set, is_open)

    async def announce_name(self, parlour_id: str) -> None:
        """Only while phones are let in, and only where the server listens."""
        listening, address = self.listener.address, None
        if self._is_named and self.phones and listening.version == 4:
            address = network.home_address() if listening.is_unspecified else str(listening)
        await self.local_name.point_at(address, parlour_id)
        self._settings.local_name_url = self.local_name.url

    def refresh(self) -> None:
        """Work out the addresses again: a laptop changes network while it runs."""
        address, home = self.listener.address, None
        if self.phones:
            anywhere = address.is_unspecified or address.is_loopback
            home = network.home_address() if anywhere else str(address)
        self.home_url = network.url_of(home, self.listener.port) if home else None
        self._settings.public_url = self.fixed_url or self.tunnel.url or self.home_url
