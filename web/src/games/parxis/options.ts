/** What a player can choose with one tap: a move, or two by one piece that play both dice. */
import type { Move } from "./position";

export interface Option {
  /** The places where the piece stops, as in "10-13" or "10-13-17". */
  id: string;
  moves: string[];
  from: string;
  to: string;
  path: string[];
  captures: boolean;
  /** The faces that it spends, in a game with two dice. */
  dice: number[];
}

export function optionsOf(moves: Move[]): Option[] {
  const single = moves.map(({ move, from, to, path, captures, dice = [] }) => {
    return { id: move, moves: [move], from, to, path, captures, dice };
  });
  const both = moves.flatMap(({ move, from, path, captures, dice = [], then }) => {
    if (!then) return [];
    return {
      id: `${move}-${then.to}`,
      moves: [move, then.move],
      from,
      to: then.to,
      path: [...path, ...then.path],
      captures: captures || then.captures,
      dice: [...dice, ...(then.dice ?? [])],
    };
  });
  // Either die may go first, and the piece ends in the same place.
  const distinct = both.filter(
    (one) => one === both.find(({ from, to }) => from === one.from && to === one.to),
  );
  return [...single, ...distinct].sort((a, b) => a.path.length - b.path.length);
}

/** The places that hold a piece which can move. */
export const originsOf = (options: Option[]) => [...new Set(options.map(({ from }) => from))];
