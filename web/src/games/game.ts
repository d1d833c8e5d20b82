/** What the page needs from a game: a board that knows no rules. */
import type { ComponentType } from "preact";
import type { Frame } from "../api/types";

/** What led from one frame to the next. */
export type Change = { seat: number } & ({ dice: number[] } | { move: string });

export interface BoardProps<Board = unknown> {
  frame: Frame<Board>;
  /** What led to `frame`. When `frame` changes the board animates this; null means jump. */
  change: Change | null;
  /** Called once for each new `frame`, when its animation has ended. */
  onSettled?: () => void;
  /** What to call each seat. */
  names: string[];
  /** The seat that the board faces. */
  facing: number;
  /** Whether this device may act now. The board holds the controls for throwing and moving. */
  active: boolean;
  onThrow?: () => void;
  /** Given illegal tries too, so that the server can say why. Resolves to whether it was played. */
  onPlay?: (move: string) => Promise<boolean>;
  /** A legal move to point out: a hint, or the better move in a review. */
  suggestion?: string | null;
}

export interface GameUi<Board = unknown> {
  Board: ComponentType<BoardProps<Board>>;
  /** A seat's piece, by colour and shape, to put beside its name. */
  Token: ComponentType<{ board: Board; seat: number }>;
  /** A move in words, in the reader's language. */
  describe: (move: string) => string;
}
