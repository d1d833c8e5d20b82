import { t } from "../../words";
import { type Graded, isFault, type Unit } from "./api";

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

/** "Mistake −12%". A fault in a game all but lost may have cost too little to write. */
export function gradeAndLoss({ grade, loss }: Graded, unit: Unit): string {
  const costs = isFault(grade) && amount(loss, unit) !== amount(0, unit);
  return [t(`coach.grade.${grade}`), ...(costs ? [signed(-loss, unit)] : [])].join(" ");
}
