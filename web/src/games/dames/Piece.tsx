import type { Colour } from "./geometry";
import "./surface.css";
import "./bold.css";

/** A piece is drawn in a square of side 100, around the origin. */
export const PIECE_BOX = "-50 -50 100 100";

export const CROWN = "M-18 10L-22-11-10-2 0-17 10-2 22-11 18 10z";
const PETALS = [0, 45, 90, 135];

interface Props {
  colour: Colour;
  queen?: boolean;
  transform?: string;
}

/** Black is turned in rings, and the other side is carved with a flower. A queen is two pieces. */
export function Piece({ colour, queen = false, transform }: Props) {
  return (
    <g class={`dames-piece ${colour}`} transform={transform}>
      <ellipse class="shadow" cx="2" cy="12" rx="41" ry="36" />
      <Disc colour={colour} y={queen ? 2 : -3} />
      {queen && <Disc colour={colour} y={-12} crowned />}
    </g>
  );
}

function Disc({ colour, y, crowned }: { colour: Colour; y: number; crowned?: boolean }) {
  return (
    <g class={crowned ? "upper" : ""} transform={`translate(0 ${y}) scale(1 .9)`}>
      <path class="edge" d="M-39 0v11a39 39 0 0 0 78 0V0z" />
      <circle class="top" r="39" />
      <circle class="dish" r="30" />
      <path class="shine" d="M-32-13A34.5 34.5 0 0 1 6-34" />
      {crowned ? (
        <path class="crown" d={CROWN} transform="translate(0 2)" />
      ) : colour === "black" ? (
        [20, 10].map((r) => <circle key={r} class="carving" r={r} />)
      ) : (
        PETALS.map((angle) => (
          <ellipse key={angle} class="petal" rx="21" ry="5" transform={`rotate(${angle})`} />
        ))
      )}
    </g>
  );
}
