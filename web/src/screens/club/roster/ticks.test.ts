import { expect, test } from "vitest";
import { teamsOf } from "./teams";
import { type Changes, NO_CHANGES, peopleOf, type Sheet, withSheet } from "./ticks";

function sheet(...rows: [name: string, isPeople: boolean][]): Sheet {
  return {
    name: "",
    roles: ["name1"],
    is_unclear: false,
    rows: rows.map(([name, is_people], index) => ({
      line: index + 1,
      cells: [name],
      names: [name],
      team: "",
      is_people,
    })),
  };
}

const ANNA = { id: "anna", name: "Anna" };
const SHEETS = [
  sheet(["Socias", false], ["Peña", true], ["Pena", true], ["ANNA", true], ["peña", true]),
  sheet(["Ot", false], ["Pena", false]),
];

const ticked = (changes: Changes) =>
  peopleOf(SHEETS, [ANNA], changes)
    .flat(2)
    .filter((person) => person.ticked)
    .map((person) => person.name);

test("titles, members and repeats begin unticked", () => {
  expect(ticked(NO_CHANGES)).toEqual(["Peña", "Pena"]);
});

test("a title or a namesake can be ticked", () => {
  const ticks = { "0:1:0": true, "0:4:0": true };
  expect(ticked({ ...NO_CHANGES, ticks })).toEqual(["Socias", "Peña", "Pena", "ANNA"]);
});

test("a sheet that was left out is taken whole, but for its repeats", () => {
  const both = withSheet(NO_CHANGES, 1, true);
  expect(ticked(both)).toEqual(["Peña", "Pena", "Ot"]);
  expect(ticked(withSheet(both, 0, false))).toEqual(["Ot", "Pena"]);
});

function teams(rows: [team: string, ...names: string[]][], changes = NO_CHANGES) {
  const lines = rows.map(([team, ...names], line) => ({
    line,
    cells: [],
    names,
    team,
    is_people: true,
  }));
  const sheets = [{ ...sheet(), rows: lines }];
  const found = teamsOf(sheets, peopleOf(sheets, [ANNA], changes), changes);
  return found.map((team) => [team.name, ...team.people.map(({ who }) => who)]);
}

test("two who each name the other are one pair, and a member is not added again", () => {
  expect(
    teams([
      ["", "Ot", "anna"],
      ["Sisos", "Anna", "Ot"],
    ]),
  ).toEqual([["Sisos", "anna", 0]]);
});

test("rows that name one team are that team", () => {
  expect(
    teams([
      ["Sisos", "Ot"],
      ["Asos", "Eva"],
      ["SISOS", "Pau"],
    ]),
  ).toEqual([["Sisos", 0, 2]]);
});

test("there is no team with someone who is left out", () => {
  const ticks = { "0:0:1": false };
  expect(teams([["Sisos", "Ot", "Eva", "Pau"]], { ...NO_CHANGES, ticks })).toEqual([]);
});
