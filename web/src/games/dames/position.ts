import { t } from "../../words";
import type { Colour, Layout } from "./geometry";

export interface Standing {
  square: number;
  seat: number;
  queen: boolean;
}

export interface Move {
  move: string;
  /** Every way of making it, as the squares stood on. */
  paths: number[][];
  captured: number[];
}

/** The `board` of a Dames frame. */
export interface Position {
  layout: Layout;
  colours: Colour[];
  pieces: Standing[];
  moves: Move[];
  fen: string;
}

export const squaresOf = (move: string) => move.split(/\D/).map(Number);

export const startsWith = (path: number[], start: number[]) =>
  start.every((square, index) => path[index] === square);

export function pieceName(colour: Colour, queen: boolean): string {
  return t(queen ? `board.dames.queen.${colour}` : `board.dames.man.${colour}`);
}

/** Players of draughts read its notation in any language. */
export const describe = (move: string) => move.replaceAll("-", "–").replaceAll("x", "×");
