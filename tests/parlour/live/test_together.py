"""People, devices, offers, timers, clocks, rematches and restarts, played against each other.

It drives the real routes and a real database. Time, sockets and the bots' taste are the test's.
"""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from unittest.mock import patch

import httpx
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.live import presence
from sobretaula.parlour.live.parlour_time import ParlourTime
from sobretaula.parlour.live.room import Follower
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening
from sobretaula.parlour.tables.computers import Computers
from sobretaula.server.app import create_app, create_context
from tests.serving import next_action

SETTINGS = Settings(rate_limits=False, bot_pause=2)
NAMES = ("Anna", "Pere", "Avi")
LIMITS = ({}, {"timer": 10}, {"clock": {"seconds": 60, "increment": 1}})
ANY = st.integers(0, 11)


class FirstMove:
    """An engine that plays the first legal move, and would take any draw."""

    async def choose(self, replay, level):
        return replay.moves()[0]

    async def chance(self, replay, level, seat):
        return 0


@cache
def application():
    return create_app(SETTINGS, opening.engine_for(opening.locate("unused")))


def one_of(items, number):
    return items[number % len(items)]


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner, self.now = tempfile.TemporaryDirectory(), asyncio.Runner(), 0
        self.clock = patch.object(ParlourTime, "now", lambda _: self.now)
        self.clock.start()
        self.http = httpx.AsyncClient(
            transport=httpx.ASGITransport(application()), base_url="http://localhost"
        )
        #: Each device's token and person; the tables; and the open sockets.
        self.devices, self.tables, self.sockets = {}, [], []
        #: The answers that were written and not sent, and the seats that said yes to each offer.
        self.unsent, self.consents = [], {}
        #: Each table as it was last seen.
        self.seen, self.deleted = {}, set()
        self.runner.run(self.start())

    async def start(self):
        engine = opening.open_engine(opening.locate(str(Path(self.folder.name, "parlour.db"))))
        self.parts = application().context = create_context(SETTINGS, engine)
        await self.parts.hub.start()
        self.computers, self.running = Computers(self.parts.parlour, FirstMove()), AsyncExitStack()
        self.running.push_async_callback(self.parts.hub.database.close)
        self.running.push_async_callback(self.computers.close)

    def ask(self, token, method, path, **body):
        headers = {"Authorization": f"Bearer {token}"}
        asking = self.http.request(method, f"/api{path}", headers=headers, json=body or None)
        answer = self.runner.run(asking)
        assert answer.status_code < 500, answer.text
        self.check_consent()
        return answer.json() if answer.is_success and answer.content else None

    def act(self, token, table, action, **more):
        return self.ask(token, "POST", f"/tables/{table.id}/actions", action=action, **more)

    def device(self, number):
        return one_of(list(self.devices), number)

    def stored(self):
        """Every table that exists, the rematches included."""
        return self.runner.run(self.load())

    async def load(self):
        found = []
        for table_id in self.tables:
            if table_id not in self.deleted:
                try:
                    found.append(table := await self.parts.parlour.table(table_id))
                except NotFoundError:
                    self.deleted.add(table_id)
                    continue
                if table.terms.rematch not in (None, *self.tables):
                    self.tables.append(table.terms.rematch)
        return found

    def table(self, number):
        if not self.stored():
            self.lay(number, number, 0, False)
        return one_of(self.stored()[-3:], number)

    def player(self, table, number):
        """Mostly a device of someone who sits there."""
        seated = [token for token, person in self.devices.items() if table.terms.knows(person)]
        return one_of(seated, number) if seated and number < 10 else self.device(number)

    def holder(self, table, seat):
        person = table.terms.seats[seat].person
        return next((token for token, whose in self.devices.items() if whose == person), None)

    def arrive(self, name):
        made = self.runner.run(self.http.post("/api/people", json={"name": name})).json()
        self.devices[made["token"]] = made["id"]

    def open_socket(self, table, token):
        store, follower = self.parts.parlour.tables, Follower(lambda: None, self.devices[token])
        room = self.runner.run(store.room(table.id))
        room.followers.add(follower)
        self.sockets.append((room, follower))
        self.runner.run(presence.tell(store, room))

    def wait(self, seconds):
        self.now += seconds
        for table in self.stored():
            self.runner.run(self.computers.do_duties(table.id))
            self.check_consent()

    @initialize(limit=ANY, three=st.booleans())
    def gather(self, limit, three):
        for name in NAMES:
            self.arrive(name)
        self.lay(0, limit, 0, three)
        self.join(0, 1, "Pere")

    @rule(who=ANY, limit=ANY, bots=st.integers(0, 1), three=st.booleans())
    def lay(self, who, limit, bots, three):
        seats = [
            {"name": "Anna"},
            {"open": True},
            *[{"bot": 1} if bots else {"open": True}] * three,
        ]
        new = {"game": "generala" if three else "dames", "seats": seats} | one_of(LIMITS, limit)
        self.tables.append(self.ask(self.device(who), "POST", "/tables", **new)["id"])

    @rule(table=ANY, who=ANY, name=st.sampled_from(NAMES))
    def join(self, table, who, name):
        self.ask(self.device(who), "POST", f"/tables/{self.table(table).id}/join", name=name)

    @rule(table=ANY)
    def take_a_turn(self, table):
        table = self.table(table)
        if table.status == "playing" and (token := self.holder(table, table.replay.turn)):
            view = self.ask(token, "GET", f"/tables/{table.id}")
            if view["status"] == "playing":
                self.act(token, table, **next_action(view, lambda moves: moves[-1]))

    @rule(table=ANY, who=ANY, kind=st.sampled_from(["offer_draw", "take_back"]), now=st.booleans())
    def offer(self, table, who, kind, now):
        table = self.table(table)
        view = self.act(self.player(table, who), table, kind)
        for seat in view["offer"]["waiting_for"] if view and view["offer"] else ():
            if token := self.holder(table, seat):
                self.unsent.append((token, table, view["offer"]["id"]))
        if now:
            self.answer(len(self.unsent) - 1, "accept")

    @rule(table=ANY, who=ANY)
    def change_the_offer_under_a_slow_answer(self, table, who):
        self.take_a_turn(table)
        self.offer(table, who, "offer_draw", now=False)
        slow = len(self.unsent) - 1
        self.act(self.player(self.table(table), who), self.table(table), "decline")
        self.offer(table, who, "offer_draw", now=False)
        self.answer(slow, "accept")

    @rule(which=ANY, answer=st.sampled_from(["accept", "decline"]))
    def answer(self, which, answer):
        """Perhaps long after it was written."""
        if self.unsent:
            token, table, offer = self.unsent.pop(which % len(self.unsent))
            if answer == "accept" and (latest := self.seen.get(table.id)):
                seats = latest.terms.held_by(self.devices.get(token))
                self.consents.setdefault((table.id, offer), set()).update(seats)
            self.act(token, table, answer, offer=offer)

    @rule(
        table=ANY,
        who=ANY,
        seat=st.integers(0, 2),
        action=st.sampled_from(["stand_in", "reclaim", "remove", "make_host", "resign"]),
    )
    def do_to_a_seat(self, table, who, seat, action):
        table = self.table(table)
        self.act(self.player(table, who), table, action, seat=seat)

    @rule(table=ANY, who=ANY, action=st.sampled_from(["start", "rematch"]))
    def do_to_the_table(self, table, who, action):
        table = self.table(table)
        self.act(self.player(table, who), table, action)

    @rule(table=ANY, who=ANY)
    def give_up_and_play_again(self, table, who):
        self.do_to_a_seat(table, who, who % 2, "resign")
        self.do_to_the_table(table, who, "rematch")

    @rule(table=ANY, who=ANY, seat=st.integers(0, 2), to=ANY, by_link=st.booleans())
    def move_a_seat(self, table, who, seat, to, by_link):
        table = self.table(table)
        giver, taker, path = self.player(table, who), self.device(to), f"/tables/{table.id}"
        if by_link:
            if code := self.ask(giver, "POST", f"{path}/seats/{seat}/link"):
                self.ask(taker, "POST", f"{path}/claim", **code)
        elif asked := self.ask(taker, "POST", f"{path}/return", seat=seat):
            self.act(giver, table, "let_in", request=asked["request"])

    @rule(table=ANY, who=ANY)
    def delete(self, table, who):
        table = self.table(table)
        self.ask(self.player(table, who), "DELETE", f"/tables/{table.id}")

    @rule(who=ANY, other=ANY, merge=st.booleans())
    def link_a_device(self, who, other, merge):
        token, other = self.device(who), self.device(other)
        code, person, old = (
            self.ask(token, "POST", "/me/link"),
            self.devices[token],
            self.devices[other],
        )
        new = self.ask(other, "POST", "/me/claim", **code, merge=merge)["token"]
        if merge and old != person:
            del self.devices[other]
            self.devices = {t: person if p == old else p for t, p in self.devices.items()}
            self.arrive("Pau")
        self.devices[new] = person

    @rule(who=ANY)
    def be_forgotten(self, who):
        token = self.device(who)
        self.ask(token, "DELETE", "/me")
        self.devices = {t: p for t, p in self.devices.items() if p != self.devices[token]}
        self.arrive("Pau")

    @rule(table=ANY, who=ANY)
    def connect(self, table, who):
        table = self.table(table)
        self.open_socket(table, self.player(table, who))

    @rule(which=ANY)
    def disconnect(self, which):
        if self.sockets:
            room, follower = self.sockets.pop(which % len(self.sockets))
            room.followers.remove(follower)
            self.runner.run(presence.tell(self.parts.parlour.tables, room))

    @rule(seconds=st.sampled_from([2, 15, 100]))
    def time_passes(self, seconds):
        self.wait(0)
        before = {table.id: table for table in self.stored()}
        attended = {room.value.id for room, one in self.sockets if room.value.terms.knows(one.key)}
        self.wait(seconds)
        for table in self.stored():
            new = table.recent[
                len(table.recent) - (table.replay.events - before[table.id].replay.events) :
            ]
            for_people = [s.event for s in new if not table.terms.seats[s.event.seat].bot]
            if seconds > 3 and table.id not in attended:
                assert all(event.type == "timeout" for event in for_people)

    @rule()
    def restart(self):
        before = [(table.id, table.seq, table.terms, table.clocks) for table in self.stored()]
        self.runner.run(self.running.aclose())
        self.runner.run(self.start())
        self.sockets = []
        assert [(t.id, t.seq, t.terms, t.clocks) for t in self.stored()] == before

    def check_consent(self):
        """Each draw and take-back has a yes, to that very offer, from every other person."""
        for table_id, room in self.parts.parlour.tables.rooms.items():
            table, before = room.value, self.seen.get(table_id)
            self.seen[table_id] = table
            new = table.replay.events - before.replay.events if before else 0
            for step in table.recent[len(table.recent) - new :]:
                if step.event.type in ("agreed_draw", "take_back"):
                    offer, seats = before.terms.offer, before.terms.seats
                    agreed = self.consents.get((table_id, offer and offer.id), set())
                    for n, seat in enumerate(seats):
                        same_screen = seat.person and seat.person == seats[step.event.seat].person
                        not_asked = offer and n not in offer.waiting_for
                        out = seat.bot or n in before.replay.resigned
                        assert n in agreed or same_screen or out or not_asked, (n, step.event)
            offer = table.terms.offer
            if offer and not (before and before.terms.offer and before.terms.offer.id == offer.id):
                proposer = table.terms.seats[offer.seat].person
                for n, seat in enumerate(table.terms.seats):
                    if seat.name and seat.person != proposer and n not in table.replay.resigned:
                        assert n in offer.waiting_for

    @invariant()
    def every_seat_has_an_owner(self):
        self.wait(0)
        people, tables = set(self.devices.values()), self.stored()
        for table in tables:
            assert table.terms.host_person in people
            for seat in table.terms.seats:
                assert (
                    seat.open
                    or seat.bot
                    or seat.person in people
                    or (seat.vacant and seat.stand_in)
                )
            names = [seat.name for seat in table.terms.seats if seat.name]
            assert len(set(names)) == len(names)
            assert table.terms.rematch in (None, *(other.id for other in tables))
            there = self.parts.parlour.situation(
                self.parts.parlour.tables.rooms[table.id]
            ).connected
            assert table.status != "playing" or not any(table.terms.seats[n].missed for n in there)

    def every_table_is_in_its_peoples_lists(self):
        for token, person in self.devices.items():
            theirs = {table.id for table in self.stored() if table.terms.knows(person)}
            assert {table["id"] for table in self.ask(token, "GET", "/me")["tables"]} == theirs

    def every_game_can_go_on(self):
        """With any one of its people, and nobody else, at the table."""
        while self.sockets:
            self.disconnect(0)
        self.wait(40)
        for table in self.stored():
            token = self.player(table, len(self.tables) % 10)
            self.open_socket(table, token)
            for number, seat in enumerate(table.terms.seats):
                if seat.open:
                    assert self.act(token, table, "seat_bot", seat=number, level=1)
            self.wait(0)
            view = self.ask(token, "GET", f"/tables/{table.id}")
            if view["status"] == "playing":
                if view["turn"] in view["you"]["seats"]:
                    self.act(token, table, **next_action(view, lambda moves: moves[-1]))
                else:
                    self.act(token, table, "stand_in", seat=view["turn"])
                    self.wait(21)
                assert self.ask(token, "GET", f"/tables/{table.id}")["events"] > view["events"]

    def teardown(self):
        try:
            if self.devices:
                self.every_table_is_in_its_peoples_lists()
                self.every_game_can_go_on()
        finally:
            self.runner.run(self.running.aclose())
            self.runner.close()
            self.clock.stop()
            self.folder.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=40, report_multiple_bugs=False)
