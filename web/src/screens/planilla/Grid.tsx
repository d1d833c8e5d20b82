/** The sheet on screen: a column for each player. The scorer's arrow keys move round it. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { Mark, ScoreGrid } from "../../games/ScoreGrid";
import { say, t } from "../../words";
import type { Box } from "./api";
import type { PlanillaFeed } from "./feed";

export interface Place {
  seat: number;
  row: number;
}

interface Props {
  feed: PlanillaFeed;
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

export function Grid({ feed, onPick }: Props) {
  const view = feed.sheet.value;
  const { names, boxes, turn, totals, outcome } = view;
  const frame = useRef<HTMLDivElement>(null);
  const centre = turn ?? outcome?.winners[0] ?? 0;
  const [cursor, setCursor] = useState<Place>({ seat: centre, row: 0 });
  /** The seat in sight. It is an object so that each key press moves the focus. */
  const [followed, follow] = useState({ seat: centre, focus: false });

  function moveTo(place: Place) {
    setCursor(place);
    follow({ seat: place.seat, focus: frame.current?.contains(document.activeElement) ?? false });
  }
  useLayoutEffect(() => {
    moveTo({ seat: centre, row: Math.max(0, view.sheets[centre]?.indexOf(null) ?? 0) });
  }, [centre, view.round]);
  useLayoutEffect(() => {
    if (followed.focus) frame.current?.querySelector<HTMLElement>(".entry[tabindex='0']")?.focus();
  }, [followed]);

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step || !view.can_write || event.altKey) return;
    event.preventDefault();
    moveTo({
      seat: within(cursor.seat + step[0], names.length),
      row: within(cursor.row + step[1], boxes.length),
    });
  }

  const won = (seat: number) => outcome?.winners.includes(seat);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its buttons
    <div ref={frame} class="pad" onKeyDown={onKeyDown}>
      <ScoreGrid
        rows={boxes.map(({ name, face }) => ({ name: say(name), face }))}
        names={names}
        totals={totals}
        follow={followed.seat}
        look={(seat) => (seat === turn ? "playing" : won(seat) ? "won" : undefined)}
        badge={(seat) => won(seat) && <Icon name="trophy" />}
        cell={(seat, row) => (
          <Cell
            feed={feed}
            box={boxes[row] as Box}
            place={{ seat, row }}
            tabStop={seat === cursor.seat && row === cursor.row}
            onFocus={setCursor}
            onPick={onPick}
          />
        )}
      />
    </div>
  );
}

interface CellProps extends Props {
  box: Box;
  place: Place;
  tabStop: boolean;
  onFocus: (place: Place) => void;
}

function Cell({ feed, box, place, tabStop, onFocus, onPick }: CellProps) {
  const view = feed.sheet.value;
  const { seat, row } = place;
  const here = (other: { seat: number; box: string | null } | null) =>
    other?.seat === seat && other.box === box.box;
  const points = view.sheets[seat]?.[row] ?? null;
  const flagged = view.flags.some(here);
  const open =
    view.can_write && points === null && seat === view.turn && view.choices[seat]?.[row]?.length;
  const looks = { flagged, open, latest: here(view.last) && points !== null };
  const classes = Object.entries(looks).flatMap(([name, on]) => (on ? [name] : []));
  const className = ["entry", ...classes].join(" ");

  const held = inWords(points);
  const reading = flagged ? t("planilla.cell.flagged", { held }) : held;
  const content = (
    <>
      <Mark points={points} />
      {flagged && <Icon name="alert" />}
    </>
  );
  if (!view.can_write) {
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
