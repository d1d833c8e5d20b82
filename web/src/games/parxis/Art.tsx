import { FlatDie } from "../Die";
import { type Colour, Perspective } from "./geometry";
import { Piece } from "./Piece";
import { Surface } from "./Surface";

const VIEW = new Perspective("yellow");
const PIECES: [Colour, string][] = [
  ["yellow", "nest"],
  ["red", "nest"],
  ["blue", "nest"],
  ["green", "nest"],
  ["yellow", "11"],
  ["red", "44"],
  ["blue", "28"],
  ["green", "62"],
];

export function ParxisArt() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <g transform="translate(74 59) rotate(-7) scale(.47)">
        <rect x="-104" y="-99" width="212" height="212" rx="8" opacity="0.2" />
        <Surface view={VIEW} />
        {PIECES.map(([colour, place], index) => (
          <Piece key={index} colour={colour} at={VIEW.spot(place, colour, index % 4)} scale={1.6} />
        ))}
      </g>
      <FlatDie face={5} transform="translate(122 68) rotate(16) scale(.3)" />
    </svg>
  );
}
