import { Icon } from "../../design/Icon";
import { Die } from "../Die";
import type { Exercise } from "../guide";
import { Rebus } from "../Rebus";
import { PIECE_BOX, Piece } from "./Piece";

const piece = (colour: string) => (
  <svg class="piece-token" viewBox={PIECE_BOX} aria-hidden="true">
    <Piece colour={colour} />
  </svg>
);

export const firstLesson: Exercise[] = [
  {
    title: "learn.parxis.entering.title",
    picture: <Rebus given={<Die face={5} />} gives={piece("yellow")} />,
    players: 2,
    tasks: [{ dice: [5] }, { moves: ["nest-5"] }],
    moral: "learn.first.five.moral",
  },
  {
    title: "learn.first.walk.title",
    picture: <Rebus given={<Die face={3} />} gives={<b>1 2 3</b>} />,
    players: 2,
    start: { position: "13,nest,nest,nest/nest,nest,nest,nest" },
    tasks: [{ dice: [3] }, { moves: ["13-16"] }],
    moral: "learn.first.walk.moral",
  },
  {
    title: "learn.parxis.capturing.title",
    picture: (
      <Rebus
        given={[piece("yellow"), piece("red")]}
        gives={[piece("red"), <Icon key="nest" name="home" />]}
      />
    ),
    players: 2,
    start: { position: "10,nest,nest,nest/14,nest,nest,nest" },
    tasks: [{ dice: [4] }, { moves: ["10-14"] }, { moves: ["14-34"] }],
    moral: "learn.first.send_home.moral",
  },
  {
    title: "learn.parxis.goal.title",
    picture: (
      <Rebus given={[1, 2, 3, 4].map(() => piece("yellow"))} gives={<Icon name="trophy" />} />
    ),
    players: 2,
    start: { position: "c4,goal,goal,goal/22,56,goal,nest" },
    tasks: [{ dice: [4] }, { moves: ["c4-goal"] }],
    moral: "learn.first.goal.moral",
  },
];

export const taps = (move: string) => [
  `.mover.movable[data-place="${move.split("-")[0]}"]:not(.picked)`,
  ".choice.suggested",
];
