import { FlatDie } from "../Die";
import { Perspective } from "./geometry";
import { Piece } from "./Piece";
import { Surface } from "./Surface";

const VIEW = new Perspective();
const PIECES: [string, string][] = [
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
      <g transform="translate(74 59) rotate(-7) scale(.457)">
        <rect x="-107" y="-102" width="218" height="218" rx="8" opacity="0.2" />
        <Surface view={VIEW} />
        {PIECES.map(([colour, place], index) => (
          <Piece
            key={index}
            colour={colour}
            at={VIEW.place(place, colour).centre}
            scale={place === "nest" ? 2.6 : 1.6}
          />
        ))}
      </g>
      <FlatDie face={5} transform="translate(122 68) rotate(16) scale(.3)" />
    </svg>
  );
}
