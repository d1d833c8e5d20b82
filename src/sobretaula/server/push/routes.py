"""Asking for Web Push. Only a parlour with a lasting HTTPS address has it."""

from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import StringConstraints

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import Model
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling
from sobretaula.parlour.calls import Call
from sobretaula.parlour.people.devices import Device

if TYPE_CHECKING:  # Its libraries are large, and most parlours never need them.
    from sobretaula.server.push.notifier import Notifier

router = APIRouter(prefix="/api")

Key = Annotated[str, StringConstraints(pattern=r"^[\w=-]{1,100}$")]


class PushKey(Model):
    #: None if this parlour sends no Web Push.
    key: str | None


class PushRequest(Model):
    endpoint: Annotated[str, StringConstraints(max_length=2000)]
    p256dh: Key
    auth: Key
    language: Literal["ca", "es", "en"]


@router.get("/push")
async def key(request: Request) -> PushKey:
    """What a browser subscribes with."""
    notifier = _notifier(request)
    return PushKey(key=await notifier.public_key() if notifier else None)


@router.put("/me/push", status_code=204, openapi_extra=NEEDS_TOKEN)
async def subscribe(asked: PushRequest, request: Request, call: Calling) -> None:
    """Have this device told of what waits for me, in place of any earlier subscription."""
    device, notifier = _device(call), _notifier(request)
    if notifier is None:
        raise ConflictError(Message("push.no_address"))
    from sobretaula.server.push.sending import Subscription

    call.spend(limits.PEOPLE)
    to = Subscription(asked.endpoint, asked.p256dh, asked.auth)
    await notifier.subscribe(device, to, asked.language)


@router.delete("/me/push", status_code=204, openapi_extra=NEEDS_TOKEN)
async def unsubscribe(request: Request, call: Calling) -> None:
    device = _device(call)
    if notifier := _notifier(request):
        await notifier.unsubscribe(device)


def _notifier(request: Request) -> "Notifier | None":
    return getattr(request.app.state, "notifier", None)


def _device(call: Call) -> Device:
    call.caller.required_person()
    assert call.caller.device
    return call.caller.device
