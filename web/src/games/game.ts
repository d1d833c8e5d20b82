/** What the page needs from a game: a board that knows no rules. */
import type { ComponentType } from "preact";
import type { Frame } from "../api/types";

/** What led from one frame to the next. */
export type Change = { seat: number } & ({ dice: number[] } | { move: string });

export interface BoardProps<Board = unknown> {
  frame: Frame<Board>;
  /**
   * What led to `frame`. When `frame` is a new object the board animates this; null means jump.
   * With the first frame it is only marked, as the last move.
   */
  change: Change | null;
  /** Called once for each new `frame`, when its animation has ended. */
  onSettled?: () => void;
  /** What to call each seat. */
  names: string[];
  /** The seat that the board faces. */
  facing: number;
  /** Whether this device may act now. The board holds the controls for throwing and moving. */
  active: boolean;
  /** Resolves to whether the dice were thrown. They shake until then. */
  onThrow?: () => Promise<boolean>;
  /** Given illegal tries too, so that the server can say why. Resolves to whether a frame follows. */
  onPlay?: (move: string) => Promise<boolean>;
  /** A legal move to point out: a hint, or the better move in a review. */
  suggestion?: string | null;
}

export interface EditorProps<Board = unknown> {
  /** Any board under the rules in force, for its layout and colours. */
  board: Board;
  /** In the game's own notation. */
  position: string;
  onChange: (position: string) => void;
}

export interface SetUp<Board = unknown> {
  /** It fills its box as `Board` does. */
  Editor: ComponentType<EditorProps<Board>>;
  positionOf: (board: Board) => string;
}

export interface GameUi<Board = unknown> {
  Board: ComponentType<BoardProps<Board>>;
  /** A seat's piece, by colour and shape, to put beside its name. */
  Token: ComponentType<{ board: Board; seat: number }>;
  /** A move in words, in the reader's language. */
  describe: (move: string) => string;
  /** A CSS colour for a seat's line in a chart. */
  tint: (board: Board, seat: number) => string;
  /** In a game that has an analysis board. */
  setUp?: SetUp<Board>;
}
