import { expect, test } from "vitest";
import { asOneSentence } from "./sentences";

test("a turn names its player once, and again only after another subject", () => {
  const turn = ["Anna throws 5.", "Anna moves.", "Pere goes home.", "Anna counts 20."];
  expect(asOneSentence(turn, "Anna")).toBe("Anna throws 5; moves. Pere goes home. Anna counts 20.");
});

test("so does a turn that has the name as a label", () => {
  expect(asOneSentence(["Anna: treu un 5.", "Anna: mou."], "Anna")).toBe("Anna: treu un 5; mou.");
});
