import { settings } from "../../device/settings";
import { distance, listed, type Point, towards } from "../point";
import type { Perspective } from "./geometry";
import { EMBLEMS } from "./Piece";
import "./surface.css";

const moved = ({ x, y }: Point) => `translate(${x} ${y})`;
const MIDDLE = { x: 0, y: 0 };
const STAR = "M0-2.7L.8-.9 2.6-.8 1.2.5 1.6 2.3 0 1.3-1.6 2.3-1.2.5-2.6-.8-.8-.9z";
/** The width of each scallop round a nest's dish. */
const SCALLOP = 4.7;
/** A large number stands this much further from the end of its square. */
const LARGE_INSET = 0.9;
const DIGIT_WIDTH = 5;
/** Pieces are drawn smaller than this only on the squares that the centre cuts short. */
const CORNER_SCALE = 0.7;

interface Props {
  view: Perspective;
  /** What a screen reader calls a square. */
  name?: (place: string, safe: boolean) => string;
}

/** The printed board, for use inside an SVG. */
export function Surface({ view, name }: Props) {
  const corners = listed(view.corners("corner"));
  return (
    <g class={`parxis-surface arms-${view.arms}`}>
      <polygon class="rim-edge" points={corners} />
      <polygon class="rim" points={corners} />
      {view.colours.map((colour) => (
        <g key={colour} class={colour}>
          <Nest view={view} colour={colour} />
          <Corridor view={view} colour={colour} />
        </g>
      ))}
      {view.ring.map((place) => (
        <Square key={place} view={view} name={name} place={place} />
      ))}
      {view.arms > 4 && <Rosette petals={2 * view.arms} />}
      <polygon class="bevel" points={corners} />
    </g>
  );
}

function Nest({ view, colour }: Props & { colour: string }) {
  const { outline, centre, spots } = view.home("nest", colour);
  const square = view.arms === 4;
  const dish = square ? 27 : view.nestRadius - 3.8;
  const [fork = centre] = outline;
  const motifs = square
    ? outline.map((corner) => towards(centre, corner, 0.757))
    : [towards(centre, fork, 0.66)];
  const inset = (square ? 3 : 1.6) / view.nestRadius;
  return (
    <>
      <polygon class="ground" points={listed(outline)} />
      <polygon class="border" points={listed(outline.map((p) => towards(p, centre, inset)))} />
      {motifs.map((point, index) => (
        <path
          key={index}
          class="motif"
          d={EMBLEMS[colour]}
          transform={`${moved(point)} scale(${square ? 1 : 0.85})`}
        />
      ))}
      <g transform={moved(centre)}>
        <circle
          class="scallops"
          r={dish}
          pathLength={square ? 36 : Math.round((2 * Math.PI * dish) / (0.8 * SCALLOP))}
          stroke-width={square ? SCALLOP : 0.78 * SCALLOP}
        />
        <circle class="dish" r={dish} />
      </g>
      {spots.map((spot, index) => (
        <circle key={index} class="hollow" r={Math.min(7.6, dish / 3.1)} transform={moved(spot)} />
      ))}
    </>
  );
}

function Corridor({ view, colour }: Props & { colour: string }) {
  const goal = view.home("goal", colour);
  return (
    <>
      {view.corridor.map((place) => {
        const { outline, centre } = view.square(place, colour);
        return (
          <g key={place}>
            <polygon class="corridor" points={listed(outline)} />
            <path class="motif" d={EMBLEMS[colour]} transform={`${moved(centre)} scale(.65)`} />
          </g>
        );
      })}
      <polygon class="ground" points={listed(goal.outline)} />
      <path
        class="motif"
        d={EMBLEMS[colour]}
        transform={
          view.arms === 4
            ? `${moved(goal.centre)} scale(1.5)`
            : `${moved(towards(goal.centre, MIDDLE, 0.48))} scale(${view.arms / 4})`
        }
      />
    </>
  );
}

function Square({ view, name, place }: Props & { place: string }) {
  const { outline, centre, safe } = view.square(place);
  const owner = view.colours.find((colour) => view.start(colour) === place);
  return (
    <g
      class={`square ${safe ? "safe" : ""} ${owner ? `start ${owner}` : ""}`}
      role={name && "img"}
      aria-label={name?.(place, safe)}
    >
      <polygon points={listed(outline)} />
      {safe && (
        <g transform={moved(centre)}>
          <circle r="3.7" />
          <path d={STAR} />
        </g>
      )}
      <SquareNumber view={view} place={place} />
    </g>
  );
}

export function SquareNumber({ view, place }: Props & { place: string }) {
  const { number, centre, pairScale } = view.square(place);
  const look = `square-number ${place.length > 2 ? "long" : ""}`;
  if (!settings.value.largeText && !settings.value.boldLook) {
    return (
      <text class={look} x={number.x} y={number.y} dy="0.36em">
        {place}
      </text>
    );
  }
  // Tall and narrow, to fill the square's end in any font.
  const cramped = pairScale < CORNER_SCALE;
  const { x, y } = towards(number, centre, LARGE_INSET / distance(number, centre));
  const width = Math.min(place.length * DIGIT_WIDTH, cramped ? 7.4 : 8.6);
  return (
    <text
      class={`${look} large ${cramped ? "cramped" : ""}`}
      x={x}
      y={y}
      dy="0.36em"
      textLength={width}
      lengthAdjust="spacingAndGlyphs"
    >
      {place}
    </text>
  );
}

/** It covers the point where many goals meet. */
function Rosette({ petals }: { petals: number }) {
  return (
    <g class="rosette" transform={`scale(${petals / 16})`}>
      <circle class="scallops" r="19" pathLength="24" stroke-width="4.9" />
      <circle class="dish" r="19" />
      <circle class="thread" r="17" />
      {Array.from({ length: petals }, (_, petal) => (
        <path
          key={petal}
          d="M0-4C3.2-8 2.6-12 0-15-2.6-12-3.2-8 0-4z"
          transform={`rotate(${(360 * petal) / petals})`}
        />
      ))}
      <circle class="heart" r="3" />
    </g>
  );
}
