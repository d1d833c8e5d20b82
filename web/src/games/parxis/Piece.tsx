import type { Point } from "../point";
import "./surface.css";
import "./bold.css";

/** Each colour has a shape of its own, within 3 units of the origin. */
export const EMBLEMS: Record<string, string> = {
  yellow: "M-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0",
  blue: "M0-3L2.6 0 0 3-2.6 0z",
  red: "M0-2.9L2.6 1.8H-2.6z",
  green: "M-.9-2.6H.9V-.9H2.6V.9H.9V2.6H-.9V.9H-2.6V-.9H-.9z",
  orange: "M-2-2H2V2H-2z",
  purple: "M1.1-2.5A2.7 2.7 0 1 0 2.4 1.3 2.1 2.1 0 0 1 1.1-2.5z",
  pink: "M0 2.7C-4.6-.5-2-3.8 0-1.4 2-3.8 4.6-.5 0 2.7z",
  cyan: "M1.2-3.1L-2.3.6H-.4L-1.2 3.1 2.3-.7H.4z",
};

/** A piece is drawn in a square of this side, around the origin. */
export const PIECE = 12;
export const PIECE_BOX = `${-PIECE / 2} ${-PIECE / 2} ${PIECE} ${PIECE}`;

interface Props {
  colour: string;
  at?: Point;
  scale?: number;
}

export function Piece({ colour, at = { x: 0, y: 0 }, scale = 1 }: Props) {
  return (
    <g class={`parxis-piece ${colour}`} transform={`translate(${at.x} ${at.y}) scale(${scale})`}>
      <circle class="outline" r="5.8" />
      <circle class="shadow" cx="0.3" cy="1.3" r="5.3" />
      <circle class="edge" cy="0.5" r="5.1" />
      <circle class="top" cy="-0.5" r="5" />
      <circle class="dish" cy="-0.5" r="3.8" />
      <path class="shine" d="M-4.1-2.1A4.4 4.4 0 0 1 .6-4.85" />
      <path class="emblem" d={EMBLEMS[colour]} transform="translate(0 -.5) scale(.92)" />
    </g>
  );
}
