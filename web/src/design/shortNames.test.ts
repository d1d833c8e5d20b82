import { expect, test } from "vitest";
import { shortNames } from "./shortNames";

test.each([
  ["Anna|Robot Fox", 12, "Anna|Robot Fox"],
  ["Robot Guineu|Robot Òliba", 9, "Guineu|Òliba"],
  ["Josep Maria Vila|Maria del Carme", 12, "Josep Maria|Maria"],
  ["Maria del Carme Soler|Maria del Carme Roca", 12, "Maria Soler|Maria Roca"],
  ["Maria del Carme Soler|Maria del Carme Roca", 8, "Maria S.|Maria R."],
  ["Montserrat Puig|Montserrat Pujol|Montserrat", 10, "M. Puig|M. Pujol|Montserrat"],
  ["Teresa Puigdomènech|Teresa Puigdevall", 10, "T. Puigdo…|T. Puigde…"],
  ["Alexandra|Alexandre", 8, "Alexa…ra|Alexa…re"],
  ["Montserrat|Montserrat (2)", 10, "Montserrat|Monts… (2)"],
])("%s in %i letters", (names, letters, short) => {
  expect(shortNames(names.split("|"), letters).join("|")).toBe(short);
});

test("a second line holds more words, and breaks none", () => {
  expect(shortNames(["Robot Guineu", "Josep Maria Vila"], 6, 2)).toEqual([
    "Robot Guineu",
    "Josep Maria",
  ]);
});

test("no two names are alike or too long, whatever the room", () => {
  const words = ["Mo", "Montse", "Montserrat", "Montserrada", "Robot", "del", "Puig", "(2)", "3"];
  const names = words.flatMap((a) => [a, ...words.flatMap((b) => [`${a} ${b}`, `${a} ${b} Roca`])]);
  for (let letters = 5; letters < 20; letters += 2) {
    const short = shortNames(names, letters);
    expect(new Set(short).size).toBe(names.length);
    expect(short.filter((name) => name.length > letters)).toEqual([]);
  }
});
