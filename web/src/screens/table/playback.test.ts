import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Step, View } from "../../api/types";
import { changeSettings } from "../../device/settings";
import { Playback } from "./playback";

const [ME, COMPUTER] = [0, 1];

beforeEach(() => {
  vi.useFakeTimers();
  changeSettings({ speed: "normal" });
});
afterEach(() => vi.useRealTimers());

function table(timer: number | null = null) {
  const view = signal({ events: 0, last: null, timer, you: { seats: [ME] } } as View);
  const steps = signal<Step[]>([]);
  const playback = new Playback({ view, steps });
  playback.run();
  /** Moves by these seats arrive at once; the first `frameless` of them without a frame. */
  function arrive(seats: number[], frameless = 0) {
    const news = seats.map((seat, n): Step => {
      const index = steps.value.length + n;
      const by = seat === ME ? "person" : "bot";
      const frame = n < frameless ? undefined : ({ board: index } as unknown as Step["frame"]);
      return { index, event: { type: "move", seat, by, move: `m${index}` }, says: [], frame };
    });
    steps.value = [...steps.value, ...news];
    view.value = { ...view.value, events: steps.value.length, last: news.at(-1) ?? null };
  }
  vi.advanceTimersByTime(5000);
  return { playback, view, arrive, shown: () => playback.shown.value.events };
}

test("a computer's steps wait for the board, and then for the reader", () => {
  const { playback, arrive, shown } = table();
  arrive([COMPUTER, COMPUTER]);
  vi.advanceTimersByTime(2000);
  expect([shown(), playback.settled.value.events]).toEqual([1, 0]);
  playback.settle();
  vi.advanceTimersByTime(100);
  expect(shown()).toBe(1);
  vi.advanceTimersByTime(1000);
  expect(playback.shown.value.change).toEqual({ seat: COMPUTER, move: "m1" });
});

test("my own step shows without a pause", () => {
  const { playback, arrive, shown } = table();
  arrive([COMPUTER]);
  playback.settle();
  arrive([ME]);
  expect(shown()).toBe(2);
});

test("chat and presence give the board no new frame", () => {
  const { playback, view, arrive } = table();
  arrive([ME]);
  const { frame } = playback.shown.value;
  view.value = { ...view.value, watchers: 1 };
  expect(playback.shown.value.frame).toBe(frame);
});

test("steps that came without a frame are jumped, not animated", () => {
  const { playback, arrive } = table();
  arrive([COMPUTER, COMPUTER, COMPUTER], 2);
  expect(playback.shown.value).toMatchObject({ events: 3, change: null });
});

test("a board that never settles does not stop the game", () => {
  const { arrive, shown } = table();
  arrive([COMPUTER, COMPUTER]);
  vi.advanceTimersByTime(10_000);
  expect(shown()).toBe(2);
});

test("against the clock, a long queue is skipped", () => {
  const { arrive, shown } = table(15);
  arrive(Array(20).fill(COMPUTER));
  expect(shown()).toBe(20);
});
