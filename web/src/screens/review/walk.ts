/** Where the reader is in a review, and what the board shows there. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Frame, Schema } from "../../api/types";
import { toastError } from "../../design/Toasts";
import { fromHash, navigate } from "../../device/router";
import { changeOf, LINE_PAUSE_MS } from "../study/line";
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
  /** How many steps of the line that the move allows are on the board. */
  followed?: number;
}

/** Safari refuses more than 100 changes of address in 30 seconds, which dragging would make. */
const ADDRESS_PAUSE_MS = 350;

/** This review, at so many moments. */
export const addressOf = (at: number) => `${location.pathname}${at ? `#step=${at}` : ""}`;

export type Walk = ReturnType<typeof useWalk>;

export function useWalk(id: string, { start, moments }: Review, names: string[]) {
  const [place, setPlace] = useState<Place>(() => {
    const asked = Math.trunc(Number(fromHash("step"))) || 0;
    return { at: Math.min(Math.max(asked, 0), moments.length), look: "played" };
  });
  const [settled, setSettled] = useState<Frame>();
  const { at, look, attempt, followed = 0 } = place;
  const moment: Moment | undefined = moments[at - 1];
  const line = moment?.choice?.allows?.line ?? [];
  const inLine = line[followed - 1];
  const shown = inLine ?? attempt ?? (look === "played" ? moment : moments[at - 2]);
  const { frame } = shown ?? start;

  useLayoutEffect(() => {
    const { pathname } = location;
    const keepPlace = () => {
      if (location.pathname !== pathname) return;
      navigate(addressOf(at), { replace: true });
    };
    const timer = setTimeout(keepPlace, place.stepped === undefined ? 0 : ADDRESS_PAUSE_MS);
    addEventListener("beforeunload", keepPlace);
    return () => {
      clearTimeout(timer);
      removeEventListener("beforeunload", keepPlace);
    };
  }, [at]);

  useEffect(() => {
    if (!inLine || followed === line.length || settled !== frame) return;
    const timer = setTimeout(() => setPlace({ ...place, followed: followed + 1 }), LINE_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [place, settled]);

  async function onPlay(move: string): Promise<boolean> {
    const tried: Schema<"Attempt"> = { event: moment?.index ?? 0, move };
    try {
      const attempt = await post<Attempt>(`/api/reviews/${id}/attempts`, tried);
      setPlace((now) => (now === place ? { at, look: "tried", attempt } : now));
      return true;
    } catch (error) {
      toastError(error, names);
      return false;
    }
  }

  // A change given with a later frame is animated, which a leap must not be.
  const leapt = look === "played" && !place.stepped && !inLine;
  return {
    ...place,
    moment,
    inLine,
    go: (to: number) => setPlace({ at: to, look: "played", stepped: to === at + 1 && !inLine }),
    see: (look: Look) => setPlace({ at, look }),
    follow: () => setPlace({ at, look: "played", followed: 1 }),
    board: {
      frame,
      change: leapt ? null : changeOf(shown?.event),
      active: look === "trying",
      suggestion: look === "better" ? moment?.choice?.better?.move : null,
      onPlay,
      onSettled: () => setSettled(frame),
    },
  };
}
