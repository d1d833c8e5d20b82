import { expect, test } from "vitest";
import { BLANK, readStudy, rulesToPlay } from "./study";
import { lineThrough, movesTo, promoted, START, type Tree, withMove, without } from "./tree";

/** a b c, with the variation x y in place of b. */
const TREE: Tree = [
  ...START,
  { parent: 0, move: "a" },
  { parent: 1, move: "b" },
  { parent: 2, move: "c" },
  { parent: 1, move: "x" },
  { parent: 4, move: "y" },
];
const mainLine = (tree: Tree) => movesTo(tree, lineThrough(tree, 0).at(-1) ?? 0).join("");

test("a known move is stepped to, and a new one begins a variation", () => {
  expect(withMove(TREE, 1, "x")).toEqual([TREE, 4]);
  const [tree, at] = withMove(TREE, 1, "z");
  expect([movesTo(tree, at), mainLine(tree)]).toEqual([["a", "z"], "abc"]);
});

test("stepping on from a variation stays in it", () => {
  expect(lineThrough(TREE, 4)).toEqual([0, 1, 4, 5]);
});

test("deleting a move takes what follows it, and nothing else", () => {
  const [tree, at] = without(TREE, 2);
  expect([mainLine(tree), movesTo(tree, at), tree.length]).toEqual(["axy", ["a"], 4]);
});

test("a variation made the main line keeps the old one beside it", () => {
  const [tree, at] = promoted(TREE, 4);
  expect([mainLine(tree), movesTo(tree, at), tree.length]).toEqual(["axy", ["a", "x"], 6]);
  expect(tree.every(({ parent }, id) => parent < id)).toBe(true);
});

test("a board saved by the first release opens with its game, its comments and its own line", () => {
  const opened = { moves: ["a", "b", "c"], comments: { 1: "Usual." } };
  const rules = { automatic_draws: false };
  const study = readStudy({ rules, position: null, moves: ["a", "x", "y"], at: 2, opened });
  expect(mainLine(study.tree)).toBe("abc");
  expect(study.tree[1]?.comment).toBe("Usual.");
  expect(movesTo(study.tree, study.at)).toEqual(["a", "x"]);
  expect(study.tree.length).toBe(6);
  expect(rulesToPlay(study).automatic_draws).toBe(true);
  expect(rulesToPlay({ ...BLANK, rules })).toEqual(rules);
});
