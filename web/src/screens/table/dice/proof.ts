/** The fair-dice scheme, as `sobretaula/core/fair_dice.py` has it. Plain HTTP has no Web Crypto. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Throw, View } from "../../../api/types";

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

export type NewSeal = View["new_seals"][number];

/** Checks the throws of one game, in order, against its seals. */
export class Chain {
  /** The next throw's number. */
  number = 0;
  private readonly seals = new Map<number, string | undefined>();
  private keysLeft = 0;
  private lastKey: string | undefined;
  private nextAnchor: string | undefined;

  constructor(anchor: string | undefined, newSeals: readonly NewSeal[] = []) {
    this.seals.set(0, anchor);
    for (const seal of newSeals) this.seals.set(seal.from_throw, seal.anchor);
  }

  /** What is wrong with this throw, if it is not the proven next one. */
  check({ key, dice, nonce, next_anchor }: Throw): "key" | "faces" | undefined {
    const opensChain = this.seals.has(this.number) || this.keysLeft === 0;
    const expected = opensChain ? (this.seals.get(this.number) ?? this.nextAnchor) : this.lastKey;
    if (!HASH.test(key) || bytesToHex(sha256(hexToBytes(key))) !== expected) return "key";
    if (opensChain !== Boolean(next_anchor)) return "key";
    if (`${dice}` !== `${faces(key, this.number, nonce ?? "", dice.length)}`) return "faces";
    this.lastKey = key;
    this.keysLeft = (opensChain ? CHAIN_LENGTH : this.keysLeft) - 1;
    this.nextAnchor = next_anchor ?? this.nextAnchor;
    this.number += 1;
    return undefined;
  }
}
