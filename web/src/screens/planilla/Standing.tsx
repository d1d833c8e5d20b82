/** Whose turn it is or who won, what was last written, and who leads. */
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { say, t } from "../../words";
import type { PlanillaView } from "./api";
import type { Keeping } from "./keeping";

export function winners({ outcome, names }: PlanillaView): string {
  const players = outcome?.winners.map((seat) => names[seat] ?? "") ?? [];
  return t("planilla.wins", { players, count: players.length });
}

function headline(view: PlanillaView): string {
  if (view.turn === null) return winners(view);
  return t("page.turn_of", { player: view.names[view.turn] ?? "" });
}

export function Standing({ at: { view, token, connection } }: { at: Keeping }) {
  const { outcome, last, names, flags } = view;
  const opening = t(token ? "planilla.how" : "planilla.following");
  const news = outcome ? say(outcome.says) : last ? say(last.says, names) : opening;
  const warnings = flags.map((flag) => say(flag.says, names));
  const before = useRef(view);
  useEffect(() => {
    const { seq, changes, outcome: ended } = before.current;
    before.current = view;
    if (view.seq === seq) return;
    sound(outcome && !ended ? "win" : "score");
    const change = view.changes < changes ? t("planilla.undone") : news;
    announce([change, ...warnings, headline(view)].join(" "));
  }, [view]);
  return (
    <div class={outcome ? "pad-standing ended" : "pad-standing"}>
      <div class="pad-headline">
        {outcome && <Icon name="trophy" />}
        <h2 class={outcome ? undefined : "clipped"}>{headline(view)}</h2>
        {!outcome && (
          <span class="badge">
            {t("planilla.round", { round: view.round, rounds: view.boxes.length })}
          </span>
        )}
      </div>
      <p class="pad-news soft small">{news}</p>
      {connection === "offline" && (
        <p class="notice bad small" role="status">
          {t("planilla.offline")}
        </p>
      )}
      {warnings.length > 0 && <p class="notice bad small pad-warning">{warnings[0]}</p>}
    </div>
  );
}

export function Ranking({ view: { names, totals } }: { view: PlanillaView }) {
  const order = totals.map((total, seat) => ({ total, seat })).sort((a, b) => b.total - a.total);
  return (
    <ol class="pad-ranking bare-list">
      {order.map(({ total, seat }) => (
        <li key={seat}>
          <span class="soft">{1 + totals.filter((other) => other > total).length}</span>
          <bdi class="clipped">{names[seat]}</bdi>
          <b>{total}</b>
        </li>
      ))}
    </ol>
  );
}
