/** Building a move square by square, out of the legal ones. */
import { type Move, startsWith } from "./position";

const ways = (moves: Move[], start: number[]) =>
  moves.flatMap(({ paths }) => paths).filter((path) => startsWith(path, start));

/** Where the piece may land next. With nothing chosen yet, the pieces that may move. */
export const nextSquares = (moves: Move[], chosen: number[]) =>
  ways(moves, chosen).flatMap((path) => path[chosen.length] ?? []);

/** Where the chains that begin so end. */
export const lastSquares = (moves: Move[], chosen: number[]) =>
  ways(moves, chosen).flatMap((path) => path.slice(-1));

/**
 * The path after one more square is chosen, and whether to send it. The end of a chain stands for
 * all of it. A path that is no legal move is sent too, so that the server says what is wrong.
 */
export function extend(
  moves: Move[],
  chosen: number[],
  square: number,
): { path: number[]; send: boolean } {
  const path = [...chosen, square];
  const onward = ways(moves, path);
  if (onward.length > 0) return { path, send: onward.some((way) => way.length === path.length) };
  const [only, other] = moves
    .map((move) => ways([move], chosen).find((way) => way.at(-1) === square))
    .filter((way) => way !== undefined);
  return { path: only && !other ? only : path, send: true };
}
