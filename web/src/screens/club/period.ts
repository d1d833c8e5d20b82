/** Which results a figure counts: those of one game or of all, today, in a season or ever. */
import type { Schema } from "../../api/types";

type Season = Schema<"SeasonView">;

export interface Filter {
  game: string | null;
  /** A season is known by the time at which it starts. */
  period: "today" | "all" | number;
}

/** An evening that runs past midnight is still the same evening until this hour. */
const DAWN = 5;

export function startOfToday(now = new Date()): number {
  const day = now.getDate() - (now.getHours() < DAWN ? 1 : 0);
  return new Date(now.getFullYear(), now.getMonth(), day).getTime() / 1000;
}

export function currentSeason(seasons: Season[], now = new Date()): Season | undefined {
  return seasons.findLast(({ since }) => since <= now.getTime() / 1000);
}

/** The query string for the routes of standings and results. */
export function queryOf({ game, period }: Filter, seasons: Season[], now = new Date()): string {
  const season = seasons.find(({ since }) => since === period);
  const since = period === "today" ? startOfToday(now) : season?.since;
  const given = Object.entries({ game, since, until: season?.until }).filter(
    ([, it]) => it != null,
  );
  return `${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** What a date field holds for a time, by this device's clock. */
export function dateField(time: number): string {
  const date = new Date(time * 1000);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The time at which a date field's day starts. */
export function startOfDay(field: string): number {
  return new Date(`${field}T00:00`).getTime() / 1000;
}
