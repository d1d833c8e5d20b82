/** An exercise being played. The lesson chooses the dice; the server's rules judge the moves. */
import { useState } from "preact/hooks";
import { ApiError, post } from "../../api/client";
import type { Played, Position } from "../../api/types";
import { toastError } from "../../design/Toasts";
import type { Change } from "../../games/game";
import type { Exercise } from "../../games/guide";

export type Steps = ({ dice: number[] } | { move: string })[];

interface Moment {
  steps: Steps;
  frame: Played;
  change: Change | null;
}

export function played(game: string, exercise: Exercise, steps: Steps): Promise<Played> {
  const { rules, players, start } = exercise;
  return post<Played>("/api/positions", { game, rules, players, start, steps } satisfies Position);
}

/** `begun` is where the learner stands in it. */
export function usePractice(game: string, exercise: Exercise, begun: Omit<Moment, "change">) {
  const [moment, setMoment] = useState<Moment>({ ...begun, change: null });
  /** The words wait for the board, so that they do not give away dice that are still rolling. */
  const [told, setTold] = useState(begun.steps.length);
  const [slipped, setSlipped] = useState(false);
  const task = exercise.tasks[moment.steps.length];
  const wanted = task && "moves" in task ? task.moves : [];

  const take = async (step: Steps[number]) => {
    const steps = [...moment.steps, step];
    try {
      const frame = await played(game, exercise, steps);
      if ("move" in step && wanted.length > 0 && !wanted.includes(step.move)) {
        throw new ApiError(422, { key: "learn.not_now", params: {} });
      }
      setSlipped(false);
      setMoment({ steps, frame, change: { seat: moment.frame.turn, ...step } });
      return true;
    } catch (error) {
      toastError(error);
      setSlipped(true);
      return false;
    }
  };

  const done = told === exercise.tasks.length;
  return {
    done,
    steps: moment.steps,
    /** Whether the dice are to be thrown now. */
    throws: !!task && "dice" in task,
    /** The key of what to do now, or of what was learnt. */
    says: done ? exercise.moral : exercise.tasks.slice(0, told + 1).findLast((it) => it.asks)?.asks,
    board: {
      frame: moment.frame,
      change: moment.change,
      active: task !== undefined,
      suggestion:
        task && (slipped || exercise.picture) ? (wanted[0] ?? moment.frame.moves[0]) : null,
      onSettled: () => setTold(moment.steps.length),
      onThrow: async () => !!task && "dice" in task && take({ dice: task.dice }),
      onPlay: (move: string) => take({ move }),
    },
  };
}
