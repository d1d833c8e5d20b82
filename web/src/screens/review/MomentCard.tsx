/** What happened at one moment, what the coach makes of it, and what would have been better. */
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../design/Button";
import type { GameUi } from "../../games/game";
import { say, t } from "../../words";
import { gradeAndLoss, signed } from "./amounts";
import { type Graded, isFault, type Unit } from "./api";
import type { Walk } from "./walk";

interface Props {
  walk: Walk;
  unit: Unit;
  ui: GameUi;
  names: string[];
}

export function MomentCard({ walk, unit, ui, names }: Props) {
  const { moment, look, attempt, inLine } = walk;
  const { choice, luck } = moment ?? {};
  const { better, allows } = choice ?? {};
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // The button that was pressed, or the board, has made way for another.
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [look, !inLine]);

  const words = () => {
    if (!moment) return t("study.beginning");
    const player = names[moment.event.seat] ?? "";
    if (look === "trying") return t("study.find_better", { player });
    if (attempt) return t("study.you_tried", { move: ui.describe(attempt.event.move) });
    if (look === "better" && better) {
      return t("coach.better", { move: ui.describe(better.move), why: say(better.reason, names) });
    }
    const told = (inLine ?? moment).says.map((sentence) => say(sentence, names)).join(" ");
    return inLine ? t("study.could_follow", { play: told }) : told;
  };
  const judged = attempt
    ? better?.options[attempt.event.move]
    : look === "played" && !inLine && choice;
  return (
    <section class="card moment" ref={card} tabIndex={-1}>
      <p aria-live="polite">
        {words()} {judged && <Mark {...judged} unit={unit} />}
        {typeof luck === "number" && (
          <span class="badge">
            {t("coach.luck")} {signed(luck, unit)}
          </span>
        )}
        {allows && look === "played" && <span class="allows">{say(allows.reason, names)}</span>}
      </p>
      {better && (
        <div class="row">
          {look === "played" && !inLine && !!allows?.line.length && (
            <Button key="follow" kind="primary" icon="play" onClick={walk.follow}>
              {t("study.see_line")}
            </Button>
          )}
          {inLine && (
            <Button key="follow" icon="undo" onClick={() => walk.see("played")}>
              {t("study.back_to_game")}
            </Button>
          )}
          {look !== "trying" && (
            <Button key="try" icon="redo" onClick={() => walk.see("trying")}>
              {t("study.try_again")}
            </Button>
          )}
          {look === "better" ? (
            <Button key="see" onClick={() => walk.see("played")}>
              {t("study.see_played")}
            </Button>
          ) : (
            <Button key="see" icon="hint" onClick={() => walk.see("better")}>
              {t("study.see_better")}
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

function Mark({ grade, loss, unit }: Graded & { unit: Unit }) {
  const look = isFault(grade) ? "bad" : grade === "best" || grade === "good" ? "good" : "";
  return <span class={`badge ${look}`}>{gradeAndLoss({ grade, loss }, unit)}</span>;
}
