/** Shows a game one step at a time, at a pace that a person can follow. */
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Frame, Step, View } from "../../api/types";
import { pause } from "../../device/settings";
import type { Change } from "../../games/game";

/** A moment of the game. */
export interface Scene {
  events: number;
  frame: Frame;
  step: Step | null;
  change: Change | null;
}

interface Source {
  view: ReadonlySignal<View>;
  steps: ReadonlySignal<readonly Step[]>;
}

const GLANCE_MS = 350;
const PER_DIE_MS = 130;
const PER_SENTENCE_MS = 250;
/** A board that never reports the end of its animation must not stop the game. */
const LONGEST_ANIMATION_MS = 8000;
/** The server's turn timer allows for showing this many steps. */
const TIMED_STEPS = 12;

export class Playback {
  /** What the board shows, or is moving towards. */
  readonly shown;
  /** The last scene whose animation has ended: words must not give away dice still rolling. */
  readonly settled;
  private settledAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly source: Source) {
    const view = source.view.peek();
    this.shown = signal(scene(view.events, view, view.last, true));
    this.settled = signal(this.shown.peek());
  }

  /** Whether anything has happened since the page opened. */
  get hasPlayed(): boolean {
    return this.settledAt > 0;
  }

  /** Plays until the returned function is called. */
  run(): () => void {
    const stop = effect(() => {
      const [view, steps] = [this.source.view.value, this.source.steps.value];
      const [shown, settled] = [this.shown.value, this.settled.value];
      untracked(() => this.plan(view, steps, shown, settled));
    });
    return () => {
      stop();
      clearTimeout(this.timer);
    };
  }

  readonly settle = (): void => {
    if (this.settled.peek() === this.shown.peek()) return;
    this.settledAt = performance.now();
    this.settled.value = this.shown.peek();
  };

  readonly skipAhead = (): void => {
    const view = this.source.view.peek();
    this.shown.value = scene(view.events, view, view.last, false);
    this.settle();
  };

  private plan(view: View, steps: readonly Step[], shown: Scene, settled: Scene): void {
    clearTimeout(this.timer);
    const behind = view.events - shown.events;
    // Nobody is watching a hidden tab, and its title must say at once whose turn it is.
    const unseen = globalThis.document?.hidden;
    const hurried = unseen || pause(1) === 0 || (view.timer !== null && behind > TIMED_STEPS);
    if (behind > (unseen ? 0 : 1) && hurried) this.skipAhead();
    else if (shown !== settled)
      this.timer = setTimeout(this.settle, unseen ? 0 : LONGEST_ANIMATION_MS);
    else if (behind > 0) this.advance(view, steps, shown);
  }

  private advance(view: View, steps: readonly Step[], shown: Scene): void {
    // After a long absence, only the last steps come with their frames.
    const step = steps.slice(shown.events, view.events).find((each) => each.frame);
    if (!step?.frame) return;
    const next = scene(step.index + 1, step.frame, step, step.index === shown.events);
    const own = step.event.by === "person" && view.you.seats.includes(step.event.seat);
    const wait = own ? 0 : this.settledAt + timeToTakeIn(shown.step) - performance.now();
    const show = () => {
      this.shown.value = next;
    };
    if (wait > 0) this.timer = setTimeout(show, wait);
    else show();
  }
}

function timeToTakeIn(step: Step | null): number {
  const dice = step?.event.type === "throw" ? step.event.dice.length : 0;
  return pause(GLANCE_MS + dice * PER_DIE_MS + (step?.says.length ?? 0) * PER_SENTENCE_MS);
}

function scene(events: number, frame: Frame, step: Step | null, animated: boolean): Scene {
  const { turn, dice_due, moves, outcome, board, toss } = frame;
  const change = animated && step ? changeOf(step) : null;
  return { events, frame: { turn, dice_due, moves, outcome, board, toss }, step, change };
}

function changeOf({ event }: Step): Change | null {
  if (event.type === "throw") return { seat: event.seat, dice: event.dice };
  return event.type === "move" ? { seat: event.seat, move: event.move } : null;
}
