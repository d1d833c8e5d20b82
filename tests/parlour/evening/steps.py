"""All that can happen in an evening. A step does what it can, and may well be refused."""

import copy
import shutil
import sqlite3
from contextlib import closing, contextmanager

from sobretaula.parlour.calls import Call
from sobretaula.parlour.crossings import restoring
from tests.parlour.studies.collecting import Collector
from tests.plain import OWNER_KEY
from tests.serving import Device, Guest, next_action, ok

STEPS = {}
TIMES = ({}, {}, {"timer": 10}, {"clock": {"seconds": 60, "increment": 1}})


def step(weight):
    return lambda function: STEPS.setdefault(function, weight) and function


def table_and_player(e):
    """A table's path, mostly someone who is at it, and what they see."""
    path = e.pick(e.tables)
    for token in e.chance.sample(e.everyone(), len(e.everyone())) if path else ():
        if (view := e.get(token, path)) is None:
            e.tables.remove(path)
            break
        if view["you"]["seats"] or view["you"]["host"] or e.maybe(0.03):
            return path, token, view
    return None, None, None


def club_and_member(e, role="organiser"):
    path = e.pick(e.clubs)
    for token in e.chance.sample(e.devices, len(e.devices)) if path else ():
        if (view := e.get(token, path)) and role in ("member", view["you"]["role"]):
            return path, token, view
    return None, None, None


def members_people(e, club):
    stored = e.plain.run(e.plain.parlour.clubs.get(club.rpartition("/")[2]))
    return {member.id: member.person for member in stored.club.active}


@contextmanager
def identities_may_change(e):
    """The names of whoever is merged go to whom they become; a replaced phone shares its own."""
    before = {club: members_people(e, club) for club in e.clubs}
    known = {row[0] for row in e.stored()["removals"]}
    yield
    for key, kind, old, new, _ in e.stored()["removals"]:
        if key not in known and kind == "merged":
            e.names[new] |= e.names.pop(old, set())
            for people in (*e.replaced.values(), *e.expelled.values()):
                people -= {old, new}
    for club, had in before.items():
        has = members_people(e, club)
        e.replaced[club] -= set(has.values())
        e.expelled[club] -= set(has.values())
        for member, person in had.items():
            if person not in has.values() and person in e.names and member in has:
                e.names.pop(person)
                e.replaced[club].add(person)


def note_token(e, answer, maker):
    if answer and answer.get("token"):
        e.tokens[answer["token"]] = maker


# People and their devices.


@step(2)
def arrive(e):
    e.arrive(named=e.maybe(0.8))


@step(2)
def rename(e):
    token, name = e.anyone(), e.name()
    e.send(token, "/me", "PATCH", name=name)
    e.names[e.person(token)].add(name)


@step(0.5)
def choose_a_face(e):
    path, token, view = table_and_player(e)
    seats = view["you"]["seats"] if path else ()
    e.ask(token, "PUT", f"{path}/seats/{seats[0]}/face" if seats else "/me/face", face=None)


@step(2)
def link_a_device(e):
    person = e.anyone()
    if e.maybe():
        code = e.ask(person, "POST", "/me/link")
    else:
        code = e.ask(OWNER_KEY, "POST", f"/owner/people/{e.person(person)}/link")
    other = e.anyone() if e.maybe(0.4) else None
    merges = other and e.person(other) != e.person(person)
    with identities_may_change(e):
        new = e.send(other, "/me/claim", **code, merge=True)["token"]
    e.devices.append(new)
    if merges:  # It is the same device, with a new token.
        e.devices.remove(other)
        e.tokens = {token: new if by == other else by for token, by in e.tokens.items()}


@step(2)
def remove_a_device(e):
    for token in e.devices:
        others = [each for each in e.devices if each != token and e.person(each) == e.person(token)]
        if others:
            own = next(d["id"] for d in e.get(token, "/me")["devices"] if d["current"])
            assert e.ask(others[0], "DELETE", f"/me/devices/{own}") is not None
            return e.kill([token])
    return None


@step(1)
def have_the_owner_merge_two(e):
    old, new = e.person(e.anyone()), e.person(e.anyone())
    with identities_may_change(e):
        assert e.ask(OWNER_KEY, "POST", f"/owner/people/{old}/merge", person=new) is not None


@step(2)
def be_forgotten(e):
    token = e.anyone()
    person = e.person(token)
    theirs = [each for each in e.everyone() if e.person(each) == person]
    assert e.ask(token, "DELETE", "/me") is not None
    e.forgotten |= e.names.pop(person, set())
    e.kill(theirs)


@step(1)
def say_that_one_has_played_before(e):
    name = e.get(e.anyone(), "/me")["name"] or "Nobody"
    e.send(e.arrive(named=False), "/me/return", name=name)


@step(5)
def answer_a_request(e):
    for token in e.chance.sample([*e.devices, OWNER_KEY], len(e.devices) + 1):
        inbox = e.get(token, "/me/inbox")
        if inbox["asking"] and e.maybe(0.1):
            return e.send(
                token, "/me/inbox/actions", action="withdraw", request=inbox["asking"][0]["id"]
            )
        if request := e.pick(inbox["to_answer"]):
            answer = {"action": "let_in" if e.maybe(0.8) else "turn_away", "request": request["id"]}
            if request["kind"] == "seat":
                for names in e.names.values():  # The asker may take the seat's name.
                    names.discard(request["wanted"].partition(" ")[0])
            with identities_may_change(e):
                return e.send(token, "/me/inbox/actions", **answer, person=e.person(e.anyone()))
    return None


# Tables.


@step(6)
def lay_a_table(e):
    club, token, view = club_and_member(e, "member") if e.maybe(0.6) else (None, None, None)
    token = token or (e.anyone() if e.maybe(0.8) else None)
    own = e.name()
    seats, kinds = [{"name": own}], [{"open": True}, {"open": True}, {"name": "Avi"}, {"bot": 1}]
    kinds += [{"member": member["id"]} for member in view["members"]] if club else []
    seats += e.chance.sample(kinds, 2 if (three := e.maybe(0.3)) else 1)
    if token and view is None:
        seats[0]["me"] = True
        e.names[e.person(token)].add(own)
    new = {"game": "generala" if three else "dames", "seats": seats} | e.chance.choice(TIMES)
    made = e.send(token, "/tables", **new, club=view and view["id"])
    note_token(e, made, token)
    e.tables.append(f"/tables/{made['id']}")


@step(5)
def sit_down(e):
    if path := e.pick(e.tables):
        token, name, me = e.anyone() if e.maybe(0.8) else None, e.name(), e.maybe(0.8)
        if seated := e.send(token, f"{path}/join", name=name, me=me):
            note_token(e, seated, token)
            e.welcome_back(token)
            if token and me:
                e.names[e.person(token)].add(name)


@step(5)
def take_a_turn(e):
    path, token, view = table_and_player(e)
    if path and view["status"] == "playing":
        e.send(token, f"{path}/actions", **next_action(view, lambda moves: moves[-1]))


@step(5)
def do_something_at_a_table(e):
    path, token, view = table_and_player(e)
    if path:
        seat, offer = e.chance.randrange(len(view["seats"])), view["offer"] and view["offer"]["id"]
        actions = [
            {"action": a, "seat": seat} for a in ("stand_in", "reclaim", "remove", "make_host")
        ]
        actions += [{"action": a} for a in ("start", "offer_draw", "take_back")]
        actions += [{"action": a, "offer": offer} for a in ("accept", "decline")] * bool(offer) * 3
        actions += [{"action": "seat_bot", "seat": seat, "level": 1}]
        e.send(token, f"{path}/actions", **e.chance.choice(actions))


@step(5)
def give_up_and_perhaps_play_again(e):
    path, token, _ = table_and_player(e)
    if path:
        e.send(token, f"{path}/actions", action="resign")
        if e.maybe() and (view := e.send(token, f"{path}/actions", action="rematch")):
            e.tables = [*dict.fromkeys([*e.tables, f"/tables/{view['rematch']}"])]


@step(3)
def chat(e):
    path, token, _ = table_and_player(e)
    if path:
        e.send(token, f"{path}/chat", text="Hola")


@step(4)
def move_a_seat(e):
    path, token, view = table_and_player(e)
    if not path:
        return
    seat, taker = e.chance.randrange(len(view["seats"])), e.anyone() if e.maybe(0.8) else None
    if e.maybe():
        answer = e.send(taker, f"{path}/return", seat=seat)
    else:
        code = e.ask(token, "POST", f"{path}/seats/{seat}/link")
        answer = code and e.send(taker, f"{path}/claim", **code)
        for names in e.names.values():  # The taker may take the seat's name.
            names.discard((view["seats"][seat]["name"] or "").partition(" ")[0])
    note_token(e, answer, taker)
    e.welcome_back(taker)


@step(1)
def delete_a_table(e):
    path, token, _ = table_and_player(e)
    if path:
        e.ask(token, "DELETE", path)


@step(2)
def connect_or_disconnect(e):
    path, token, view = table_and_player(e)
    if e.sockets and e.maybe():
        e.sockets.pop(0)()
    elif path:
        e.sockets.append(e.plain.connect(Guest(e.plain, view["id"], token)))


@step(2)
def let_time_pass(e):
    """With nobody there, no computer plays for a person."""
    e.plain.wait(4)
    before = {path: e.get(None, f"{path}/record") for path in e.tables}
    e.plain.wait(e.chance.choice([2, 15, 100]))
    for path, old in before.items():
        if old and not e.sockets:
            new = e.get(None, f"{path}/record")["events"][len(old["events"]) :]
            assert all(x["type"] == "timeout" or old["players"][x["seat"]].get("bot") for x in new)


# Score sheets.


@step(2)
def start_a_sheet(e):
    club, token, view = club_and_member(e, "member") if e.maybe(0.7) else (None, None, None)
    token = token or e.anyone()
    own = e.get(token, "/me")["name"] or "Jo"
    other = (
        e.pick(
            m["name"]
            for m in view["members"]
            if m["id"] != view["you"]["member"] and m["name"] != own
        )
        if club
        else None
    )
    made = e.send(token, "/planillas", names=[own, other or "Tieta"], club=view and view["id"])
    note_token(e, made, token)
    e.sheets.append(f"/planillas/{made['id']}")


@step(4)
def write_on_a_sheet(e):
    path = e.pick(e.sheets)
    for token in e.everyone() if path else ():
        if (view := e.get(token, path)) and view["can_write"]:
            edits = [{"action": "win_outright", "seat": e.chance.randrange(2)}, {"action": "undo"}]
            edits += [{"action": "rename", "seat": 1, "name": "Cosina"}, {"action": "rematch"}]
            after = e.send(token, f"{path}/actions", seq=view["seq"], **e.chance.choice(edits))
            if after and after["rematch"]:
                e.sheets = [*dict.fromkeys([*e.sheets, f"/planillas/{after['rematch']}"])]
            if e.maybe(0.3):
                shared, taker = e.ask(token, "POST", f"{path}/link"), e.anyone()
                note_token(e, shared, e.tokens.get(token, token))
                e.ask(taker, "POST", "/me/adopt", planillas=[{"id": view["id"], **shared}])
                e.welcome_back(taker)
            return


# Clubs and tournaments.


@step(1)
def found_a_club(e):
    if len(e.clubs) < 2 and (made := e.send(e.anyone(), "/clubs", name="Casal")):
        e.clubs.append(f"/clubs/{made['id']}")


@step(3)
def add_a_member(e):
    path, token, _ = club_and_member(e)
    if path and (added := e.send(token, f"{path}/members", name=(name := e.name()))):
        e.names[members_people(e, path)[added["id"]]].add(name)


@step(6)
def join_a_club(e):
    path, organiser, view = club_and_member(e)
    if not path:
        return
    token = e.arrive(e.maybe()) if e.maybe(0.4) and len(e.devices) < 8 else e.anyone()
    member, way = e.pick(view["members"])["id"], e.chance.randrange(4)
    with identities_may_change(e):
        if way == 0:
            e.send(token, f"{path}/join", code=view["invite"], member=member)
        elif way == 1:
            e.send(token, f"{path}/join", **e.send(organiser, f"{path}/members/{member}/link"))
        else:
            e.send(token, f"{path}/join", code=view["invite"], name=(name := e.name()))
            e.names[e.person(token)].add(name)


@step(5)
def look_after_a_member(e):
    path, token, view = club_and_member(e)
    if not path:
        return
    member, other = (e.chance.choice(view["members"])["id"] for _ in range(2))
    person, name = members_people(e, path)[member], e.name()
    actions = [{"action": "remove"}, {"action": "merge", "into": other}]
    actions += [{"action": "set_organiser", "organiser": e.maybe(0.7)}]
    actions += [{"action": "rename_member", "name": name}]
    actions += [{"action": "restore", "member": former["id"]} for former in view["former"][-1:]]
    action = {"member": member} | e.chance.choice(actions)
    if action["action"] == "merge":  # One of them may keep a phone, and the other the name.
        for each in (member, other):
            e.names.pop(members_people(e, path)[each], None)
    with identities_may_change(e):
        e.send(token, f"{path}/actions", **action)
    e.names[person] |= {name} if "name" in action else set()
    if action["action"] == "remove" and member not in members_people(e, path):
        e.expelled[path].add(person)


@step(1)
def have_the_owner_hand_a_club_on(e):
    if path := e.pick(e.clubs):
        with identities_may_change(e):
            e.ask(OWNER_KEY, "PUT", f"/owner{path}/host", person=e.person(e.anyone()))


@step(3)
def enter_or_correct_a_result(e):
    path, token, view = club_and_member(e)
    if not path or len(view["members"]) < 2:
        return
    if e.maybe() and (old := e.pick(e.get(token, f"{path}/results")["results"])):
        change = {"void": not old["void"]} if e.maybe() else {"places": old["places"][::-1]}
        e.send(token, f"{path}/results/{old['id']}", "PATCH", **change)
    else:
        sides = [[member["id"]] for member in e.chance.sample(view["members"], 2)]
        e.send(
            token, f"{path}/results", game="dames", sides=sides, places=[1, e.chance.choice([1, 2])]
        )


@step(2)
def make_a_tournament(e):
    path, token, view = club_and_member(e)
    if path and len(members := [member["id"] for member in view["members"]]) >= 2:
        size = 2 if len(members) >= 4 and e.maybe(0.3) else 1
        entrants = [members[n : n + size] for n in range(0, min(len(members) - size + 1, 5), size)]
        plan = {
            "name": "Open",
            "game": "dames",
            "on": e.chance.choice(["screens", "screens", "boards"]),
        }
        system = e.chance.choice(["swiss", "league", "knockout", "groups"])
        if system in ("knockout", "groups"):
            plan |= {"best_of": e.chance.choice([1, 3]), "third_place": True}
            plan |= {"final": 2} if system == "groups" else {}
        if size > 1:
            plan["team_names"] = [f"Equip {number}" for number in range(len(entrants))]
        plan["public"] = e.maybe()
        made = e.send(token, f"{path}/tournaments", entrants=entrants, system=system, **plan)
        e.tournaments.append((path, f"/tournaments/{made['id']}"))
        run_a_tournament(e)


@step(2)
def void_a_tournaments_result(e):
    path, token, _ = club_and_member(e)
    results = e.get(token, f"{path}/results")["results"] if path else ()
    if old := e.pick(result for result in results if result["tournament"]):
        e.send(token, f"{path}/results/{old['id']}", "PATCH", void=not old["void"])


@step(4)
def sign_up_or_answer(e):
    club, organiser, _ = club_and_member(e)
    if not club:
        return
    views = ((path, e.get(organiser, path)) for of, path in e.tournaments if of == club)
    path, view = e.pick(each for each in views if each[1] and each[1]["sign_up"]) or (None, None)
    if not path:
        plan = {"name": "Festa", "game": "dames", "system": "groups", "on": "screens"}
        made = e.send(organiser, f"{club}/tournaments", entrants=[], sign_up=6, **plan)
        e.tournaments.append((club, f"/tournaments/{made['id']}"))
    elif (line := e.pick(view["sign_ups"])) and e.maybe(0.6):
        askers = [token for token in e.devices if not e.get(token, club)]
        accept = {"action": "accept", "teams": [[line["id"]]]}
        answer = accept if e.maybe(0.8) else {"action": "decline", "sign_up": line["id"]}
        e.send(organiser, f"{path}/actions", **answer)
        for token in askers:
            if e.get(token, club):
                e.welcome_back(token)
    elif e.maybe(0.85):
        token = e.anyone()
        e.names[e.person(token)].add(name := e.name())
        e.send(token, f"{path}/sign-up", code=view["sign_up_code"], names=[name])
    else:
        e.ask(e.anyone(), "DELETE", f"{path}/sign-up")


@step(5)
def run_a_tournament(e):
    club, token, _ = club_and_member(e)
    path = e.pick(event for of, event in e.tournaments if of == club)
    if not path or not (view := e.get(token, path)):
        return
    games, entrant = [g for r in view["rounds"][-1:] for g in r["games"]], e.chance.randrange(2)
    if not (waiting := [game for game in games if not game["places"]]):
        if view["over"]:
            e.send(token, f"{path}/actions", action="plan", rounds=len(view["rounds"]) + 1)
        view = e.send(token, f"{path}/rounds", ties=e.chance.choice(["lots", "play_off"]))
    elif e.maybe(0.7):
        view = e.send(token, f"{path}/games/{waiting[0]['id']}", "PUT", places=[1, 2])
    else:
        actions = [{"action": a, "entrant": entrant} for a in ("leave", "come_back")]
        actions += [
            {"action": a, "round": len(view["rounds"])} for a in ("end_round", "undo_round")
        ]
        actions += [{"action": "move", "game": waiting[0]["id"], "on": "screens"}]
        view = e.send(token, f"{path}/actions", **e.chance.choice(actions))
    if view and view["public_code"]:
        assert e.get(None, f"/public/{view['public_code']}")["standings"] == view["standings"]
    tables = (g["table"] for r in view["rounds"] for g in r["games"] if g["table"]) if view else ()
    e.tables = [*dict.fromkeys([*e.tables, *(f"/tables/{table}" for table in tables)])]


@step(0.3)
def delete_a_club(e):
    path, token, _ = club_and_member(e)
    if path and e.ask(token, "DELETE", path) is not None:
        e.clubs.remove(path)


# Collections.


@step(2)
def collect_games(e):
    """From a file, or else their own or a club's."""
    club, token, _ = club_and_member(e, "member")
    source = club.rpartition("/")[2] if club and e.maybe() else "played"
    token = token if source != "played" else e.anyone()
    if e.maybe(0.3):
        made = e.send(token, "/collections", name="Openings")
        ok(Collector(Device(e.plain, token)).add(made["id"]))
    elif made := e.send(token, "/collections", source=source):
        e.ask(token, "POST", f"/collections/{made['id']}/refresh")
        e.get(token, "/me/export")


@step(3)
def write_a_note(e):
    """On a new board or any game of theirs. A device that has not seen it cannot save over it."""
    token, note = e.anyone(), f"Note{e.chance.getrandbits(40)}x"
    collector, game = Collector(Device(e.plain, token)), e.pick(games_of(e, token))
    if game is None or e.maybe(0.2):
        ok(collector.save(game := note, {"nodes": [{"parent": -1, "move": ""}]}))
    opened = e.get(token, f"/studies/{game}")
    text = opened["tree"]["nodes"][0]["comment"]
    ok(collector.comment(game, f"{text} {note}", opened=opened))
    assert collector.comment(game, "Stale", opened=opened).status_code == 409
    e.notes[note] = game, token


@step(1)
def move_or_delete_a_collected_game(e):
    token = e.anyone()
    collection = e.pick(e.get(token, "/collections")["collections"])
    if not (game := e.pick(games_of(e, token))):
        return
    gone = []
    if e.maybe():
        e.send(token, f"/studies/{game}", "PATCH", collection=collection["id"])
    elif e.maybe():
        gone = [game]
        e.ask(token, "DELETE", f"/studies/{game}")
    else:
        gone = games_of(e, token, collection["id"])
        e.ask(token, "DELETE", f"/collections/{collection['id']}")
    e.notes = {note: place for note, place in e.notes.items() if place[0] not in gone}


def games_of(e, token, only=None):
    return [
        game["id"]
        for each in e.get(token, "/collections")["collections"]
        if only in (None, each["id"])
        for game in e.ask(token, "POST", f"/collections/{each['id']}/search", skip=0)["games"]
    ]


# The parlour itself.


@step(2)
def have_an_old_request_come_again(e):
    if e.sent:
        person, token, method, path, body = e.chance.choice(e.sent)
        if e.person(token) in (person, None):  # Or else it is now another's first request.
            before = e.stored()
            e.ask(token, method, path, **body)
            assert e.stored() == before, "a late resend changed something"


@step(1)
def restart(e):
    views = {path: e.get(None, f"{path}/record") for path in e.tables}
    e.sockets = []
    e.plain.restart()
    assert {path: e.get(None, f"{path}/record") for path in e.tables} == views


@step(1)
def back_up(e):
    file = f"{e.plain.database}.backup"
    with (
        closing(sqlite3.connect(e.plain.database)) as ours,
        closing(sqlite3.connect(file)) as copied,
    ):
        ours.backup(copied)
    remembered = e.names, e.tables, e.sheets, e.clubs, e.tournaments, e.notes, e.tokens
    e.backup = file, copy.deepcopy(remembered)


@step(1)
def restore(e):
    if e.backup is None:
        return
    plain, (file, remembered) = e.plain, e.backup
    lasting = plain.run(plain.parlour.hub.database.read(restoring.Lasting.read))
    plain.stop()
    shutil.copy(file, plain.database)
    plain.start()
    plain.run(restoring.after_restore(Call(plain.parlour), lasting))
    e.story.append("restored")
    shared = e.names
    e.names, e.tables, e.sheets, e.clubs, e.tournaments, e.notes, tokens = copy.deepcopy(remembered)
    for names in e.names.values():
        names &= set().union(*shared.values())
    e.sockets, e.sent = [], []
    e.expelled.clear()
    e.tokens = {t: by for t, by in tokens.items() if t not in e.dead and e.person(t)}
    e.devices = [token for token in e.devices if e.person(token)]
    e.kill([])
