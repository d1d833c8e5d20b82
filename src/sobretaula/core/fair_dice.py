"""Dice that anyone can check. ``docs/fair-dice.md`` gives the scheme and a test vector.

    secret ─HMAC→ key 255 ─SHA-256→ key 254 → … → key 0 ─SHA-256→ anchor

The anchor is published first. Throws then reveal the keys from right to left, so each can be
checked against the one before, and none can be foreseen.

A restored backup knows nothing of the keys that were revealed after it was made. So its game gets
a new secret, whose anchor is published as a new seal, and whose chains begin at the next throw.
"""

import hashlib
import hmac
import secrets
from collections.abc import Sequence

from sobretaula.core.errors import RecordError
from sobretaula.core.record import Actor, NewSeal, Throw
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
    """Throws the dice of one game, from the secret behind its latest seal."""

    def __init__(self, secret: bytes, new_seals: Sequence[NewSeal] = ()) -> None:
        self.secret = secret
        self._first_throw = new_seals[-1].from_throw if new_seals else 0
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
        chain, place = divmod(number - self._first_throw, CHAIN_LENGTH)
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


def resealed(new_seals: Sequence[NewSeal], secret: bytes, from_throw: int) -> tuple[NewSeal, ...]:
    """A game's new seals once `secret` takes over. One that no throw has used is dropped."""
    used = (seal for seal in new_seals if seal.from_throw < from_throw)
    return *used, NewSeal(from_throw=from_throw, anchor=Dealer(secret).anchor())


class Checker:
    """Checks the throws of one game, in order, against its seals."""

    def __init__(self, anchor: str | None, new_seals: Sequence[NewSeal] = ()) -> None:
        self._seals = {0: anchor} | {seal.from_throw: seal.anchor for seal in new_seals}
        self._number = self._keys_left = 0
        self._expected: str | None = None
        self._next_anchor: str | None = None

    def check(self, throw: Throw) -> None:
        """Raise `RecordError` unless the throw is the proven next one."""
        key, number = bytes.fromhex(throw.key), self._number
        opens_chain = number in self._seals or not self._keys_left
        if opens_chain:
            self._expected = self._seals.get(number, self._next_anchor)
            self._next_anchor, self._keys_left = throw.next_anchor, CHAIN_LENGTH
        if _hash(key).hex() != self._expected:
            raise RecordError(Message("core.dice.broken_chain", number=number + 1))
        if opens_chain != (throw.next_anchor is not None):
            raise RecordError(Message("core.dice.misplaced_anchor", number=number + 1))
        if throw.dice != faces(key, number, throw.nonce, len(throw.dice)):
            raise RecordError(Message("core.dice.wrong_faces", number=number + 1))
        self._expected = throw.key
        self._keys_left -= 1
        self._number += 1


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
