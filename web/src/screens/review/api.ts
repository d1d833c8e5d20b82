/** Asking for reviews, and waiting for them. */
import { ApiError, get, post } from "../../api/client";
import { sleep } from "../../api/sleep";
import type { Schema } from "../../api/types";

export type Review = Schema<"ReviewView">;
export type Figures = Schema<"ReviewFigures">;
export type Moment = Schema<"MomentView">;
export type Graded = Schema<"GradedMove">;
export type Unit = Review["unit"];

const FAULTS: Graded["grade"][] = ["inaccuracy", "mistake", "blunder"];
export const isFault = (grade?: Graded["grade"]) => FAULTS.some((fault) => fault === grade);

const POLL_MS = 400;

export function askOfTable(id: string): Promise<unknown> {
  return post(`/api/tables/${id}/review`, undefined);
}

/** Gives the address of the review. `file` holds the one game, of which `moves` were played. */
export async function askOfFile(file: Blob, game?: Schema<"FileGame">): Promise<string> {
  if (game?.message) throw new ApiError(422, game.message);
  if (game?.pdn && game.moves.length === 0) {
    throw new ApiError(422, { key: "study.no_moves", params: {} });
  }
  return `/r/${(await post<Schema<"ReviewRequested">>("/api/files/review", file)).id}`;
}

/** Waits for a review that has been asked for. */
export async function madeReview(id: string, onProgress: (done: number) => void): Promise<Review> {
  for (;;) {
    const answer = await get<Review | Schema<"ReviewProgress">>(`/api/reviews/${id}`);
    if (!("progress" in answer)) return answer;
    onProgress(answer.progress);
    await sleep(POLL_MS);
  }
}
