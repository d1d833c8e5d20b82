import type { Occasion } from "../Moment";
import type { Beat, Script } from "../playback";
import { isHuff, type Position, squaresOf } from "./position";

export interface Scene {
  /** The squares that the moving piece has stood on so far. */
  path?: number[];
  /** The pieces that it jumped are leaving the board. */
  clearing?: boolean;
  crowned?: number;
  huffed?: number;
}

const STEP_MS = 220;
const JUMP_MS = 340;
const CLEAR_MS = 260;
const HUFF_MS = 500;
const CROWN_MS = 450;

const on = (square: number | undefined, kind: Occasion["kind"]): Occasion => ({
  kind,
  at: `[data-square="${square}"]`,
});

export const script: Script<Position, Scene> = ({ board }, change, after) => {
  if (!("move" in change)) return [];
  const path = squaresOf(change.move);
  if (isHuff(change.move)) {
    const [scene, occasion] = [{ huffed: path[0] }, on(path[0], "capture")];
    return [{ scene, ms: HUFF_MS, sound: "capture", occasion }];
  }
  const move = board.moves.find(({ paths }) => paths.some((it) => it.join() === path.join()));
  if (!move) return [];
  const captures = move.captured.length > 0;
  const beats: Beat<Scene>[] = path.slice(1).map((_, step) => ({
    scene: { path: path.slice(0, step + 2) },
    ms: captures ? JUMP_MS : STEP_MS,
    sound: captures ? "capture" : "move",
  }));
  if (captures) {
    const occasion = on(move.captured.at(-1), "capture");
    beats.push({ scene: { path, clearing: true }, ms: CLEAR_MS, occasion });
  }
  const isQueen = (position: Position, square?: number) =>
    position.pieces.some((piece) => piece.square === square && piece.queen);
  if (after && isQueen(after.board, path.at(-1)) && !isQueen(board, path[0])) {
    const [scene, occasion] = [{ crowned: path.at(-1) }, on(path.at(-1), "crown")];
    beats.push({ scene, ms: CROWN_MS, sound: "crown", occasion, after: true });
  }
  return beats;
};
