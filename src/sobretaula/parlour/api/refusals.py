"""Every refusal as a status and a reason that the page can translate."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from sobretaula.core import errors
from sobretaula.core.errors import SobretaulaError, quoted
from sobretaula.locales import Message, MessageJson


class TooLargeError(SobretaulaError):
    """The body is over its limit."""


class Refusal(BaseModel):
    """`detail` is `reason` in English."""

    detail: str
    reason: MessageJson


_STATUSES = {
    errors.UnidentifiedError: 401,
    errors.NotAllowedError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    TooLargeError: 413,
    errors.LimitError: 429,
    errors.UnavailableError: 503,
}
_AGAINST_THE_RULES = 422

#: For the OpenAPI document.
RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal} for status in (*_STATUSES.values(), _AGAINST_THE_RULES)
}


def status_of(error: SobretaulaError) -> int:
    return next((s for kind, s in _STATUSES.items() if isinstance(error, kind)), _AGAINST_THE_RULES)


def refusal(error: SobretaulaError) -> JSONResponse:
    status = status_of(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if status in (429, 503):
        headers["Retry-After"] = str(error.reason.params.get("seconds", 2))
    return _response(status, error.reason, headers)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(SobretaulaError)
    async def ours(_: Request, error: SobretaulaError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return _response(_AGAINST_THE_RULES, what_is_wrong(error.errors()[0], skip=1))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        if isinstance(error.__cause__, SobretaulaError):  # Raised while the body was being read.
            return refusal(error.__cause__)
        if error.status_code == 400:
            return _response(_AGAINST_THE_RULES, Message("server.not_json"))
        return _response(error.status_code, Message("server.no_route"), error.headers)


def _response(status: int, reason: Message, headers: Any = None) -> JSONResponse:
    return JSONResponse({"detail": str(reason), "reason": reason.to_json()}, status, headers)


def what_is_wrong(fault: Mapping[str, Any], skip: int = 0) -> Message:
    """Names the field and its limit, and never repeats the value, which may be a secret.

    The first `skip` parts of the fault's place name no field.
    """
    names = [part for part in fault["loc"][skip:] if isinstance(part, str)]
    limits, kind = fault.get("ctx", {}), fault["type"]
    if kind.startswith("union_tag"):
        names.append(limits["discriminator"].strip("'"))
    if not names:
        return Message("server.not_json")
    field = quoted(names[-1])
    if "max_length" in limits:
        return Message("server.field.too_long", field=field, limit=limits["max_length"])
    if kind in ("missing", "union_tag_not_found") or limits.get("min_length") == 1:
        return Message("server.field.missing", field=field)
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return Message("server.field.unknown", field=field)
    if "le" in limits:
        return Message("server.field.too_high", field=field, limit=limits["le"])
    if "ge" in limits:
        return Message("server.field.too_low", field=field, limit=limits["ge"])
    return Message("server.field.invalid", field=field)
