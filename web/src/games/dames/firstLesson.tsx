import { Icon } from "../../design/Icon";
import type { Exercise } from "../guide";
import { Rebus } from "../Rebus";
import type { Colour } from "./geometry";
import { PIECE_BOX, Piece } from "./Piece";
import { squaresOf } from "./position";

const piece = (colour: Colour, queen = false) => (
  <svg class="piece-token" viewBox={PIECE_BOX} aria-hidden="true">
    <Piece colour={colour} queen={queen} />
  </svg>
);

export const firstLesson: Exercise[] = [
  {
    title: "learn.dames.lesson.step.title",
    picture: <Rebus given={piece("black")} gives={<Icon name="diagonals" />} />,
    players: 2,
    start: { position: "B:W30,31:B2,11" },
    tasks: [{ moves: ["11-15"] }],
    moral: "learn.dames.lesson.step.moral",
  },
  {
    title: "learn.dames.lesson.capture.title",
    picture: <Rebus given={[piece("black"), piece("red")]} gives={piece("black")} />,
    players: 2,
    start: { position: "B:W15,30:B2,10" },
    tasks: [{ moves: ["10x19"] }],
    moral: "learn.first.jump.moral",
  },
  {
    title: "learn.dames.lesson.crown.title",
    picture: <Rebus given={piece("black")} gives={piece("black", true)} />,
    players: 2,
    start: { position: "B:W20:B26" },
    tasks: [{ moves: ["26-30", "26-31"] }],
    moral: "learn.first.crown.moral",
  },
  {
    title: "learn.dames.lesson.chain.title",
    picture: <Rebus given={[piece("red"), piece("red")]} gives={<Icon name="trophy" />} />,
    players: 2,
    start: { position: "B:W10,18:B6" },
    tasks: [{ moves: ["6x15x22"] }],
    moral: "learn.first.take_all.moral",
  },
];

export function taps(move: string): string[] {
  const [from, ...onwards] = squaresOf(move).map((square) => `[data-square="${square}"]`);
  return [...onwards.map((square) => `${square}.target`), `${from}.movable`, `${from}.obliged`];
}
