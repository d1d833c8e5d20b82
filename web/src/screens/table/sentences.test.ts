import { expect, test } from "vitest";
import type { Step } from "../../api/types";
import { loadWords } from "../../words";
import { asOneSentence, told } from "./sentences";

test("a turn names its player once, and again only after another subject", () => {
  const turn = ["Anna throws 5.", "Anna moves.", "Pere goes home.", "Anna counts 20."];
  expect(asOneSentence(turn, "Anna")).toBe("Anna throws 5; moves. Pere goes home. Anna counts 20.");
});

test("so does a turn that has the name as a label", () => {
  expect(asOneSentence(["Anna: treu un 5.", "Anna: mou."], "Anna")).toBe("Anna: treu un 5; mou.");
});

test("a move made by the timer says so first", async () => {
  await loadWords("seat", "dames");
  const says = [{ key: "dames.log.step", params: { player: { seat: 0 }, move: "11-15" } }];
  const step = (by: string) => ({ event: { type: "move", seat: 0, by }, says }) as unknown as Step;
  expect(told(step("person"), ["Anna"])).toBe("Anna plays 11-15.");
  expect(told(step("timer"), ["Anna"])).toMatch(/^Time ran out.* Anna plays 11-15\.$/);
});
