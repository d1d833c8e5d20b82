/** What a tap on the board means. The squares are small, so it need only be near. */
import { distance, type Point } from "../point";

export interface Target {
  point: Point;
  /** A piece that can move, one that cannot, or the square where one would land. */
  kind: "piece" | "stuck" | "landing";
  /** Targets that mean the same are not rivals. */
  meaning: string;
}

/** In pixels. */
const REACH = 48;
const FINGER_SLIP = 10;
/** In board units: a tap this close is on the piece itself. */
const ON_PIECE = 5.5;

/** The target aimed at. It is not `sure` when a slip of the finger could have meant another. */
export function aim<T extends Target>(
  tap: Point,
  targets: T[],
  pixelsPerUnit: number,
): (T & { sure: boolean }) | null {
  const near = targets
    .map((target) => ({ ...target, away: distance(tap, target.point) }))
    .filter(({ away }) => away <= Math.max(REACH / pixelsPerUnit, 2 * ON_PIECE))
    .sort((a, b) => a.away - b.away);
  const legal = near.filter(({ kind }) => kind !== "stuck");
  const touched = near.find(({ kind, away }) => kind !== "landing" && away <= ON_PIECE);
  const best = touched ?? legal[0] ?? near[0];
  if (!best) return null;
  const rival = legal.find(({ meaning }) => meaning !== best.meaning);
  const clear = !rival || (rival.away - best.away) * pixelsPerUnit > FINGER_SLIP;
  return { ...best, sure: best.kind === "stuck" || clear };
}
