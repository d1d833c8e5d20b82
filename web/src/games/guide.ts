/** What the page needs to teach a game. Its words are in the catalogue section `learn`. */
import type { ComponentChildren } from "preact";
import type { Rules, Setup } from "../api/types";

export interface Chapter {
  title: string;
  /** Those that the house rules leave out are false. */
  paragraphs: (string | false)[];
  figure?: ComponentChildren;
  /** The name of a lesson of its own, among the guide's `lessons`. */
  lesson?: string;
}

/** One thing for the learner to do. `asks` is a key; without it the last request stands. */
export type Task = { asks?: string } & (
  | { dice: number[] }
  /** The moves that make the point. If there are none, any legal one does. */
  | { moves: string[] }
);

/** A position to play from, under the usual rules but for `rules`. `title` and `moral` are keys. */
export interface Exercise {
  title: string;
  players: number;
  rules?: Rules;
  start?: Setup;
  tasks: Task[];
  moral: string;
  /** In a lesson that shows instead of telling: its point, as a picture. A hand leads the way. */
  picture?: ComponentChildren;
}

export interface Guide {
  /** The rules, as they stand under these house rules. */
  chapters: (rules: Rules) => Chapter[];
  lesson: Exercise[];
  /** For someone who does not read. Each has a `picture`, and names the move of each task. */
  firstLesson: Exercise[];
  /** Selectors for what to tap to make a move that the board is suggesting. The first found is next. */
  taps: (move: string) => string[];
  /** The other ways to play, which `chapters` leaves out under these house rules. */
  variants?: (rules: Rules) => Chapter[];
  lessons?: Record<string, Exercise[]>;
}
