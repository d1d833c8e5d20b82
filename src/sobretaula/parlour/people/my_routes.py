"""What is a person's: their tables, planillas and house rules."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import SetupError
from sobretaula.core.record import Name
from sobretaula.parlour.clubs.views import my_club
from sobretaula.parlour.context import (
    NEEDS_TOKEN,
    as_json,
    bearer_token,
    caller,
    context,
    cookie_token,
    person,
    remember,
)
from sobretaula.parlour.people.rows import Person, SavedRules
from sobretaula.parlour.people.views import Adoption, Export, Me, NamedRules, Profile
from sobretaula.parlour.planillas import views as planillas
from sobretaula.parlour.puzzles import progress_views as progress
from sobretaula.parlour.tables.summaries import Summaries, summary

router = APIRouter(prefix="/api/me")

MOST_TABLES = 500


@router.get("", response_model=Me, openapi_extra=NEEDS_TOKEN)
async def mine(request: Request) -> Response:
    """Who I am, and what I hold. It renews a browser's cookie."""
    parts, me = context(request), await person(request)
    sheets = await parts.planillas.of_person(me.id)
    found: Me = {
        **await _profile(request, me),
        "tables": [summary(one, me.id) for one in await parts.holdings.tables(me.id, MOST_TABLES)],
        "planillas": [planillas.summary(*each) for each in sheets.items()],
    }
    answer = as_json(found)
    return answer if bearer_token(request) else remember(request, answer, cookie_token(request))


@router.get("/history", response_model=Summaries, openapi_extra=NEEDS_TOKEN)
async def history(request: Request) -> Response:
    """Every table of mine that is over, the latest first."""
    me = await person(request)
    listed = await context(request).holdings.tables(me.id)
    over = [summary(one, me.id) for one in listed if one.progress["status"] == "over"]
    return as_json(Summaries(tables=over))


@router.get("/export", response_model=Export, openapi_extra=NEEDS_TOKEN)
async def export(request: Request) -> Response:
    """All that is mine, as one file."""
    parts, me = context(request), await person(request)
    parts.limits.spend_on_review(request, 0)
    games = await parts.holdings.games(me.id)
    sheets = await parts.planillas.of_person(me.id, hidden_too=True)
    everything: Export = {
        **await _profile(request, me),
        "tables": [{**summary(one, me.id), "record": record} for one, record in games.tables],
        "planillas": [planillas.view(stored, me.id) for stored in sheets],
        "chat": [{"table": table_id, "text": text} for table_id, text in games.chat],
        "puzzles": progress.exported(await parts.puzzles.progress(me.id)),
    }
    answer = as_json(await asyncio.to_thread(to_json, everything, exclude_none=True))
    answer.headers["Content-Disposition"] = 'attachment; filename="sobretaula.json"'
    return answer


@router.post("/adopt", status_code=204, openapi_extra=NEEDS_TOKEN)
async def adopt(held: Adoption, request: Request) -> None:
    """Make mine what these tokens hold. What is gone is passed over, and nothing is replaced."""
    parts, me = context(request), await person(request)
    for table in held.tables:
        await parts.holdings.adopt_table(table.id, tokens.hashed(table.token), me, held.names)
    for planilla in held.planillas:
        await parts.holdings.adopt_planilla(planilla.id, tokens.hashed(planilla.token), me.id)
    for named in held.rules:
        with suppress(SetupError):  # A damaged set must not keep the others out.
            await parts.people.save_rules(me.id, _checked(named), replace=False)


@router.delete("/tables/{table_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def hide(table_id: str, request: Request) -> None:
    """Take a table or a planilla off my lists. It stays for the others."""
    me = await person(request)
    if tokens.is_id(table_id):
        await context(request).holdings.hide(me.id, table_id)


@router.put("/rules", status_code=204, openapi_extra=NEEDS_TOKEN)
async def save_rules(named: NamedRules, request: Request) -> None:
    await context(request).people.save_rules((await person(request)).id, _checked(named))


@router.delete("/rules", status_code=204, openapi_extra=NEEDS_TOKEN)
async def forget_rules(game: Name, name: Name, request: Request) -> None:
    await context(request).people.forget_rules((await person(request)).id, game, name)


async def _profile(request: Request, me: Person) -> Profile:
    people, current = context(request).people, (await caller(request)).device
    return {
        "id": me.id,
        "name": me.name,
        "devices": [
            {
                "id": device.id,
                "label": device.label,
                "created": device.created,
                "seen": device.seen,
                "current": device.id == current,
            }
            for device in await people.devices(me.id, current)
        ],
        "clubs": [my_club(each, me.id) for each in await context(request).clubs.of_person(me.id)],
        "rules": [
            {"game": saved.game, "name": saved.name, "rules": saved.rules}
            for saved in await people.saved_rules(me.id)
        ],
    }


def _checked(named: NamedRules) -> SavedRules:
    rules = catalog.game(named.game).rules.from_options(named.rules)
    return SavedRules(named.game, named.name, rules.options())
