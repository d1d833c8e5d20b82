import "./screens.css";
import type { GameUi } from "../game";
import { Board } from "./Board";
import { brief } from "./brief";
import { planning } from "./planning";
import { describe, type Position, prompt } from "./position";
import { Token } from "./Token";

export const ui: GameUi<Position> = {
  Board,
  Token,
  brief,
  describe,
  prompt,
  planning,
  teams: ({ teams }) => teams,
  tint: ({ colours }, seat) => `var(--${colours[seat]})`,
};
