"""Schemathesis makes requests from the OpenAPI document. Each is also sent with real ids."""

import json
import shutil
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings

from sobretaula.parlour.thinking import thinker
from tests.fuzzing.things import make_things
from tests.owning import Owner, only_programs_in
from tests.plain import Plain

QUICKLY = settings(max_examples=10, suppress_health_check=list(HealthCheck))


def operations(parlour):
    api = schemathesis.openapi.from_dict(parlour.http.get("/openapi.json").json())
    return {found.ok().label: found.ok() for found in api.get_all_operations()}


def fuzz(parlour, operation, real):
    """Gives the answers that it got."""
    answers = []

    def send(case, known):
        def with_known(fields):
            return {name: known.get(name, value) for name, value in (fields or {}).items()}

        ids = with_known(case.path_parameters)
        path = case.path.format(**{name: quote(str(value), "") for name, value in ids.items()})
        content = None
        if case.media_type == "application/json":
            body = with_known(case.body) if isinstance(case.body, dict) else None
            content = json.dumps(body)
        elif case.media_type:
            content = known.get("file", bytes(getattr(case.body, "data", b"")))
        token = known.get("token")
        headers = {"Content-Type": case.media_type or ""}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        query = {k: v for k, v in with_known(case.query).items() if v is not None}
        answer = parlour.http.request(
            case.method, path, params=query, content=content, headers=headers
        )
        parlour.http.cookies.clear()
        assert answer.status_code != 500, (path, query, content, answer.text)
        answers.append(answer)

    @QUICKLY
    @given(operation.as_strategy())
    def try_case(case):
        send(case, real)
        send(case, {k: v for k, v in real.items() if k == "token" or k in case.path_parameters})
        send(case, {})

    try_case()
    return answers


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """A database, the things in it, and the plain application's routes."""
    with Plain(tmp_path_factory.mktemp("fuzzing") / "parlour.db") as parlour:
        return parlour.database, make_things(parlour), operations(parlour)


def test_every_route_is_fuzzed_as_far_as_a_success_and_none_gives_a_500(
    furnished, tmp_path, monkeypatch
):
    monkeypatch.setattr(thinker, "LONG_THINK_SECONDS", 0.01)
    database, things, routes = furnished
    never_succeeded = []
    for number, (label, operation) in enumerate(routes.items()):
        with Plain(shutil.copy(database, tmp_path / f"{number}.db")) as parlour:
            answers = fuzz(parlour, operation, things.for_route(operation.path))
        # By HTTP, a socket's route only says that it is one.
        if not any(answer.is_success for answer in answers) and not label.endswith("/live"):
            never_succeeded.append(f"{label}: {answers[0].text}")
    assert len(routes) > 90
    assert not never_succeeded, "\n".join(["These need values in things.py:", *never_succeeded])


#: With the owner's key these would open a port, write outside the test's folder, or end the server.
#: The last is for a person, and is refused by a server with no HTTPS address.
WITHOUT_THE_KEY = ("/phones", "/tunnel", "/second-folder", "/stop", "/me/push")


def test_a_real_servers_own_routes_give_no_500(furnished, start_server, tmp_path):
    _, _, plain_routes = furnished
    server = start_server(env=only_programs_in(tmp_path / "programs"))
    own = [each for label, each in operations(server).items() if label not in plain_routes]
    assert len(own) > 5
    for operation in own:
        if operation.path.endswith(WITHOUT_THE_KEY):
            assert not any(answer.is_success for answer in fuzz(server, operation, {}))
        else:
            answers = fuzz(server, operation, {"token": Owner(server).key})
            assert answers[0].status_code not in (401, 403), operation.label
