/** Where the reader is in a review, and what the board shows there. */
import { useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Frame } from "../../api/types";
import { toastError } from "../../design/Toasts";
import type { Change } from "../../games/game";
import type { Moment, Review } from "./api";

/** The move as it was played, the better one pointed out, or the reader's own try. */
type Look = "played" | "better" | "trying" | "tried";

interface Attempt {
  event: { seat: number; move: string };
  frame: Frame;
}

interface Place {
  /** How many moments have passed. */
  at: number;
  look: Look;
  /** It was reached by one step forward, which the board can animate. */
  stepped?: boolean;
  attempt?: Attempt;
}

export type Walk = ReturnType<typeof useWalk>;

export function useWalk(id: string, { start, moments }: Review, names: string[]) {
  const [place, setPlace] = useState<Place>({ at: 0, look: "played" });
  const { at, look, attempt } = place;
  const moment: Moment | undefined = moments[at - 1];

  async function onPlay(move: string): Promise<boolean> {
    try {
      const attempt = await post<Attempt>(`/api/reviews/${id}/attempts`, {
        event: moment?.index,
        move,
      });
      setPlace((now) => (now === place ? { at, look: "tried", attempt } : now));
      return true;
    } catch (error) {
      toastError(error, names);
      return false;
    }
  }

  const shown = attempt ?? (look === "played" ? moment : moments[at - 2]);
  // A change given with a later frame is animated, which a leap must not be.
  const change = look === "played" && !place.stepped ? null : changeOf(shown?.event);
  return {
    ...place,
    moment,
    go: (to: number) => setPlace({ at: to, look: "played", stepped: to === at + 1 }),
    see: (look: Look) => setPlace({ at, look }),
    board: {
      frame: (shown ?? start).frame,
      change,
      active: look === "trying",
      suggestion: look === "better" ? moment?.choice?.better?.move : null,
      onPlay,
    },
  };
}

function changeOf(event?: Moment["event"]): Change | null {
  if (event?.dice) return { seat: event.seat, dice: event.dice };
  return event?.move ? { seat: event.seat, move: event.move } : null;
}
