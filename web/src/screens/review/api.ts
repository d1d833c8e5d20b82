/** Reviews, as `sobretaula/tables/review_views.py` writes them. */
import { get, post } from "../../api/client";
import { sleep } from "../../api/sleep";
import type { Frame, Message, Seat } from "../../api/types";

export const FAULTS = ["inaccuracy", "mistake", "blunder"] as const;
export type Grade = (typeof FAULTS)[number] | "best" | "good" | "forced" | "stand_in" | "moot";
export type Unit = "chance" | "points";

export const isFault = (grade?: Grade) => FAULTS.some((fault) => fault === grade);

export interface Judged {
  grade: Grade;
  loss: number;
}

export interface Choice extends Judged {
  played: string;
  /** `options` judges every legal move, for trying again. */
  better: { move: string; reason: Message; options: Record<string, Judged> } | null;
}

/** A position, and what it is worth to each seat. */
export interface Valued {
  frame: Frame;
  values: number[];
}

export interface Moment extends Valued {
  /** The event's number in the record, which counts those taken back too. */
  index: number;
  event: { seat: number; dice?: number[]; move?: string };
  says: Message[];
  luck: number | null;
  choice: Choice | null;
}

export interface Performance {
  luck: number;
  error: number;
  choices: number;
  total: number | null;
}

export interface Figures {
  unit: Unit;
  over: boolean;
  players: Performance[];
}

export interface Review extends Figures {
  game: string;
  seats: Partial<Pick<Seat, "name" | "bot">>[];
  verdicts: Message[];
  start: Valued;
  moments: Moment[];
}

const POLL_MS = 250;

export function askOfTable(id: string): Promise<unknown> {
  return post(`/api/tables/${id}/review`, undefined);
}

/** Gives the address of the review. */
export async function askOfFile(file: Blob): Promise<string> {
  return `/r/${(await post<{ id: string }>("/api/files/review", file)).id}`;
}

/** Waits for a review that has been asked for. */
export async function madeReview(id: string, onProgress: (done: number) => void): Promise<Review> {
  for (;;) {
    const answer = await get<Review | { progress: number }>(`/api/reviews/${id}`);
    if (!("progress" in answer)) return answer;
    onProgress(answer.progress);
    await sleep(POLL_MS);
  }
}
