import { beforeEach, expect, test } from "vitest";
import { FakeSocket, fakeNetwork, wait } from "./network.fake";
import { type Connection, GRACE_MS, openSocket, SILENCE_MS, type Socket } from "./socket";

const LONGEST_RETRY_MS = 7500;

let browser: ReturnType<typeof fakeNetwork>;
let socket: Socket;
let page: { connection?: Connection; messages: object[]; hangUps: number };

beforeEach(() => {
  browser = fakeNetwork(() => [404, {}]);
  const own: typeof page = { messages: [], hangUps: 0 };
  page = own;
  socket = openSocket<object>("/api/things/1/live", {
    greeting: () => ({ token: "mine" }),
    onMessage: (message) => own.messages.push(message),
    onConnection: (connection) => Object.assign(own, { connection }),
    onHangUp: () => own.hangUps++,
  });
  return socket.close;
});

test("it greets, passes on all but heartbeats, and sends only while it is open", () => {
  expect(socket.send({ id: "early" })).toBe(false);
  FakeSocket.latest.hear({ seq: 1 });
  FakeSocket.latest.hear({ heartbeat: true });
  expect(socket.send({ id: "now" })).toBe(true);
  expect(FakeSocket.latest.url).toBe("ws://parlour.test/api/things/1/live");
  expect(FakeSocket.latest.sent).toEqual([{ token: "mine" }, { id: "now" }]);
  expect(page).toEqual({ connection: "online", messages: [{ seq: 1 }], hangUps: 0 });
});

test("heartbeats keep a quiet table online", async () => {
  for (let beat = 0; beat < 10; beat++) {
    FakeSocket.latest.hear({ heartbeat: true });
    await wait(SILENCE_MS - 1);
  }
  expect([page.connection, FakeSocket.all.length]).toEqual(["online", 1]);
});

test("silence shows as no connection, and a late word mends it on the same socket", async () => {
  FakeSocket.latest.hear({ seq: 1 });
  await wait(SILENCE_MS);
  expect(page.connection).toBe("offline");
  FakeSocket.latest.hear({ heartbeat: true });
  expect([page.connection, page.hangUps, FakeSocket.all.length]).toEqual(["online", 0, 1]);
});

test("a socket that stays silent is replaced, and is heard no more", async () => {
  const dead = FakeSocket.latest;
  dead.hear({ seq: 1 });
  await wait(SILENCE_MS + GRACE_MS + 500);
  dead.hear({ seq: 2 });
  FakeSocket.latest.hear({ seq: 3 });
  expect(page).toEqual({ connection: "online", messages: [{ seq: 1 }, { seq: 3 }], hangUps: 1 });
});

test("it tries again for as long as it takes, more and more slowly", async () => {
  for (let failures = 1; failures <= 10; failures++) {
    FakeSocket.latest.close();
    await wait(1000);
    if (failures === 1 || failures > 4) {
      expect(FakeSocket.all).toHaveLength(failures === 1 ? 2 : failures);
    }
    for (let ms = 1000; FakeSocket.all.length === failures; ms += 100) {
      expect(ms).toBeLessThan(LONGEST_RETRY_MS);
      await wait(100);
    }
  }
});

test("a phone that wakes, or finds the network again, opens a new socket at once", () => {
  browser.document.dispatchEvent(new Event("visibilitychange"));
  browser.window.dispatchEvent(new Event("offline"));
  expect([page.connection, FakeSocket.all.length]).toEqual(["offline", 2]);
  browser.window.dispatchEvent(new Event("online"));
  expect(FakeSocket.all).toHaveLength(3);
});

test.each([
  ["closed", () => socket.close(), undefined],
  ["told that there is no such thing", () => FakeSocket.latest.close(4404), "gone"],
])("once it is %s, nothing opens it again", async (_, end, connection) => {
  end();
  browser.window.dispatchEvent(new Event("online"));
  browser.document.dispatchEvent(new Event("visibilitychange"));
  await wait(60_000);
  expect([page.connection, FakeSocket.all.length]).toEqual([connection, 1]);
});
