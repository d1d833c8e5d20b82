/**
 * A sheet with a row for each box and a column for each player, at a table and for real dice alike.
 *
 * A column to write in is never narrower than a finger. When the players do not all fit, it shows
 * those round the one to follow, with buttons that lead to the others.
 */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { Icon } from "../design/Icon";
import { shortNames } from "../design/shortNames";
import { t } from "../words";
import { Die } from "./Die";
import { columnsThatFit, firstShown, isTooShort } from "./scoreLayout";
import "./score-grid.css";

export interface Row {
  name: string;
  /** The face that a number box counts. */
  face: number | null;
}

interface Props {
  rows: Row[];
  names: string[];
  totals: number[];
  /** The seat whose column is kept in sight. */
  follow: number;
  look: (seat: number) => "playing" | "won" | "resigned" | undefined;
  /** What stands above a player's name. */
  badge: (seat: number) => ComponentChildren;
  cell: (seat: number, row: number) => ComponentChildren;
  /** Whether it folds into two halves when it is too short for rows of a finger's height. */
  folds?: boolean;
  /** Whether each badge tells whose it is, so that it can stand for a name. */
  hasTokens?: boolean;
}

/** So many totals of players out of sight fit under the sheet. */
const MOST_TOTALS = 4;
const SLIVER_PX = 6;

/** True on a screen that makes each column as wide as its name needs. */
export const WholeNames = createContext(false);

export function ScoreGrid(props: Props) {
  const { rows, names, follow, totals } = props;
  const [paper, size] = useSize();
  const [scrolling, hidesRows] = useMoreBelow();
  const folded = Boolean(props.folds) && isTooShort(size, rows.length);
  const { count, slim, letters, roomy } = columnsThatFit(size, names, folded);
  const whole = useContext(WholeNames) || slim;
  const headings = useMemo(
    () => (whole ? names : shortNames(names, letters, 2)),
    [names.join(), whole, letters],
  );

  // Any entry brings the sheet back to the player to follow.
  const moment = `${follow} ${totals} ${count}`;
  const [leafed, setLeafed] = useState({ moment: "", first: 0 });
  const first = leafed.moment === moment ? leafed.first : firstShown(follow, count, names.length);
  const seats = [...names.keys()].slice(first, first + count);
  const [before, after] = [first, names.length - first - count];
  const leaf = (by: number) => setLeafed({ moment, first: first + by });
  const showsTotals = props.hasTokens && names.length - count <= MOST_TOTALS;
  const leafTotals = (from: number, to?: number) =>
    [...names.keys()].slice(from, to).map((seat) => (
      <span key={seat} class="leaf-total">
        {props.badge(seat)}
        {totals[seat]}
      </span>
    ));
  const earlier = t("page.grid.earlier", { count: before });
  const later = t("page.grid.later", { count: after });

  const all = [...rows.keys()];
  const numbers = rows.filter((row) => row.face).length;
  const parts = folded ? [all.slice(0, numbers), all.slice(numbers)] : [all];
  return (
    <div
      class={`score-grid ${folded ? "folded" : ""} ${slim ? "slim" : ""} ${roomy ? "roomy" : ""}`}
      ref={paper}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="halves" aria-label={t("page.grid.sheet")} tabIndex={0} {...scrolling}>
        {parts.map((part, index) => (
          <Part
            key={index}
            {...props}
            shown={part}
            seats={seats}
            headings={headings}
            width={size.width / count}
            last={index === parts.length - 1}
          />
        ))}
      </section>
      {hidesRows && (
        <div class="more-rows">
          <Icon name="next" />
        </div>
      )}
      {count < names.length && (
        <div class="leaves" data-repeats>
          <Button
            kind="quiet"
            icon="previous"
            label={earlier}
            aria-disabled={before === 0}
            onClick={() => leaf(-Math.min(count, before))}
          >
            <span>{showsTotals ? leafTotals(0, first) : earlier}</span>
          </Button>
          <Button
            kind="quiet"
            icon="next"
            label={later}
            aria-disabled={after === 0}
            onClick={() => leaf(Math.min(count, after))}
          >
            <span>{showsTotals ? leafTotals(first + count) : later}</span>
          </Button>
        </div>
      )}
    </div>
  );
}

function Part(
  props: Props & {
    shown: number[];
    seats: number[];
    headings: string[];
    width: number;
    last: boolean;
  },
) {
  const { rows, names, totals, shown, seats, look } = props;
  const best = Math.max(1, ...totals.filter((_, seat) => look(seat) !== "resigned"));
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">{t("page.grid.box")}</span>
          </th>
          {seats.map((seat) => (
            <th key={seat} scope="col" class={look(seat)} title={names[seat]}>
              {props.badge(seat)}
              <Heading name={props.headings[seat] ?? ""} width={props.width} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map((row) => (
          <tr key={row}>
            <th scope="row">
              <BoxName {...(rows[row] as Row)} />
            </th>
            {seats.map((seat) => (
              <td key={seat} class={look(seat)}>
                {props.cell(seat, row)}
              </td>
            ))}
          </tr>
        ))}
        {shown.length * 2 + 1 < rows.length && (
          <tr>
            <td colSpan={seats.length + 1} />
          </tr>
        )}
        {props.last && (
          <tr class="totals">
            <th scope="row">{t("page.grid.total")}</th>
            {seats.map((seat) => (
              <td key={seat} class={look(seat)}>
                <span class={totals[seat] === best ? "best" : undefined}>{totals[seat]}</span>
              </td>
            ))}
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** A name over its column. A word that is a little too wide is set smaller, and never broken. */
function Heading({ name, width }: { name: string; width: number }) {
  const heading = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = heading.current;
    if (!element) return;
    element.style.fontSize = "";
    const { clientWidth, scrollWidth } = element;
    if (clientWidth > 1 && scrollWidth > clientWidth)
      element.style.fontSize = `${(clientWidth - 1) / scrollWidth}em`;
  }, [name, width]);
  return (
    <bdi class="player" ref={heading}>
      {name}
    </bdi>
  );
}

export function BoxName({ name, face }: Row) {
  return (
    <span class="box-name">
      {face && <Die face={face} />}
      <span>{name}</span>
    </span>
  );
}

/** What is written in a box: its points, or a cross for none. */
export function Mark({ points }: { points: number | null }) {
  if (points !== 0) return <>{points}</>;
  return (
    <svg class="cross" viewBox="0 0 20 20" role="img" aria-label={t("page.grid.crossed_out")}>
      <path d="M4 3.5Q10 9 16.5 16.5M16 3.5Q9.5 9.5 3.5 16" />
    </svg>
  );
}

/** The props of an element that scrolls, and whether it has more than a sliver below. */
function useMoreBelow() {
  const ref = useRef<HTMLElement>(null);
  const [more, setMore] = useState(false);
  const measure = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = ref.current ?? {};
    setMore(scrollHeight - scrollTop - clientHeight > SLIVER_PX);
  };
  useLayoutEffect(measure);
  return [{ ref, onScroll: measure }, more] as const;
}

/** An element's size in rem. */
function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = () => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setSize({ width: measured.offsetWidth / rem, height: measured.offsetHeight / rem });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}
