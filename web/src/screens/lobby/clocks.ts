/** The real clocks that a table can be given. */
import { isObject } from "../../device/stored";
import { t } from "../../words";
import { span } from "../../words/time";

export interface Clock {
  seconds: number;
  increment: number;
  /** `seconds` are given afresh for each turn. */
  per_move: boolean;
}

const DAY = 86_400;
export const MINUTES = [1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 45, 60, 90, 120];
export const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 20, 30, 60];

export const timed = (minutes: number, increment: number): Clock => ({
  seconds: 60 * minutes,
  increment,
  per_move: false,
});

export const CLOCKS: Clock[] = [
  timed(3, 2),
  timed(5, 0),
  timed(5, 3),
  timed(10, 0),
  timed(10, 5),
  timed(15, 10),
  timed(30, 20),
  ...[1, 3, 7].map((days) => ({ seconds: days * DAY, increment: 0, per_move: true })),
];

/** The one of `CLOCKS` that is the same. */
export function presetLike(clock: Partial<Clock>): Clock | undefined {
  return CLOCKS.find(
    ({ seconds, increment, per_move }) =>
      seconds === clock.seconds && increment === clock.increment && per_move === clock.per_move,
  );
}

/** The clock that was `found` in storage, if it is one that can be chosen. */
export function soundClock(found: unknown): Clock | null {
  if (!isObject(found)) return null;
  const minutes = MINUTES.find((each) => 60 * each === found.seconds);
  const increment = INCREMENTS.find((each) => each === found.increment);
  return (
    presetLike(found) ?? (minutes && increment !== undefined ? timed(minutes, increment) : null)
  );
}

export function clockInWords({ seconds, increment, per_move }: Clock): string {
  if (per_move) return t("new_game.clock.per_move", { time: span(seconds) });
  const minutes = seconds / 60;
  return increment
    ? t("new_game.clock.increment", { minutes, increment })
    : t("new_game.clock.plain", { minutes });
}
