/** What every part of a table's screen is given. */
import type { Action, GameInfo, Parlour, View } from "../../api/types";
import type { GameUi } from "../../games/game";
import type { Feed } from "./feed";

export interface TableContext {
  feed: Feed;
  view: View;
  info: GameInfo;
  limits: Parlour["limits"];
  ui: GameUi;
  names: string[];
  /** Sends an action, and shows the reason if it is refused. */
  ask: (action: Action) => Promise<View | undefined>;
  open: (panel: Panel | null) => void;
}

export type Panel =
  | "menu"
  | "rules"
  | "players"
  | "log"
  | "chat"
  | "dice"
  | "invite"
  | "settings"
  | "resign"
  | "delete";

/** The seat that this device speaks for: the one to play, or else its first still in the game. */
export function speakingSeat({ you, turn, seats }: View): number | undefined {
  return you.seats.includes(turn) ? turn : you.seats.find((seat) => !seats[seat]?.resigned);
}

/** Whether anyone plays from another device. */
export function hasRemotePlayers({ you, seats }: View): boolean {
  return seats.some((seat, number) => !seat.bot && !you.seats.includes(number));
}
