/** Lengths of time, in the reader's language. */
import { language } from ".";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

function inLargestUnit(seconds: number) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? UNITS[3];
  return { unit, count: Math.round(seconds / size) };
}

/** "30 seconds", "1 day". */
export function span(seconds: number): string {
  const { unit, count } = inLargestUnit(seconds);
  return count.toLocaleString(language(), { style: "unit", unit, unitDisplay: "long" });
}

/** "5 minutes ago", "yesterday", for a time in seconds since 1970. */
export function ago(time: number): string {
  const { unit, count } = inLargestUnit(Date.now() / 1000 - time);
  const format = new Intl.RelativeTimeFormat(language(), { numeric: "auto" });
  return format.format(unit === "second" ? 0 : -count, unit);
}
