/**
 * What this browser saw and sent at one table, held against every throw.
 *
 * The chain shows that the server kept its word. The nonces show that it could not pick the dice:
 * they all follow from one secret seed, so a throw's number always gets the same one, in any tab
 * and after any reload, and no error or dropped socket buys the server a second try.
 */
import { signal } from "@preact/signals";
import { randomId } from "../../../api/client";
import type { Step, Throw, View } from "../../../api/types";
import { isObject, type Stored } from "../../../device/stored";
import { Chain, digest } from "./proof";

export interface Alarm {
  fault: "anchor" | "key" | "faces" | "nonce" | "history";
  /** Which throw, counted from 1. */
  number: number;
}

export interface Memory {
  seed: string;
  anchor?: string;
  /** How many throws were checked, and a hash of them all. */
  throws: number;
  digest: string;
  /** The events, by index, that this browser last asked for. */
  asked: number[];
  alarm?: Alarm;
}

/** A nonce is for one's own "throw", or a "gift" for the computer to throw with. */
type Purpose = "throw" | "gift";
type Table = Pick<View, "anchor" | "events" | "seats" | "you">;

const ASKED_KEPT = 16;

export function readMemory(found: unknown): Memory {
  const sound =
    isObject(found) &&
    typeof found.seed === "string" &&
    typeof found.throws === "number" &&
    Array.isArray(found.asked);
  return sound
    ? (found as unknown as Memory)
    : { seed: randomId(), throws: 0, digest: "", asked: [] };
}

export class Witness {
  /** How many throws hold, and how many of those had no person's nonce. */
  readonly verified = signal({ throws: 0, unprotected: 0 });
  private readonly earlier: Memory;
  private chain: Chain | undefined;
  private events = 0;
  private digest = "";
  private throws = 0;
  private unprotected = 0;
  /** The throw number at which this browser last acted, unless its seat has acted elsewhere since. */
  private actedAt: number | undefined;

  constructor(private readonly memory: Stored<Memory>) {
    this.earlier = memory.value;
  }

  get alarm(): Alarm | undefined {
    return this.memory.value.alarm;
  }

  /** The nonce to send with a throw or a move, which will be the next event. */
  nonceToAct(purpose: Purpose, view: Pick<View, "events" | "throws">): string {
    this.memory.update((old) => ({
      ...old,
      asked: [...old.asked, view.events].slice(-ASKED_KEPT),
    }));
    return this.nonce(purpose, view.throws);
  }

  nonceToArrive(view: Pick<View, "throws">): string {
    // Another tab may be further on, and an old nonce would look like the server's trick.
    this.memory.update((old) => old);
    return this.nonce("gift", Math.max(view.throws, this.memory.value.throws));
  }

  /** While the seat was on another device, the nonces were that device's. */
  seatArrived(): void {
    this.memory.update((old) => ({ ...old, asked: [] }));
    this.actedAt = undefined;
  }

  /** Checks the steps that are new. `steps` is the whole log, at least as far as `table`. */
  check(table: Table, steps: readonly Step[]): void {
    if (this.alarm || (!table.anchor && !this.earlier.anchor)) return;
    const anchor = this.memory.value.anchor ?? table.anchor ?? undefined;
    this.chain ??= new Chain(anchor);
    const fault = anchor === table.anchor ? this.findFault(this.chain, table, steps) : "anchor";
    const throws = this.throws;
    const alarm = fault && { fault, number: throws + 1 };
    this.verified.value = { throws, unprotected: this.unprotected };
    this.memory.update((old) => ({
      ...old,
      anchor,
      alarm: old.alarm ?? alarm,
      ...(throws > old.throws && { throws, digest: this.digest }),
    }));
  }

  private findFault(
    chain: Chain,
    table: Table,
    steps: readonly Step[],
  ): Alarm["fault"] | undefined {
    for (const { event, index } of steps.slice(this.events, table.events)) {
      this.events = index + 1;
      const number = chain.number;
      const mine = event.by === "person" && table.you.seats.includes(event.seat);
      const asked = mine && this.memory.value.asked.includes(index);
      if (mine && (event.type === "throw" || event.type === "move")) {
        this.actedAt = asked ? number : undefined;
      }
      if (event.type !== "throw") continue;
      const fault = chain.check(event);
      if (fault) return fault;
      const isNew = number >= this.earlier.throws;
      if (isNew && !this.nonceHolds(event, number, asked, table)) return "nonce";
      this.digest = digest(
        `${this.digest} ${event.seat} ${event.key} ${event.nonce} ${event.next_anchor}`,
      );
      if (chain.number === this.earlier.throws && this.digest !== this.earlier.digest)
        return "history";
      this.throws += 1;
      if (!event.nonce) this.unprotected += 1;
    }
    return chain.number < this.earlier.throws ? "history" : undefined;
  }

  private nonceHolds(event: Throw, number: number, asked: boolean, table: Table): boolean {
    if (asked) return event.nonce === this.nonce("throw", number);
    if (this.actedAt === undefined) return true;
    const giver = event.nonce_from ?? -1;
    if (!event.nonce || !table.seats[giver]?.name) return false;
    // Another person's nonce is for their browser to vouch for.
    if (!table.you.seats.includes(giver)) return true;
    for (let given = number; given >= this.actedAt; given--) {
      if ([this.nonce("gift", given), this.nonce("throw", given)].includes(event.nonce))
        return true;
    }
    return false;
  }

  private nonce(purpose: Purpose, number: number): string {
    return digest(`${this.memory.value.seed} ${purpose} ${number}`).slice(0, 32);
  }
}
