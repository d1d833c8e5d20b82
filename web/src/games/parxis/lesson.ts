import type { Exercise } from "../guide";

export const lesson: Exercise[] = [
  {
    title: "learn.parxis.entering.title",
    players: 2,
    tasks: [
      { asks: "learn.parxis.entering.throw", dice: [5] },
      { asks: "learn.parxis.entering.move", moves: [] },
    ],
    moral: "learn.parxis.entering.moral",
  },
  {
    title: "learn.parxis.capturing.title",
    players: 2,
    start: { position: "10,27,nest,nest/14,46,nest,nest" },
    tasks: [
      { asks: "learn.parxis.capturing.throw", dice: [4] },
      { asks: "learn.parxis.capturing.move", moves: ["10-14"] },
      { asks: "learn.parxis.capturing.count", moves: [] },
    ],
    moral: "learn.parxis.capturing.moral",
  },
  {
    title: "learn.parxis.barriers.title",
    players: 2,
    start: { position: "18,30,nest,nest/20,20,nest,nest" },
    tasks: [
      { asks: "learn.parxis.barriers.throw", dice: [4] },
      { asks: "learn.parxis.barriers.move", moves: [] },
    ],
    moral: "learn.parxis.barriers.moral",
  },
  {
    title: "learn.parxis.sixes.title",
    players: 2,
    start: { position: "12,12,25,nest/39,nest,nest,nest" },
    tasks: [
      { asks: "learn.parxis.sixes.throw", dice: [6] },
      { asks: "learn.parxis.sixes.open", moves: [] },
      { asks: "learn.parxis.sixes.throw_again", dice: [6] },
      { asks: "learn.parxis.sixes.move", moves: [] },
      { asks: "learn.parxis.sixes.throw_third", dice: [6] },
    ],
    moral: "learn.parxis.sixes.moral",
  },
  {
    title: "learn.parxis.goal.title",
    players: 2,
    start: { position: "c5,41,goal,goal/22,56,goal,nest" },
    tasks: [
      { asks: "learn.parxis.goal.throw", dice: [3] },
      { asks: "learn.parxis.goal.move", moves: ["c5-goal"] },
      { asks: "learn.parxis.goal.count", moves: [] },
    ],
    moral: "learn.parxis.goal.moral",
  },
];
