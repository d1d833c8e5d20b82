import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import type { Seat, Step, Throw } from "../../../api/types";
import { stored } from "../../../device/stored";
import { CHAIN_LENGTH, digest, faces, type NewSeal } from "./proof";
import { readMemory, Witness } from "./witness";

const [ME, COMPUTER, FRIEND] = [0, 1, 2];
const SEATS = [{ name: "Anna" }, { name: null }, { name: "Pere" }] as Seat[];

/** The anchor, then the keys. */
function chain(number: number): string[] {
  const hashes = [digest(`chain ${number}`)];
  while (hashes.length <= CHAIN_LENGTH) {
    hashes.unshift(
      createHash("sha256")
        .update(hashes[0] ?? "", "hex")
        .digest("hex"),
    );
  }
  return hashes;
}
const CHAINS = [0, 1, 2, 3, 4, 5, 6].map(chain);

/** A table whose server keeps the chain, but throws with whatever nonce it likes. */
class Game {
  anchor = CHAINS[0]?.[0] ?? null;
  steps: Step[] = [];
  held = [ME];
  status: "playing" | "over" = "playing";
  seals: NewSeal[] = [];
  firstChain = 0;
  memory = stored("witness", readMemory);
  witness = new Witness(this.memory);

  get now() {
    return { events: this.steps.length, throws: this.steps.length };
  }

  throw(seat: number, nonce: string | undefined, nonce_from?: number): this {
    const index = this.steps.length;
    const used = index - (this.seals[this.seals.length - 1]?.from_throw ?? 0);
    const [link, place] = [this.firstChain + Math.floor(used / CHAIN_LENGTH), used % CHAIN_LENGTH];
    const key = CHAINS[link]?.[place + 1] ?? "";
    const next_anchor = place ? undefined : CHAINS[link + 1]?.[0];
    const by = seat === COMPUTER ? "bot" : "person";
    const dice = faces(key, index, nonce ?? "", 1);
    const event: Throw = { type: "throw", seat, by, dice, key, nonce, nonce_from, next_anchor };
    this.steps.push({ index, event, says: [] });
    return this.check();
  }

  myThrow(): string {
    const nonce = this.witness.nonceToAct("throw", this.now);
    this.throw(ME, nonce, ME);
    return nonce;
  }

  check(): this {
    const you = { seats: this.held, host: false };
    this.witness.check(
      {
        anchor: this.anchor,
        new_seals: this.seals,
        status: this.status,
        ...this.now,
        seats: SEATS,
        you,
      },
      this.steps,
    );
    return this;
  }

  /** Goes back to these steps, and seals keys that have not been used. */
  restore(steps: Step[]): this {
    this.firstChain += 2;
    this.steps = [...steps];
    this.seals = [{ from_throw: steps.length, anchor: CHAINS[this.firstChain]?.[0] ?? "" }];
    return this;
  }

  reload(): this {
    this.witness = new Witness(this.memory);
    return this.check();
  }
}

test("an honest game holds from one chain into the next, and through reloads", () => {
  const game = new Game();
  for (let round = 0; round < 100; round++) {
    game.throw(COMPUTER, game.myThrow(), ME).throw(FRIEND, `theirs ${round}`, FRIEND);
    if (round % 40 === 0) game.reload();
  }
  expect(game.witness.alarm).toBeUndefined();
  expect(game.witness.verified.value).toEqual({ throws: 300, unprotected: 0 });
});

test("a throw's number always gets the same nonce, so an error buys no second throw", () => {
  const game = new Game();
  const first = game.witness.nonceToAct("throw", game.now);
  expect(game.reload().witness.nonceToAct("throw", game.now)).toBe(first);
  expect(game.witness.nonceToArrive(game.now)).not.toBe(first);
  expect(new Game().witness.nonceToAct("throw", game.now)).not.toBe(first);
});

test("my throw must use the nonce that I sent, even if I reload before seeing it", () => {
  const game = new Game();
  game.witness.nonceToAct("throw", game.now);
  expect(game.reload().throw(ME, "picked", ME).witness.alarm).toEqual({
    fault: "nonce",
    number: 1,
  });
});

test.each([
  ["an invented nonce", () => "picked", ME],
  ["no nonce", () => undefined, undefined],
  ["a nonce of its own", () => "picked", COMPUTER],
  ["an old nonce of mine", (old: string) => old, ME],
])("once I have acted, the computer may not throw with %s", (_, nonce, giver) => {
  const game = new Game();
  const old = game.myThrow();
  game.myThrow();
  expect(game.throw(COMPUTER, nonce(old), giver).witness.alarm).toEqual({
    fault: "nonce",
    number: 3,
  });
});

test("a throw before any person's nonce is counted as unprotected", () => {
  const { witness } = new Game().throw(COMPUTER, undefined);
  expect(witness.alarm).toBeUndefined();
  expect(witness.verified.value.unprotected).toBe(1);
});

test("a seat's nonces are not mine to vouch for while it is on another device", () => {
  const game = new Game();
  game.myThrow();
  game.held = [];
  game.throw(COMPUTER, "the other device's", ME);
  game.held = [ME];
  game.witness.vouchFrom(game.now.throws);
  expect(game.throw(COMPUTER, "the other device's", ME).reload().witness.alarm).toBeUndefined();
});

test("a tab that slept while its seat went away and came back raises no alarm", () => {
  const game = new Game();
  game.myThrow();
  const asleep = game.witness;
  game.reload().held = [];
  game.throw(COMPUTER, "the other device's", ME);
  game.held = [ME];
  game.witness.vouchFrom(game.now.throws);
  game.throw(COMPUTER, "the other device's", ME).witness = asleep;
  expect(game.check().witness.alarm).toBeUndefined();
  game.myThrow();
  expect(game.throw(COMPUTER, "picked", ME).witness.alarm?.fault).toBe("nonce");
});

test("a player may excuse a strange nonce, and the checks go on", () => {
  const game = new Game();
  game.witness.nonceToAct("throw", game.now);
  game.throw(ME, "the other device's", ME).witness.excuse(game.now.throws);
  game.myThrow();
  expect(game.witness.alarm).toBeUndefined();
  expect(game.witness.verified.value.throws).toBe(2);
});

test("a player may excuse throws lost to a restored backup, but no broken key", () => {
  const game = new Game();
  game.myThrow();
  const lost = game.myThrow();
  game.steps.pop();
  game.reload().witness.excuse(game.now.throws);
  expect(game.myThrow()).not.toBe(lost);
  expect(game.reload().witness.alarm).toBeUndefined();
  game.anchor = digest("another");
  game.reload().witness.excuse(game.now.throws);
  expect(game.witness.alarm?.fault).toBe("anchor");
});

test("the anchor cannot change between visits", () => {
  const game = new Game().check();
  game.anchor = digest("another");
  expect(game.reload().witness.alarm?.fault).toBe("anchor");
});

test("a throw that was seen cannot be thrown again, or dropped", () => {
  const redone = new Game().throw(FRIEND, "first try", FRIEND);
  redone.steps = new Game().throw(FRIEND, "second try", FRIEND).steps;
  expect(redone.reload().witness.alarm?.fault).toBe("history");
  const dropped = new Game().throw(FRIEND, "first try", FRIEND);
  dropped.steps = [];
  expect(dropped.reload().witness.alarm?.fault).toBe("history");
});

test("a restore and its undo are told, raise no alarm, and never reuse a nonce", () => {
  const game = new Game();
  game.myThrow();
  const backup = [...game.steps];
  const lost = game.myThrow();
  const replaced = [...game.steps];
  expect(game.restore(backup).reload().witness.restored).toBe(true);
  game.witness.dismissRestored();
  expect(game.throw(COMPUTER, undefined).witness.restored).toBe(false);
  expect(game.witness.nonceToAct("throw", { events: 9, throws: 1 })).not.toBe(lost);
  expect(game.restore(replaced).check().witness.restored).toBe(true);
  for (let throws = 0; throws < CHAIN_LENGTH + 2; throws++) game.myThrow();
  expect(game.reload().witness.alarm).toBeUndefined();
  expect(game.witness.verified.value.throws).toBe(CHAIN_LENGTH + 4);
});

test("after a restore the old keys, and the server's own nonces, are still caught", () => {
  const reused = new Game().check().restore([]);
  reused.firstChain = 0;
  expect(reused.throw(FRIEND, "theirs", FRIEND).witness.alarm?.fault).toBe("key");
  const picked = new Game().check().restore([]).check();
  picked.witness.nonceToAct("throw", picked.now);
  expect(picked.throw(ME, "picked", ME).witness.alarm?.fault).toBe("nonce");
});

test.each([
  ["playing", "history"],
  ["over", undefined],
] as const)("a new seal may vanish only from a finished game: %s", (status, fault) => {
  const game = new Game().check().restore([]).check();
  Object.assign(game, { seals: [], status });
  expect(game.reload().witness.alarm?.fault).toBe(fault);
});

test("a tab that has not heard of a restore does not mislead one that has", () => {
  const game = new Game();
  game.myThrow();
  game.myThrow();
  const { witness: behind, steps } = game;
  game.restore([]).reload().myThrow();
  const you = { seats: [ME] };
  behind.check({ ...game, new_seals: [], events: 2, throws: 2, seats: SEATS, you }, steps);
  expect(game.reload().witness.alarm).toBeUndefined();
  game.witness = behind;
  expect(game.check().witness.alarm).toBeUndefined();
  expect(behind.verified.value.throws).toBe(1);
});

test("a browser that first comes after a restore is not told of it", () => {
  expect(new Game().restore([]).check().witness.restored).toBe(false);
});
