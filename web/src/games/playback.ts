/**
 * Takes a board from one frame to the next, a beat at a time.
 *
 * A move starts to show when it is tapped. If the server plays it, the animation carries on into the
 * new frame; if not, the board goes back.
 */

import { useLayoutEffect, useState } from "preact/hooks";
import { IS_POCKET } from "../api/edition";
import type { Frame } from "../api/types";
import { duration } from "../device/settings";
import { sound } from "../device/sound";
import type { SoundName } from "../device/synthesis";
import type { BoardProps, Change } from "./game";
import type { Occasion } from "./Moment";

export interface Beat<Scene> {
  /** What to draw over the frame. */
  scene: Scene;
  ms: number;
  sound?: SoundName;
  /** Something to celebrate. The beat does not wait for that. */
  occasion?: Occasion;
  /** Whether the frame under the scene is already the new one. */
  after?: boolean;
}

/** The beats of a change. While `after` is unknown, it gives those that do not depend on it. */
export type Script<Board, Scene> = (
  before: Frame<Board>,
  change: Change,
  after: Frame<Board> | null,
) => Beat<Scene>[];

interface Run<Board> {
  before: Frame<Board>;
  change: Change;
  after: Frame<Board> | null;
  next: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class Playback<Board, Scene> {
  /** The frame to draw, which lags behind the table's during an animation. */
  frame: Frame<Board>;
  scene: Scene | null = null;
  /** A throw has been asked for, and its faces are not known yet. */
  shaking = false;
  lastMove: { seat: number; move: string } | null = null;
  /** The latest thing worth celebrating, on a festive board. */
  occasion: Occasion | null = null;
  /** Each seat's latest dice, the latest of all last. */
  readonly lastDice = new Map<number, number[]>();
  private run: Run<Board> | null = null;

  constructor(
    public props: BoardProps<Board>,
    private readonly script: Script<Board, Scene>,
    private readonly redraw: () => void,
  ) {
    this.frame = props.frame;
  }

  /** Whether a tap would be acted on. */
  get ready(): boolean {
    const { active, frame } = this.props;
    return active && frame === this.frame && !frame.outcome && !this.run && !this.shaking;
  }

  /** `shown` is how many of the move's beats the player has already made by hand. */
  async play(move: string, shown = 0): Promise<boolean> {
    const before = this.frame;
    const run = { before, change: { seat: before.turn, move }, after: null, next: shown };
    // The pocket edition shows nothing before it is stored, which takes it only a moment.
    if (IS_POCKET) this.run = run;
    else this.start(run);
    const played = (await this.props.onPlay?.(move)) ?? false;
    if (!played && this.run === run && !run.after) this.rest(before);
    return played;
  }

  async throwDice(): Promise<void> {
    this.shaking = true;
    this.redraw();
    if (await this.props.onThrow?.()) return;
    this.shaking = false;
    this.redraw();
  }

  arrive(after: Frame<Board>, change: Change | null): void {
    const { run } = this;
    const before = run?.after ?? this.frame;
    this.shaking = false;
    if (!change || after === before) this.settle(after, change);
    else if (run && !run.after && "move" in change) {
      run.after = after;
      if (run.timer === undefined) this.advance(run);
    } else this.start({ before, change, after, next: 0 });
  }

  stop(): void {
    clearTimeout(this.run?.timer);
    this.run = null;
  }

  private start(run: Run<Board>): void {
    if (this.run?.after) this.remember(this.run.change);
    this.stop();
    this.run = run;
    this.advance(run);
  }

  private advance(run: Run<Board>): void {
    const beats = this.script(run.before, run.change, run.after).slice(run.next);
    // Without motion the beats pass at once, and only the last of their sounds is heard.
    const due = beats.slice(0, duration(1) === 0 ? undefined : 1);
    const heard = due.findLast((beat) => beat.sound)?.sound;
    if (heard) sound(heard);
    if (this.props.festive)
      this.occasion = due.findLast((beat) => beat.occasion)?.occasion ?? this.occasion;
    run.next += due.length;
    run.timer = undefined;
    const beat = due.at(-1);
    if (beat) {
      this.scene = beat.scene;
      this.frame = (beat.after && run.after) || run.before;
    }
    if (beat && duration(beat.ms) > 0) {
      run.timer = setTimeout(() => this.advance(run), duration(beat.ms));
    } else if (run.after) this.settle(run.after, run.change);
    this.redraw();
  }

  private settle(frame: Frame<Board>, change: Change | null): void {
    this.remember(change);
    this.rest(frame);
    this.props.onSettled?.();
  }

  private remember(change: Change | null): void {
    if (!change) {
      this.lastMove = null;
      this.lastDice.clear();
    } else if ("move" in change) this.lastMove = change;
    else {
      this.lastDice.delete(change.seat);
      this.lastDice.set(change.seat, change.dice);
    }
  }

  private rest(frame: Frame<Board>): void {
    this.stop();
    this.frame = frame;
    this.scene = null;
    this.redraw();
  }
}

export function usePlayback<Board, Scene>(
  props: BoardProps<Board>,
  script: Script<Board, Scene>,
): Playback<Board, Scene> {
  const [, setDrawn] = useState({});
  const [playback] = useState(() => new Playback(props, script, () => setDrawn({})));
  playback.props = props;
  useLayoutEffect(() => playback.arrive(props.frame, props.change), [props.frame]);
  useLayoutEffect(() => () => playback.stop(), []);
  return playback;
}
