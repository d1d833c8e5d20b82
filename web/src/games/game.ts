/** What the page needs from a game: a board that knows no rules. */
import type { ComponentType } from "preact";
import type { Frame, Message, OptionValue, Rules, Step } from "../api/types";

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
  /** Whether a capture and the like get a moment: in play, but not in study. */
  festive?: boolean;
}

export interface EditorProps<Board = unknown> {
  /** Any board under the rules in force, for its layout and colours. */
  board: Board;
  /** In the game's own notation. */
  position: string;
  onChange: (position: string) => void;
}

/** One of the two who play, as a diagram or a file calls them. */
export interface Side {
  colour: string;
  name: string;
  /** "Black to move". */
  toMove: string;
  /** The tag of a PDN file that names its player. */
  tag: string;
}

export interface SetUp<Board = unknown> {
  /** It fills its box as `Board` does. */
  Editor: ComponentType<EditorProps<Board>>;
  positionOf: (board: Board) => string;
  /** Whether the same player moves again after this move. */
  keepsTurn: (move: string) => boolean;
  /** By seat. */
  sides: (board: Board) => Side[];
  /** It gives the canvas its size too. */
  drawPicture: (canvas: HTMLCanvasElement, board: Board, facing: number, caption: string) => void;
}

/** How the rules and the number of players bear on each other while a table is planned. */
export interface Planning {
  /** The rules as that many play them: on a larger board, if need be. */
  fit: (rules: Rules, players: number) => Rules;
  /** The fewest players, from `players` up, that these rules can seat. */
  players: (rules: Rules, players: number) => number;
  /** The seats of each team, if these rules make whole teams of that many players. */
  teams: (rules: Rules, players: number) => number[][] | undefined;
  /** How many of the game's colours there are under these rules. */
  colours: (rules: Rules) => number;
  /** Whether a value of an option is worth showing. */
  offers: (option: string, value: OptionValue, rules: Rules, players: number) => boolean;
  /** The preset that shortens a game, for that many players if they should think of it first. */
  shortcut: (players: number) => string | undefined;
  /** About how long a throw takes, with its moves. */
  throwSeconds: (rules: Rules, by: "person" | "computer") => number;
}

/** How the log tells a turn in one short line. */
export interface Brief {
  /** A few words for a sentence of the log, or nothing if the line can do without it. */
  clause: (sentence: Message) => Message | string | undefined;
  /** The dice to draw for a turn's last step so far, if they are not simply those of each throw. */
  dice?: (turn: Step[]) => number[];
  /** Whether a step ends its turn, in a game where the same player may have the next. */
  endsTurn?: (step: Step) => boolean;
}

export interface GameUi<Board = unknown> {
  Board: ComponentType<BoardProps<Board>>;
  /** A seat's piece, by colour and shape, to put beside its name. */
  Token: ComponentType<{ board: Board; seat: number }>;
  /** A move in words, in the reader's language. */
  describe: (move: string) => string;
  /** What the player in turn is to do, to be read aloud. */
  prompt: (frame: Frame<Board>) => string;
  brief: Brief;
  /** A CSS colour for a seat's line in a chart. */
  tint: (board: Board, seat: number) => string;
  /** The seats of each team, when players have partners. */
  teams?: (board: Board) => number[][] | undefined;
  /** In a game whose presets are the first thing to choose. */
  planning?: Planning;
  /** In a game that has an analysis board. */
  setUp?: SetUp<Board>;
}
