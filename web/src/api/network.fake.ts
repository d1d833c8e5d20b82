/** For tests: a browser's network, with a server that the test plays, and a clock of its own. */
import { vi } from "vitest";

export class FakeSocket {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  /** Every one that the page has opened, the latest last. */
  static all: FakeSocket[] = [];
  readyState: number = FakeSocket.CONNECTING;
  readonly sent: { id?: string }[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;

  static get latest(): FakeSocket {
    return FakeSocket.all.at(-1) as FakeSocket;
  }

  constructor(readonly url: string) {
    FakeSocket.all.push(this);
  }

  send(text: string): void {
    this.sent.push(JSON.parse(text));
  }

  close(code = 1006): void {
    this.readyState = 3;
    this.onclose?.({ code });
  }

  /** The server accepts it, if it has not yet, and says this. */
  hear(message: object): void {
    if (this.readyState === FakeSocket.CONNECTING) {
      this.readyState = FakeSocket.OPEN;
      this.onopen?.();
    }
    this.onmessage?.({ data: JSON.stringify(message) });
  }
}

/** Its body is parsed, and is undefined for a GET. To throw is to leave it unanswered. */
type Server<Body> = (body: Body | undefined) => [status: number, answer: object];

export function fakeNetwork<Body>(server: Server<Body>) {
  vi.useFakeTimers();
  FakeSocket.all = [];
  const window = new EventTarget();
  const document = Object.assign(new EventTarget(), { hidden: false });
  const fetch = vi.fn(async (_path: string, { body }: { body?: string }) => {
    const [status, answer] = server(body && JSON.parse(body));
    return { status, ok: status < 400, json: async () => answer };
  });
  const globals = {
    fetch,
    document,
    WebSocket: FakeSocket,
    location: { origin: "http://parlour.test", hash: "" },
    addEventListener: window.addEventListener.bind(window),
    removeEventListener: window.removeEventListener.bind(window),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  return { window, document, fetch };
}

export const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);
