import { expect, test } from "vitest";
import type { Message } from "../api/types";
import { changeSettings, type Language } from "../device/settings";
import { loadWords, say, t, written } from ".";

async function speak(language: Language) {
  changeSettings({ language });
  await loadWords("core");
}

const turnOf = (seat: number): Message => ({
  key: "core.not_your_turn",
  params: { player: { seat } },
});

test.each([
  ["Anna", "d’Anna"],
  ["Helena", "d’Helena"],
  ["Irene", "d’Irene"],
  ["Iolanda", "de Iolanda"],
  ["Pere", "de Pere"],
])("Catalan drops the vowel of “de” only before a vowel sound: %s", async (name, expected) => {
  await speak("ca");
  expect(say(turnOf(0), [name])).toBe(`És el torn ${expected}.`);
});

test("a name is never read as a template", async () => {
  await speak("en");
  expect(say(turnOf(0), ["{player} $&"])).toBe("It is {player} $&’s turn.");
});

test("a seat without a name is numbered from one", async () => {
  await speak("en");
  expect(say(turnOf(2))).toBe("It is Player 3’s turn.");
});

test("the count chooses the plural", async () => {
  await speak("en");
  expect(t("core.dice_count", { count: 1, given: 2 })).toBe("One die is due, not 2.");
  expect(t("core.dice_count", { count: 5, given: 2 })).toBe("5 dice are due, not 2.");
});

test("lists and decimals follow the language", async () => {
  await speak("es");
  expect(written([1, 2.54, "tres"])).toBe("1, 2,5 y tres");
  await speak("en");
  expect(written([1, 2.54, "three"])).toBe("1, 2.5 and three");
});
