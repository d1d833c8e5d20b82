import type { GameUi } from "../game";
import { Board, Token } from "./Board";
import { describe, type Position } from "./position";

export const ui: GameUi<Position> = {
  Board,
  Token,
  describe,
  tint: ({ colours }, seat) => `var(--${colours[seat]})`,
};
