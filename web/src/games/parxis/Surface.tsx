import { listed, type Point } from "../point";
import {
  COLOURS,
  CORRIDOR,
  type Colour,
  HALF,
  isSafe,
  NEST,
  type Perspective,
  SIDE,
  SQUARES,
  startOf,
} from "./geometry";
import { EMBLEMS } from "./Piece";
import "./surface.css";

export const BOARD_BOX = `${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}`;

const counted = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const moved = ({ x, y }: Point) => `translate(${x} ${y})`;
const STAR = "M0-2.7L.8-.9 2.6-.8 1.2.5 1.6 2.3 0 1.3-1.6 2.3-1.2.5-2.6-.8-.8-.9z";

interface Props {
  view: Perspective;
  /** What a screen reader calls a place. */
  name?: (place: string) => string;
}

/** The printed board, for use inside an SVG. */
export function Surface({ view, name }: Props) {
  return (
    <g class="parxis-surface">
      <rect class="rim" x={-SIDE / 2} y={-SIDE / 2} width={SIDE} height={SIDE} rx="5" />
      {COLOURS.map((colour) => (
        <Quarter key={colour} view={view} colour={colour} />
      ))}
      {counted(SQUARES).map((square) => (
        <Square key={square} view={view} name={name} square={square} />
      ))}
      <rect class="bevel" x={-HALF} y={-HALF} width={2 * HALF} height={2 * HALF} />
    </g>
  );
}

function Quarter({ view, colour }: Props & { colour: Colour }) {
  return (
    <g class={colour}>
      <g transform={moved(view.nest(colour))}>
        <rect class="ground" x={-NEST / 2} y={-NEST / 2} width={NEST} height={NEST} />
        <rect class="border" x="-32" y="-32" width="64" height="64" rx="3" />
        {counted(4).map((corner) => {
          const at = moved({ x: corner % 2 ? 26.5 : -26.5, y: corner > 2 ? 26.5 : -26.5 });
          return <path key={corner} class="motif" d={EMBLEMS[colour]} transform={at} />;
        })}
        <circle class="scallops" r="27" pathLength="36" />
        <circle class="dish" r="27" />
      </g>
      {counted(4).map((index) => (
        <circle
          key={index}
          class="hollow"
          r="7.6"
          transform={moved(view.spot("nest", colour, index - 1))}
        />
      ))}
      {counted(CORRIDOR).map((step) => (
        <g key={step}>
          <polygon class="corridor" points={listed(view.outline(`c${step}`, colour))} />
          <path
            class="motif"
            d={EMBLEMS[colour]}
            transform={`${moved(view.centre(`c${step}`, colour))} scale(.65)`}
          />
        </g>
      ))}
      <polygon class="ground" points={listed(view.goal(colour))} />
      <path
        class="motif"
        d={EMBLEMS[colour]}
        transform={`${moved(view.centre("goal", colour))} scale(1.6)`}
      />
    </g>
  );
}

function Square({ view, name, square }: Props & { square: number }) {
  const place = String(square);
  const owner = COLOURS.find((colour) => startOf(colour) === square);
  const number = view.along(place, "yellow", 7.2);
  return (
    <g
      class={`square ${isSafe(square) ? "safe" : ""} ${owner ? `start ${owner}` : ""}`}
      role={name && "img"}
      aria-label={name?.(place)}
    >
      <polygon points={listed(view.outline(place, "yellow"))} />
      {isSafe(square) && (
        <g transform={moved(view.centre(place, "yellow"))}>
          <circle r="3.7" />
          <path d={STAR} />
        </g>
      )}
      <text x={number.x} y={number.y} dy="0.36em">
        {square}
      </text>
    </g>
  );
}
