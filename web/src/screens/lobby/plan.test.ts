import { expect, test } from "vitest";
import type { GameInfo } from "../../api/types";
import { planning } from "../../games/parxis/planning";
import { CLOCKS, timed } from "./clocks";
import {
  newTable,
  type Plan,
  soundPlan,
  teamsOf,
  withChairs,
  withColour,
  withHandicap,
  withoutChairs,
  withPresetToggled,
  withRules,
} from "./plan";

const RACE: GameInfo = {
  name: "race",
  seats: { min: 2, max: 4 },
  has_dice: true,
  can_agree_draw: false,
  can_choose_first: true,
  can_turn_board: true,
  handicaps: [1, 2, 3],
  colours: ["yellow", "blue", "red", "green"],
  defaults: { bounce: false, pieces: 4 },
  options: { bounce: [true, false], pieces: { min: 1, max: 4 } },
  presets: {},
  offers: [],
};
const DUEL = {
  ...RACE,
  seats: { min: 2, max: 2 },
  has_dice: false,
  can_choose_first: false,
  colours: [],
};
const PARXIS = {
  ...RACE,
  seats: { min: 2, max: 8 },
  colours: [...RACE.colours, "orange", "purple", "pink", "cyan"],
  defaults: { board: 4, team_size: 1, pieces: 4 },
  options: { board: [4, 6, 8], team_size: [1, 2, 3, 4], pieces: { min: 1, max: 4 } },
  presets: {
    pairs: { board: 4, team_size: 2, pieces: 4 },
    quick: { board: 4, team_size: 1, pieces: 2 },
  },
  planning,
};
const colours = ({ chairs }: Plan) => chairs.map((chair) => chair.colour);
const unnamed = (chair: number) => `Player ${chair + 1}`;

test("by default I start, across the board from a computer", () => {
  expect(newTable(RACE, soundPlan(RACE, undefined, ""), unnamed)).toMatchObject({
    seats: [{ name: "Player 1" }, { bot: 3 }],
    start: { first: 0, toss: false, colours: ["yellow", "red"] },
  });
});

test("people who typed no name are numbered in the order of play", () => {
  const { seats } = newTable(RACE, soundPlan(RACE, { chairs: [{}, {}, {}, {}] }, ""), unnamed);
  expect(seats.map(({ name }) => name)).toEqual([0, 1, 2, 3].map(unnamed));
});

test("seats go round the board by colour, and the same person still starts", () => {
  const chairs = [{ name: "Anna" }, { kind: "computer" }, { kind: "guest" }];
  expect(newTable(RACE, soundPlan(RACE, { chairs, first: 1 }, ""), unnamed)).toMatchObject({
    seats: [{ name: "Anna" }, { open: true }, { bot: 3 }],
    start: { first: 2, colours: ["yellow", "blue", "red"] },
  });
});

test("a head start goes with its chair, and is dropped if it is not one of the game's", () => {
  const plan = withHandicap(withHandicap(soundPlan(DUEL, null, "Anna"), 1, 1), 0, 2);
  const given = (each: Plan) => newTable(DUEL, each, unnamed).start?.handicap;
  expect(given(soundPlan(DUEL, plan, "Anna"))).toEqual({ seat: 0, size: 2 });
  expect(given({ ...plan, first: 1 })).toEqual({ seat: 1, size: 2 });
  expect(given(soundPlan(DUEL, withHandicap(plan, 0, 9), "Anna"))).toBeUndefined();
});

test("taking someone's colour gives them mine", () => {
  const plan = soundPlan(RACE, undefined, "");
  expect(colours(withColour(RACE, plan, 0, "red"))).toEqual(["red", "yellow"]);
});

test.each([
  [4, 2, 4],
  [4, 2, 8],
  [6, 2, 6],
  [6, 3, 8],
  [8, 4, 8],
])("choosing a colour changes nobody's partner: %i in teams of %i", (players, team_size, board) => {
  const table = withChairs(PARXIS, soundPlan(PARXIS, undefined, ""), players);
  const plan = withRules(PARXIS, table, { board, team_size });
  const teams = (of: Plan) =>
    teamsOf(PARXIS, of)
      ?.map((team) => team.sort().join())
      .sort();
  for (const chair of plan.chairs.keys()) {
    for (const colour of PARXIS.colours.slice(0, board)) {
      const next = withColour(PARXIS, plan, chair, colour);
      expect([colours(next)[chair], new Set(colours(next)).size]).toEqual([colour, players]);
      expect(teams(next)).toEqual(teams(plan));
    }
  }
});

test.each([2, 3, 4, 5, 7])("presets turned on and off leave %i players as they were", (players) => {
  const rules = { ...PARXIS.defaults, pieces: 3 };
  const plan = withChairs(PARXIS, soundPlan(PARXIS, { rules }, "Anna"), players);
  for (const taps of ["quick quick", "pairs pairs", "pairs quick pairs quick"]) {
    // Each tap is followed by a reload.
    const tap = (old: Plan, name: string) =>
      soundPlan(PARXIS, withPresetToggled(PARXIS, old, name), "");
    expect(taps.split(" ").reduce(tap, plan)).toEqual(plan);
  }
});

test("someone named for a chair stays when pairs are turned off", () => {
  const pairs = withPresetToggled(PARXIS, soundPlan(PARXIS, undefined, ""), "pairs");
  const chairs = pairs.chairs.map((chair, index) => ({
    ...chair,
    name: index === 3 ? "Pere" : "",
  }));
  expect(withPresetToggled(PARXIS, { ...pairs, chairs }, "pairs").chairs).toHaveLength(4);
});

test("where the first seat must start, whoever starts takes it", () => {
  const table = newTable(DUEL, { ...soundPlan(DUEL, undefined, "Anna"), first: 1 }, unnamed);
  expect(table).toMatchObject({ seats: [{ bot: 3 }, { name: "Anna" }], start: { first: 0 } });
});

test("removing a chair keeps the starter, unless it was theirs", () => {
  const plan = soundPlan(RACE, { chairs: [{}, {}, {}], first: 2 }, "");
  expect([0, 2].map((gone) => withoutChairs(RACE, plan, [gone]).first)).toEqual([1, 0]);
});

test.each([
  "text",
  [],
  { chairs: 3, rules: [], first: 9, timer: -1, clock: { seconds: 7 } },
  { chairs: [null, 7], rules: { pieces: 99, bounce: "yes", gone: true } },
])("a damaged stored plan gives the default: %o", (found) => {
  expect(soundPlan(RACE, found, "")).toEqual(soundPlan(RACE, undefined, ""));
});

test("the board grows with the players, and shrinks again", () => {
  const seven = withChairs(PARXIS, soundPlan(PARXIS, undefined, ""), 7);
  const plans = [[], [2], [2, 3], [1, 2, 3]].map((gone) => withoutChairs(PARXIS, seven, gone));
  expect(plans.map((plan) => newTable(PARXIS, plan, unnamed).rules?.board)).toEqual([8, 6, 6, 4]);
  expect(colours(plans[3] as Plan).sort()).toEqual([...RACE.colours].sort());
});

test("teams are made whole, and nobody is sent away when they cannot be", () => {
  const seated = (players: number, team_size: number) => {
    const plan = withChairs(PARXIS, soundPlan(PARXIS, undefined, ""), players);
    return withRules(PARXIS, plan, { board: 4, team_size }).chairs.length;
  };
  expect([seated(2, 2), seated(5, 2), seated(2, 3), seated(7, 3)]).toEqual([4, 6, 6, 7]);
});

test("partners stay partners when a team comes or goes", () => {
  const pairs = withRules(PARXIS, soundPlan(PARXIS, undefined, ""), { board: 4, team_size: 2 });
  const eight = withChairs(PARXIS, withChairs(PARXIS, pairs, 5), 7);
  const teams = (plan: Plan) => teamsOf(PARXIS, plan)?.join(" ");
  expect(teams(eight)).toBe("0,1 2,3 4,5 6,7");
  expect(teams(withoutChairs(PARXIS, eight, [2, 3]))).toBe("0,1 2,3 4,5");
});

test("two who choose a larger board still sit across it", () => {
  const plan = withRules(PARXIS, soundPlan(PARXIS, undefined, ""), { board: 8, team_size: 1 });
  expect(colours(plan)).toEqual(["yellow", "orange"]);
});

test.each([...CLOCKS, timed(45, 30)])(
  "a stored clock is kept, and rules out the timer",
  (clock) => {
    const table = newTable(DUEL, soundPlan(DUEL, { clock, timer: 30 }, ""), unnamed);
    expect(table).toMatchObject({ clock, timer: null });
  },
);
