/** How much a person's moves have cost them, game by game. */
import { useState } from "preact/hooks";
import { post } from "../../api/client";
import { Button } from "../../design/Button";
import { Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { ago } from "../../words/time";
import { amount } from "../review/amounts";
import { askOfTable, type Figures, madeReview } from "../review/api";
import type { Played } from "./tally";

const CHARTED = 10;

/** `games` are of one kind, the latest first. */
export function Errors({ games }: { games: Played[] }) {
  // Games alone are measured in points and the rest in chances, so one chart cannot hold both.
  const alone = games[0]?.result === "alone";
  const latest = games.filter(({ result }) => (result === "alone") === alone).slice(0, CHARTED);
  const ids = latest.map(({ table }) => table.id);
  const [progress, setProgress] = useState<number | null>(null);
  const { value, error, retry } = useLoad(
    () => post<{ reviews: Record<string, Figures> }>("/api/history", { ids }),
    [ids.join()],
  );
  if (!value) return error ? <Failure error={error} retry={retry} /> : null;

  const missing = ids.filter((id) => !value.reviews[id]?.over);
  const bars = latest.toReversed().flatMap(({ table, seat }) => {
    const figures = value.reviews[table.id];
    const own = figures?.over && figures.players[seat];
    if (!own || own.choices === 0) return [];
    const cost = own.error / own.choices;
    return { table, cost, text: amount(cost, figures.unit) };
  });
  const highest = Math.max(...bars.map(({ cost }) => cost));

  async function reviewTheRest() {
    try {
      for (const [done, id] of missing.entries()) {
        setProgress(done / missing.length);
        await askOfTable(id);
        await madeReview(id, (share) => setProgress((done + share) / missing.length));
      }
    } catch (refusal) {
      toastError(refusal);
    }
    setProgress(null);
    retry();
  }

  if (bars.length + missing.length === 0) return null;
  return (
    <section class="card stack errors">
      <div>
        <h2>{t("study.history.errors")}</h2>
        <p class="soft small">{t("study.history.errors.text")}</p>
      </div>
      {bars.length > 0 && (
        <ol class="bare-list">
          {bars.map(({ table, cost, text }) => (
            <li key={table.id}>
              <a href={`/t/${table.id}/review`} aria-label={`${ago(table.updated)}: ${text}`}>
                {text}
                <i style={{ height: `${highest ? (5 * cost) / highest : 0}rem` }} />
              </a>
            </li>
          ))}
        </ol>
      )}
      {progress !== null && <Waiting text={t("coach.reviewing")} progress={progress} />}
      {progress === null && missing.length > 0 && (
        <Button icon="chart" onClick={reviewTheRest}>
          {t("study.history.review", { count: missing.length })}
        </Button>
      )}
    </section>
  );
}
