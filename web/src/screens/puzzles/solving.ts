/** A puzzle being solved. The server judges each move, and sends the play that follows it. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import type { Frame, Schema } from "../../api/types";
import { toastError } from "../../design/Toasts";
import { ensureMe, me } from "../../device/me";
import { bookmark, setBookmark } from "../../device/router";
import { sound } from "../../device/sound";
import { stored } from "../../device/stored";
import { changeOf, LINE_PAUSE_MS } from "../study/line";

export type Puzzle = Schema<"PuzzleView">;
type Judged = Schema<"JudgedAttempt">;

interface Place {
  /** How many of my moves have been right, and the position that they lead to. */
  found: number;
  frame: Frame;
  /** The last move tried, and how many steps of its line are on the board. */
  judged?: Judged;
  shown: number;
  /** The move to play, once it has been asked for. */
  answer?: string;
}

/** The puzzle that was missed and is not yet solved, so that a reload gives no second first try. */
const lastMissed = stored("missed-puzzle", (found) => (typeof found === "string" ? found : ""));

export type Solving = ReturnType<typeof useSolving>;

export function useSolving(puzzle: Puzzle, names: string[]) {
  const [place, setPlace] = useState<Place>({
    found: 0,
    frame: puzzle.frame,
    shown: 0,
    ...bookmark<Partial<Place>>(),
  });
  const [missed, setMissed] = useState(lastMissed.value === puzzle.id);
  const [retries, setRetries] = useState(0);
  const [settled, setSettled] = useState<Frame>();
  const { found, judged, shown, answer } = place;
  const { verdict, line = [] } = judged ?? {};
  const step = line[shown - 1];
  const frame = step?.frame ?? place.frame;
  const atRest = settled === frame;
  const isOver = verdict === "wrong" || verdict === "solved";

  useLayoutEffect(() => {
    setBookmark(verdict === "solved" ? undefined : { found, frame: place.frame, answer });
  }, [found, answer]);

  const isOwed = missed && verdict !== "solved";
  useLayoutEffect(() => lastMissed.update(() => (isOwed ? puzzle.id : "")), [isOwed]);

  useEffect(() => {
    if (!atRest || !judged) return;
    if (shown === line.length) return verdict === "solved" ? sound("win") : undefined;
    const pause = verdict === "wrong" ? LINE_PAUSE_MS : LINE_PAUSE_MS / 3;
    const timer = setTimeout(() => setPlace((now) => ({ ...now, shown: shown + 1 })), pause);
    return () => clearTimeout(timer);
  }, [judged, shown, atRest]);

  async function send<T>(path: string, body: object): Promise<T> {
    // A browser that keeps no cookies can still solve puzzles.
    if (!me.value) await ensureMe().catch(() => {});
    return sendWithRetry<T>(`/api/puzzles/${puzzle.id}/${path}`, { found, ...body });
  }

  async function onPlay(move: string): Promise<boolean> {
    try {
      const judged = await send<Judged>("attempts", { move, missed });
      const reached = judged.verdict === "wrong" ? undefined : judged.line.at(-1);
      if (!reached) setMissed(true);
      const progress = reached ? { found: found + 1, frame: reached.frame } : place;
      setPlace({ ...progress, judged, shown: 1 });
      return true;
    } catch (error) {
      toastError(error, names);
      return false;
    }
  }

  async function showAnswer(): Promise<void> {
    const { move } = await send<Schema<"PuzzleAnswer">>("answer", {});
    setMissed(true);
    setPlace((now) =>
      now.found === found ? { found, frame: now.frame, shown: 0, answer: move } : now,
    );
  }

  const active = !isOver && shown === line.length;
  return {
    found,
    missed,
    judged,
    answer: active ? answer : undefined,
    showAnswer,
    retry: () => {
      setRetries(retries + 1);
      setPlace({ found, frame: place.frame, shown: 0, answer });
    },
    /** A board that has played a last move is replaced, lest it wait for the dice that follow. */
    boardKey: `${retries} ${isOver && (atRest || shown > 1)}`,
    board: {
      frame,
      change: changeOf(step?.event),
      active,
      suggestion: active ? answer : null,
      onPlay,
      onSettled: () => setSettled(frame),
    },
  };
}
