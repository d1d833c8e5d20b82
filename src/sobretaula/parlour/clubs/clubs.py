"""A server's clubs, and what a change to one causes elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.clubs import membership, screens
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.games import ClubGames
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.clubs.results.background import BackgroundWork
from sobretaula.parlour.clubs.results.endings import members_at
from sobretaula.parlour.clubs.stored import ClubRows, StoredClub
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.planillas.planillas import Planillas
from sobretaula.parlour.reviews.reviews import Reviews
from sobretaula.parlour.tables import owners
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Owner
from sobretaula.parlour.thinking.thinker import Thinker
from sobretaula.parlour.tournaments.store import Tournaments


class Clubs:
    def __init__(
        self, parlour: Parlour, planillas: Planillas, engines: Thinker, reviews: Reviews
    ) -> None:
        self._rows = ClubRows()
        self.store = Store(parlour.hub, self._rows)
        self.tournaments = Tournaments(parlour, self.store, engines)
        self.background = BackgroundWork(self.store, engines, reviews)
        self._tables, self._planillas = parlour.tables, planillas
        games = ClubGames(self.store, self.tournaments)
        parlour.tables.consequences.append(games.after_table)
        planillas.consequences.append(games.after_planilla)
        self.store.consequences.append(self._after_change)
        self.store.watchers.append(self._after_storing)
        parlour.tables.watchers.append(
            lambda room, _: self._refresh_presence(room, room.value.terms.club)
        )
        for store in (planillas, self.tournaments.store):
            store.watchers.append(lambda room, _: self._refresh_presence(room, room.value.club))

    async def change(
        self, club_id: str, edit: Callable[[Club], Club], request: str | None = None
    ) -> Room[StoredClub]:
        async def fill(commit: Commit) -> None:
            await commit.change(
                self.store, club_id, lambda it: it.with_club(edit(it.club)), request
            )

        return await self.store.together(club_id, fill, request)

    async def delete(self, club_id: str, key: str) -> None:
        """Delete a club, its results and its tournaments. Its players keep their tables."""

        async def fill(commit: Commit) -> None:
            stored = await commit.get(self.store, club_id)
            stored.club.check_organiser(key)
            for summary in stored.listing.tournaments:
                await commit.delete(self.tournaments.store, summary.id)
            await commit.delete(self.store, club_id)

        await self.store.together(club_id, fill)

    def connected(self, room: Room[StoredClub]) -> set[str | None]:
        """Who has the club open, or anything that is going on in it."""
        return {key for each in (room, *self._rooms_in(room.value)) for key in each.connected}

    async def of_person(self, person: str) -> list[StoredClub]:
        head = self._rows.head
        query = self._rows.held_by(person, hidden_too=True).with_only_columns(head.c.id)
        read = self.store.hub.database.read
        found = []
        for club_id in await read(lambda c: c.scalars(query.order_by(head.c.created_at)).all()):
            with suppress(NotFoundError):
                found.append(await self.store.get(club_id))
        return [stored for stored in found if stored.club.member_of(person)]

    async def merge_people(self, old: str, new: str) -> None:
        for stored in await self.of_person(old):
            await self.change(stored.id, lambda club: membership.merge_people(club, old, new))

    async def forget(self, person: str) -> None:
        """Remove a person from their clubs. A club that nobody else could open is deleted."""
        for stored in await self.of_person(person):
            if membership.has_organiser(membership.forget(stored.club, person, owners.FORGOTTEN)):
                await self.change(
                    stored.id, lambda c: membership.forget(c, person, owners.FORGOTTEN)
                )
            else:
                await self.delete(stored.id, person)

    async def _after_change(
        self, before: StoredClub | None, after: StoredClub | None, commit: Commit
    ) -> None:
        if before is None or after is None or before.club is after.club:
            return
        commit.add(*screens.statements(after.id, before.club, after.club))
        for old, new in zip(before.club.members, after.club.members, strict=False):
            if new.merged_into and not old.merged_into:
                await self.tournaments.check_can_merge(
                    after, before.club, old.id, new.merged_into, commit
                )
                await ledger.merge(commit, self.store, after.id, old.id, new.merged_into)
            elif new.removed and not old.removed:
                await self.tournaments.withdraw(after, old.id, commit)
            if new.person and new.person != old.person:
                await self._move_seats(after, before.club, new, commit)

    async def _move_seats(
        self, stored: StoredClub, before: Club, member: Member, commit: Commit
    ) -> None:
        """When a member changes device, their seats in unfinished games move with them."""

        def moved(table: Table) -> Table:
            for seat, whose in enumerate(members_at(before, table.terms.seats)):
                if whose == member.id and table.terms.seats[seat].person != member.person:
                    return owners.claim(table, seat, Owner(person=member.person))
            return table

        for listed in stored.listing.tables:
            if listed.kind == "table" and any(seat.member == member.id for seat in listed.seats):
                with suppress(NotFoundError):
                    await commit.change(self._tables, listed.id, moved)

    def _after_storing(self, room: Room[StoredClub], ours: bool) -> None:
        stored = room.value
        if ours and room.notes.get(BackgroundWork) is not stored.ledger:
            room.notes[BackgroundWork] = stored.ledger
            self.background.rate(stored)
            self.background.review(stored)
        if room.notes.setdefault(Club, stored.club) is not stored.club:
            room.notes[Club] = stored.club
            for summary in stored.listing.tournaments:  # They show its names and roles.
                if found := self.tournaments.store.rooms.get(summary.id):
                    found.wake()

    def _refresh_presence(self, room: Room[Any], club_id: str | None) -> None:
        if club_id and room.notes.get(Clubs) != room.connected:
            room.notes[Clubs] = room.connected
            if club := self.store.rooms.get(club_id):
                club.wake()

    def _rooms_in(self, stored: StoredClub) -> Iterator[Room[Any]]:
        stores: list[Store[Any]] = [self._tables, self._planillas, self.tournaments.store]
        ids = [each.id for each in stored.listing.tables]
        ids += [each.id for each in stored.listing.tournaments]
        return (store.rooms[name] for store in stores for name in ids if name in store.rooms)
