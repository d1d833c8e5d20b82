import type { Beat, Script } from "../playback";
import { type Landing, throwBeats } from "../Toss";
import { movingSeat, type PieceId, type Position } from "./position";

export interface Scene extends Landing {
  /** The piece on its way, with the time that this step takes. */
  walker?: PieceId & { place: string; ms: number };
  /** Pieces that are being sent to their nests. */
  evicted?: PieceId[];
}

const LEAP_MS = 320;
const STEP_MS = 140;
/** A bonus of twenty hurries. */
const LONGEST_WALK_MS = 1500;
const EVICTION_MS = 650;

export const script: Script<Position, Scene> = (before, change, after) => {
  const beats: Beat<Scene>[] =
    "dice" in change
      ? throwBeats(before, change.dice)
      : walk(before.board, movingSeat(before), change.move);
  const evicted = (after?.board.pieces ?? []).flatMap((places, seat) =>
    places.flatMap((place, index) =>
      place === "nest" && before.board.pieces[seat]?.[index] !== "nest" ? { seat, index } : [],
    ),
  );
  if (evicted.length === 0 || beats.length === 0) return beats;
  const end = beats.at(-1)?.scene.walker?.place;
  const occasion = end ? ({ kind: "capture", at: `[data-place="${end}"]` } as const) : undefined;
  return [
    ...beats,
    { scene: { evicted }, ms: EVICTION_MS, sound: "capture", occasion, after: true },
  ];
};

function walk(position: Position, seat: number, move: string): Beat<Scene>[] {
  const found = position.moves.find((legal) => legal.move === move);
  if (!found) return [];
  const { from, path } = found;
  const index = position.pieces[seat]?.indexOf(from) ?? 0;
  const ms = from === "nest" ? LEAP_MS : Math.min(STEP_MS, LONGEST_WALK_MS / path.length);
  return path.map((place, step) => ({
    scene: { walker: { seat, index, place, ms } },
    ms,
    sound: step < path.length - 1 ? "step" : place === "goal" ? "score" : "move",
  }));
}
