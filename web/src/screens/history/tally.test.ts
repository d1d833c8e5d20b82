import { expect, test } from "vitest";
import type { Summary } from "../../api/types";
import { byOpponent, gamesOf, peopleOf, tally } from "./tally";

function table(names: string[], mine: number[], winners: number[]): Summary {
  const seats = names.map((name) => ({ name, bot: null, open: false }));
  return { seats, winners, you: { seats: mine, host: true } } as Summary;
}

const TABLES = [
  table(["Pere", "Anna"], [0, 1], [1]),
  table(["Anna", "Roser", "Pere"], [0], [1, 2]),
  table(["Anna", "Pere"], [0], []),
  table(["Anna"], [0], [0]),
  table(["Anna", "Roser"], [1], [0]),
];

test("only those who sat at this browser have a history, the keenest first", () => {
  expect(peopleOf(TABLES)).toEqual(["Anna", "Pere", "Roser"]);
  expect(gamesOf("Pere", TABLES).map(({ result }) => result)).toEqual(["lost"]);
});

test("a game played alone is neither won nor lost", () => {
  expect(tally(gamesOf("Anna", TABLES))).toEqual({ won: 1, drew: 1, lost: 1 });
});

test("a game counts against each opponent at its table", () => {
  const met = byOpponent(gamesOf("Anna", TABLES), (seat) => seat.name ?? "");
  expect(met.map(([name, games]) => [name, games.length])).toEqual([
    ["Pere", 3],
    ["Roser", 1],
  ]);
});
