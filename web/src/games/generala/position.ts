import { t, written } from "../../words";

/** The `board` of a Generala frame. */
export interface Position {
  /** The kept dice first, then those last thrown. */
  dice: number[];
  kept: number;
  throws: number;
  served: boolean;
  boxes: string[];
  sheets: (number | null)[][];
  totals: number[];
  /** The points for each box that may be filled now. */
  offers: Record<string, number>;
  resigned: number[];
}

export const THROWS = 3;

export const boxName = (box: string) => t(`generala.box.${box}`);

export const keeping = (faces: number[]) => `keep ${faces.toSorted().join("") || "none"}`;
export const scoring = (box: string) => `score ${box}`;

export function readMove(move: string): { box?: string; kept?: number[] } {
  const [verb, rest = ""] = move.split(" ");
  return verb === "score" ? { box: rest } : { kept: (rest.match(/\d/g) ?? []).map(Number) };
}

export function describe(move: string): string {
  const { box, kept = [] } = readMove(move);
  if (box) return t("board.generala.fill", { box: boxName(box) });
  if (kept.length === 0) return t("board.generala.keep_none");
  return t("board.generala.keep", { dice: written(kept) });
}
