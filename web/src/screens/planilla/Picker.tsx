/** The scores that one box can take. */
import { useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Icon } from "../../design/Icon";
import { Die } from "../../games/Die";
import { Mark } from "../../games/ScoreGrid";
import { say, t } from "../../words";
import type { Box, Edit, Score } from "./api";
import type { PlanillaFeed } from "./feed";
import { whyNotWrite } from "./foresee";
import type { Place } from "./Grid";

interface Props {
  feed: PlanillaFeed;
  place: Place;
  onClose: () => void;
}

export function Picker({ feed, place: { seat, row }, onClose }: Props) {
  // It stays as it was when it opened: a choice is made against what its writer saw.
  const [view] = useState(feed.sheet.peek());
  const box = view.boxes[row];
  if (!box) return null;
  const held = view.sheets[seat]?.[row] ?? null;
  const allowed = box.scores.filter(({ points }) => view.choices[seat]?.[row]?.includes(points));
  const zeroLast = allowed.toSorted((a, b) => Number(a.points === 0) - Number(b.points === 0));
  const barred = box.scores
    .map(({ points }) => whyNotWrite(view, seat, box.box, points))
    .find(Boolean);
  const outOfTurn = held === null && view.turn !== null && view.turn !== seat;
  const canWin = box.ends_when_served && !view.outcome && view.sheets[seat]?.includes(null);
  const choose = (chosen: Edit) => () => {
    onClose();
    feed.edit(chosen, view);
  };
  const write = (points: number | null) => choose({ action: "write", seat, box: box.box, points });

  const erase = held !== null && (
    <Button icon="trash" onClick={write(null)}>
      {t("planilla.pick.erase")}
    </Button>
  );
  const title = t("planilla.pick.title", { box: box.name, player: view.names[seat] ?? "" });
  return (
    <Dialog title={title} onClose={onClose} footer={erase}>
      <div class="stack">
        {outOfTurn && (
          <p class="notice">
            {t("planilla.pick.out_of_turn", { player: view.names[view.turn ?? 0] ?? "" })}
          </p>
        )}
        {barred && <p class="soft">{say(barred)}</p>}
        <div class={box.face ? "pad-scores paired" : "pad-scores"}>
          {zeroLast.map((score) => (
            <Button
              key={score.points}
              data-points={score.points}
              aria-current={score.points === held}
              onClick={write(score.points)}
            >
              <How box={box} score={score} />
              <b>
                <Mark points={score.points} />
              </b>
            </Button>
          ))}
          {canWin && (
            <Button onClick={choose({ action: "win_outright", seat })}>
              <span>{t("planilla.pick.wins")}</span>
              <b>
                <Icon name="trophy" />
              </b>
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function How({ box: { face }, score }: { box: Box; score: Score }) {
  if (!face || score.kind !== "dice") return <span>{t(`planilla.pick.kind.${score.kind}`)}</span>;
  const count = score.points / face;
  return (
    <span class="pad-handful" role="img" aria-label={t("planilla.pick.dice", { count })}>
      {Array.from({ length: count }, (_, n) => (
        <Die key={n} face={face} />
      ))}
    </span>
  );
}
