import "./screens.css";
import type { GameUi } from "../game";
import { Board } from "./Board";
import { brief } from "./brief";
import { describe, type Position, prompt } from "./position";
import { colourOf, Token } from "./Token";

export const ui: GameUi<Position> = {
  Board,
  Token,
  brief,
  describe,
  prompt,
  tint: (_, seat) => colourOf(seat),
};
