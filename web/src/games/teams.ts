/** Teams are called A, B, C and D, in the order in which they play. */
import { t } from "../words";
import type { GameUi } from "./game";

export const teamLetter = (team: number) => String.fromCharCode("A".charCodeAt(0) + team);
export const teamName = (team: number) => t("board.team", { letter: teamLetter(team) });

/** Those who win or lose together: each team, or else each of the seats alone. */
export function sidesOf(ui: GameUi, board: unknown, seats: number): number[][] {
  return ui.teams?.(board) ?? Array.from({ length: seats }, (_, seat) => [seat]);
}
