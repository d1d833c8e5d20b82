/** What is on the analysis board. */
import { post } from "../../api/client";
import type { Position, Rules, Schema } from "../../api/types";
import { lineThrough, movesTo, START, type Tree } from "./tree";

export interface Study {
  rules: Rules;
  /** Where the moves begin, if not at the start of a game. */
  position: string | null;
  nodes: Tree;
  /** As a PDN file has them. */
  tags: Record<string, string>;
  result: string;
}

export const BLANK: Study = { rules: {}, position: null, nodes: START, tags: {}, result: "*" };

/** A game is read without automatic draws, since it may run past them. One that is played is not. */
export function rulesToPlay({ rules }: Study): Rules {
  return { ...rules, automatic_draws: true };
}

export function asPosition(game: string, { rules, position, nodes }: Study, at = 0): Position {
  return { game, rules, start: { position }, steps: movesTo(nodes, at).map((move) => ({ move })) };
}

export function withResult(study: Study, result: string): Study {
  return { ...study, result, tags: { ...study.tags, Result: result } };
}

/** The main line alone, as far as it is legal. A result belongs to the whole line that had it. */
export function mainLineOf(study: Study, hasResult: boolean): Study {
  const line = lineThrough(study.nodes, 0);
  const moves = movesTo(study.nodes, line.at(-1) ?? 0);
  const alone = { ...study, nodes: [...START, ...moves.map((move, parent) => ({ parent, move }))] };
  return hasResult && moves.length === line.length - 1 ? alone : withResult(alone, "*");
}

export async function asPdn(study: Study): Promise<Blob> {
  const { pdn } = await post<Schema<"PdnText">>("/api/files/pdn", study);
  return new Blob([pdn], { type: "application/x-pdn" });
}
