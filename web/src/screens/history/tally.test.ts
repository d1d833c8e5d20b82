import { expect, test } from "vitest";
import type { Summary } from "../../api/types";
import {
  byOpponent,
  counting,
  gamesOf,
  ME,
  peopleOf,
  scoreOf,
  tally,
  withLatestNames,
} from "./tally";

/** The first of `mine` is me. */
function table(names: string[], mine: number[], winners: number[], more = {}): Summary {
  const seats = names.map((name) => ({ name }));
  const you = { seats: mine, me: mine[0] };
  const rest = { teams: [], resigned: [], computer_played: [], whole_scores: true };
  return { seats, winners, you, scores: [100, 90, 80], ...rest, ...more } as unknown as Summary;
}

const TABLES = [
  table(["Pere", "Anna"], [1, 0], [1]),
  table(["Player 1", "Roser", "Pere"], [0], [1]),
  table(["Jugador 1", "Pere"], [0], []),
  table(["Anna"], [0], [0]),
];
const opponents = (tables: Summary[]) =>
  Object.fromEntries(byOpponent(gamesOf(ME, tables), ({ seats }, seat) => `${seats[seat]?.name}`));

test("I am one person under every name, beside the others at my screen", () => {
  expect(peopleOf(TABLES)).toEqual([ME, "Pere"]);
  expect(gamesOf("Pere", TABLES).map(({ result }) => result)).toEqual(["lost"]);
});

test("a game played alone is neither won nor lost", () => {
  expect(tally(gamesOf(ME, TABLES))).toEqual({ won: 1, drew: 1, lost: 1, neither: 0 });
});

test("a third player's win is no loss to the second", () => {
  expect(opponents(TABLES)).toEqual({
    Pere: { won: 1, drew: 1, lost: 0, neither: 1 },
    Roser: { won: 0, drew: 0, lost: 1, neither: 0 },
  });
});

test("a partner is no opponent", () => {
  const teams = [
    [0, 2],
    [1, 3],
  ];
  const pairs = table(["Anna", "Pere", "Roser", "Joan"], [0], [0, 2], { teams });
  expect(Object.keys(opponents([pairs]))).toEqual(["Pere", "Joan"]);
});

test("a win that the computer played for me is not mine", () => {
  const helped = table(["Anna", "Pere"], [0], [0], { computer_played: [0] });
  expect(tally(gamesOf(ME, [helped]))).toMatchObject({ won: 0, neither: 1 });
});

test("a game with hints, or from a set-up position, is not counted", () => {
  const games = gamesOf(ME, [table(["Anna", "Robot"], [0], [0], { practice: true })]);
  expect([games.length, counting(games).length]).toEqual([1, 0]);
});

test("someone who was called otherwise at one table is still one person", () => {
  const seats = (name: string) => ({ seats: [{ name: "Anna" }, { name, person: "p" }] });
  const tables = ["Joan", "Joanet"].map((name) => table([], [0], [0], seats(name)));
  expect(withLatestNames(tables).map((each) => each.seats[1]?.name)).toEqual(["Joan", "Joan"]);
});

test("only a whole sheet of my own is a score", () => {
  const cut = [{ whole_scores: false }, { resigned: [0] }, { computer_played: [0] }, {}];
  const tables = cut.map((more) => table(["Anna", "Pere"], [0], [0], more));
  expect(gamesOf(ME, tables).map(scoreOf)).toEqual([undefined, undefined, undefined, 100]);
});
