/** Whose turn it is, and what has just happened. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { shortNames } from "../../design/shortNames";
import { t } from "../../words";
import { speak } from "../../words/speech";
import { TurnTimer } from "./Clock";
import type { TableContext } from "./context";
import { DiceButton } from "./dice/DicePanel";
import type { Scene } from "./playback";
import { told } from "./sentences";

/** Further behind than a round of computers, a person may prefer to skip. */
const FAR_BEHIND = 20;
/** In letters. A longer title is set smaller, on two lines. */
const LONG_TITLE = 16;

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

/** Words that would outgrow their room are set smaller, so that the board stays where it is. */
function fit(words: HTMLElement | null): void {
  words?.classList.remove("wordy");
  const room = words && Number.parseFloat(getComputedStyle(words).minHeight);
  if (room && words.offsetHeight > room + 1) words.classList.add("wordy");
}

export function Status({ table, scene, hint, onSkip }: Props) {
  const { view, names } = table;
  const { turn } = scene.frame;
  const said = scene.step && told(scene.step, names);
  const mine = view.you.seats.includes(turn);
  const short = { ...table, names: shortNames(names, LONG_TITLE) };
  const title = hint ? hint.move : headline(short, turn);
  useEffect(() => speak(hint ? `${hint.move}. ${hint.why}` : ""), [hint?.move, hint?.why]);
  const words = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => fit(words.current), [said, hint, title]);
  return (
    <div class={`status ${mine ? "mine" : ""} ${hint ? "hinted" : ""}`}>
      <div class="status-words" ref={words}>
        <p class="headline">
          {hint && <Icon name="hint" />}
          <span class={title.length > LONG_TITLE ? "long" : undefined}>{title}</span>
          {view.you.seats.length === 0 && <span class="badge">{t("seat.watching")}</span>}
          <TurnTimer table={table} />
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
