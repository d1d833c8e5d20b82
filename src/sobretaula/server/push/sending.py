"""Sending one encrypted message to a browser, through its maker's push service."""

import hmac
import json
import re
from typing import Literal, NamedTuple

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode
from pywebpush import WebPushException, webpush

# A client names the address, so without this list it could aim the server at anything.
_PUSH_SERVICE = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[\w\-.~:/?=&%+]+",
    re.ASCII,
)
_AUTH_BYTES = 16
_TIMEOUT_SECONDS = 10
#: How long a service keeps a message for a phone that is off.
_KEPT_SECONDS = 24 * 3600
#: The subscription has ended, or was made for another parlour's key.
_GONE = (403, 404, 410)


class Subscription(NamedTuple):
    """As a browser gives it."""

    endpoint: str
    p256dh: str
    auth: str

    @property
    def is_valid(self) -> bool:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(self.p256dh))
            has_keys = len(_decoded(self.auth)) == _AUTH_BYTES and len(_decoded(self.p256dh)) == 65
        except ValueError:
            return False
        return has_keys and _PUSH_SERVICE.fullmatch(self.endpoint) is not None


class Sender:
    def __init__(self, secret: bytes, public_url: str, session: requests.Session) -> None:
        """The key follows from the parlour's secret, so it is the same after a restore."""
        number = int.from_bytes(hmac.digest(secret, b"web push", "sha256")[:31]) + 1
        key = ec.derive_private_key(number, ec.SECP256R1())
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        #: What a browser subscribes with.
        self.public_key: str = b64urlencode(point)
        # The library's check of the contact refuses some true addresses, such as one with a port.
        self._vapid, self._contact = Vapid(key, conf={"no-strict": True}), public_url
        self._session = session
        session.max_redirects = 0

    def send(self, to: Subscription, message: dict[str, str]) -> Literal["sent", "gone", "failed"]:
        """It blocks. What has failed may be tried again."""
        if not to.is_valid:  # A restored database may hold anything.
            return "gone"
        try:
            webpush(
                {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                json.dumps(message),
                vapid_private_key=self._vapid,
                vapid_claims={"sub": self._contact},
                ttl=_KEPT_SECONDS,
                timeout=_TIMEOUT_SECONDS,
                headers={"Urgency": "high"},
                requests_session=self._session,
            )
        except WebPushException as error:
            return "gone" if getattr(error.response, "status_code", None) in _GONE else "failed"
        except requests.RequestException:
            return "failed"
        return "sent"


def _decoded(text: str) -> bytes:
    return bytes(b64urldecode(text.encode()))
