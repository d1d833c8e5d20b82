/** What is written on the sheet, on screen and on paper alike. */
import { Die } from "../../games/Die";
import { say, t } from "../../words";
import type { Box, PlanillaView } from "./api";
import "./marks.css";

export function Mark({ points }: { points: number | null }) {
  if (points !== 0) return <>{points}</>;
  return (
    <svg class="pad-cross" viewBox="0 0 20 20" aria-hidden="true">
      <path d="M4 3.5Q10 9 16.5 16.5M16 3.5Q9.5 9.5 3.5 16" />
    </svg>
  );
}

export function BoxName({ box }: { box: Box }) {
  return (
    <span class="pad-box">
      {box.face && <Die face={box.face} />}
      <span>{say(box.name)}</span>
    </span>
  );
}

export function winners({ outcome, names }: PlanillaView): string {
  const players = outcome?.winners.map((seat) => names[seat] ?? "") ?? [];
  return t("planilla.wins", { players, count: players.length });
}
