import { t } from "../../words";
import type { Unit } from "./api";

/** "4.5%" or "12 pt". */
export function amount(value: number, unit: Unit): string {
  return unit === "points"
    ? t("coach.points", { points: value })
    : t("core.percent", { number: 100 * value });
}

export function signed(value: number, unit: Unit): string {
  const size = amount(Math.abs(value), unit);
  return size === amount(0, unit) ? size : `${value < 0 ? "−" : "+"}${size}`;
}
