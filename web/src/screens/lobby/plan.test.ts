import { expect, test } from "vitest";
import type { GameInfo } from "../../api/types";
import { newTable, soundPlan, withChair, withColour, withoutChair } from "./plan";

const RACE: GameInfo = {
  name: "race",
  seats: { min: 2, max: 4 },
  has_dice: true,
  can_agree_draw: false,
  colours: ["yellow", "blue", "red", "green"],
  defaults: { bounce: false, pieces: 4 },
  options: { bounce: [true, false], pieces: { min: 1, max: 4 } },
  presets: {},
  offers: [],
};
const DUEL = { ...RACE, seats: { min: 2, max: 2 }, has_dice: false, colours: [] };
const unnamed = (chair: number) => `Player ${chair + 1}`;

test("by default I start, across the board from a computer", () => {
  expect(newTable(RACE, soundPlan(RACE, undefined, ""), unnamed)).toMatchObject({
    seats: [{ name: "Player 1" }, { bot: 3 }],
    start: { first: 0, toss: false, colours: ["yellow", "red"] },
  });
});

test("seats go round the board by colour, and the same person still starts", () => {
  const plan = soundPlan(RACE, undefined, "Anna");
  const chairs = withChair(RACE, plan.chairs, { kind: "guest" });
  expect(newTable(RACE, { ...plan, chairs, first: 1 }, unnamed)).toMatchObject({
    seats: [{ name: "Anna" }, { open: true }, { bot: 3 }],
    start: { first: 2, colours: ["yellow", "blue", "red"] },
  });
});

test("taking someone's colour gives them mine", () => {
  const { chairs } = soundPlan(RACE, undefined, "");
  expect(withColour(chairs, 0, "red").map((chair) => chair.colour)).toEqual(["red", "yellow"]);
});

test("without dice, whoever starts takes the first seat", () => {
  const table = newTable(DUEL, { ...soundPlan(DUEL, undefined, "Anna"), first: 1 }, unnamed);
  expect(table).toMatchObject({ seats: [{ bot: 3 }, { name: "Anna" }], start: { first: 0 } });
});

test("removing a chair keeps the starter, unless it was theirs", () => {
  const plan = soundPlan(RACE, { chairs: [{}, {}, {}], first: 2 }, "");
  expect([withoutChair(plan, 0).first, withoutChair(plan, 2).first]).toEqual([1, 0]);
});

test.each([
  "text",
  [],
  { chairs: 3, rules: [], first: 9, timer: -1 },
  { chairs: [null, 7], rules: { pieces: 99, bounce: "yes", gone: true } },
])("a damaged stored plan gives the default: %o", (found) => {
  expect(soundPlan(RACE, found, "")).toEqual(soundPlan(RACE, undefined, ""));
});
