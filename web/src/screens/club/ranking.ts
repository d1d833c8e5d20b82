import { signal } from "@preact/signals";
import type { Schema } from "../../api/types";
import type { Filter } from "./period";

export type Row = Schema<"StandingRow">;
export type Column = "played" | "won" | "rating";

/** The column whose heading was tapped. The download follows it too. */
export const chosenOrder = signal<Column | null>(null);

/** A rating carries every earlier game with it, so an evening or a season goes by its own wins. */
export function usualOrder(period: Filter["period"]): Column {
  return period === "all" ? "rating" : "won";
}

/** The best first. Equal figures share a place. */
export function ranked(rows: Row[], by: Column): (Row & { place: number })[] {
  const sorted = rows.toSorted((a, b) => b[by] - a[by]);
  const figures = sorted.map((row) => row[by]);
  return sorted.map((row) => ({ ...row, place: figures.indexOf(row[by]) + 1 }));
}
