import type { Beat, Script } from "../playback";
import { type Landing, throwBeats } from "../Toss";
import { type Position, readMove } from "./position";
import { IN_CUP } from "./slots";

export interface Scene extends Landing {
  /** The dice being set aside. */
  kept?: number[];
  /** The box being filled. */
  box?: string;
}

const KEEP_MS = 550;
const WRITE_MS = 750;

const cheer = (): Beat<Scene> => ({
  scene: {},
  ms: 0,
  sound: "fanfare",
  occasion: { kind: "cheer", at: ".felt", words: "board.generala.cheer" },
  after: true,
});

export const script: Script<Position, Scene> = (before, change) => {
  if ("dice" in change) {
    const faces = [...before.board.dice, ...change.dice];
    const isGenerala = faces.length === IN_CUP.length && new Set(faces).size === 1;
    return [...throwBeats(before, change.dice), ...(isGenerala ? [cheer()] : [])];
  }
  if (!before.moves.includes(change.move)) return [];
  const scene = readMove(change.move);
  if (!scene.box) return [{ scene, ms: KEEP_MS, sound: "tap" }];
  return [{ scene, ms: WRITE_MS, sound: before.board.offers[scene.box] ? "score" : "move" }];
};
