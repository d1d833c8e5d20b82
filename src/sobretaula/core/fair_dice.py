"""Dice that anyone can check. ``docs/fair-dice.md`` gives the scheme and a test vector.

    secret ─HMAC→ key 255 ─SHA-256→ key 254 → … → key 0 ─SHA-256→ anchor

The anchor is published first. Throws then reveal the keys from right to left, so each can be
checked against the one before, and none can be foreseen.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from sobretaula.core.errors import RecordError
from sobretaula.core.record import Actor, Throw
from sobretaula.locales import Message

CHAIN_LENGTH = 256

_HASH_BYTES = 32
_FAIR_BYTES = 252  # The largest multiple of 6 that a byte holds.


def new_secret() -> bytes:
    return secrets.token_bytes(_HASH_BYTES)


def faces(key: bytes, number: int, nonce: str | None, count: int) -> tuple[int, ...]:
    """The dice of throw `number`, counted from 0."""
    block = hmac.digest(key, f"{number}:{nonce or ''}".encode(), "sha256")
    found: list[int] = []
    while True:
        for byte in block:
            if len(found) == count:
                return tuple(found)
            if byte < _FAIR_BYTES:
                found.append(byte % 6 + 1)
        block = _hash(block)


class Dealer:
    """Throws the dice of one game, from its secret."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._in_use = (-1, b"")

    def anchor(self, chain: int = 0) -> str:
        return self._chain(chain)[:_HASH_BYTES].hex()

    def throw(
        self,
        number: int,
        count: int,
        *,
        seat: int,
        by: Actor,
        nonce: str | None,
        nonce_from: int | None,
    ) -> Throw:
        """Throw `number` of the game. The same number and nonce always give the same dice."""
        chain, place = divmod(number, CHAIN_LENGTH)
        if self._in_use[0] != chain:
            self._in_use = (chain, self._chain(chain))
        start = (place + 1) * _HASH_BYTES
        key = self._in_use[1][start : start + _HASH_BYTES]
        return Throw(
            seat=seat,
            by=by,
            dice=faces(key, number, nonce, count),
            key=key.hex(),
            nonce=nonce,
            nonce_from=nonce_from,
            next_anchor=None if place else self.anchor(chain + 1),
        )

    def _chain(self, chain: int) -> bytes:
        """The anchor, then the keys in their order of use."""
        hashes = [hmac.digest(self.secret, f"chain:{chain}".encode(), "sha256")]
        for _ in range(CHAIN_LENGTH):
            hashes.append(_hash(hashes[-1]))
        return b"".join(reversed(hashes))


@dataclass
class Checker:
    """Checks the throws of one game, in order, starting from its anchor."""

    expected: str | None
    next_anchor: str | None = None
    number: int = 0

    def check(self, throw: Throw) -> None:
        """Raise `RecordError` unless the throw is the proven next one."""
        key = bytes.fromhex(throw.key)
        opens_chain = self.number % CHAIN_LENGTH == 0
        if opens_chain and self.number:
            self.expected = self.next_anchor
        if _hash(key).hex() != self.expected:
            raise RecordError(Message("core.dice.broken_chain", number=self.number + 1))
        if opens_chain != (throw.next_anchor is not None):
            raise RecordError(Message("core.dice.misplaced_anchor", number=self.number + 1))
        if throw.dice != faces(key, self.number, throw.nonce, len(throw.dice)):
            raise RecordError(Message("core.dice.wrong_faces", number=self.number + 1))
        self.expected = throw.key
        self.next_anchor = throw.next_anchor or self.next_anchor
        self.number += 1


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
