import type { Frame, Schema } from "../../api/types";
import { t, written } from "../../words";

/** The `board` of a Generala frame. Its `dice` are the kept ones, then those last thrown. */
export type Position = Schema<"GeneralaBoard">;

export const THROWS = 3;

export const boxName = (box: string) => t(`generala.box.${box}`);

export const keeping = (faces: number[]) => `keep ${faces.toSorted().join("") || "none"}`;
export const scoring = (box: string) => `score ${box}`;

export function readMove(move: string): { box?: string; kept?: number[] } {
  const [verb, rest = ""] = move.split(" ");
  return verb === "score" ? { box: rest } : { kept: (rest.match(/\d/g) ?? []).map(Number) };
}

export function prompt({ board, dice_due, toss }: Frame<Position>): string {
  if (toss) return t("board.throw_die");
  // The press that keeps dice throws the others.
  if (dice_due > 0) return board.throws > 0 ? "" : t("board.generala.throw", { count: dice_due });
  return t(board.throws < THROWS ? "board.generala.keep_or_score" : "board.generala.choose_box");
}

export function describe(move: string): string {
  const { box, kept = [] } = readMove(move);
  if (box) return t("board.generala.fill", { box: boxName(box) });
  if (kept.length === 0) return t("board.generala.keep_none");
  return t("board.generala.keep", { dice: written(kept) });
}
