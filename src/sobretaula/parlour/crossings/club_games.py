"""What a club adds to its tables and planillas: their players, a place in its list, a result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sobretaula import catalog
from sobretaula.core.errors import SetupError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.calls import Source, Transaction
from sobretaula.parlour.clubs import listing
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.results import endings, ledger
from sobretaula.parlour.clubs.results.result import Facts, Result
from sobretaula.parlour.clubs.stored import ClubTable
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.person import Link, People, Person
from sobretaula.parlour.planillas.stored import StoredPlanilla
from sobretaula.parlour.tables import seating
from sobretaula.parlour.tables.cast import cast_at
from sobretaula.parlour.tables.table import Table


class ClubGame(NamedTuple):
    """The club of a game whose players are being chosen."""

    club: Club
    people: People

    def rules_of(self, game: str) -> dict[str, object]:
        return self.club.rules.get(game, {})

    def person_of(self, member_id: str) -> Person:
        return self.people[self.club.member(member_id).person]

    def label(self, name: str | None, person: Person) -> str | None:
        """The name that someone has in the club needs no label at its games."""
        return None if name == (self.club.roles.labels.get(person.id) or person.name) else name

    def member_named(self, name: str, typist: str) -> Link | None:
        """Whom a member means by a name, if just one has it, whatever its capitals and accents."""
        found = [m for m in self.club.active if folded(m.name(self.people)) == folded(name)]
        return (
            Link(person=found[0].person)
            if len(found) == 1 and self.club.member_of(typist)
            else None
        )


async def club_of(source: Source, club_id: str | None) -> ClubGame | None:
    stored = await source.find(source.parlour.clubs, club_id)
    return ClubGame(stored.club, await source.people(stored.people)) if stored else None


async def club_for(
    source: Source, caller: Caller, club_id: str | None, members: Sequence[str | None]
) -> ClubGame | None:
    """The club that a new game is to count in. The caller and these must be its members."""
    if club_id is None:
        if any(members):
            raise SetupError(Message("server.field.missing", field="club"))
        return None
    key, club = caller.required_key(), (await source.get(source.parlour.clubs, club_id)).club
    club.check_member(key)
    club.check_members(filter(None, members))
    return await club_of(source, club_id)


async def relist(
    transaction: Transaction,
    club_id: str | None,
    game_id: str,
    entry: ClubTable | None,
    *,
    only_if_listed: bool = False,
) -> None:
    """Show a game among its club's open ones, or no longer. A game outlives its club."""
    clubs = transaction.parlour.clubs
    if (stored := await transaction.find(clubs, club_id)) is None:
        return
    if not only_if_listed or any(table.id == game_id for table in stored.listing.tables):
        shown, gone = ([entry], []) if entry else ([], [game_id])
        transaction.update(clubs, stored, listing.with_tables(stored, shown, gone, transaction.now))


async def count_table(transaction: Transaction, table: Table) -> None:
    links = [Link(person=s.person, label=s.label) for s in table.terms.seats if s.person]
    if table.club and (club := await _with_guests(transaction, table.club, links)):
        facts = endings.of_table(table, club, transaction.now)
        to_review = len(table.terms.seats) > 1 and not facts.unrated
        result = Result(
            id=table.id, facts=facts, source="table", played_at=table.id, review_due=to_review
        )
        await ledger.write(transaction, table.club, {table.id: lambda _: result})


async def count_planilla(transaction: Transaction, stored: StoredPlanilla) -> None:
    """Its result is void while it is unfinished, or has no member."""
    now, facts = transaction.now, None
    if not (stored.club and await transaction.find(transaction.parlour.clubs, stored.club)):
        return
    if stored.sheet.outcome and (
        club := await _with_guests(transaction, stored.club, stored.columns)
    ):
        facts = endings.of_planilla(
            catalog.planilla().game, stored.sheet, stored.columns, club, now
        )
    await ledger.write(
        transaction, stored.club, {stored.id: partial(_revised, stored.id, facts, now)}
    )


async def hand_on(transaction: Transaction, listed: ClubTable, heir: str) -> None:
    """Give `heir` what only organisers could do at an open game, since its club is going."""
    parlour = transaction.parlour
    if sheet := await transaction.find(parlour.planillas, listed.id):
        transaction.update(parlour.planillas, sheet, sheet.with_scorer(heir))
    elif table := await transaction.find(parlour.tables, listed.id):
        cast, people = (
            await cast_at(transaction, table.terms),
            await transaction.people(table.people),
        )
        after = seating.with_host(
            table, table.terms.host if table.terms.host in cast.hosts else heir
        )
        for number, seat in enumerate(table.terms.seats):
            if seat.holder in cast.roles.former or (seat.person and not seat.holder):
                alone = not seat.vacant and not any(
                    people[p].has_device for p in seat.players if p in people
                )
                after = after.on(
                    after.terms.with_seat(number, replace(seat, holder=heir if alone else None))
                )
        transaction.update(parlour.tables, table, after)


async def _with_guests(
    transaction: Transaction, club_id: str, links: Sequence[Link]
) -> Club | None:
    """The club, knowing all of these players; or None if none of them has been in it."""
    clubs = transaction.parlour.clubs
    stored = await transaction.find(clubs, club_id)
    if stored is None or not any(endings.members_among(stored.club, links)):
        return None
    members = endings.members_among(stored.club, links)
    club = stored.club.with_guests(link for link, m in zip(links, members, strict=True) if not m)
    return transaction.update(clubs, stored, stored.with_club(club)).club


def _revised(
    planilla_id: str, facts: Facts | None, now: float, old: Result | None
) -> Result | None:
    if old is None:
        if facts is None:
            return None
        return Result(id=planilla_id, facts=facts, source="planilla", played_at=planilla_id)
    if any(edit.by for edit in old.trace):  # An organiser has had the last word.
        return old
    changes = vars(facts) | {"at": old.facts.at} if facts else {"void": True}
    return old.corrected(now, None, **changes)
