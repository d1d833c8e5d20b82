"""Keeping the subscriptions, and sending each the reminders that it has not had."""

import asyncio
import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import requests
from sqlalchemy import Connection, Row, select

from sobretaula.core.errors import SetupError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Reading
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.people.devices import Device
from sobretaula.parlour.storage.schema import devices
from sobretaula.parlour.storage.schema import push_subscriptions as stored
from sobretaula.server.push import reminders
from sobretaula.server.push.reminders import Reminder
from sobretaula.server.push.sending import Sender, Subscription

_AT_ONCE = 4
_RETRY_SECONDS = 300


class Notifier:
    def __init__(self, parlour: Parlour, url: str, session: requests.Session | None = None) -> None:
        self._parlour, self._database = parlour, parlour.hub.database
        self._url, self._session = url, session or requests.Session()
        #: By device: when to try again a push service that has failed.
        self._retry_at: dict[str, float] = {}

    @cached_property
    def _sender(self) -> Sender:
        return Sender(self._parlour.hub.identity.secret, self._url, self._session)

    async def public_key(self) -> str:
        await self._parlour.hub.start()  # Until then its secret is not known.
        return self._sender.public_key

    async def subscribe(self, device: Device, to: Subscription, language: str) -> None:
        """What already waits is on the screen that asks, and is not sent."""
        if not to.is_valid:
            raise SetupError(Message("push.not_a_service"))
        waiting = await self._due(device.person, ())
        row = to._asdict() | {"language": language, "told": json.dumps(list(waiting))}

        def replace(connection: Connection) -> None:
            # A browser keeps its subscription when it becomes someone else's device.
            same = (stored.c.device == device.id) | (stored.c.endpoint == to.endpoint)
            connection.execute(stored.delete().where(same))
            connection.execute(stored.insert().values(device=device.id, **row))

        await self._database.transact(replace)

    async def unsubscribe(self, device: Device) -> None:
        await self._execute(stored.delete().filter_by(device=device.id))

    async def remind_everyone(self) -> None:
        def subscriptions(connection: Connection) -> Sequence[Row[Any]]:
            return connection.execute(select(stored, devices.c.person).join(devices)).all()

        async def remind_some() -> None:
            for row in rows:
                if row.device not in self._retry_at:
                    await self._remind(row)

        await self._parlour.hub.start()
        now = self._parlour.hub.clock.steady()
        self._retry_at = {device: at for device, at in self._retry_at.items() if at > now}
        rows = iter(await self._database.read(subscriptions))
        await asyncio.gather(*(remind_some() for _ in range(_AT_ONCE)))

    async def _remind(self, row: Row[Any]) -> None:
        waiting = await self._due(row.person, json.loads(row.told))
        told = json.dumps(list(waiting))
        this = (stored.c.device == row.device) & (stored.c.endpoint == row.endpoint)
        # Of several processes, only the one that notes a reminder sends it.
        noting = stored.update().where(this, stored.c.told == row.told).values(told=told)
        if told == row.told or not await self._execute(noting):
            return
        to = Subscription(row.endpoint, row.p256dh, row.auth)
        for reminder in filter(None, waiting.values()):
            outcome = await asyncio.to_thread(
                self._sender.send, to, _worded(reminder, row.language)
            )
            if outcome == "gone":
                await self._execute(stored.delete().where(this))
            elif outcome == "failed":
                self._retry_at[row.device] = self._parlour.hub.clock.steady() + _RETRY_SECONDS
                await self._execute(stored.update().where(this).values(told=row.told))
            if outcome != "sent":
                return

    async def _due(self, person: str, told: Sequence[str]) -> dict[str, Reminder | None]:
        reading = Reading(self._parlour, fresh=True)
        return {key: reminder async for key, reminder in reminders.due(reading, person, told)}

    async def _execute(self, statement: Any) -> int:
        """Gives how many rows it changed."""
        return await self._database.transact(lambda c: int(c.execute(statement).rowcount))


def _worded(reminder: Reminder, language: str) -> dict[str, str]:
    return {
        name: part.translate(language) if isinstance(part, Message) else part
        for name, part in reminder._asdict().items()
    }
