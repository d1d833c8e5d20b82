/** The game in sentences, a paragraph to a turn. */
import { useMemo, useState } from "preact/hooks";
import type { Step } from "../../api/types";
import { Button } from "../../design/Button";
import { language, say, t } from "../../words";
import type { TableContext } from "./context";
import { Scroll } from "./Scroll";
import { asOneSentence } from "./sentences";

/** A long game has hundreds of turns, and drawing them all would slow every tap. */
const RECENT_TURNS = 30;
/** Someone playing alone never passes the turn. */
const LONGEST_TURN = 6;

type Turn = [Step, ...Step[]];

function turnsOf(steps: readonly Step[]): Turn[] {
  const turns: Turn[] = [];
  for (const step of steps) {
    const turn = turns.at(-1);
    const { seat, by } = turn?.[0].event ?? {};
    if (seat === step.event.seat && by === step.event.by && (turn?.length ?? 0) < LONGEST_TURN)
      turn?.push(step);
    else turns.push([step]);
  }
  return turns;
}

/** `told` is how many events the board has shown. */
export function Log({ table, told }: { table: TableContext; told: number }) {
  const [whole, setWhole] = useState(false);
  const steps = table.feed.steps.value;
  const count = Math.min(told, steps.length);
  const turns = useMemo(() => turnsOf(steps.slice(0, count)), [count]);
  return (
    <Scroll label={t("seat.log")}>
      {turns.length === 0 && <li class="soft">{t("seat.log.empty")}</li>}
      {!whole && turns.length > RECENT_TURNS && (
        <li>
          <Button kind="quiet" onClick={() => setWhole(true)}>
            {t("seat.log.earlier")}
          </Button>
        </li>
      )}
      {(whole ? turns : turns.slice(-RECENT_TURNS)).map((turn) => (
        <Entry key={turn[0].index} table={table} turn={turn} />
      ))}
    </Scroll>
  );
}

function Entry({ table: { view, ui, names }, turn }: { table: TableContext; turn: Turn }) {
  const { seat, by } = turn[0].event;
  return useMemo(
    () => (
      <li class="log-entry">
        <span class="token">
          <ui.Token board={view.board} seat={seat} />
        </span>
        <p>
          {asOneSentence(
            turn.flatMap((step) => step.says.map((sentence) => say(sentence, names))),
            names[seat] ?? "",
          )}{" "}
          {by !== "person" && !view.seats[seat]?.bot && (
            <span class="badge">{t(`seat.log.by.${by}`)}</span>
          )}
        </p>
      </li>
    ),
    [turn.length, language()],
  );
}
