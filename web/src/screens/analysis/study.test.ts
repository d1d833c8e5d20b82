import { expect, test } from "vitest";
import { mergedTrees } from "./merge";
import { studyOf } from "./oldBoard";
import { BLANK, mainLineOf } from "./study";
import {
  lineThrough,
  movesTo,
  promoted,
  START,
  type Tree,
  withComment,
  withMove,
  without,
} from "./tree";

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
/** Each node as its moves, with its comment. */
const told = (tree: Tree) =>
  tree.map(({ comment }, id) => `${movesTo(tree, id).join("")} ${comment ?? ""}`.trim()).sort();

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
  const opened = { moves: ["a", "b", "c"], comments: { 1: "Usual." }, result: "1-0" };
  const [study, at] = studyOf({ rules: {}, moves: ["a", "x", "y"], at: 2, opened });
  expect(told(study.nodes)).toEqual(["", "a Usual.", "ab", "abc", "ax", "axy"]);
  expect([mainLine(study.nodes), movesTo(study.nodes, at), study.result]).toEqual([
    "abc",
    ["a", "x"],
    "1-0",
  ]);
});

test("a review gets the main line as far as it is legal, and a result only with the whole", () => {
  const study = { ...BLANK, nodes: TREE, result: "1-0" };
  const spoilt = TREE.map((node) => ({ ...node, unplayable: node.move === "c" }));
  expect(told(mainLineOf(study, true).nodes)).toEqual(["", "a", "ab", "abc"]);
  expect([mainLineOf(study, true).result, mainLineOf(study, false).result]).toEqual(["1-0", "*"]);
  expect(mainLineOf({ ...study, nodes: spoilt }, true)).toMatchObject({ result: "*" });
});

test("two comments on one move are both kept, unless one only goes on from the other", () => {
  const both = (mine: string, theirs: string) =>
    mergedTrees(TREE, withComment(TREE, 1, mine), withComment(TREE, 1, theirs))[0][1]?.comment;
  expect([both("Mine", "Theirs"), both("Good move", "Good")]).toEqual([
    "Theirs\n\nMine",
    "Good move",
  ]);
});

test("a deleted line goes, but for the way to what the other has written in it", () => {
  const [deleted] = without(TREE, 4);
  expect(told(mergedTrees(TREE, deleted, TREE)[0])).toEqual(told(deleted));
  const [kept] = mergedTrees(TREE, deleted, withComment(TREE, 4, "Sharp"));
  expect(told(kept)).toEqual(["", "a", "ab", "abc", "ax Sharp"]);
});

test("a new main line stands whoever chose it, and the board stays on its move", () => {
  const [[chosen], [longer, at]] = [promoted(TREE, 4), withMove(TREE, 3, "d")];
  const [tree, place] = mergedTrees(TREE, longer, chosen, at);
  expect([mainLine(tree), movesTo(tree, place).join("")]).toEqual(["axy", "abcd"]);
  expect(mainLine(mergedTrees(TREE, chosen, longer)[0])).toBe("axy");
});

test("a variation that repeats the move of its line stays apart from it", () => {
  const twice = [...TREE, { parent: 1, move: "b", comment: "Again" }];
  expect(told(mergedTrees(twice, twice, twice)[0])).toEqual(told(twice));
});

test("whatever two people do to a game, each new move and comment of both is in the merge", () => {
  let seed = 1;
  const below = (count: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  function edited(from: Tree, who: string): Tree {
    let tree = from;
    for (let edit = 0; edit < 6; edit++) {
      const at = below(tree.length);
      const kinds = [
        () => withMove(tree, at, "pqr"[below(3)] ?? "")[0],
        () => withComment(tree, at, `${who}${edit}.`),
        () => promoted(tree, at)[0],
        () => (at ? without(tree, at)[0] : tree),
      ];
      tree = kinds[below(kinds.length)]?.() ?? tree;
    }
    return tree;
  }
  const comments = (tree: Tree) =>
    new Map(tree.map((node, id) => [movesTo(tree, id).join(""), node.comment ?? ""]));
  for (let round = 0; round < 300; round++) {
    const base = edited(TREE, "old");
    const sides = [edited(base, "my"), edited(base, "their")] as const;
    const [before, after] = [comments(base), comments(mergedTrees(base, ...sides)[0])];
    for (const [way, comment] of sides.flatMap((tree) => [...comments(tree)])) {
      const isNew = !before.has(way) || (comment && comment !== before.get(way));
      if (isNew) expect(after.get(way), way).toContain(comment);
    }
  }
});
