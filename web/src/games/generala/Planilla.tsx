import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { t } from "../../words";
import { Die } from "../Die";
import { boxName, type Position } from "./position";
import { Token } from "./Token";
import "./planilla.css";

interface Props {
  position: Position;
  names: string[];
  /** The seat whose column stands out. */
  turn: number;
  playing: boolean;
  /** The box being filled now, and the one filled last. */
  writing?: string;
  last?: { seat: number; box?: string };
  suggested?: string;
  doubted: string | null;
  /** Missing while no box can be chosen. */
  onChoose?: (box: string) => void;
}

const NUMBER_BOXES = 6;
/** In rem. A sheet too short for rows of a finger's height folds into two halves. */
const ROW = 2.75;
const LABELS = { whole: 7.5, folded: 6.5 };
const COLUMN = { whole: 3.5, folded: 1.55 };

/** The score sheet. When its columns do not all fit, it shows a page of them that follows the turn. */
export function Planilla(props: Props) {
  const { position, turn } = props;
  const { boxes, sheets } = position;
  const [paper, size] = useSize();
  const folded = size.height < (boxes.length + 2) * ROW;
  const room = folded
    ? (size.width - LABELS.folded - 2 * (ROW - COLUMN.folded)) / 2 / COLUMN.folded
    : (size.width - LABELS.whole) / COLUMN.whole;
  const pages = Math.ceil(sheets.length / Math.max(1, Math.floor(room)));
  const perPage = Math.ceil(sheets.length / pages);

  const [leafed, setLeafed] = useState({ position, by: 0 });
  const by = leafed.position === position ? leafed.by : 0;
  const page = (((Math.floor(turn / perPage) + by) % pages) + pages) % pages;
  const seats = sheets.map((_, seat) => seat).slice(page * perPage, (page + 1) * perPage);
  const leaf = (step: number) => setLeafed({ position, by: by + step });

  const parts = folded ? [boxes.slice(0, NUMBER_BOXES), boxes.slice(NUMBER_BOXES)] : [boxes];
  return (
    <div class={`score-sheet ${folded ? "folded" : ""}`} ref={paper}>
      <div class="halves">
        {parts.map((part, index) => (
          <Part
            key={index}
            {...props}
            boxes={part}
            seats={seats}
            totals={index === parts.length - 1}
          />
        ))}
      </div>
      {pages > 1 && (
        <div class="leaves">
          <Button
            kind="quiet"
            icon="previous"
            label={t("board.generala.earlier")}
            onClick={() => leaf(-1)}
          />
          <span>
            {t("board.generala.page", {
              first: page * perPage + 1,
              last: page * perPage + seats.length,
              players: sheets.length,
            })}
          </span>
          <Button
            kind="quiet"
            icon="next"
            label={t("board.generala.later")}
            onClick={() => leaf(1)}
          />
        </div>
      )}
    </div>
  );
}

type PartProps = Props & { boxes: string[]; seats: number[]; totals: boolean };

function Part(props: PartProps) {
  const { position, names, turn, playing, boxes, seats, onChoose } = props;
  const look = (seat: number) =>
    position.resigned.includes(seat) ? "resigned" : playing && seat === turn ? "playing" : "";
  const best = Math.max(1, ...position.totals.filter((_, it) => !position.resigned.includes(it)));
  return (
    <table aria-label={t("board.generala.sheet")}>
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">{t("board.generala.box")}</span>
          </th>
          {seats.map((seat) => (
            <th key={seat} scope="col" class={look(seat)} title={names[seat]}>
              <Token seat={seat} />
              <span class="clipped">{names[seat]}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {boxes.map((box) => {
          const index = position.boxes.indexOf(box);
          return (
            <tr key={box}>
              <th scope="row" class={index < NUMBER_BOXES ? "number" : ""}>
                {index < NUMBER_BOXES && <Die face={index + 1} />}
                <span>{boxName(box)}</span>
              </th>
              {seats.map((seat) => (
                // biome-ignore lint/a11y/useKeyWithClickEvents: keys reach it as its button's click.
                <td
                  key={seat}
                  class={look(seat)}
                  // A box with no offer is tried all the same, so that the table says why not.
                  onClick={() => seat === turn && onChoose?.(box)}
                >
                  <Entry {...props} seat={seat} box={box} />
                </td>
              ))}
            </tr>
          );
        })}
        {props.totals && boxes.length < NUMBER_BOXES - 1 && (
          <tr>
            <td colSpan={seats.length + 1} />
          </tr>
        )}
        {props.totals && (
          <tr class="totals">
            <th scope="row">{t("generala.total")}</th>
            {seats.map((seat) => (
              <td
                key={seat}
                class={`${look(seat)} ${position.totals[seat] === best ? "best" : ""}`}
              >
                {position.totals[seat]}
              </td>
            ))}
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Entry(props: Props & { seat: number; box: string }) {
  const { position, seat, box, last } = props;
  const offer = seat === props.turn ? position.offers[box] : undefined;
  const writing = offer !== undefined && props.writing === box;
  const points = writing ? offer : (position.sheets[seat]?.[position.boxes.indexOf(box)] ?? null);
  if (points !== null) {
    const latest = writing || (!props.writing && last?.seat === seat && last.box === box);
    return (
      <span class={`entry ${writing ? "writing" : ""} ${latest ? "latest" : ""}`}>
        {points || (
          <svg viewBox="0 0 20 20" role="img" aria-label={t("board.generala.crossed_out")}>
            <path d="M3 4q7 5 14 13M16 3Q9 9 4 17" />
          </svg>
        )}
      </span>
    );
  }
  if (offer === undefined || props.writing) return null;
  const look = `offer ${offer ? "" : "nothing"} ${box === props.suggested ? "suggested" : ""} ${box === props.doubted ? "doubted" : ""}`;
  if (!props.onChoose) return <span class={look}>{offer}</span>;
  const key = offer ? "board.generala.score" : "board.generala.cross_out";
  return (
    <button
      type="button"
      class={look}
      aria-label={t(key, { count: offer, box: boxName(box) })}
      data-box={box}
    >
      {offer}
    </button>
  );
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
