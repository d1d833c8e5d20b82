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
/** The server breaks any silence of two seconds, so one this long means a dead connection. */
export const SILENCE_MS = 5000;
/** A slow network is given this much longer to come right before the socket is replaced. */
export const GRACE_MS = 7000;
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
    const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] ?? 0;
    // Spread out the crowd that comes back after a restart.
    timer = setTimeout(connect, wait * (0.5 + Math.random()));
    listener.onConnection("offline");
  }

  function expectWord(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = setTimeout(lost, GRACE_MS);
      listener.onConnection("offline");
    }, SILENCE_MS);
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

  // A phone that slept may hold a dead socket without knowing.
  function wake(): void {
    if (!document.hidden) connect();
  }

  function stop(): void {
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", connect);
    removeEventListener("offline", lost);
    hangUp();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
  return { send, close: stop };
}
