/** What the server sends and takes for a planilla. `docs/planilla.md` lists the routes. */
import type { Message, Rules } from "../../api/types";

export const PLANILLAS = "/api/planillas";

export interface Score {
  points: number;
  kind: "crossed_out" | "dice" | "made" | "served";
}

export interface Box {
  box: string;
  name: Message;
  /** The face that a number box counts. */
  face: number | null;
  /** All that it can ever hold, from least to most. */
  scores: Score[];
  ends_when_served: boolean;
}

export interface PlanillaView {
  id: string;
  seq: number;
  game: string;
  rules: Rules;
  names: string[];
  boxes: Box[];
  /** By seat and box: the points written, and those that could be written now. */
  sheets: (number | null)[][];
  choices: number[][][];
  totals: number[];
  turn: number | null;
  round: number;
  /** The seat whose throw won on the spot. */
  outright: number | null;
  rethrows_serve: boolean;
  outcome: { winners: number[]; says: Message } | null;
  flags: { seat: number; box: string; says: Message }[];
  /** How many changes can be undone. */
  changes: number;
  /** The change that would be undone. */
  last: { seat: number; box: string | null; says: Message } | null;
}

export type Edit =
  | { action: "write"; seat: number; box: string; points: number | null }
  | { action: "win_outright"; seat: number | null }
  | { action: "rename"; seat: number; name: string }
  | { action: "undo" };

export interface AdvisedMove {
  move: string;
  says: Message;
  expected_points: number;
  /** Null for someone playing alone. */
  win_chance: number | null;
  keep?: number[];
  box?: string;
  points?: number;
}

export interface Advice {
  /** Best first. None if the dice have already won. */
  moves: AdvisedMove[];
  reason: Message;
  odds: { name: Message; chance: number }[];
}
