import { teamLetter, teamName } from "../teams";
import { PIECE_BOX, Piece } from "./Piece";
import type { Position } from "./position";

/** A seat's piece. In teams it bears the team's letter, so partners are told apart anywhere. */
export function Token({ board, seat }: { board: Position; seat: number }) {
  const team = board.teams?.findIndex((seats) => seats.includes(seat)) ?? -1;
  const piece = <Piece colour={board.colours[seat] ?? "yellow"} />;
  if (team < 0) {
    return (
      <svg class="piece-token" viewBox={PIECE_BOX} aria-hidden="true">
        {piece}
      </svg>
    );
  }
  return (
    <svg class="piece-token" viewBox={PIECE_BOX} role="img" aria-label={teamName(team)}>
      {piece}
      <g class={`team-badge ${team % 2 ? "pale" : ""}`} transform="translate(4.4 3.6)">
        <rect x="-3.3" y="-3.3" width="6.6" height="6.6" rx={team < 2 ? 3.3 : 1} />
        <text dy="0.36em">{teamLetter(team)}</text>
      </g>
    </svg>
  );
}
