/** What is on the analysis board. It outlasts a reload. */
import { post } from "../../api/client";
import type { Position, Rules, Schema } from "../../api/types";
import { isObject, stored } from "../../device/stored";
import type { FileGame } from "../study/OpenFile";
import { movesTo, START, type Tree, withComment, withMove } from "./tree";

export interface Study {
  rules: Rules;
  /** Where the moves begin, if not at the start of a game. */
  position: string | null;
  tree: Tree;
  /** The node that is on the board. */
  at: number;
  /** The game that was opened, and its file's tags. */
  opened: FileGame | null;
  tags: Record<string, string>;
}

export const BLANK: Study = {
  rules: {},
  position: null,
  tree: START,
  at: 0,
  opened: null,
  tags: {},
};

export const savedStudy = stored("analysis", readStudy);

export function readStudy(found: unknown): Study {
  if (!isObject(found) || !isObject(found.rules)) return BLANK;
  if (Array.isArray(found.tree) && found.tree.length > 0) return { ...BLANK, ...found };
  const { moves, ...rest } = found;
  return Array.isArray(moves) ? withOneLine({ ...BLANK, ...rest }, moves) : BLANK;
}

/** Release 0.1 kept one line beside the opened game, and `at` counted its moves. */
function withOneLine(study: Study, moves: string[]): Study {
  let { tree, at } = { tree: treeOf(study.opened), at: 0 };
  const line = [at];
  for (const move of moves) {
    [tree, at] = withMove(tree, at, move);
    line.push(at);
  }
  return { ...study, tree, at: line[study.at] ?? 0 };
}

function treeOf(game: FileGame | null): Tree {
  const line = [...START, ...(game?.moves ?? []).map((move, parent) => ({ parent, move }))];
  const comments = Object.entries(game?.comments ?? {});
  return comments.reduce<Tree>((tree, [at, text]) => withComment(tree, Number(at), text), line);
}

export async function studyOf(opened: FileGame): Promise<Study> {
  const { rules, position, pdn } = opened;
  const file = new Blob([pdn ?? ""]);
  const { nodes, tags = {} } = await post<Schema<"GameTree">>("/api/files/tree", file);
  return { rules: (rules ?? {}) as Rules, position, tree: nodes, at: 0, opened, tags };
}

/** Whether it holds anything that opening its file again would not bring back. */
export function hasOwnWork({ tree, opened }: Study): boolean {
  return tree.some((node) => node.own || node.comment) || (!opened && tree.length > 1);
}

/** A file is read without automatic draws, since its game may run past them. Ours may not. */
export function rulesToPlay({ rules, opened }: Study): Rules {
  return opened ? { ...rules, automatic_draws: true } : rules;
}

export function asPosition(game: string, { rules, position, tree, at }: Study): Position {
  return { game, rules, start: { position }, steps: movesTo(tree, at).map((move) => ({ move })) };
}

export async function asPdn({ rules, position, tree, opened, tags }: Study): Promise<Blob> {
  const nodes = tree.map(({ own: _, ...node }) => node);
  const body: Schema<"GameTree"> = { rules, position, nodes, tags, result: opened?.result ?? "*" };
  const { pdn } = await post<Schema<"PdnText">>("/api/files/pdn", body);
  return new Blob([pdn], { type: "application/x-pdn" });
}
