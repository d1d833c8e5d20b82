import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { beforeAll, beforeEach, expect, test, vi } from "vitest";
import { FakeSocket, fakeNetwork, wait } from "../../api/network.fake";
import type { Message } from "../../api/types";
import { toast, toastError } from "../../design/Toasts";
import type { Edit, PlanillaView, Sheet } from "./api";
import { PlanillaFeed } from "./feed";
import { after, refusalOf } from "./foresee";
import { sendLeftovers } from "./leftovers";

vi.mock("../../design/Toasts", () => ({ toast: vi.fn(), toastError: vi.fn() }));
vi.mock("../../device/router", () => ({ fromHash: () => null }));
vi.mock("../../device/me", () => ({}));
vi.mock("../../device/adopt", () => ({ arrive: async () => {} }));
vi.mock("../../words", () => ({ loadWords: async () => {}, t: (key: string) => key }));

interface Game {
  first: Sheet;
  steps: { edit: Edit; refusal: Message | null; changed: Partial<Sheet> }[];
}

/** Played by the server's own rules. */
let games: Game[];
let storage: Record<string, string>;

beforeAll(() => {
  const command = ["-m", "tests.generala.edited_planillas"];
  games = JSON.parse(`${execFileSync("python", command, { cwd: "..", maxBuffer: 2 ** 28 })}`);
}, 120_000);

beforeEach(() => {
  vi.clearAllMocks();
  storage = Object.create({
    getItem: (key: string) => storage[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(storage, { [key]: value }),
  });
  vi.stubGlobal("localStorage", storage);
});

type Link = "up" | "down" | "deaf";
let sheetsMade = 0;

/** It keeps a sheet as the parlour does. While it is "deaf", requests arrive and answers do not. */
class Server {
  link: Link = "up";
  view: PlanillaView;
  spell = (name: string) => name;
  private readonly applied = new Set<string>();

  constructor(sheet: Sheet) {
    const id = `sheet${sheetsMade++}`;
    const kept = { id, seq: 0, history: "first", can_write: true, club: null, rematch: null };
    this.view = { ...sheet, ...kept };
    fakeNetwork<Edit & { id: string; seq: number }>((action) => {
      if (this.link === "down") throw new TypeError("No network");
      const status = action ? this.take(action) : 200;
      if (this.link === "deaf") throw new TypeError("No answer");
      return [status, status === 200 ? this.view : { reason: { key: `${status}`, params: {} } }];
    });
  }

  write(edit: Edit): void {
    this.view = { ...after(this.view, edit), seq: this.view.seq + 1 };
  }

  async open(): Promise<PlanillaFeed> {
    const feed = await PlanillaFeed.open(this.view.id);
    feed.connect();
    return feed;
  }

  private take(action: Edit & { id: string; seq: number }): number {
    if (this.applied.has(action.id)) return 200;
    if (action.seq !== this.view.seq) return 409;
    if (refusalOf(this.view, action)) return 422;
    this.applied.add(action.id);
    this.write(action.action === "rename" ? { ...action, name: this.spell(action.name) } : action);
    return 200;
  }
}

function seeded(seed: number): (below: number) => number {
  let state = seed + 1;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

function expectToShow(view: PlanillaView, sheet: Sheet): void {
  deepStrictEqual(view, { ...view, ...sheet });
}

const fours = (points: number): Edit => ({ action: "write", seat: 0, box: "fours", points });
const anyOrder = () => games.find(({ first }) => !first.rules.in_order)?.first as Sheet;
const LONG_ENOUGH_MS = 30_000;

test("the games reach every refusal, both endings and a flag", () => {
  const steps = games.flatMap((game) => game.steps);
  const seen = steps.flatMap(({ refusal, changed: { outcome, flags } }) => {
    return [refusal?.key, outcome?.reason, flags?.[0]?.says.key];
  });
  expect([...new Set(seen)].filter(Boolean).sort()).toEqual([
    "core.game_over",
    "generala.double_first",
    "generala.in_order",
    "highest_total",
    "planilla.refused.double_needs",
    "planilla.refused.no_turn_left",
    "planilla.refused.nothing_to_undo",
    "planilla.stray_double",
    "served_generala",
  ]);
});

test("the page foresees every view and every refusal of the server's rules", () => {
  for (const { first, steps } of games) {
    let sheet = first;
    for (const { edit, refusal, changed } of steps) {
      expect(refusalOf(sheet, edit) ?? null).toEqual(refusal);
      sheet = after(sheet, edit);
      deepStrictEqual(sheet, { ...first, ...changed });
    }
  }
}, 60_000);

test("a sheet with entries waiting looks and acts just as it will once they are sent", async () => {
  for (const [seed, { first, steps }] of games.entries()) {
    const chance = seeded(seed);
    const server = new Server(first);
    let feed = await server.open();
    for (const { edit, refusal, changed } of steps) {
      const expected = { ...first, ...changed };
      vi.mocked(toastError).mockClear();
      feed.edit(edit);
      expect(vi.mocked(toastError).mock.calls).toMatchObject(
        refusal ? [[{ reason: refusal }, {}]] : [],
      );
      expectToShow(feed.sheet.value, expected);

      if (chance(4) === 0)
        server.link = (["up", "down", "down", "deaf"] as const)[chance(4)] as Link;
      if (chance(2) === 0) await wait(chance(3000));
      // The socket can show an entry before its answer comes.
      if (server.link === "deaf" && chance(2) === 0) FakeSocket.latest.hear(server.view);
      if (server.link === "up" && chance(8) === 0) {
        feed.close();
        feed = await server.open();
      }
      expectToShow(feed.sheet.value, expected);
    }
    feed.close();
    server.link = "up";
    await wait(LONG_ENOUGH_MS);
    expect(feed.unsent.value).toEqual([]);
    expectToShow(server.view, { ...first, ...steps.at(-1)?.changed });
    expect(toast).not.toHaveBeenCalled();
  }
}, 120_000);

test("an entry never overwrites another writer's, and the rest of the queue goes on", async () => {
  const server = new Server(anyOrder());
  const feed = await server.open();
  server.link = "down";
  feed.edit(fours(12));
  feed.edit({ action: "rename", seat: 0, name: "Núria" });
  server.write(fours(8));
  server.link = "up";
  await wait(LONG_ENOUGH_MS);
  expect([server.view.totals[0], server.view.names[0]]).toEqual([8, "Núria"]);
  expect(vi.mocked(toast).mock.calls).toEqual([["planilla.overtaken", "alert"]]);
  feed.close();
});

test("a change of name is undone even if the server spelt the name its own way", async () => {
  const server = new Server(anyOrder());
  const feed = await server.open();
  server.spell = () => "Núria";
  feed.edit({ action: "rename", seat: 0, name: "nuria" });
  feed.edit({ action: "undo" });
  await wait(LONG_ENOUGH_MS);
  expect([server.view.seq, server.view.names[0]]).toEqual([2, "Anna"]);
  feed.close();
});

test("entries that wait through a restore are sent to the restored sheet", async () => {
  const server = new Server(anyOrder());
  const backup = server.view;
  server.write({ action: "rename", seat: 0, name: "Núria" });
  const feed = await server.open();
  server.link = "down";
  feed.edit(fours(12));
  feed.close();
  Object.assign(server, { link: "up", view: { ...backup, history: "second" } });
  await wait(LONG_ENOUGH_MS);
  expect([server.view.totals[0], feed.sheet.value.names[0]]).toEqual([12, "Anna"]);
});

test("a queue that version 0.1 stored is sent from any page, as its writer meant it", async () => {
  const server = new Server(anyOrder());
  storage[`sobretaula.notes.${server.view.id}.unsent`] = JSON.stringify([
    { id: "a", edit: fours(12), saw: "null" },
    { id: "b", edit: { action: "undo" }, saw: "0 fours 12" },
    { id: "c", edit: fours(16), saw: "12" },
    { id: "d", edit: fours(20), saw: "16" },
  ]);
  await sendLeftovers();
  await wait(LONG_ENOUGH_MS);
  expect(server.view.log.map((change) => change.after)).toEqual([16, 20]);
  expect(toast).not.toHaveBeenCalled();
});
