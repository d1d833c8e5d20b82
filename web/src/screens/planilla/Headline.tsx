/** Whose turn it is or who won, what was last written, and who leads. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { say, t } from "../../words";
import type { PlanillaView } from "./api";
import type { PlanillaFeed } from "./feed";

/** In letters. If anyone's title is longer, all are set smaller. */
const LONG_TITLE = 16;

export function winners({ outcome, names }: PlanillaView): string {
  const players = outcome?.winners.map((seat) => names[seat] ?? "") ?? [];
  return t("planilla.wins", { players, count: players.length });
}

function title(view: PlanillaView): string {
  if (view.turn === null) return winners(view);
  return t("page.turn_of", { player: view.names[view.turn] ?? "" });
}

export function Headline({ feed }: { feed: PlanillaFeed }) {
  const view = feed.sheet.value;
  const { outcome, last, names, flags } = view;
  const opening = t(view.can_write ? "planilla.how" : "planilla.following");
  const news = outcome ? say(outcome.says) : last ? say(last.says, names) : opening;
  const [undone, setUndone] = useState("");
  const longest = names
    .map((player) => t("page.turn_of", { player }))
    .reduce((a, b) => (b.length > a.length ? b : a));
  const warnings = flags.map((flag) => say(flag.says, names));
  const unsent = feed.unsent.value.length;
  const before = useRef(view);
  useEffect(() => {
    const { changes, outcome: ended, last: gone } = before.current;
    before.current = view;
    if (view.changes === changes && JSON.stringify(last) === JSON.stringify(gone)) return;
    sound(outcome && !ended ? "win" : "score");
    const isUndo = gone && view.changes < changes;
    const undoing = isUndo ? t("planilla.undone", { change: say(gone.says, names) }) : "";
    setUndone(undoing);
    announce([undoing || news, ...warnings, title(view)].join(" "));
  }, [view]);
  return (
    <div class={outcome ? "pad-standing ended" : "pad-standing"}>
      <div class="pad-headline">
        {outcome && <Icon name="trophy" />}
        <h2 class={longest.length > LONG_TITLE ? "long" : undefined} data-longest={longest}>
          <span>{title(view)}</span>
        </h2>
        {!outcome && (
          <span class="badge">
            {t("planilla.round", { round: view.round, rounds: view.boxes.length })}
          </span>
        )}
      </div>
      <p class={`pad-news soft small ${last ? "" : "opening"}`}>{(!outcome && undone) || news}</p>
      {feed.connection.value === "offline" && (
        <p class="notice bad small" role="status">
          {unsent ? t("planilla.offline.unsent", { count: unsent }) : t("planilla.offline")}
        </p>
      )}
      {warnings.length > 0 && <p class="notice bad small pad-warning">{warnings[0]}</p>}
    </div>
  );
}

export function Ranking({ view: { names, totals, outright } }: { view: PlanillaView }) {
  // A throw that wins on the spot beats any total.
  const merits = totals.map((total, seat) => (seat === outright ? Number.MAX_VALUE : total));
  const order = merits.map((merit, seat) => ({ merit, seat })).sort((a, b) => b.merit - a.merit);
  return (
    <ol class="pad-ranking bare-list">
      {order.map(({ merit, seat }) => (
        <li key={seat}>
          <span class="soft">{1 + merits.filter((other) => other > merit).length}</span>
          <bdi class="clipped">{names[seat]}</bdi>
          <b>
            {seat === outright && <Icon name="trophy" />} {totals[seat]}
          </b>
        </li>
      ))}
    </ol>
  );
}
