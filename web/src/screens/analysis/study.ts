/** What is on the analysis board. It outlasts a reload. */
import type { Position, Rules } from "../../api/types";
import { isObject, stored } from "../../device/stored";
import type { FileGame } from "../study/OpenFile";

export interface Study {
  rules: Rules;
  /** Where the moves begin, if not at the start of a game. */
  position: string | null;
  moves: string[];
  /** How many of them are on the board. */
  at: number;
  /** The game that was opened, which `moves` may have left. */
  opened: FileGame | null;
}

export const BLANK: Study = { rules: {}, position: null, moves: [], at: 0, opened: null };

export const kept = stored("analysis", (found): Study => {
  const sound = isObject(found) && Array.isArray(found.moves) && isObject(found.rules);
  return sound ? { ...BLANK, ...found } : BLANK;
});

export function ofGame(opened: FileGame): Study {
  const { rules, position, moves } = opened;
  return { rules: rules ?? {}, position, moves, at: 0, opened };
}

/** The next move of the line only steps on. Any other begins a new line. */
export function withMove(study: Study, move: string): Study {
  const { moves, at } = study;
  const line = moves[at] === move ? moves : [...moves.slice(0, at), move];
  return { ...study, moves: line, at: at + 1 };
}

/** How many of the line's moves are the opened game's. */
export function inCommon({ moves, opened }: Study): number {
  const parting = moves.findIndex((move, index) => move !== opened?.moves[index]);
  return parting < 0 ? moves.length : parting;
}

export function asPosition(game: string, { rules, position, moves, at }: Study): Position {
  return { game, rules, start: { position }, steps: moves.slice(0, at).map((move) => ({ move })) };
}
