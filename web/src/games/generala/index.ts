import type { GameUi } from "../game";
import { Board } from "./Board";
import { describe, type Position } from "./position";
import { Token } from "./Token";

export const ui: GameUi<Position> = { Board, Token, describe };
