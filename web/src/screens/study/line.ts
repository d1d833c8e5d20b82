/** Playing a line of throws and moves on a board. */
import type { Schema } from "../../api/types";
import type { Change } from "../../games/game";

/** Time to take in one step of a line before the next. */
export const LINE_PAUSE_MS = 900;

type Event = Pick<Schema<"MomentEvent">, "seat" | "dice" | "move">;

export function changeOf(event?: Event): Change | null {
  if (event?.dice) return { seat: event.seat, dice: event.dice };
  return event?.move ? { seat: event.seat, move: event.move } : null;
}
