"""The requests that someone has made or can answer, which their page follows on every screen."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.api.fields import FeedView, Id, Resendable
from sobretaula.parlour.calls import Call, Reading, Source
from sobretaula.parlour.clubs import access
from sobretaula.parlour.crossings import admissions
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.tournaments import summonses
from sobretaula.parlour.tournaments.summonses import Summons

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

router = APIRouter(prefix="/api/me/inbox")


class InboxAnswer(Resendable):
    action: Literal["let_in", "turn_away"]
    request: Id
    #: For a profile, from the owner: who the asker is.
    person: Id | None = None


class Withdrawal(Resendable):
    action: Literal["withdraw"]
    request: Id


InboxAction: TypeAlias = Annotated[InboxAnswer | Withdrawal, Field(discriminator="action")]


class RequestView(TypedDict):
    id: str
    kind: Literal["seat", "member", "profile"]
    #: What the asker calls themselves, if anything; and whom they say they are.
    asker: str | None
    wanted: str
    #: The table and its game, or the club and its name.
    subject: str | None
    about: str | None


class InboxView(FeedView):
    seq: int
    #: Who is reading. It changes when their request for a profile is granted.
    person: str | None
    to_answer: list[RequestView]
    asking: list[RequestView]
    #: Their games in tournaments.
    summonses: list[Summons]


class InboxFeed(Feed[Any, InboxAction]):
    """For a person, or for the owner's key."""

    parameter = None
    view_type = InboxView
    action_type = InboxAction

    def store(self, parlour: "Parlour") -> None:
        return None

    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> InboxView:
        person = None if caller.is_owner else caller.required_person()
        door = await reading.get(reading.parlour.door, DOOR)
        # What follows is read apart, or every inbox would be made again at each move of a table.
        source, to_answer, asking = Reading(reading.parlour), [], []
        # A sign-up is answered on its tournament's page, and followed on its own.
        for request in (each for each in door.requests if each.kind != "entry"):
            try:
                if request.asker == person:
                    asking.append(await _shown(source, request))
                elif await _is_asked(source, request, caller):
                    to_answer.append(await _shown(source, request))
            except NotFoundError:  # Its table or club has just been deleted.
                continue
        history = reading.parlour.hub.identity.history
        return InboxView(
            history=history,
            seq=door.seq,
            person=person,
            to_answer=to_answer,
            asking=asking,
            summonses=await summonses.of_person(reading, person) if person else [],
        )

    async def act(self, call: Call, thing_id: str, action: InboxAction) -> None:
        if isinstance(action, Withdrawal):
            await admissions.withdraw(call, action.request)
        else:
            yes = action.action == "let_in"
            await admissions.answer(call, action.request, action.id, yes=yes, person=action.person)

    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        return caller.is_owner or caller.person is not None


add_feed(router, InboxFeed())


async def _is_asked(source: Source, request: Request, caller: Caller) -> bool:
    """The owner is not troubled with a club's newcomers while it has an organiser for them."""
    if caller.is_owner and request.kind == "member":
        club, people, _ = await access.anyone(source, request.subject or "", "")
        others = (m for m in club.club.active if m.organiser and m.id != request.member)
        return not any(people[member.person].has_device for member in others)
    return await admissions.may_answer(source, request, caller)


async def _shown(source: Source, request: Request) -> RequestView:
    assert request.kind != "entry"
    subject, wanted, about = request.subject or "", request.name, None
    if request.kind == "seat":
        table, visitor = await source.parlour.tables.visit(source, subject, Caller())
        wanted, about = visitor.cast.names[request.seat or 0], table.terms.game
    elif request.kind == "member":
        visit = await access.anyone(source, subject, "")
        wanted, about = visit.club.by_id[request.member or ""].name(visit.people), visit.club.name
    return {
        "id": request.id,
        "kind": request.kind,
        "asker": (await source.person(request.asker)).name or None,
        "wanted": wanted or "",
        "subject": request.subject,
        "about": about,
    }
