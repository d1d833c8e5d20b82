/** Whose turn it is, and what has just happened. */
import { useEffect, useMemo, useState } from "preact/hooks";
import type { View } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { announce } from "../../device/announce";
import { say, t } from "../../words";
import { span } from "../../words/time";
import type { TableContext } from "./context";
import { DiceButton } from "./dice/DicePanel";
import type { Scene } from "./playback";

/** Further behind than a round of computers, a person may prefer to skip. */
const FAR_BEHIND = 20;
const URGENT_SECONDS = 10;
const CLOCK_SECONDS = 3600;

export function headline({ view, names }: TableContext, turn: number): string {
  const player = names[turn] ?? "";
  const mine = view.you.seats.includes(turn) && !view.seats[turn]?.stand_in;
  if (!mine) return t("page.turn_of", { player });
  return view.you.seats.length > 1 ? t("seat.your_turn", { player }) : t("page.your_turn");
}

interface Props {
  table: TableContext;
  scene: Scene;
  hint: { move: string; why: string } | null;
  onSkip: () => void;
}

export function Status({ table, scene, hint, onSkip }: Props) {
  const { view, names } = table;
  const { turn } = scene.frame;
  const said = scene.step?.says.map((sentence) => say(sentence, names)).join(" ");
  const mine = view.you.seats.includes(turn);
  return (
    <div class={`status ${mine ? "mine" : ""} ${hint ? "hinted" : ""}`}>
      <div class="status-words">
        <p class="headline">
          {hint && <Icon name="hint" />}
          <span class={hint ? undefined : "clipped"}>
            {hint ? hint.move : headline(table, turn)}
          </span>
          {view.you.seats.length === 0 && <span class="badge">{t("seat.watching")}</span>}
          <Countdown view={view} />
        </p>
        <p class="said">{hint ? hint.why : (said ?? t("seat.log.empty"))}</p>
      </div>
      {view.events - scene.events > FAR_BEHIND && (
        <Button kind="quiet" icon="last" label={t("seat.skip")} onClick={onSkip} />
      )}
      <DiceButton table={table} />
    </div>
  );
}

function Countdown({ view }: { view: View }) {
  const { timer, time_left } = view;
  const deadline = useMemo(() => Date.now() + (time_left ?? 0) * 1000, [time_left, view.seq]);
  const [, tick] = useState(0);
  useEffect(() => {
    if (time_left === null) return;
    const interval = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(interval);
  }, [time_left === null]);
  const left = Math.min(timer ?? 0, Math.max(0, Math.ceil((deadline - Date.now()) / 1000)));
  const urgent = time_left !== null && left <= URGENT_SECONDS;
  const warn = urgent && view.you.seats.includes(view.turn);
  useEffect(() => {
    if (warn) announce(t("seat.time_left", { time: span(left) }));
  }, [warn]);
  if (time_left === null) return null;
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <span
      class={urgent ? "badge bad" : "badge"}
      role="timer"
      aria-label={t("seat.time_left", { time: span(left) })}
    >
      <Icon name="clock" />
      {left < CLOCK_SECONDS ? clock : span(left)}
    </span>
  );
}
