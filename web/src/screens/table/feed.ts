/** One table as the server has it: its view and its log, kept current, and what we ask of it. */
import { batch, signal } from "@preact/signals";
import { ApiError, get, sendWithRetry } from "../../api/client";
import { Feed } from "../../api/feed";
import type { Action, Step, View } from "../../api/types";
import { reply } from "../../device/inbox";
import { ensureMe, isPlaceholder, me } from "../../device/me";
import { noteOn } from "../../device/tables";
import { readMemory, Witness } from "./dice/witness";

const RETRY_LOG_MS = 2000;

export function isMember({ you }: View): boolean {
  return you.host || you.seats.length > 0;
}

export class TableFeed extends Feed<View, Action> {
  /** The log from its start. It may lag behind the view, or run ahead of it. */
  readonly steps = signal<readonly Step[]>([]);
  /** What has happened to this device's seat, or to its hope of one, until it has been read. */
  readonly seatNews = signal<"late" | "moved" | "turned_away" | null>(null);
  /** While this device asks for a seat, the view may not know yet who it is. */
  readonly isSitting = signal(false);
  /** What has been typed in the chat and not sent. It outlasts the chat's dialog. */
  readonly chatDraft = signal("");
  /** The id of the last line of chat that this browser has shown. */
  readonly chatRead;
  /** When the view came, by `performance.now`. Its clocks count from then. */
  receivedAt = performance.now();
  private readingLog = false;
  /** How many events there were at the turn whose answer is awaited. */
  private actingAt: number | undefined;

  static async open(id: string): Promise<TableFeed> {
    // The witness recalls first, so that it cannot know of a throw that the view lacks.
    const witness = new Witness(noteOn(id, "dice", readMemory));
    return new TableFeed(await get<View>(`/api/tables/${id}`), witness);
  }

  private constructor(
    view: View,
    readonly witness: Witness,
  ) {
    super(`/api/tables/${view.id}`, view);
    this.chatRead = noteOn(view.id, "chat", (found) => (typeof found === "number" ? found : -1));
  }

  override connect(): void {
    super.connect();
    void this.catchUp();
  }

  /** Takes an open seat. Under a name that is not mine, it is for someone else at this screen. */
  async join(name: string): Promise<void> {
    const isFirst = this.view.peek().you.seats.length === 0;
    const person = await ensureMe(isFirst ? name : "");
    const mine = name === person.name || (isFirst && isPlaceholder(name));
    await this.sit("join", { name, me: mine });
  }

  /** Spends the code of a seat's link. A device that gives no `name` goes on as the seat's player. */
  async claim(code: string, id: string, name: string): Promise<void> {
    await ensureMe(name);
    await this.sit("claim", { code, id });
  }

  async askToReturn(seat: number): Promise<void> {
    await ensureMe();
    await this.sit("return", { seat });
  }

  async withdraw(request: string): Promise<void> {
    await reply(request, "withdraw");
    await this.refresh();
    this.seatNews.value = null;
  }

  /** Makes sure that this device is a named person, as a watcher must be to write. */
  async introduce(name: string): Promise<void> {
    await ensureMe(name);
    this.connect();
  }

  override act(action: Action): Promise<void> {
    // Starting the game may hand the first throw to a computer.
    return super.act(action.action === "start" ? { ...action, nonce: this.firstNonce() } : action);
  }

  /** Plays a move, or with none throws. False means a double tap, or that the game had moved on. */
  async takeTurn(move?: string): Promise<boolean> {
    const seen = this.view.peek();
    // The socket may show a turn before its answer comes, and the next must not wait for that.
    if (this.actingAt === seen.events) return false;
    this.actingAt = seen.events;
    try {
      return await this.sendTurn(seen, move);
    } finally {
      if (this.actingAt === seen.events) this.actingAt = undefined;
      void this.catchUp();
    }
  }

  protected override greeting(): object {
    return { nonce: this.firstNonce() };
  }

  /** A socket's first view may be the one for anybody, sent before our greeting was heard. */
  protected override isDoubtful(view: View): boolean {
    const known = this.view.peek();
    const isDemoted = isMember(known) ? !isMember(view) : known.you.asking !== view.you.asking;
    return super.isDoubtful(view) || (view.seq === known.seq && isDemoted);
  }

  protected override receive(view: View): void {
    const steps = this.steps.peek();
    const before = this.view.peek();
    this.receivedAt = performance.now();
    if (view.you.seats.some((seat) => !before.you.seats.includes(seat)))
      this.witness.vouchFrom(view.throws);
    batch(() => {
      this.view.value = view;
      this.seatNews.value = newsOfSeat(before, view, this.seatNews.peek());
      if (view.last?.index === steps.length)
        this.steps.value = [...steps, { ...view.last, frame: view }];
    });
    void this.catchUp();
  }

  private async sit(route: "join" | "claim" | "return", body: object): Promise<void> {
    this.isSitting.value = true;
    try {
      await sendWithRetry(`${this.path}/${route}`, body);
      // The old socket was opened before this device had its cookie.
      if (this.isFollowed) this.connect();
      await this.refresh();
    } finally {
      this.isSitting.value = false;
    }
  }

  /**
   * A nonce for the computer to throw with, until a turn brings one. It never replaces another,
   * which the device that sent it would take for the server's trick.
   */
  private firstNonce(): string | undefined {
    const view = this.view.peek();
    const isWanted = view.anchor && !view.nonce && this.actingAt === undefined && isMember(view);
    return isWanted ? this.witness.nonceToArrive(view) : undefined;
  }

  private async sendTurn(seen: View, move: string | undefined): Promise<boolean> {
    const purpose = move === undefined ? "throw" : "gift";
    const nonce = seen.anchor ? this.witness.nonceToAct(purpose, seen) : undefined;
    const turn =
      move === undefined ? ({ action: "throw" } as const) : ({ action: "play", move } as const);
    try {
      await this.act({ ...turn, seq: seen.seq, nonce });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The turn may be taken from elsewhere instead: by another device of mine, or by the seat's
      // new holder. With neither, a refusal must not free the server to pick the nonce.
      if (error.status === 403 || (me.peek()?.devices.length ?? 0) > 1) this.witness.withdraw(seen);
      if (error.status !== 409) throw error;
      await this.refresh();
      const now = this.view.peek();
      if (now.seq === seen.seq) throw error;
      // If only the seats or an offer changed, the turn is still the one that was meant.
      return now.events === seen.events && this.sendTurn(now, move);
    }
  }

  private async catchUp(): Promise<void> {
    if (this.readingLog || !this.isFollowed) return;
    const since = this.steps.peek().length;
    if (since >= this.view.peek().events) {
      // Only its answer says whether the turn on show is the one that this device sent.
      if (this.actingAt === undefined) this.witness.check(this.view.peek(), this.steps.peek());
      return;
    }
    this.readingLog = true;
    const log = await get<{ steps: Step[] }>(`${this.path}/log?since=${since}`).catch(() => null);
    this.readingLog = false;
    const known = this.steps.peek();
    const news = log?.steps.filter((step) => step.index >= known.length) ?? [];
    this.steps.value = [...known, ...news];
    if (log?.steps.length) void this.catchUp();
    else setTimeout(() => this.catchUp(), RETRY_LOG_MS);
  }
}

type SeatNews = TableFeed["seatNews"]["value"];

function newsOfSeat(before: View, now: View, unread: SeatNews): SeatNews {
  const gained = now.you.seats.length - before.you.seats.length;
  if (gained > 0 || now.you.asking !== null) return null;
  if (before.you.asking !== null) return "turned_away";
  // Whoever gets up before play leaves an open seat, and needs no telling.
  if (gained < 0) return before.you.seats.some((seat) => now.seats[seat]?.open) ? unread : "moved";
  const wasInvited = before.status === "waiting" && !isMember(before);
  return wasInvited && now.status !== "waiting" ? "late" : unread;
}
