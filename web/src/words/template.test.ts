import { expect, test } from "vitest";
import casesText from "../../../tests/locales/cases.json?raw";
import type { Message } from "../api/types";
import { changeSettings, LANGUAGES, type Language } from "../device/settings";
import { loadWords, say, t, written } from ".";
import { type Entry, translate } from "./template";

async function speak(language: Language) {
  changeSettings({ language });
  await loadWords("core");
}

const turnOf = (seat: number): Message => ({
  key: "core.not_your_turn",
  params: { player: { seat } },
});

/** Python's tests run the same cases. */
const CASES: ({ template: Entry; params: Message["params"]; names?: string[] } & Record<
  Language,
  string
>)[] = JSON.parse(casesText);

test.each(CASES)("$template with $params reads as it does in Python", (each) => {
  for (const language of LANGUAGES) {
    const reader = { language, entry: () => each.template, names: each.names ?? [] };
    expect(translate({ key: "case", params: each.params }, reader)).toBe(each[language]);
  }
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
