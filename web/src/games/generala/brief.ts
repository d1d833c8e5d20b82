import type { Brief } from "../game";

const CLAUSES: Record<string, string> = {
  "generala.log.crosses_out": "brief.scores",
  "generala.log.scores": "brief.scores",
  "generala.log.scores_served": "brief.scores",
  "generala.log.served_generala": "brief.served_generala",
};

/** A turn is the five dice that it ended with, and where they were written. */
export const brief: Brief = {
  clause: ({ key, params }) =>
    CLAUSES[key] && { key: CLAUSES[key], params: { count: 0, ...params } },
  dice(turn) {
    const last = turn.findLastIndex(({ event }) => event.type === "throw");
    const [keep, thrown] = [turn[last - 1]?.event, turn[last]?.event];
    const kept = keep?.type === "move" ? (keep.move.match(/\d/g) ?? []) : [];
    return [...kept.map(Number), ...(thrown?.type === "throw" ? thrown.dice : [])].sort();
  },
  endsTurn: ({ event }) => event.type === "move" && event.move.startsWith("score"),
};
