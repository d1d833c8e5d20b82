/** The game so far: one short line for a turn, or on request every step in sentences. */
import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Die } from "../../games/Die";
import { language, t, written } from "../../words";
import type { TableContext } from "./context";
import { Scroll } from "./Scroll";
import { inSentences } from "./sentences";
import { isPlay, phrasesOf, type Turn, turnsOf } from "./turns";

/** A long game has hundreds of turns, and drawing them all would slow every tap. */
const RECENT_TURNS = 30;

/** `told` is how many events the board has shown. */
export function Log({ table, told }: { table: TableContext; told: number }) {
  const [whole, setWhole] = useState(false);
  const [inFull, setInFull] = useState(false);
  const steps = table.feed.steps.value;
  const count = Math.min(told, steps.length);
  const turns = useMemo(
    () => turnsOf(steps.slice(0, count), table.view.game, table.ui.brief),
    [count],
  );
  return (
    <Scroll label={t("seat.log")}>
      {turns.length === 0 && <li class="soft">{t("seat.log.empty")}</li>}
      {turns.length > 0 && (
        <li class="log-options">
          <Button kind="quiet" onClick={() => setInFull(!inFull)}>
            {t(inFull ? "seat.log.in_brief" : "seat.log.in_full")}
          </Button>
          {!whole && turns.length > RECENT_TURNS && (
            <Button kind="quiet" onClick={() => setWhole(true)}>
              {t("seat.log.earlier")}
            </Button>
          )}
        </li>
      )}
      {(whole ? turns : turns.slice(-RECENT_TURNS)).map((turn) => (
        <Entry key={turn[0].index} table={table} turn={turn} inFull={inFull} />
      ))}
    </Scroll>
  );
}

interface Props {
  table: TableContext;
  turn: Turn;
}

function Entry({ table, turn, inFull }: Props & { inFull: boolean }) {
  const { view, ui, names } = table;
  const { seat, by } = turn[0].event;
  return useMemo(
    () => (
      <li class="log-entry">
        <span class="token">
          <ui.Token board={view.board} seat={seat} />
        </span>
        <p>
          {inFull || !isPlay(turn[0], view.game) ? (
            inSentences(turn, names)
          ) : (
            <Line table={table} turn={turn} />
          )}{" "}
          {by !== "person" && !view.seats[seat]?.bot && (
            <span class="badge">{t(`seat.log.by.${by}`)}</span>
          )}
        </p>
      </li>
    ),
    [turn.length, inFull, language(), names.join()],
  );
}

function Line({ table: { ui, names }, turn }: Props) {
  return (
    <>
      <bdi class="log-name">{names[turn[0].event.seat]}</bdi>
      {phrasesOf(turn, ui.brief, names).map(({ dice, clauses }, index) => (
        <span key={index}>
          {" "}
          {dice.length > 0 && (
            <span class="log-dice" role="img" aria-label={written(dice)}>
              {dice.map((face, place) => (
                <Die key={place} face={face} />
              ))}
            </span>
          )}{" "}
          {clauses.map((clause, place) => (
            <Fragment key={place}>
              {place > 0 && " "}
              <span class="log-clause">
                {clause}
                {place < clauses.length - 1 && ","}
              </span>
            </Fragment>
          ))}
        </span>
      ))}
    </>
  );
}
