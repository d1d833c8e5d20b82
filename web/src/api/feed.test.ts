import { beforeEach, expect, test } from "vitest";
import { Feed } from "./feed";
import { FakeSocket, fakeNetwork, wait } from "./network.fake";
import { SILENCE_MS } from "./socket";

interface View {
  seq: number;
  history: string;
}
type Action = { action: "play"; id?: string };

const view = (seq: number, history = "first"): View => ({ seq, history });
const PLAY: Action = { action: "play" };

let feed: Feed<View, Action>;
/** What HTTP answers, or null for nothing; and the actions that it was sent. */
let http: { view: View | null; actions: Action[] };

beforeEach(() => {
  http = { view: view(5), actions: [] };
  fakeNetwork<Action>((action) => {
    if (action) http.actions.push(action);
    if (!http.view) throw new TypeError("No answer");
    return [200, http.view];
  });
  feed = new Feed("/api/things/1", view(5));
  feed.connect();
  FakeSocket.latest.hear(view(5));
  return () => feed.close();
});

const lastSent = () => FakeSocket.latest.sent.at(-1)?.id;

test("an action goes by the socket, and is done once it is shown and answered", async () => {
  const acting = feed.act(PLAY);
  FakeSocket.latest.hear(view(6));
  FakeSocket.latest.hear({ answers: lastSent(), status: 200 });
  await acting;
  expect([feed.view.value.seq, http.actions]).toEqual([6, []]);
});

test("a refusal is thrown with its reason, and is not sent again", async () => {
  const reason = { key: "core.game_over", params: {} };
  const acting = feed.act(PLAY);
  FakeSocket.latest.hear({ answers: "another's", status: 200 });
  FakeSocket.latest.hear({ answers: lastSent(), status: 422, reason });
  await expect(acting).rejects.toMatchObject({ status: 422, reason });
  expect(http.actions).toEqual([]);
});

test("an unanswered action goes again by HTTP under one id, and the socket is renewed", async () => {
  http.view = null;
  const acting = feed.act(PLAY);
  const id = lastSent();
  await wait(3000);
  http.view = view(6);
  await wait(1000);
  await acting;
  expect(http.actions).toEqual(Array(3).fill({ ...PLAY, id }));
  expect([feed.view.value.seq, FakeSocket.all.length]).toEqual([6, 2]);
});

test("when the socket closes, an action does not wait for it", async () => {
  http.view = view(6);
  const acting = feed.act(PLAY);
  FakeSocket.latest.close();
  await acting;
  expect(feed.view.value.seq).toBe(6);
});

test("an action that never gets through fails as unreachable", async () => {
  http.view = null;
  const acting = expect(feed.act(PLAY)).rejects.toMatchObject({ status: 0 });
  await wait(20_000);
  await acting;
});

test("a slow answer never takes the view back", async () => {
  const reading = feed.refresh();
  FakeSocket.latest.hear(view(7));
  await reading;
  expect([feed.view.value.seq, feed.rewound.value]).toEqual([7, false]);
});

test.each([
  [5, false],
  [3, true],
])("an older view on the socket is put to HTTP, which says %i", async (seq, rewound) => {
  http.view = view(seq);
  FakeSocket.latest.hear(view(3));
  await wait(0);
  expect([feed.view.value.seq, feed.rewound.value]).toEqual([5, rewound]);
});

test.each([3, 5, 8])("another history on the socket, at seq %i, is read anew", (seq) => {
  FakeSocket.latest.hear(view(seq, "second"));
  expect([feed.view.value, feed.rewound.value]).toEqual([view(5), true]);
});

test.each(["refresh", "act"] as const)("so is one that %s finds by HTTP", async (method) => {
  FakeSocket.latest.close();
  http.view = view(8, "second");
  await feed[method](PLAY);
  expect([feed.view.value, feed.rewound.value]).toEqual([view(5), true]);
});

test("clocks are told when the server was last heard, until it is heard again", async () => {
  await wait(1000);
  FakeSocket.latest.hear({ heartbeat: true });
  const heard = performance.now();
  expect(feed.silentSince).toBeNull();
  await wait(SILENCE_MS);
  expect(feed.silentSince).toBe(heard);
  FakeSocket.latest.hear({ heartbeat: true });
  expect(feed.silentSince).toBeNull();
});
