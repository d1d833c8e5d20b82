// A two-player table on each kind of server, speaking its wire protocol as its own page does.
//
// `lay` makes a table; `connect` opens both players' sockets and calls `shown(seat, seq)` for all
// that they show; `act` sends one random legal action and gives the seat that made it.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createConnection } from "node:net";
import WebSocket from "ws";

const pick = (items) => items[Math.floor(Math.random() * items.length)];

async function post(port, path, body) {
  const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
  return answer.json();
}

class Table {
  links = [];
  seq = -1;

  /** `ports` has one for each seat. */
  constructor(ports, keys) {
    this.ports = ports;
    this.keys = keys;
  }

  /** Opens a socket for each seat, and waits until both have shown the game. */
  async connect(shown) {
    const first = (seat) =>
      new Promise((resolve) =>
        this.open(seat, (seq, state) => {
          if (seq >= this.seq) Object.assign(this, { seq, state });
          resolve();
          shown(seat, seq);
        }),
      );
    await Promise.all([0, 1].map(first));
  }

  socket(seat, path) {
    const url = `ws://127.0.0.1:${this.ports[seat]}${path}`;
    const socket = new WebSocket(url, { perMessageDeflate: false });
    this.links.push(socket);
    return socket;
  }

  close() {
    for (const link of this.links) link.terminate ? link.terminate() : link.destroy();
  }
}

export class Sobretaula extends Table {
  sockets = [];
  refused = 0;

  static async lay(port) {
    const seats = [{ name: "Anna" }, { open: true }];
    const { id, token } = await post(port, "/api/tables", { game: "parxis", seats });
    const guest = await post(port, `/api/tables/${id}/join`, { name: "Pere" });
    return { id, tokens: [token, guest.token] };
  }

  get over() {
    return this.state.outcome !== null;
  }

  open(seat, show) {
    const socket = this.socket(seat, `/api/tables/${this.keys.id}/live`);
    this.sockets[seat] = socket;
    socket.on("open", () => socket.send(JSON.stringify({ token: this.keys.tokens[seat] })));
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.you?.seats.length) show(message.seq, message);
      else if (message.answers && message.status !== 200) this.refused++;
    });
  }

  act() {
    const { seq, turn, dice_due, moves } = this.state;
    const id = randomUUID();
    const action = dice_due ? { action: "throw" } : { action: "play", move: pick(moves) };
    this.send(turn, JSON.stringify({ ...action, seq, id, nonce: id }));
    return turn;
  }

  send(seat, body) {
    this.sockets[seat].send(body);
  }
}

/** Each player keeps a connection for actions, as a browser does. */
export class SobretaulaByHttp extends Sobretaula {
  http = [];

  async open(seat, show) {
    const http = createConnection({ port: this.ports[seat], host: "127.0.0.1", noDelay: true });
    http.on("data", (data) => {
      if (/^HTTP\/1.1 [45]/.test(data.latin1Slice(0, 12))) this.refused++;
    });
    this.http[seat] = http;
    this.links.push(http);
    await once(http, "connect");
    super.open(seat, show);
  }

  send(seat, body) {
    this.http[seat].write(
      `POST /api/tables/${this.keys.id}/actions HTTP/1.1\r\nHost: 127.0.0.1\r\n` +
        `Authorization: Bearer ${this.keys.tokens[seat]}\r\nContent-Type: application/json\r\n` +
        `Content-Length: ${body.length}\r\n\r\n${body}`,
    );
  }
}

export class BoardgameIo extends Table {
  over = false;
  refused = 0;
  emit = [];

  static async lay(port) {
    const { matchID: id } = await post(port, "/games/race/create", { numPlayers: 2 });
    const tokens = [];
    for (const playerID of ["0", "1"]) {
      const joined = await post(port, `/games/race/${id}/join`, { playerID, playerName: "Anna" });
      tokens.push(joined.playerCredentials);
    }
    return { id, tokens };
  }

  /** Socket.IO by hand, so that its client library costs the generator nothing. */
  open(seat, show) {
    const socket = this.socket(seat, "/socket.io/?EIO=4&transport=websocket");
    this.emit[seat] = (...event) => socket.send(`42/race,${JSON.stringify(event)}`);
    socket.on("message", (data) => {
      const text = data.toString();
      if (text === "2") socket.send("3");
      else if (text.startsWith("0")) socket.send("40/race,");
      else if (text.startsWith("40")) {
        this.emit[seat]("sync", this.keys.id, `${seat}`, this.keys.tokens[seat], 2);
      } else if (text.startsWith("42")) {
        const [kind, , payload] = JSON.parse(text.slice("42/race,".length));
        const state = { sync: payload?.state, update: payload }[kind];
        if (state) show(state._stateID, state);
      }
    });
  }

  act() {
    const playerID = this.state.ctx.currentPlayer;
    const move = this.state.G.die ? { type: "play", args: [pick([0, 1, 2, 3])] } : { type: "throw" };
    const payload = { args: [], ...move, playerID, credentials: this.keys.tokens[playerID] };
    this.emit[playerID]("update", { type: "MAKE_MOVE", payload }, this.seq, this.keys.id, playerID);
    return Number(playerID);
  }
}
