/** A WebSocket that keeps itself connected. */

export type Connection = "connecting" | "online" | "offline" | "gone";

interface Listener<T> {
  /** What to send on each opening. */
  greeting: () => object;
  onMessage: (message: T) => void;
  onConnection: (connection: Connection) => void;
  /** What was sent until now will get no answer. */
  onHangUp: () => void;
}

export interface Socket {
  /** False if it is not connected. */
  send(message: object): boolean;
  close(): void;
}

const NOT_FOUND = 4404;
/** The server's heartbeat comes every 15 s. */
const SILENCE_MS = 35_000;
const RETRY_MS = [250, 500, 1000, 2000, 3000, 5000];

export function openSocket<T>(path: string, listener: Listener<T>): Socket {
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function hangUp(): void {
    clearTimeout(timer);
    if (!socket) return;
    const old = Object.assign(socket, { onmessage: null, onclose: null });
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
    socket = undefined;
    listener.onHangUp();
  }

  function lost(): void {
    hangUp();
    listener.onConnection("offline");
    const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] ?? 0;
    // Spread out the crowd that comes back after a restart.
    timer = setTimeout(connect, wait * (0.5 + Math.random()));
  }

  function expectWord(): void {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function send(message: object): boolean {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function connect(): void {
    hangUp();
    expectWord();
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.onopen = () => send(listener.greeting());
    socket.onmessage = ({ data }) => {
      failures = 0;
      expectWord();
      listener.onConnection("online");
      const message = JSON.parse(data);
      if (!message.heartbeat) listener.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== NOT_FOUND) return lost();
      stop();
      listener.onConnection("gone");
    };
  }

  const listening = new AbortController();
  function stop(): void {
    listening.abort();
    hangUp();
  }

  // A phone that slept may hold a dead socket without knowing.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), listening);
  addEventListener("online", connect, listening);
  addEventListener("offline", lost, listening);
  connect();
  return { send, close: stop };
}
