/** Asking the engine about a position: at a glance, for longer, and how a win comes about. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Frame, Position, Schema } from "../../api/types";
import { stored } from "../../device/stored";

/** All of it is for the mover. `score` is in hundredths of a man. */
export type Judged = Extract<Schema<"AnalysisView">["moves"][number], { line: string[] }>;
type Thought = Schema<"ThoughtView"> & { best: Judged };

export interface Opinion {
  /** Best first. */
  moves?: Judged[];
  error?: unknown;
  /** The deepest that thinking longer has come to. */
  thought?: Thought;
  proof?: Schema<"ProofView"> | null;
  isThinking: boolean;
  setThinking: (on: boolean) => void;
}

/** Someone leafing through a game is not kept waiting for positions that they have left. */
export const REST_MS = 150;

export const wanted = stored("engine", (found) => found !== false);

/** What `ask` has told of this very frame. It is asked once the reader rests there. */
function useAnswer<T>(
  frame: Frame | undefined,
  isDue: boolean,
  ask: (tell: (answer: T) => void, isCurrent: () => boolean) => Promise<unknown>,
): { answer?: T; error?: unknown } {
  const [latest, setLatest] = useState<{ frame?: Frame; answer?: T; error?: unknown }>({});
  useEffect(() => {
    if (!isDue) return;
    let current = true;
    const timer = setTimeout(() => {
      ask(
        (answer) => current && setLatest({ frame, answer }),
        () => current,
      ).catch((error) => current && setLatest({ frame, error }));
    }, REST_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [frame, isDue]);
  return latest.frame === frame && wanted.value ? latest : {};
}

/** `place` names where the reader has gone. The board's position and frame may still be behind. */
export function useOpinion(place: string, position?: Position, frame?: Frame): Opinion {
  const isDue = wanted.value && !!frame && !frame.outcome;
  const [wantsLonger, setThinking] = useState(false);
  useLayoutEffect(() => setThinking(false), [place]);
  const glance = useAnswer<{ moves: Judged[] }>(frame, isDue, (tell) =>
    post<{ moves: Judged[] }>("/api/positions/analysis", position).then(tell),
  );
  const isThinking = isDue && wantsLonger;
  const longer = useAnswer<Thought>(frame, isThinking, async (tell, isCurrent) => {
    try {
      // The server may have forgotten its search, for other people's.
      for (let deepest = 0, isFinal = false; isCurrent() && !isFinal; ) {
        const thought = await post<Thought>("/api/positions/longer", position);
        if (thought.depth >= deepest) tell(thought);
        [deepest, isFinal] = [Math.max(deepest, thought.depth), thought.is_final];
      }
    } finally {
      if (isCurrent()) setTimeout(() => setThinking(false));
    }
  });
  const thought = longer.answer;
  const others = glance.answer?.moves.filter(({ move }) => move !== thought?.best.move);
  const moves = thought ? [thought.best, ...(others ?? [])] : others;
  const best = moves?.[0];
  const proof = useAnswer<Opinion["proof"]>(frame, !!best?.proven, (tell) =>
    post<Opinion["proof"]>("/api/positions/proof", { position, expected: best?.line }).then(tell),
  );
  return {
    moves,
    error: glance.error ?? longer.error,
    thought,
    proof: proof.answer,
    isThinking,
    setThinking,
  };
}
