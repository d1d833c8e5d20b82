/** What every part of a table's screen is given. */
import type { Action, GameInfo, Parlour, View } from "../../api/types";
import type { GameUi } from "../../games/game";
import type { TableFeed } from "./feed";

export interface TableContext {
  feed: TableFeed;
  view: View;
  info: GameInfo;
  limits: Parlour["limits"];
  ui: GameUi;
  names: string[];
  /** Sends an action. If it is refused, this shows the reason and gives false. */
  ask: (action: Action) => Promise<boolean>;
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
  | "return"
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

/** The seats whose person is not there, which someone may ask to come back as. */
export function seatsToAskFor({ you, seats, status }: View): number[] {
  if (status === "over") return [];
  return seats.flatMap(({ name, bot, connected, resigned }, seat) =>
    name !== null && !bot && !connected && !resigned && !you.seats.includes(seat) ? seat : [],
  );
}
