/** What a tap on the board means. The squares are small, so it need only be near. */
import { distance, type Point } from "../point";

export interface Target {
  point: Point;
  move: string;
  legal: boolean;
  /** A piece, rather than the square where it would land. */
  piece: boolean;
}

/** In pixels. */
const REACH = 48;
const FINGER_SLIP = 10;
/** In board units: a tap this close is on the piece itself. */
const ON_PIECE = 5.5;

/** The move aimed at. It is not `sure` when a slip of the finger could have meant another. */
export function aim(
  tap: Point,
  targets: Target[],
  pixelsPerUnit: number,
): { move: string; sure: boolean } | null {
  const near = targets
    .map((target) => ({ ...target, away: distance(tap, target.point) }))
    .filter(({ away }) => away <= Math.max(REACH / pixelsPerUnit, 2 * ON_PIECE))
    .sort((a, b) => a.away - b.away);
  const legal = near.filter((target) => target.legal);
  const best = near.find(({ piece, away }) => piece && away <= ON_PIECE) ?? legal[0] ?? near[0];
  if (!best) return null;
  const rival = legal.find(({ move }) => move !== best.move);
  const sure = !best.legal || !rival || (rival.away - best.away) * pixelsPerUnit > FINGER_SLIP;
  return { move: best.move, sure };
}
