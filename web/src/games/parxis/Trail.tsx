import { listed } from "../point";
import type { Perspective } from "./geometry";

interface Props {
  view: Perspective;
  colour: string;
  /** From where the piece stands to where it would land. */
  places: string[];
  class?: string;
}

/** A dotted way over the squares, with a ring where it ends. */
export function Trail({ view, colour, places, class: extra = "" }: Props) {
  const points = places.map((place) => view.place(place, colour).centre);
  const end = points.at(-1);
  return (
    <g class={`parxis-trail ${extra}`}>
      <polyline points={listed(points)} />
      <circle cx={end?.x} cy={end?.y} r="4.2" />
    </g>
  );
}
