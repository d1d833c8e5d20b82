/**
 * Something on the server that changes by numbered actions, such as a table or a planilla, kept
 * current. Its routes are `path`, `path/live` and `path/actions`.
 */
import { signal } from "@preact/signals";
import { get, randomId, refusal, sendWithRetry } from "./client";
import { type Connection, openSocket, type Socket } from "./socket";
import type { Schema } from "./types";

/** How long an action waits for the socket's answer before it is sent again by HTTP. */
const SOCKET_PATIENCE_MS = 2500;

type Answer = Schema<"Answer">;

/** `seq` counts the changes within one `history`. A restore, or its undo, begins another. */
export interface Versioned {
  seq: number;
  history: string;
}

export class Feed<View extends Versioned, Action extends object = never> {
  readonly view;
  readonly connection = signal<Connection>("connecting");
  /** Set when the server has gone back in time, as after a restore: all must be read anew. */
  readonly rewound = signal(false);
  private heardAt = performance.now();
  private socket: Socket | undefined;
  /** By its id, who waits for each action's answer. Null tells them that none will come. */
  private readonly waiting = new Map<string, (answer: Answer | null) => void>();

  constructor(
    readonly path: string,
    view: View,
  ) {
    this.view = signal(view);
  }

  /** While there is no connection, when the server was last heard, by `performance.now`. */
  get silentSince(): number | null {
    return this.connection.value === "offline" ? this.heardAt : null;
  }

  /** Follows it until `close`. Call it again when this device has become someone else. */
  connect(): void {
    this.socket?.close();
    this.socket = openSocket<View | Answer>(`${this.path}/live`, {
      greeting: () => this.greeting(),
      onMessage: (message) => {
        if ("answers" in message) this.waiting.get(message.answers ?? "")?.(message);
        else if (this.isOfAnotherHistory(message)) this.rewind(message);
        else if (this.isDoubtful(message)) void this.refresh();
        else this.receive(message);
      },
      onConnection: (connection) => {
        if (connection === "online") this.heardAt = performance.now();
        this.connection.value = connection;
      },
      onHangUp: () => {
        for (const tell of this.waiting.values()) tell(null);
      },
    });
  }

  close(): void {
    this.socket?.close();
    this.socket = undefined;
  }

  /**
   * Resolves once `view` shows the action, or throws its refusal. However often it has to be sent,
   * its `id` has it applied once.
   */
  async act(action: Action & { id?: string | null }): Promise<void> {
    const once = { ...action, id: action.id ?? randomId() };
    const answer = await this.askSocket(once);
    if (answer?.status === 200) return;
    if (answer) throw await refusal(answer.status, answer);
    const view = await sendWithRetry<View>(`${this.path}/actions`, once);
    if (this.isOfAnotherHistory(view)) return this.rewind(view);
    // At the same seq the socket's view is the later one, with newer chat and presence.
    if (view.seq <= this.view.peek().seq) return;
    this.receive(view);
    // The socket has missed this change, so it may be dead without knowing.
    if (this.connection.peek() === "online" && this.socket) this.connect();
  }

  /** Reads the view by HTTP. If that fails the socket is down too, and brings it when it is back. */
  async refresh(): Promise<void> {
    await this.read().catch(() => {});
  }

  /** The same, for those who must know if it failed. */
  protected async read(): Promise<void> {
    const known = this.view.peek();
    const view = await get<View>(this.path);
    const latest = this.view.peek();
    // The socket has gone on to another history meanwhile, and knows better.
    if (latest.history !== known.history) return;
    if (this.isOfAnotherHistory(view) || view.seq < known.seq) this.rewind(view);
    else if (view.seq > latest.seq || latest === known) this.receive(view);
  }

  /** The server has gone back in time, to this view. What was held does not lead up to it. */
  protected rewind(_view: View): void {
    this.rewound.value = true;
  }

  protected get isFollowed(): boolean {
    return this.socket !== undefined;
  }

  /** What the socket says first. */
  protected greeting(): object {
    return {};
  }

  /** Whether a view from the socket must be confirmed by HTTP before it is shown. */
  protected isDoubtful(view: View): boolean {
    return view.seq < this.view.peek().seq;
  }

  protected receive(view: View): void {
    this.view.value = view;
  }

  private isOfAnotherHistory(view: View): boolean {
    return view.history !== this.view.peek().history;
  }

  private askSocket(action: { id: string }): Promise<Answer | null> {
    if (!this.socket?.send(action)) return Promise.resolve(null);
    return new Promise((resolve) => {
      const timer = setTimeout(() => tell(null), SOCKET_PATIENCE_MS);
      const tell = (answer: Answer | null) => {
        clearTimeout(timer);
        this.waiting.delete(action.id);
        resolve(answer);
      };
      this.waiting.set(action.id, tell);
    });
  }
}
