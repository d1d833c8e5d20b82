"""Ids and tokens. A token is shown once, to its bearer; only its hash is kept."""

import base64
import hashlib
import hmac
import re
import secrets

_ID = re.compile(r"[\w-]{16}", re.ASCII)


def new_id() -> str:
    """96 random bits: knowing a table's id is what lets someone watch it."""
    return secrets.token_urlsafe(12)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    return secrets.token_hex(24)


def for_request(
    secret: bytes, purpose: str, key: str | None, request_id: str | None
) -> tuple[str, str]:
    """A new id and token. If `key` resends this `request_id`, it gets the same two again."""
    if request_id is None:
        return new_id(), new_token()
    made = hmac.digest(secret, _bytes(repr((purpose, key, request_id))), "sha512")
    return base64.urlsafe_b64encode(made[:12]).decode(), made[12:36].hex()


def hashed(token: str) -> str:
    return hashlib.sha256(_bytes(token)).hexdigest()


def same(ours: str | None, theirs: str | None) -> bool:
    """Whether two hashes are there and equal, in constant time."""
    return ours is not None and theirs is not None and hmac.compare_digest(ours, theirs)


def request_key(bearer: str, request_id: str) -> str:
    """The key under which a request is marked as done. Two clients may choose one `request_id`."""
    return hashed(f"{bearer}:{request_id}")[:32]


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
