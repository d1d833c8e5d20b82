"""A link's code that carries a device's own token, to take it to another address of the parlour.

A browser keeps a cookie for each address. With one token in both it is still one device, and
removing it shuts it out of both. Only hashes of tokens are stored, so the token travels in the
code, masked with the parlour's secret.
"""

import base64
import hmac
import secrets


def code_for(secret: bytes, token: str) -> str:
    salt = secrets.token_urlsafe(16)
    return f"{salt}.{base64.urlsafe_b64encode(_masked(secret, salt, token.encode())).decode()}"


def carries_token(code: str) -> bool:
    return "." in code


def token_in(secret: bytes, code: str) -> str:
    """Only for a code that is known to be ours."""
    salt, _, masked = code.partition(".")
    return _masked(secret, salt, base64.urlsafe_b64decode(masked)).decode()


def _masked(secret: bytes, salt: str, data: bytes) -> bytes:
    mask = hmac.digest(secret, f"same device {salt}".encode(), "sha512")[: len(data)]
    return bytes(byte ^ key for byte, key in zip(data, mask, strict=True))
