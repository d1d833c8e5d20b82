import type { Schema } from "../../api/types";
import { t } from "../../words";
import type { Side } from "../game";
import type { Colour } from "./geometry";

export type Standing = Schema<"DamesPiece">;
export type Move = Schema<"DamesMove">;
export type Huff = Schema<"DamesHuff">;

/** The `board` of a Dames frame. */
export type Position = Schema<"DamesBoard">;

export const squaresOf = (move: string) => (move.match(/\d+/g) ?? []).map(Number);

export const isHuff = (move: string) => move.startsWith("huff");

export const startsWith = (path: number[], start: number[]) =>
  start.every((square, index) => path[index] === square);

export function pieceName(colour: Colour, queen: boolean): string {
  return t(queen ? `board.dames.queen.${colour}` : `board.dames.man.${colour}`);
}

export function sides({ colours }: Position): Side[] {
  return colours.map((colour) => ({
    colour,
    name: t(`dames.colour.${colour}`),
    toMove: t(`board.dames.to_move.${colour}`),
    tag: colour === "black" ? "Black" : "White",
  }));
}

/** Whether there is nothing else to play. A capture that may be skipped is never pointed out. */
export const mustCaptureIn = ({ moves }: Position) =>
  moves.length > 0 && moves.every(({ captured }) => captured.length > 0);

/** What to ask of the player to move. */
export function promptFor(board: Position): string {
  if (board.huffs) return t("board.dames.huff_or_move");
  return t(mustCaptureIn(board) ? "board.dames.must_capture" : "board.dames.choose_piece");
}
