import type { GameUi } from "../game";
import { Board, Token } from "./Board";
import { Editor } from "./Editor";
import { describe, type Position } from "./position";

export const ui: GameUi<Position> = { Board, Token, describe, Editor };
