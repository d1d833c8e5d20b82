import { expect, test } from "vitest";
import { nameParts, withoutSharedWords } from "./nameParts";

test.each([
  ["Maria del Carme Puig i Roca", "Maria del Carme Soler", "Maria del Carme| Puig| i Roca|"],
  ["Montserrat Puig", "Montserrat Pujol", "Montserrat| Puig||"],
  ["Montserrat Puig", "Montserrat", "Montserrat| Puig||"],
  ["Montserrat", "Montserrat Puig", "|Montserrat||"],
  ["Teresa Puigdomènech", "Teresa Puigdevall", "Teresa| Puigdomènech||"],
  ["Alexandra", "Alexandre", "Alexand|ra||"],
  ["Robot Fox (2)", "Robot Owl", "Robot| Fox|| (2)"],
  ["Player 3", "Player 1", "|Player|| 3"],
  ["Marta Vila", "Maria Vila", "|Marta Vila||"],
])("%s beside %s is %s", (name, other, parts) => {
  expect(Object.values(nameParts(name, [name, other])).join("|")).toBe(parts);
});

test("a heading drops the middle words that two names share", () => {
  const names = ["Maria del Carme Puig", "Maria del Carme Soler", "Josep Maria Vila"];
  const short = names.map((name) => withoutSharedWords(name, names));
  expect(short).toEqual(["Maria Puig", "Maria Soler", "Josep Maria Vila"]);
});
