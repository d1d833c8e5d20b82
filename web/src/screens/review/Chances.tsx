/** Each player's or team's chance of winning through the game. Dragging along it goes through the game. */
import { useMemo } from "preact/hooks";
import type { GameUi } from "../../games/game";
import { sidesOf } from "../../games/teams";
import { t, written } from "../../words";
import { amount } from "./amounts";
import { isFault, type Review } from "./api";

interface Props {
  review: Review;
  ui: GameUi;
  names: string[];
  at: number;
  onGo: (at: number) => void;
}

/** Lines differ by more than colour. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "12 3", "4 4", "2 6", "7 2 2 2 2 2"];

export function Chances({ review, ui, names, at, onGo }: Props) {
  const { start, moments, unit } = review;
  const { board } = start.frame;
  const now = (moments[at - 1] ?? start).values;
  const across = (step: number) => (100 * step) / Math.max(moments.length, 1);
  // Partners share their chance, so a team has one line: that of its first seat.
  const sides = sidesOf(ui, board, names.length);
  const stroke = (seat: number) => ({
    stroke: ui.tint(board, seat),
    strokeDasharray: DASHES[seat % DASHES.length],
  });

  const drawing = useMemo(() => {
    const rows = [start, ...moments].map(({ values }) => values);
    const all = unit === "chance" ? [0, 1] : rows.flat();
    const [low, high] = [Math.min(...all), Math.max(...all)];
    const down = (value = 0) => (100 * (high - value)) / (high - low || 1);
    return (
      <>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="level" d={`M0 ${down(unit === "chance" ? 0.5 : start.values[0])}H100`} />
          {sides.map(([seat = 0]) => (
            <polyline
              key={seat}
              style={stroke(seat)}
              points={rows.map((row, step) => `${across(step)},${down(row[seat])}`).join(" ")}
            />
          ))}
        </svg>
        {moments.map(
          ({ choice, event, values }, index) =>
            isFault(choice?.grade) && (
              <i
                key={index}
                class={`slip ${choice?.grade}`}
                style={{ left: `${across(index + 1)}%`, top: `${down(values[event.seat])}%` }}
              />
            ),
        )}
      </>
    );
  }, [review]);

  return (
    <section class="card chances">
      <h2>{t(`study.chart.${unit}`)}</h2>
      <div class="plot">
        {drawing}
        <i class="cursor" style={{ left: `${across(at)}%` }} />
        <input
          type="range"
          max={moments.length}
          value={at}
          aria-label={t("study.step")}
          onInput={(event) => onGo(event.currentTarget.valueAsNumber)}
        />
      </div>
      <ul class="bare-list row small">
        {sides.map(([seat = 0, ...partners]) => (
          <li key={seat}>
            <svg viewBox="0 0 22 4" aria-hidden="true">
              <path d="M0 2H22" style={stroke(seat)} />
            </svg>
            <span class="clipped">
              {written([seat, ...partners].map((each) => names[each] ?? ""))}
            </span>
            <b>{amount(now[seat] ?? 0, unit)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
