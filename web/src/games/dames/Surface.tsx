import { type Colour, type Perspective, SQUARES } from "./geometry";
import { Piece } from "./Piece";
import type { Standing } from "./position";
import "./surface.css";

/** Wavy lines that run across the whole board, like the grain of one plank. */
const GRAIN = Array.from({ length: 46 }, (_, line) => {
  const y = 12 + line * 17 + ((line * 7) % 9);
  const sway = 3 + ((line * 5) % 7);
  return `M0 ${y}q130 ${-sway} 270 0t250 0t280 0`;
}).join("");

/** The chequered board, 100 units to a square, for use inside an SVG. */
export function Surface({ view }: { view: Perspective }) {
  const squares = SQUARES.map((square) => view.point(square));
  return (
    <g class="dames-surface">
      <rect class="light" width="800" height="800" />
      <path
        class="dark"
        d={squares.map(({ x, y }) => `M${x * 100} ${y * 100}h100v100h-100z`).join("")}
      />
      <path class="grain" d={GRAIN} />
    </g>
  );
}

interface SceneryProps {
  view: Perspective;
  colours: Colour[];
  pieces: Standing[];
}

/** A position that only has to be looked at. */
export function Scenery({ view, colours, pieces }: SceneryProps) {
  return (
    <>
      <Surface view={view} />
      {pieces.map(({ square, seat, queen }) => {
        const { x, y } = view.centre(square);
        const transform = `translate(${x * 100} ${y * 100})`;
        return (
          <Piece
            key={square}
            colour={colours[seat] ?? "black"}
            queen={queen}
            transform={transform}
          />
        );
      })}
    </>
  );
}

/** An arrow through the middles of some squares. */
export function Arrow({ view, path }: { view: Perspective; path: number[] }) {
  const points = path.map((square) => view.centre(square));
  const [from, to] = points.slice(-2);
  if (!from || !to) return null;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const neck = { x: to.x - 0.3 * Math.cos(angle), y: to.y - 0.3 * Math.sin(angle) };
  const line = [...points.slice(0, -1), neck].map(({ x, y }) => `${x * 100},${y * 100}`);
  return (
    <g class="dames-arrow">
      <polyline points={line.join(" ")} />
      <path
        d="M6 0L-36-24V24z"
        transform={`translate(${to.x * 100} ${to.y * 100}) rotate(${(angle * 180) / Math.PI})`}
      />
    </g>
  );
}
