"""Schemathesis, against our own OpenAPI document and real tables, reviews and planillas."""

import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error

from sobretaula import catalog
from tests.serving import ok

FORGET_ME = ("DELETE", "/api/me")


def real_things(server):
    """Made-up ids and games stop at the door, so each case is tried with these too."""
    pairs = [(game, seats) for game in catalog.GAMES for seats in (["A", "B"], ["A", None])]
    tables = [(game, server.table(game, seats, hints=True)) for game, seats in pairs]
    for _, table in tables[::2]:
        table.step()
        ok(table.request("POST", "/review"))
    planilla = ok(server.http.post("/api/planillas", json={"names": ["A", "B"]}))
    return {
        "table_id": [(table.id, table.token) for _, table in tables],
        "review_id": [(table.id, table.token) for _, table in tables[::2]],
        "planilla_id": [(planilla["id"], planilla["token"])],
    }


def test_nothing_gives_a_500(server):
    real, person = real_things(server), server.person("Anna").token

    def try_case(case):
        def call(token="none"):
            headers = {"Authorization": f"Bearer {token}"}
            case.call_and_validate(headers=headers, checks=[not_a_server_error])

        call()
        if case.path.startswith("/api/me") and (case.method.upper(), case.path) != FORGET_ME:
            call(person)
        for name in case.path_parameters if case.method.upper() != "DELETE" else ():
            for known, token in real.get(name, ()):
                case.path_parameters[name] = known
                call(token)
        if isinstance(case.body, dict) and "game" in case.body:
            for game in catalog.GAMES:
                case.body["game"] = game
                call()

    api = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    operations = [found.ok() for found in api.get_all_operations()]
    assert len(operations) > 25
    quickly = settings(max_examples=15, suppress_health_check=list(HealthCheck))
    for operation in operations:
        quickly(given(operation.as_strategy())(try_case))()
