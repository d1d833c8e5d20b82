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
  /** The new seals that restores have given, and whether the player has yet to read of the last. */
  seals?: string[];
  restored?: boolean;
  /** How many throws were checked, and a hash of them all. */
  throws: number;
  digest: string;
  /** The events, by index, that this browser last asked for. */
  asked: number[];
  /** The nonces of throws before this number may have been sent by another device. */
  vouchesFrom?: number;
  alarm?: Alarm;
}

/** A nonce is for one's own "throw", or a "gift" for the computer to throw with. */
type Purpose = "throw" | "gift";
type Table = Pick<View, "anchor" | "new_seals" | "events" | "seats" | "status" | "throws"> & {
  you: { seats: number[] };
};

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

/** How far this tab has checked. */
interface Progress {
  chain?: Chain;
  events: number;
  throws: number;
  unprotected: number;
  digest: string;
  /** The throw number at which this browser last acted, unless its seat has acted elsewhere since. */
  actedAt?: number;
  stopped?: boolean;
}

const start = (): Progress => ({ events: 0, throws: 0, unprotected: 0, digest: "" });

function isExcusable(alarm: Alarm | undefined): boolean {
  return alarm?.fault === "nonce" || alarm?.fault === "history";
}

export class Witness {
  /** How many throws hold, and how many of those had no person's nonce. */
  readonly verified = signal({ throws: 0, unprotected: 0 });
  private earlier: Memory;
  private progress = start();

  constructor(private readonly memory: Stored<Memory>) {
    this.earlier = memory.value;
  }

  get alarm(): Alarm | undefined {
    return this.memory.value.alarm;
  }

  /** Whether a restore has changed the seals, until the player has read so. */
  get restored(): boolean {
    return this.memory.value.restored === true;
  }

  dismissRestored(): void {
    this.memory.update((old) => ({ ...old, restored: false }));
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

  /** The turn sent at this moment was not played, so another device may play it. */
  withdraw({ events }: Pick<View, "events">): void {
    this.memory.update((old) => ({ ...old, asked: old.asked.filter((index) => index !== events) }));
  }

  /**
   * Until this throw the seat was on another device, whose nonces this browser cannot know. It is
   * stored, for the tabs that were asleep meanwhile.
   */
  vouchFrom(throws: number): void {
    this.memory.update((old) => ({ ...old, asked: [], vouchesFrom: throws }));
  }

  /**
   * Only its player knows if a strange nonce came from another device of theirs, or if throws are
   * gone because the host went back to an older database by hand. The checks then go on.
   */
  excuse(throws: number): void {
    if (!isExcusable(this.alarm)) return;
    const { anchor, seed, ...old } = this.memory.value;
    const kept = old.alarm?.fault === "nonce" ? { ...old, seed } : readMemory(undefined);
    this.memory.update(() => ({ ...kept, anchor, alarm: undefined }));
    this.vouchFrom(throws);
    this.earlier = this.memory.value;
  }

  /** Checks the steps that are new. `steps` is the whole log, at least as far as `table`. */
  check(table: Table, steps: readonly Step[]): void {
    if (!table.anchor && !this.earlier.anchor) return;
    // A tab that slept may have missed what another one stored.
    this.memory.update((old) => old);
    if (this.alarm || !this.followSeals(table)) return;
    // An alarm stopped this tab's check halfway, and has since been excused.
    if (this.progress.stopped) this.progress = start();
    const anchor = this.memory.value.anchor ?? table.anchor ?? undefined;
    this.progress.chain ??= new Chain(anchor, table.new_seals);
    const fault =
      anchor === table.anchor ? this.findFault(this.progress.chain, table, steps) : "anchor";
    const throws = this.progress.throws;
    this.progress.stopped = fault !== undefined;
    const alarm = fault && { fault, number: throws + 1 };
    this.verified.value = { throws, unprotected: this.progress.unprotected };
    this.memory.update((old) => ({
      ...old,
      anchor,
      alarm: old.alarm ?? alarm,
      ...(throws > old.throws && { throws, digest: this.progress.digest }),
    }));
  }

  /** After a restore, starts the checks afresh. Gives whether `table` is one to be checked. */
  private followSeals(table: Table): boolean {
    const seals = table.new_seals.map((seal) => `${seal.from_throw} ${seal.anchor}`);
    const { anchor, seals: known = [] } = this.memory.value;
    const isKnown = `${seals}` === `${known}`;
    // If it is not known, another tab has seen a restore that has yet to reach this one.
    if (`${seals}` === `${this.earlier.seals ?? []}`) return isKnown;
    if (!isKnown) {
      const latest = seals[seals.length - 1];
      // Play may go on only with keys that this browser has never seen in use.
      if (table.status !== "over" && (!latest || known.includes(latest))) {
        const alarm: Alarm = { fault: "history", number: table.throws + 1 };
        this.memory.update((old) => ({ ...old, alarm }));
        return false;
      }
      // The server has seen nonces from the old seed, and could have chosen keys to suit them.
      const fresh = { ...readMemory(undefined), anchor, seals, vouchesFrom: table.throws };
      this.memory.update(() => ({ ...fresh, restored: anchor !== undefined }));
    }
    this.earlier = { ...this.memory.value, throws: 0 };
    this.progress = start();
    return true;
  }

  private findFault(
    chain: Chain,
    table: Table,
    steps: readonly Step[],
  ): Alarm["fault"] | undefined {
    for (const { event, index } of steps.slice(this.progress.events, table.events)) {
      this.progress.events = index + 1;
      const number = chain.number;
      const mine = event.by === "person" && table.you.seats.includes(event.seat);
      const asked = mine && this.memory.value.asked.includes(index);
      if (mine && (event.type === "throw" || event.type === "move")) {
        this.progress.actedAt = asked ? number : undefined;
      }
      if (event.type !== "throw") continue;
      const fault = chain.check(event);
      if (fault) return fault;
      const isNew = number >= Math.max(this.earlier.throws, this.memory.value.vouchesFrom ?? 0);
      if (isNew && !this.nonceHolds(event, number, asked, table)) return "nonce";
      this.progress.digest = digest(
        `${this.progress.digest} ${event.seat} ${event.key} ${event.nonce} ${event.next_anchor}`,
      );
      if (chain.number === this.earlier.throws && this.progress.digest !== this.earlier.digest)
        return "history";
      this.progress.throws += 1;
      if (!event.nonce) this.progress.unprotected += 1;
    }
    return chain.number < this.earlier.throws ? "history" : undefined;
  }

  private nonceHolds(event: Throw, number: number, asked: boolean, table: Table): boolean {
    if (asked) return event.nonce === this.nonce("throw", number);
    const { actedAt } = this.progress;
    const { asked: stillAsked } = this.memory.value;
    // With nothing asked since the seat came back, the nonce in force is the other device's.
    if (actedAt === undefined || !stillAsked.some((each) => each < this.progress.events))
      return true;
    const giver = event.nonce_from ?? -1;
    if (!event.nonce || !table.seats[giver]?.name) return false;
    // Another person's nonce is for their browser to vouch for.
    if (!table.you.seats.includes(giver)) return true;
    for (let given = number; given >= actedAt; given--) {
      if ([this.nonce("gift", given), this.nonce("throw", given)].includes(event.nonce))
        return true;
    }
    return false;
  }

  private nonce(purpose: Purpose, number: number): string {
    return digest(`${this.memory.value.seed} ${purpose} ${number}`).slice(0, 32);
  }
}
