import { expect, test } from "vitest";
import { currentSeason, dateField, queryOf, startOfDay, startOfToday } from "./period";

const seasons = [
  { name: "Summer", since: 100, until: 200 },
  { name: "Autumn", since: 200, until: null },
];

test("an evening that runs past midnight is still today", () => {
  expect(startOfToday(new Date(2027, 0, 1, 1, 30))).toBe(startOfDay("2026-12-31"));
  expect(startOfToday(new Date(2027, 0, 1, 5, 0))).toBe(startOfDay("2027-01-01"));
});

test("a season ends where the next begins", () => {
  expect(queryOf({ game: "dames", period: 100 }, seasons)).toBe("game=dames&since=100&until=200");
  expect(queryOf({ game: null, period: 200 }, seasons)).toBe("since=200");
  expect(queryOf({ game: null, period: "all" }, seasons)).toBe("");
});

test("a season that has not begun is not the current one", () => {
  expect(currentSeason(seasons, new Date(150_000))?.name).toBe("Summer");
});

test("a date field holds the local day", () => {
  expect(dateField(new Date(2026, 11, 31, 23, 59).getTime() / 1000)).toBe("2026-12-31");
});
