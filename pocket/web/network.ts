/** The page's `fetch` and `WebSocket`, which reach the worker instead of a server. */
import { transfer } from "comlink";
import { stored } from "../../web/src/device/stored";
import { isReady, parlour } from "./parlour";

/** All that the first screens ask. Until Python has started, they get the answers of last time. */
const OPENING = ["/api/parlour", "/api/me"];

type Answers = Record<string, [status: number, body: string]>;
/** Those of another version may have another shape, and this script's address changes with it. */
export const remembered = stored("opening", (found) => {
  const last = found as { script: string; answers: Answers } | undefined;
  return last?.script === import.meta.url ? last : { script: import.meta.url, answers: {} };
});

export async function fetch(address: string, options: RequestInit = {}): Promise<Response> {
  const { method = "GET", headers, body } = options;
  const isOpening = method === "GET" && OPENING.includes(address);
  const early = isOpening && !isReady.peek() && remembered.value.answers[address];
  if (early) return new Response(early[1], { status: early[0] });

  const content = new Uint8Array(await new Response(body).arrayBuffer());
  const { remote } = await parlour;
  const [status, said, answer] = await remote.request(
    method,
    address,
    [...new Headers(headers)],
    content,
  );
  if (isOpening) {
    const text = new TextDecoder().decode(answer);
    remembered.update((old) => ({
      ...old,
      answers: { ...old.answers, [address]: [status, text] },
    }));
  }
  return new Response(answer.length > 0 ? answer : null, { status, headers: said });
}

/** Asks them again, so that the next start has what is true now. */
export function rememberOpening(): Promise<unknown> {
  return Promise.all(OPENING.map((address) => fetch(address)));
}

/** As much of one as `api/socket.ts` uses. */
export class WebSocket {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  readyState = WebSocket.CONNECTING;
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  private readonly port: MessagePort;

  constructor(address: string) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => {
      if (typeof data === "string") return this.onmessage?.({ data });
      port1.close();
      this.onclose?.({ code: data });
    };
    void parlour.then(({ remote }) => {
      const { pathname, search } = new URL(address);
      void remote.follow(pathname + search, transfer(port2, [port2]));
      this.readyState = WebSocket.OPEN;
      this.onopen?.();
    });
  }

  send(text: string): void {
    this.port.postMessage(text);
  }

  close(): void {
    this.port.postMessage(null);
  }
}
