/** The fair-dice scheme, as `sobretaula/core/fair_dice.py` has it. Plain HTTP has no Web Crypto. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Throw } from "../../../api/types";

export const CHAIN_LENGTH = 256;

/** The largest multiple of 6 that a byte holds. */
const FAIR_BYTES = 252;
const HASH = /^[0-9a-f]{64}$/;

export function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The dice of throw `number`, counted from 0. */
export function faces(key: string, number: number, nonce: string, count: number): number[] {
  const found: number[] = [];
  let block = hmac(sha256, hexToBytes(key), utf8ToBytes(`${number}:${nonce}`));
  while (found.length < count) {
    for (const byte of block) if (byte < FAIR_BYTES) found.push((byte % 6) + 1);
    block = sha256(block);
  }
  return found.slice(0, count);
}

/** Checks the throws of one game, in order, starting from its anchor. */
export class Chain {
  /** The next throw's number. */
  number = 0;
  private nextAnchor: string | undefined;

  constructor(private expected: string | undefined) {}

  /** What is wrong with this throw, if it is not the proven next one. */
  check({ key, dice, nonce, next_anchor }: Throw): "key" | "faces" | undefined {
    const opensChain = this.number % CHAIN_LENGTH === 0;
    const expected = opensChain && this.number > 0 ? this.nextAnchor : this.expected;
    if (!HASH.test(key) || bytesToHex(sha256(hexToBytes(key))) !== expected) return "key";
    if (opensChain !== Boolean(next_anchor)) return "key";
    if (`${dice}` !== `${faces(key, this.number, nonce ?? "", dice.length)}`) return "faces";
    this.expected = key;
    this.nextAnchor = next_anchor ?? this.nextAnchor;
    this.number += 1;
    return undefined;
  }
}
