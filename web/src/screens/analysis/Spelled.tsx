import type { GameUi } from "../../games/game";

/** A line of moves in full, which may wrap between moves but not at a move's dash. */
export function Spelled({ moves, ui }: { moves: string[]; ui: GameUi }) {
  return moves.flatMap((move, index) => [
    " ",
    <span key={index} class="spelled">
      {ui.describe(move)}
    </span>,
  ]);
}
