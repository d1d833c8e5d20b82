/** Each player's chance of winning through the game. Dragging along it goes through the game. */
import { useMemo } from "preact/hooks";
import type { GameUi } from "../../games/game";
import { t } from "../../words";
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
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

export function Chances({ review, ui, names, at, onGo }: Props) {
  const { start, moments, unit } = review;
  const { board } = start.frame;
  const now = (moments[at - 1] ?? start).values;
  const across = (step: number) => (100 * step) / Math.max(moments.length, 1);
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
          {start.values.map((_, seat) => (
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
        {names.map((name, seat) => (
          <li key={seat}>
            <svg viewBox="0 0 22 4" aria-hidden="true">
              <path d="M0 2H22" style={stroke(seat)} />
            </svg>
            <span class="clipped">{name}</span>
            <b>{amount(now[seat] ?? 0, unit)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
