/** Positions as text, for the editor and the diagrams. The server says whether one is playable. */
import { type Layout, SQUARES } from "./geometry";
import type { Standing } from "./position";

/** Each seat's letter. */
const LETTERS: Record<Layout, string> = { english: "BW", spanish: "WB" };

export interface Setup {
  turn: number;
  pieces: Standing[];
}

/** Reads what it can, since a FEN that is being typed is seldom whole. */
export function readFen(fen: string, layout: Layout): Setup {
  const [turn = "", ...sides] = fen.toUpperCase().replace(/\s/g, "").split(":");
  const found = new Map<number, Standing>();
  for (const side of sides) {
    const seat = LETTERS[layout].indexOf(side[0] ?? "?");
    for (const [, king, first, last = first] of side.matchAll(/(K?)(\d+)(?:-(\d+))?/g)) {
      for (const square of SQUARES.filter((it) => it >= Number(first) && it <= Number(last))) {
        if (seat >= 0) found.set(square, { square, seat, queen: king === "K" });
      }
    }
  }
  return { turn: turn === LETTERS[layout][1] ? 1 : 0, pieces: [...found.values()] };
}

export function writeFen({ turn, pieces }: Setup, layout: Layout): string {
  const side = (letter: string) =>
    pieces
      .filter(({ seat }) => LETTERS[layout][seat] === letter)
      .sort((a, b) => a.square - b.square)
      .map(({ square, queen }) => `${queen ? "K" : ""}${square}`);
  return `${LETTERS[layout][turn]}:W${side("W").join()}:B${side("B").join()}`;
}
