"""Web Push, against a stand-in on loopback that decrypts each message as a browser would."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import http_ece
import httpx
import pytest
import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urlencode

from sobretaula.parlour.app import create_app
from sobretaula.server.push import routes
from sobretaula.server.push.notifier import Notifier
from tests.databases import everything
from tests.parlour.clubs.served import Club
from tests.serving import ok, refused

DAY = 24 * 3600


class Service(requests.adapters.HTTPAdapter):
    """Whatever the notifier sends, to any address, comes here."""

    def __init__(self, plain):
        super().__init__()
        self.plain, self.status, self.asked, self.shown = plain, 201, [], []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        session, service = requests.Session(), self
        session.trust_env = False
        session.adapters = {"": self}
        self.notifier = Notifier(plain.parlour, "https://jocs.example.org:8443", session)
        app = create_app(plain.parlour, [routes.router])
        app.state.notifier = self.notifier
        plain._asgi = httpx.ASGITransport(app)

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if service.status == 201:
                    service.show(body, self.headers["Authorization"])
                self.send_response_only(service.status)
                self.send_header("Location", f"http://127.0.0.1:{self.server.server_port}/other")
                self.end_headers()

        self.server = HTTPServer(("127.0.0.1", 0), Handler)

    def send(self, request, **options):
        self.asked.append(request.url)
        request.url = f"http://127.0.0.1:{self.server.server_port}{urlsplit(request.url).path}"
        return super().send(request, **options)

    def show(self, body, authorization):
        assert Vapid.verify(authorization) and authorization.endswith(f"k={self.server_key}")
        opened = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.shown.append(json.loads(opened))

    def subscribe(self, device, **changes):
        self.server_key = ok(device.request("GET", "/api/push"))["key"]
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": b64urlencode(point), "auth": b64urlencode(self._auth)}
        body = {"endpoint": "https://fcm.googleapis.com/fcm/send/a:b", "language": "en", **keys}
        return device.request("PUT", "/api/me/push", json=body | changes)

    def titles(self):
        """Of what is newly shown."""
        self.shown = []
        self.plain.run(self.notifier.remind_everyone())
        return [message["title"] for message in self.shown]

    def subscriptions(self):
        return len(everything(self.plain.database)["push_subscriptions"])


@pytest.fixture
def service(plain):
    service = Service(plain)
    threading.Thread(target=service.server.serve_forever, args=[0.01]).start()
    with service.server:
        yield service
        service.server.shutdown()


class Duel:
    """Pere has subscribed, and Anna is to move."""

    def __init__(self, plain, service, **more):
        self.anna, self.phone = plain.table("dames", ["Anna", None], **more), plain.person("Pere")
        self.phone.join(self.anna)
        self.pere = self.phone.at(self.anna)
        assert service.subscribe(self.phone).status_code == 204


def test_a_turn_and_a_short_clock_are_each_told_once(plain, service):
    duel = Duel(plain, service, clock={"seconds": DAY, "per_move": True})
    assert service.titles() == []
    for guest in (duel.anna, duel.pere, duel.anna):
        guest.step()
    assert service.titles() == ["Your turn"]
    assert service.shown[0] | {"title": ""} == {
        "title": "",
        "body": "Dames, with Anna",
        "path": f"/t/{duel.anna.id}",
    }
    plain.wait(DAY / 2)
    assert service.titles() == []
    plain.wait(DAY / 2 - 3600)
    assert (service.titles(), service.titles()) == (["Your time is running out"], [])


def test_nobody_is_told_of_a_turn_that_they_saw_or_of_one_against_the_computer(plain, service):
    duel = Duel(plain, service)
    leave = plain.connect(duel.pere)
    duel.anna.step()
    duel.phone.table("dames", ["Pere", 1])
    assert service.titles() == []
    leave()
    assert service.titles() == []


def test_a_pairing_is_told_in_the_devices_language(plain, service):
    club = Club(plain, ["Pere"])
    service.subscribe(club.devices["Pere"], language="ca")
    club.tournament("Anna", "Pere", on="boards").pair()
    [title] = service.titles()
    assert "taula 1" in title
    assert service.titles() == []


@pytest.mark.parametrize("status", [503, 307])
def test_a_failure_is_tried_again_later_and_no_redirect_is_followed(plain, service, status):
    Duel(plain, service).anna.step()
    service.status = status
    assert (service.titles(), service.titles(), len(service.asked)) == ([], [], 1)
    service.status = 201
    plain.wait(301)
    assert service.titles() == ["Your turn"]


@pytest.mark.parametrize("ending", ["dead", "cancelled", "removed", "forgotten"])
def test_a_subscription_ends_with_its_device_or_its_service(plain, service, ending):
    duel = Duel(plain, service)
    duel.anna.step()
    first = duel.phone.me()["devices"][0]["id"]
    if ending == "dead":
        service.status = 410
    elif ending == "removed":
        duel.phone.another_device().request("DELETE", f"/api/me/devices/{first}")
    else:
        duel.phone.request("DELETE", "/api/me/push" if ending == "cancelled" else "/api/me")
    assert (service.titles(), service.subscriptions()) == ([], 0)


def test_only_a_browsers_own_push_service_is_accepted(plain, service):
    anna, own = plain.person("Anna"), f"127.0.0.1:{service.server.server_port}"
    endpoints = (
        f"https://{own}/x",
        f"https://fcm.googleapis.com@{own}/x",
        f"https://{own}/fcm.googleapis.com/x",
        "https://fcm.googleapis.com.test/x",
        "https://fcm.googleapis.com:8443/x",
        "http://fcm.googleapis.com/x",
    )
    for wrong in (*({"endpoint": each} for each in endpoints), {"p256dh": "A"}, {"auth": "AAAA"}):
        assert refused(service.subscribe(anna, **wrong)) == (422, "push.not_a_service")
    assert (service.subscriptions(), service.asked) == (0, [])


def test_a_server_offers_it_only_at_a_lasting_https_address(server, start_server):
    assert ok(server.http.get("/api/push")) == {"key": None}
    lasting = start_server("--public-url", "https://jocs.example.org")
    assert len(ok(lasting.http.get("/api/push"))["key"]) == 87
