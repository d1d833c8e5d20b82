import type { Script } from "../playback";
import { type Landing, throwBeats } from "../Toss";
import { type Position, readMove } from "./position";

export interface Scene extends Landing {
  /** The dice being set aside. */
  kept?: number[];
  /** The box being filled. */
  box?: string;
}

const KEEP_MS = 550;
const WRITE_MS = 750;

export const script: Script<Position, Scene> = (before, change) => {
  if ("dice" in change) return throwBeats(before, change.dice);
  if (!before.moves.includes(change.move)) return [];
  const scene = readMove(change.move);
  if (!scene.box) return [{ scene, ms: KEEP_MS, sound: "tap" }];
  return [{ scene, ms: WRITE_MS, sound: before.board.offers[scene.box] ? "score" : "move" }];
};
