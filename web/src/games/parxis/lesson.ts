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

const TWO_DICE = { rules: { dice: 2 }, players: 2 };
const PAIRS = { rules: { team_size: 2 }, players: 4 };

export const lessons: Record<string, Exercise[]> = {
  "enter-on-six": [
    {
      title: "learn.parxis.entering.title",
      players: 2,
      rules: { enter_on: 6 },
      tasks: [
        { asks: "learn.parxis.on_six.throw", dice: [6] },
        { asks: "learn.parxis.on_six.move", moves: ["nest-5"] },
        { asks: "learn.parxis.on_six.again", dice: [5] },
        { asks: "learn.parxis.on_six.five", moves: ["5-10"] },
      ],
      moral: "learn.parxis.entering.before_opening",
    },
  ],
  "two-dice": [
    {
      ...TWO_DICE,
      title: "learn.parxis.dice.title",
      start: { position: "10,27,nest,nest/46,nest,nest,nest" },
      tasks: [
        { asks: "learn.parxis.dice.throw", dice: [2, 4] },
        { asks: "learn.parxis.dice.move", moves: [] },
        { asks: "learn.parxis.dice.other", moves: [] },
      ],
      moral: "learn.parxis.dice.moral",
    },
    {
      ...TWO_DICE,
      title: "learn.parxis.entering.title",
      tasks: [
        { asks: "learn.parxis.dice.sum_throw", dice: [2, 3] },
        { asks: "learn.parxis.dice.sum_move", moves: [] },
      ],
      moral: "learn.parxis.dice.sum_moral",
    },
    {
      ...TWO_DICE,
      title: "learn.parxis.doubles.title",
      start: { position: "12,12,25,nest/39,nest,nest,nest" },
      tasks: [
        { asks: "learn.parxis.sixes.throw", dice: [3, 3] },
        { asks: "learn.parxis.doubles.open", moves: [] },
        { asks: "learn.parxis.doubles.other", moves: [] },
      ],
      moral: "learn.parxis.doubles.moral",
    },
  ],
  pairs: [
    {
      ...PAIRS,
      title: "learn.parxis.teams.title",
      start: { position: "10,27,nest,nest/31,nest,nest,nest/14,46,nest,nest/56,nest,nest,nest" },
      tasks: [
        { asks: "learn.parxis.teams.throw", dice: [4] },
        { asks: "learn.parxis.teams.move", moves: ["27-31"] },
        { asks: "learn.parxis.capturing.count", moves: [] },
      ],
      moral: "learn.parxis.teams.moral",
    },
    {
      ...PAIRS,
      title: "learn.parxis.helping.title",
      start: { position: "c5,goal,goal,goal/46,12,goal,goal/32,goal,goal,goal/63,40,goal,nest" },
      tasks: [
        { asks: "learn.parxis.helping.throw", dice: [3] },
        { asks: "learn.parxis.goal.move", moves: [] },
        { asks: "learn.parxis.helping.count", moves: [] },
      ],
      moral: "learn.parxis.helping.moral",
    },
  ],
  eight: [
    {
      title: "learn.parxis.large.title",
      rules: { board: 8, pieces: 2 },
      players: 8,
      start: { position: "134,124/30,nest/46,nest/60,60/nest,nest/97,c2/112,nest/8,nest" },
      tasks: [
        { asks: "learn.parxis.large.throw", dice: [4] },
        { asks: "learn.parxis.large.move", moves: ["134-c2"] },
      ],
      moral: "learn.parxis.large.moral",
    },
  ],
};
