import { Perspective } from "./geometry";
import { Piece } from "./Piece";
import { placePieces } from "./position";
import { Surface } from "./Surface";
import { Trail } from "./Trail";

interface Props {
  label: string;
  arms?: number;
  /** The `viewBox` of the part to show, if not the whole board. */
  part?: string;
  /** For each colour, in order. */
  pieces: string[][];
  /** The ways that yellow pieces go. */
  ways: string[][];
}

/** A picture for the rules. */
export function Diagram({ label, arms, part, pieces, ways }: Props) {
  const view = new Perspective(arms);
  const placed = placePieces({ colours: view.colours, pieces }, view);
  return (
    <svg class={part ? "" : "uncropped"} viewBox={part ?? view.box} role="img" aria-label={label}>
      <Surface view={view} />
      {ways.map((way, index) => (
        <Trail key={index} view={view} colour="yellow" places={way} />
      ))}
      {placed.map(({ colour, point, scale }, index) => (
        <Piece key={index} colour={colour} at={point} scale={scale} />
      ))}
    </svg>
  );
}
