import { t } from "../../words";
import type { GameUi } from "../game";
import { Board, Token } from "./Board";
import { brief } from "./brief";
import { Editor } from "./Editor";
import { drawPicture } from "./picture";
import { isHuff, type Position, promptFor, sides, squaresOf } from "./position";

const TINTS = { black: "var(--ink)", red: "var(--red)", white: "var(--gold)" };

export const ui: GameUi<Position> = {
  Board,
  Token,
  brief,
  prompt: ({ board }) => promptFor(board),
  // Players of draughts read its notation in any language.
  describe: (move) => (isHuff(move) ? t("dames.huff", { square: `${squaresOf(move)}` }) : move),
  tint: ({ colours }, seat) => TINTS[colours[seat] ?? "black"],
  setUp: { Editor, positionOf: ({ fen }) => fen, keepsTurn: isHuff, sides, drawPicture },
};
