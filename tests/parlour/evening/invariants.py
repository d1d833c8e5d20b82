"""What must hold after every step of an evening."""

import gzip

from sobretaula.parlour.clubs.results import ratings
from tests.plain import OWNER_KEY


def a_removed_device_can_do_nothing(e):
    for token in e.dead[-4:]:
        assert e.get(token, "/me") is None, "a removed device is still someone"
        for path in e.tables[-6:]:
            you = (e.get(token, path) or {}).get("you", {})
            assert not (you.get("seats") or you.get("host")), "a removed device holds a table"
        for path in e.sheets[-3:]:
            assert not (e.get(token, path) or {}).get("can_write"), "a removed device writes"
    for club in e.clubs:
        for token in e.everyone():
            if (person := e.person(token)) in e.replaced[club] | e.expelled[club]:
                _has_no_rights_in(e, club, token, keeps_own_seat=person in e.expelled[club])


def _has_no_rights_in(e, club, token, keeps_own_seat):
    assert e.get(token, club) is None, "a removed device reads its club"
    for path in (*e.tables, *e.sheets):
        if (view := e.get(token, path)) and club == f"/clubs/{view['club']}":
            you = view.get("you") or {"seats": [], "me": None, "manages": view["can_write"]}
            own = [
                n for n in you["seats"] if keeps_own_seat and (n == you["me"] or token in e.tokens)
            ]
            assert len(you["seats"]) <= len(own), "a removed device plays for someone"
            assert not you["manages"], "a removed device is in charge"


def every_unfinished_game_has_someone_who_can_move_or_end_it(e):
    """The owner can hand on a club that has lost its organisers, and its games with it."""
    for path in (*e.tables, *e.sheets):
        if (view := e.get(None, path)) is None or view["outcome"]:
            continue
        views = (e.get(token, path) for token in e.everyone())
        if not any(_can_move_or_end(seen) for seen in views):
            club = f"/clubs/{view['club']}"
            readers = filter(None, (e.get(token, club) for token in e.devices))
            is_orphan = club in e.clubs and all(c["you"]["role"] != "organiser" for c in readers)
            assert is_orphan, f"nobody can move or end {path}"


def _can_move_or_end(view):
    if "you" not in view:
        return view["can_write"]
    return view["you"]["host"] or view["turn"] in view["you"]["seats"]


def every_request_has_someone_who_can_answer_it(e):
    [(_, _, waiting, *_)] = e.stored()["doors"]
    door = e.plain.run(e.plain.parlour.door.get("requests-at-door"))
    inboxes = (
        (e.get(token, "/me/inbox") for token in (OWNER_KEY, *e.devices)) if door.requests else ()
    )
    shown = {request["id"] for inbox in inboxes for request in inbox["to_answer"]}
    for _, path in e.tournaments if door.requests else ():
        shown.update(line["id"] for line in _sign_ups(e, path))
    assert shown == {request.id for request in door.requests}, f"nobody can answer {waiting}"


def _sign_ups(e, tournament):
    """The owner can give a club that has lost its organisers another, who then sees them."""
    views = [view for token in e.devices if (view := e.get(token, tournament))]
    if organisers := [view for view in views if view["you"]["role"] == "organiser"]:
        return organisers[0]["sign_ups"]
    door = e.plain.run(e.plain.parlour.door.get("requests-at-door"))
    exists = any(row[0] == tournament.rpartition("/")[2] for row in e.stored()["tournaments"])
    return [{"id": each.id} for each in door.at(tournament.rpartition("/")[2]) if exists]


def no_forgotten_name_is_anywhere(e):
    """`Evening.ask` looks in every answer."""
    values = (value for rows in e.stored().values() for row in rows for value in row)
    unpacked = (gzip.decompress(v) if str(v).startswith(r"b'\x1f\x8b\x08") else v for v in values)
    text = " ".join(map(str, unpacked))
    stored = [name for name in e.forgotten if name in text]
    assert not stored, f"a forgotten name is in the database: {stored}"


def the_standings_are_those_of_the_results(e):
    for club in e.clubs:
        if token := next((each for each in e.devices if e.get(each, club)), None):
            results = e.get(token, f"{club}/results?limit=200")["results"]
            present = {member["id"] for member in e.get(token, club)["members"]}
            afresh = {m: row for m, row in _standings(results).items() if m in present}
            rows = e.get(token, f"{club}/standings")["rows"]
            shown = {row["member"]: [row["played"], row["won"], row["rating"]] for row in rows}
            assert shown == afresh, "the standings are not those of the results"


def _standings(results):
    rows, rated = {}, []
    for result in sorted(results, key=lambda each: (each["at"], each["number"])):
        if result["void"] or result["unrated"] == "practice":
            continue
        places = result["places"]
        teams = [[p["member"] for p in side if p["member"]] for side in result["sides"]]
        for team, place in zip(teams, places, strict=True):
            for member in team:
                row = rows.setdefault(member, [0, 0, 1500])
                row[0] += 1
                row[1] += place == min(places) < max(places)
        if not result["unrated"]:
            placed = [(team, place) for team, place in zip(teams, places, strict=True) if team]
            rated.append((0, result["game"], *map(list, zip(*placed, strict=True))))
    for member, rating in ratings.rate({}, rated)[0].get(ratings.OVERALL, {}).items():
        rows[member][2] = rating.points
    return rows


def a_tournaments_game_has_one_result(e):
    for club, path in e.tournaments[-2:]:
        if token := next((each for each in e.devices if e.get(each, path)), None):
            view, results = e.get(token, path), e.get(token, f"{club}/results?limit=200")["results"]
            counted = {
                result["id"]: result["places"]
                for result in results
                if result["tournament"] == view["id"] and not result["void"]
            }
            played = {
                f"{view['id']}-{game['id']}": game["places"]
                for each in view["rounds"]
                for game in each["games"]
                if game["places"] and not game["absent"]
            }
            assert counted == played, "a game has two results"


def a_note_stays_with_whoever_wrote_it(e):
    for note, (game, token) in list(e.notes.items())[-4:]:
        if token in e.devices:
            assert note in str(e.get(token, f"/studies/{game}")), "a note is lost"


INVARIANTS = [
    a_removed_device_can_do_nothing,
    every_unfinished_game_has_someone_who_can_move_or_end_it,
    every_request_has_someone_who_can_answer_it,
    no_forgotten_name_is_anywhere,
    the_standings_are_those_of_the_results,
    a_tournaments_game_has_one_result,
    a_note_stays_with_whoever_wrote_it,
]
