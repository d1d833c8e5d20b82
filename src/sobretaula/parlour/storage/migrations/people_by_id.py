"""For revision 0005: turning every stored token, member and typed name into a person.

Before it, a seat knew its player by a token's hash, a person, a member or a name. This is the last
place where any of them is matched by name. It reads and writes plain JSON, as it was then.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import sqlalchemy as sa

from sobretaula.core import tokens
from sobretaula.parlour.people.door import DOOR
from sobretaula.parlour.people.person import FORGOTTEN, guest_id, same_name

Json: TypeAlias = dict[str, Any]


class Conversion:
    """It reads the old rows when it is made, and `write` fills the new tables."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection, self._now = connection, time.time()
        self._names = {row.id: row.name for row in self._read("id, name", "people")}
        self._had_device = set(self._names)
        self._tables = {row.id: json.loads(row.terms) for row in self._read("id, terms", "tables")}
        rows = self._read("id, progress", "tables")
        self._over = {row.id for row in rows if json.loads(row.progress)["status"] == "over"}
        self._sheets = {
            row.id: json.loads(row.sheet) | {"first_writer": row.host}
            for row in self._read("id, host, sheet", "planillas")
        }
        self._clubs = {row.id: json.loads(row.club) for row in self._read("id, club", "clubs")}
        rows = self._read("id, tournament", "tournaments")
        self._tournaments = {row.id: json.loads(row.tournament) for row in rows}
        self._chat = self._read("table_id, id, seat, name, text, author", "chat ORDER BY id")
        self._hidden = set(map(tuple, self._read("person, thing", "holdings WHERE hidden")))
        #: Each token's person, and a table or a planilla where it works.
        self._bearers: dict[str, str] = {}
        self._reach: dict[str, str] = {}
        #: From each table or planilla to another of its run, and in the end to the first.
        self._earlier: dict[str, str] = {}
        self._partners: dict[tuple[str, str], list[str]] = {}
        self._requests: list[Json] = []
        self._held: dict[str, set[str]] = defaultdict(set)
        #: Who has each seat or column, and under what name.
        self._players: dict[str, list[Json]] = {}
        self._shown: dict[str, list[str | None]] = {}

    def write(self) -> None:
        self._find_runs_and_bearers()
        self._convert_members()
        tables = [
            {"id": key, "terms": self._table(key)}
            for key in sorted(self._tables, key=self._is_no_fixture)
        ]
        sheets = [self._sheet(key) for key in self._sheets]
        chat = list(self._lines())
        self._update("club_results", self._results())
        self._update("tables", tables)
        self._update("planillas", sheets)
        self._update("clubs", [self._club(row) for row in self._read("id, listing", "clubs")])
        times = {"created_at": self._now}
        made = self._names.keys() - self._had_device
        self._insert("people", [{"id": key, "name": self._names[key]} | times for key in made])
        self._insert("devices", [self._device(token) | times for token in self._reach])
        self._insert("chat", chat)
        if self._requests:
            self._held[DOOR] = {request["asker"] for request in self._requests}
            waiting = json.dumps({"requests": self._requests})
            self._insert(
                "doors",
                [{"id": DOOR, "seq": 0, "waiting": waiting, "updated_at": self._now} | times],
            )
        held = ((person, thing) for thing, people in self._held.items() for person in people)
        self._insert(
            "holdings",
            [
                {"person": p, "thing": t, "hidden": (p, t) in self._hidden}
                for p, t in held
                if p in self._names
            ],
        )

    def _find_runs_and_bearers(self) -> None:
        for key, terms in self._tables.items():
            self._join_runs(key, terms.get("previous") or key)
            owners = [(terms.get("host"), terms.get("host_person")), *terms.get("removed", ())]
            owners += [(seat.get("holder"), seat.get("person")) for seat in terms["seats"]]
            for token, person in [
                *owners,
                *(asked["owner"] for asked in terms.get("requests", ())),
            ]:
                self._note_token(token, person, key)
        for key, sheet in self._sheets.items():
            self._join_runs(sheet.get("rematch") or key, key)
            writers = [sheet["first_writer"], *sheet.get("writers", ())]
            person = next((each for each in writers if each in self._had_device), None)
            for token in (each for each in writers if not tokens.is_id(each)):
                self._note_token(token, person, key)

    def _note_token(self, token: str | None, person: str | None, thing: str) -> None:
        if token:
            self._join_runs(thing, self._reach.setdefault(token, thing))
            if person and person in self._had_device:
                self._bearers.setdefault(token, person)

    def _join_runs(self, later: str, earlier: str) -> None:
        if (one := self._run(later)) != (other := self._run(earlier)):
            self._earlier[one] = other

    def _run(self, thing: str) -> str:
        first = thing
        while first in self._earlier:
            first = self._earlier[first]
        if first != thing:
            self._earlier[thing] = first
        return first

    def _owner(self, token: str | None, person: str | None) -> str | None:
        """A token that was nobody's is now that of a person with no name."""
        if person in self._had_device or not token:
            return person if person in self._had_device else None
        if token not in self._bearers:
            self._bearers[token] = self._person("")
        return self._bearers[token]

    def _device(self, token: str) -> Json:
        row = {"id": tokens.new_id(), "person": self._owner(token, None), "token": token}
        return row | {"label": "", "reach": self._run(self._reach[token]), "seen_at": self._now}

    def _person(self, name: str, seater: str | None = None) -> str:
        if name.startswith(FORGOTTEN.name) and name.strip("? ()0123456789") == "":
            return FORGOTTEN.id
        person = guest_id(seater, name) if seater else tokens.new_id()
        self._names.setdefault(person, name)
        return person

    def _link(self, person: str, name: str, club: str | None = None) -> Json:
        """With a label, unless the name is the one that would be shown anyway."""
        members = (m for m in self._members(club) if m["person"] == person)
        usual = next((m["name"] for m in members), self._names.get(person, name))
        return {"person": person, "label": None if name == usual else name}

    def _members(self, club: str | None) -> list[Json]:
        members: list[Json] = self._clubs.get(club or "", {}).get("members", [])
        return members

    def _member(self, club: str | None, member_id: str | None) -> Json | None:
        members = {member["id"]: member for member in self._members(club)}
        return (member := members.get(member_id)) and members[
            member.get("merged_into") or member_id
        ]

    def _member_named(self, club: str | None, name: str) -> Json | None:
        found = [
            m for m in self._members(club) if not m.get("removed") and same_name(m["name"], name)
        ]
        return found[0] if len(found) == 1 else None

    def _convert_members(self) -> None:
        """A removed member had lost their person, whom one of their seats may still know."""
        seats = (seat for terms in self._tables.values() for seat in terms["seats"])
        played_as = {seat.get("member"): seat.get("person") for seat in seats if seat.get("me")}
        for club in self._clubs.values():
            for member in club["members"]:
                person = (
                    played_as.get(member["id"]) if member.get("removed") else member.get("person")
                )
                if member.get("merged_into"):
                    person = FORGOTTEN.id
                elif person not in self._had_device or member["name"] == FORGOTTEN.name:
                    person = self._person(member["name"])
                member["person"] = person

    def _is_no_fixture(self, key: str) -> bool:
        """A tournament's tables go first, since their rematches have the same teams."""
        return not self._tables[key].get("fixture")

    def _table(self, key: str) -> Json:
        old = self._tables[key]
        host = self._owner(old.get("host"), old.get("host_person"))
        seats = [self._seat(key, seat, host) for seat in old["seats"]]
        removed = [*filter(None, (self._owner(*owner) for owner in old.get("removed", ())))]
        for asked in old.get("requests", ()):
            self._ask(
                asked["id"],
                self._owner(*asked["owner"]),
                kind="seat",
                subject=key,
                seat=asked["seat"],
            )
        kept = {
            name: value for name, value in old.items() if name not in ("host_person", "requests")
        }
        terms = kept | {"seats": seats, "removed": removed, "run": self._run(key)}
        terms["host"] = None if old.get("fixture") and old.get("club") in self._clubs else host
        self._players[key], self._shown[key] = seats, [seat.get("name") for seat in old["seats"]]
        seated = (
            p for s in seats for p in (s.get("person"), s.get("holder"), *s.get("partners", ()))
        )
        self._held[key] = {str(each) for each in (terms["host"], *removed, *seated) if each}
        return terms

    def _seat(self, key: str, old: Json, host: str | None) -> Json:
        terms, name = self._tables[key], old.get("name")
        seat: Json = {
            field: old[field]
            for field in ("bot", "link", "stand_in", "missed", "wins")
            if field in old
        }
        if name is None or old.get("bot"):
            return seat | {"label": name}
        club, actor = terms.get("club"), self._owner(old.get("holder"), old.get("person"))
        member = self._member(club, old.get("member"))
        if (
            member is None
            and not old.get("me")
            and any(m["person"] == actor for m in self._members(club))
        ):
            member = self._member_named(club, name)
        if member:
            person = member["person"]
        elif actor and old.get("me"):
            person = actor
        else:  # A guest, unless it is someone who was removed from this seat.
            gone = (
                p
                for _, p in terms.get("removed", ())
                if not actor and same_name(self._names.get(p), name)
            )
            person = next(gone, None) or self._person(name, actor or host)
        by_organiser = terms.get("fixture") and actor == host and club in self._clubs
        by_old_phone = member and old.get("me") and key in self._over
        seat |= self._link(person, name, club) | {"vacant": actor is None}
        seat["holder"] = None if actor == person or by_organiser or by_old_phone else actor
        if member and (partners := self._partners_of(key, member["id"])):
            seat |= {"partners": partners, "label": None}
        return seat

    def _partners_of(self, key: str, member_id: str) -> list[str]:
        """The rest of a team that shares one seat, which knew them only by its name."""
        terms = self._tables[key]
        club, event = (
            terms.get("club"),
            self._tournaments.get((terms.get("fixture") or "").rpartition("-")[0]),
        )
        seated = {
            (self._member(club, seat.get("member")) or {}).get("id") for seat in terms["seats"]
        }
        for entrant in event["entrants"] if event else ():
            team = [member for each in entrant["members"] if (member := self._member(club, each))]
            if any(member["id"] == member_id for member in team):
                self._partners[self._run(key), member_id] = [
                    m["person"] for m in team if m["id"] not in seated
                ]
        return self._partners.get((self._run(key), member_id), [])

    def _sheet(self, key: str) -> Json:
        old = self._sheets[key]
        writers = [old["first_writer"], *old.get("writers", ())]
        owners = (
            self._owner(None, each) if tokens.is_id(each) else self._owner(each, None)
            for each in writers
        )
        scorers, club = [*dict.fromkeys(filter(None, owners))], old.get("club")
        players: list[Json] = []

        def number(seat: int, name: str) -> str:
            given = (old.get("members") or [None] * len(old["names"]))[seat]
            member = self._member_named(club, name) or self._member(club, given)
            named = (each for each in scorers if same_name(self._names[each], name))
            person = member["person"] if member else next(named, None)
            link = self._link(person or self._person(name, next(iter(scorers), None)), name, club)
            players.extend([] if link in players else [link])
            return str(players.index(link))

        names = [number(*column) for column in enumerate(old["names"])]
        history = [  # A change of name is its seat and two names.
            [c[0], number(c[0], c[1]), number(c[0], c[2])] if len(c) == 3 else c
            for c in old["history"]
        ]
        self._players[key], self._shown[key] = [players[int(n)] for n in names], old["names"]
        self._held[key] = {*scorers, *(link["person"] for link in players)}
        terms = {"players": players, "scorers": scorers, "run": self._run(key)}
        terms |= {"rematch": old.get("rematch"), "club": club}
        kept = {field: old[field] for field in ("version", "rules", "sheets", "outright")}
        return {"id": key, "terms": terms, "sheet": kept | {"names": names, "history": history}}

    def _lines(self) -> Iterator[Json]:
        last: dict[str, int] = {}
        for table_id, stamp, seat, name, text, author in self._chat:
            if seat is not None and name in self._shown[table_id]:
                author = self._players[table_id][self._shown[table_id].index(name)].get("person")
            if author not in self._names:
                author = self._person(name, table_id)
            if author != FORGOTTEN.id:
                last[table_id] = max(stamp, last.get(table_id, 0) + 1)
                yield {"table_id": table_id, "id": last[table_id], "author": author, "text": text}

    def _results(self) -> list[Json]:
        changed = []
        for row in self._read("id, club, result", """club_results WHERE result LIKE '%"name":%'"""):
            result = json.loads(row.result)
            for facts in (result["facts"], *(edit["before"] for edit in result.get("trace", ()))):
                for player in (player for side in facts["sides"] for player in side):
                    if player.get("name") and not player.get("bot"):
                        player["guest"] = self._guest(
                            row.club, result.get("played_at"), player.pop("name")
                        )
            changed.append({"id": row.id, "result": result})
        return changed

    def _guest(self, club: str, played_at: str, name: str) -> str:
        """The id of the club's guest who played there under this name."""
        shown, guests = self._shown.get(played_at, []), self._clubs[club].setdefault("guests", [])
        person = (
            self._players[played_at][shown.index(name)].get("person") if name in shown else None
        )
        link = self._link(person or self._person(name, club), name)
        if not (same := [guest for guest in guests if link.items() <= guest.items()]):
            guests += (same := [link | {"id": tokens.new_id()}])
        return str(same[0]["id"])

    def _club(self, row: sa.Row[Any]) -> Json:
        club, listing = self._clubs[row.id], json.loads(row.listing)
        for asked in club.pop("requests", ()):
            asker = self._owner(None, asked["person"])
            self._ask(asked["id"], asker, kind="member", subject=row.id, member=asked["member"])
        for member in club["members"]:
            member |= self._link(member["person"], member.pop("name"))
        listing["tables"] = [
            table | {"seats": [_as_listed(seat) for seat in self._players[table["id"]]]}
            for table in listing.get("tables", ())
            if table["id"] in self._players
        ]
        self._held[row.id] = {
            link["person"] for link in (*club["members"], *club.get("guests", ()))
        }
        return {"id": row.id, "club": club, "listing": listing}

    def _ask(self, digits: str, asker: str | None, **request: Any) -> None:
        """Its number stays, unless a request elsewhere has it."""
        used = {each["id"] for each in self._requests}
        free = (f"{(int(digits) + step) % 10_000:04}" for step in range(10_000))
        if asker and (number := next((each for each in free if each not in used), None)):
            self._requests.append(request | {"id": number, "asker": asker, "at": self._now})

    def _read(self, columns: str, source: str) -> list[Any]:
        return list(self._connection.execute(sa.text(f"SELECT {columns} FROM {source}")))

    def _insert(self, table: str, rows: list[Json]) -> None:
        if rows:
            self._connection.execute(sa.table(table, *map(sa.column, rows[0])).insert(), rows)

    def _update(self, table: str, rows: Iterable[Json]) -> None:
        """Each row has its `id`, and documents."""
        for row in rows:
            documents = {name: json.dumps(value) for name, value in row.items() if name != "id"}
            stored = sa.table(table, *map(sa.column, row))
            self._connection.execute(
                stored.update().where(stored.c.id == row["id"]).values(documents)
            )


def _as_listed(seat: Json) -> Json:
    return {field: seat[field] for field in ("person", "partners", "bot", "label") if field in seat}
