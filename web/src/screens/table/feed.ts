/** One table as the server has it: its view and its log, kept current, and what we ask of it. */
import { batch, signal } from "@preact/signals";
import { ApiError, get, insist } from "../../api/client";
import { type Connection, follow } from "../../api/live";
import type { Action, Step, View } from "../../api/types";
import { noteOn, remember, tokenFor } from "../../device/tables";
import { readMemory, Witness } from "./dice/witness";

const RETRY_LOG_MS = 2000;

export function isMember({ you }: View): boolean {
  return you.host || you.seats.length > 0;
}

export class Feed {
  readonly view;
  /** The log from its start. It may lag behind the view, or run ahead of it. */
  readonly steps = signal<readonly Step[]>([]);
  readonly connection = signal<Connection>("connecting");
  /** Set when the server has gone back in time, as after a restore: all must be read anew. */
  readonly rewound = signal(false);
  /** The id of the last line of chat that this browser has shown. */
  readonly chatRead;
  private hangUp: (() => void) | undefined;
  private readingLog = false;
  /** How many events there were at the turn whose answer is awaited. */
  private actingAt: number | undefined;
  private hasActed = false;

  static async open(id: string): Promise<Feed> {
    // The witness recalls first, so that it cannot know of a throw that the view lacks.
    const witness = new Witness(noteOn(id, "dice", readMemory));
    return new Feed(await get<View>(`/api/tables/${id}`, tokenFor(id)), witness);
  }

  private constructor(
    view: View,
    readonly witness: Witness,
  ) {
    this.view = signal(view);
    this.chatRead = noteOn(view.id, "chat", (found) => (typeof found === "number" ? found : -1));
  }

  get path(): string {
    return `/api/tables/${this.view.peek().id}`;
  }

  get token(): string | undefined {
    return tokenFor(this.view.peek().id);
  }

  connect(): void {
    this.hangUp?.();
    this.hangUp = follow<View>(`${this.path}/live`, {
      greeting: () => (this.token ? { token: this.token, nonce: this.firstNonce() } : undefined),
      onView: (view) => {
        // A socket's first view comes before our token has reached the server.
        const known = this.view.peek();
        if (view.seq < known.seq || (isMember(known) && !isMember(view))) void this.refresh();
        else this.receive(view);
      },
      onConnection: (connection) => {
        this.connection.value = connection;
      },
    });
    this.receive(this.view.peek());
  }

  close(): void {
    this.hangUp?.();
    this.hangUp = undefined;
  }

  /** Sits down, with a name or with the code of a seat's link. */
  async sit(how: "join" | "claim", body: { name: string } | { code: string }): Promise<void> {
    const { token } = await insist<{ token: string }>(`${this.path}/${how}`, body, this.token);
    remember(this.view.peek().id, token);
    this.witness.seatArrived();
    await this.refresh();
    if (this.hangUp) this.connect();
  }

  async act(action: Action): Promise<View> {
    // Starting the game may hand the first throw to a computer.
    const nonce = action.action === "start" ? this.firstNonce() : action.nonce;
    const view = await insist<View>(`${this.path}/actions`, { ...action, nonce }, this.token);
    // At the same seq the socket's view is the later one, with newer chat and presence.
    if (view.seq > this.view.peek().seq) this.receive(view);
    return view;
  }

  /** Plays a move, or with none throws. False means a double tap, or that the game had moved on. */
  async takeTurn(move?: string): Promise<boolean> {
    const seen = this.view.peek();
    // The socket may show a turn before its answer comes, and the next must not wait for that.
    if (this.actingAt === seen.events) return false;
    this.actingAt = seen.events;
    this.hasActed = true;
    try {
      return await this.sendTurn(seen, move);
    } finally {
      if (this.actingAt === seen.events) this.actingAt = undefined;
    }
  }

  /** Once turns carry nonces, a greeting that came late could put an old one in their place. */
  private firstNonce(): string | undefined {
    const view = this.view.peek();
    return view.anchor && !this.hasActed ? this.witness.nonceToArrive(view) : undefined;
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
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      await this.refresh();
      const now = this.view.peek();
      if (now.seq === seen.seq) throw error;
      // If only the seats or an offer changed, the turn is still the one that was meant.
      return now.events === seen.events && this.sendTurn(now, move);
    }
  }

  private async refresh(): Promise<void> {
    const known = this.view.peek();
    // If this fails the socket is down too, and brings the view when it is back.
    const view = await get<View>(this.path, this.token).catch(() => known);
    const latest = this.view.peek();
    if (view.seq < known.seq) this.rewound.value = true;
    else if (view.seq > latest.seq) this.receive(view);
    else if (view.seq === latest.seq) this.receive({ ...latest, you: view.you });
  }

  private receive(view: View): void {
    const steps = this.steps.peek();
    batch(() => {
      this.view.value = view;
      if (view.last?.index === steps.length)
        this.steps.value = [...steps, { ...view.last, frame: view }];
    });
    const { token } = this;
    if (view.rematch && token && !tokenFor(view.rematch)) remember(view.rematch, token);
    void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.readingLog || !this.hangUp) return;
    const since = this.steps.peek().length;
    if (since >= this.view.peek().events)
      return this.witness.check(this.view.peek(), this.steps.peek());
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
