"""Schemathesis, against our own OpenAPI document and a real table."""

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error

from sobretaula import catalog


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.fixture(scope="module")
def hosts(server):
    return [
        server.table(game, seats) for game in catalog.GAMES for seats in (["A", "B"], ["A", None])
    ]


@schemathesis.pytest.from_fixture("api").parametrize()
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
def test_nothing_gives_a_500(case, hosts):
    case.call_and_validate(checks=[not_a_server_error])
    # Made-up ids and games stop at the door, so try again with real ones.
    for host in hosts:
        if "table_id" in (case.path_parameters or {}) and case.method.upper() != "DELETE":
            case.path_parameters["table_id"] = host.id
        elif isinstance(case.body, dict) and "game" in case.body:
            case.body["game"] = host.view()["game"]
        else:
            return
        headers = {"Authorization": f"Bearer {host.token}"}
        case.call_and_validate(headers=headers, checks=[not_a_server_error])
