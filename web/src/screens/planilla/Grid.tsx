/** The sheet on screen: a column for each player. The scorer's arrow keys move round it. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { duration } from "../../device/settings";
import { say, t } from "../../words";
import type { Box } from "./api";
import type { Keeping } from "./keeping";
import { BoxName, Mark } from "./marks";

export interface Place {
  seat: number;
  row: number;
}

interface Props {
  at: Keeping;
  onPick: (place: Place) => void;
}

const STEPS: Record<string, [seats: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));

export function Grid({ at, onPick }: Props) {
  const { view, token } = at;
  const { names, boxes, turn, totals, outcome } = view;
  const frame = useRef<HTMLElement>(null);
  const [cursor, setCursor] = useState<Place>({ seat: 0, row: 0 });
  const centre = turn ?? outcome?.winners[0] ?? 0;
  const best = Math.max(1, ...totals);

  const button = ({ seat, row }: Place) =>
    frame.current?.querySelector<HTMLElement>(`[data-seat="${seat}"][data-row="${row}"]`);

  useLayoutEffect(() => {
    const box = frame.current;
    const column = box?.querySelectorAll<HTMLElement>("thead th")[centre + 1];
    if (!box || !column) return;
    const place = { seat: centre, row: Math.max(0, view.sheets[centre]?.indexOf(null) ?? 0) };
    setCursor(place);
    if (box.contains(document.activeElement)) button(place)?.focus({ preventScroll: true });
    const labels = box.querySelector("th")?.offsetWidth ?? 0;
    const left = column.offsetLeft - (box.clientWidth + labels - column.offsetWidth) / 2;
    box.scrollTo({ left, behavior: duration(1) ? "smooth" : "instant" });
  }, [centre, view.round]);

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step || !token || event.altKey) return;
    event.preventDefault();
    const seat = within(cursor.seat + step[0], names.length);
    button({ seat, row: within(cursor.row + step[1], boxes.length) })?.focus();
  }

  const column = (seat: number) =>
    seat === turn ? "to-play" : outcome?.winners.includes(seat) ? "has-won" : undefined;

  return (
    <section
      ref={frame}
      class="pad"
      aria-label={t("planilla.title")}
      tabIndex={token ? undefined : 0}
      onKeyDown={onKeyDown}
    >
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span class="visually-hidden">{t("planilla.box")}</span>
            </th>
            {names.map((name, seat) => (
              <th key={seat} scope="col" class={column(seat)} aria-current={seat === turn}>
                <span class="pad-name" title={name}>
                  {outcome?.winners.includes(seat) && <Icon name="trophy" />}
                  <bdi class="clipped">{name}</bdi>
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {boxes.map((box, row) => (
            <tr key={box.box} class={box.face ? "number" : "pattern"}>
              <th scope="row">
                <BoxName box={box} />
              </th>
              {names.map((_, seat) => (
                <td key={seat} class={column(seat)}>
                  <Cell
                    at={at}
                    box={box}
                    place={{ seat, row }}
                    tabStop={seat === cursor.seat && row === cursor.row}
                    onFocus={setCursor}
                    onPick={onPick}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t("planilla.total")}</th>
            {totals.map((total, seat) => (
              <td key={seat} class={column(seat)}>
                <span class={total === best ? "highest" : undefined}>{total}</span>
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </section>
  );
}

interface CellProps extends Props {
  box: Box;
  place: Place;
  tabStop: boolean;
  onFocus: (place: Place) => void;
}

function Cell({ at: { view, token, pending }, box, place, tabStop, onFocus, onPick }: CellProps) {
  const { seat, row } = place;
  const here = (other: { seat: number; box: string | null } | null) =>
    other?.seat === seat && other.box === box.box;
  const sent = pending.filter((edit) => edit.action === "write").findLast(here);
  const points = sent ? sent.points : (view.sheets[seat]?.[row] ?? null);
  const flagged = view.flags.some(here);
  const invites =
    token && points === null && seat === view.turn && view.choices[seat]?.[row]?.length;
  const looks = { sent, flagged, invites, latest: here(view.last) && points !== null };
  const classes = Object.entries(looks).flatMap(([name, on]) => (on ? [name] : []));
  const className = ["pad-cell", ...classes].join(" ");

  const held = inWords(points);
  const reading = flagged ? t("planilla.cell.flagged", { held }) : held;
  const content = (
    <>
      <Mark points={points} />
      {flagged && <Icon name="alert" />}
    </>
  );
  if (!token) {
    return (
      <span class={className} role="img" aria-label={reading}>
        {content}
      </span>
    );
  }
  const player = view.names[seat] ?? "";
  return (
    <button
      type="button"
      class={className}
      data-seat={seat}
      data-row={row}
      tabIndex={tabStop ? 0 : -1}
      aria-label={t("planilla.cell.label", { player, box: say(box.name), held: reading })}
      onFocus={() => onFocus(place)}
      onClick={() => onPick(place)}
    >
      {content}
    </button>
  );
}

function inWords(points: number | null): string {
  if (points === null) return t("planilla.cell.open");
  return points ? t("planilla.points", { count: points }) : t("planilla.cell.crossed_out");
}
