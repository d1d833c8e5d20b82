import type { Rules } from "../../api/types";
import { Icon } from "../../design/Icon";
import { t, written } from "../../words";
import { Die } from "../Die";
import type { Chapter, Exercise, Guide } from "../guide";
import { Rebus } from "../Rebus";
import { boxName, readMove } from "./position";
import "./guide.css";

function Dice({ faces, kept = 0 }: { faces: string; kept?: number }) {
  const numbers = [...faces].map(Number);
  return (
    <span class="dice-row" role="img" aria-label={written(numbers)}>
      {numbers.map((face, index) => (
        <span key={index} class={index < kept ? "kept" : ""}>
          <Die face={face} />
        </span>
      ))}
    </span>
  );
}

function Turn() {
  return (
    <ol class="turn-figure bare-list">
      {["44426", "44415", "44455"].map((faces, index) => (
        <li key={faces}>
          {t("learn.generala.throw", { number: index + 1 })}
          <Dice faces={faces} kept={index === 0 ? 0 : 3} />
        </li>
      ))}
    </ol>
  );
}

function Patterns({ rules }: { rules: Rules }) {
  const generala = Number(rules.generala_points);
  const straights = ["12345", "23456"];
  if (rules.ace_straight) straights.push("34561");
  if (rules.ace_as_two) straights.push("11345");
  const served = (points: number) =>
    rules.served_generala_wins ? t("learn.generala.wins") : points;
  const rows: ([box: string, dice: string[], points: number, served: number | string] | false)[] = [
    ["fours", ["44416"], 12, 12],
    ["straight", straights, 20, 25],
    ["full", ["33355"], 30, 35],
    ["poker", ["66662"], 40, 45],
    ["generala", ["55555"], generala, served(generala + 10)],
    !!rules.double && ["double", ["22222"], 2 * generala, served(2 * generala + 20)],
  ];
  return (
    <table class="pattern-figure">
      <thead>
        <tr>
          <th scope="col">{t("learn.generala.example")}</th>
          <th scope="col">{t("learn.generala.points")}</th>
          <th scope="col">{t("learn.generala.served.title")}</th>
        </tr>
      </thead>
      <tbody>
        {rows
          .filter((row) => !!row)
          .map(([box, dice, points, ifServed]) => (
            <tr key={box}>
              <th scope="row">
                {boxName(box)}
                {dice.map((faces) => (
                  <Dice key={faces} faces={faces} />
                ))}
              </th>
              <td>{points}</td>
              <td>{ifServed}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

const isGuarded = (rules: Rules) =>
  !!(rules.double_crossed_first && rules.double && !rules.in_order);

const chapters = (rules: Rules): Chapter[] => [
  {
    title: t("learn.generala.turn.title"),
    paragraphs: [
      t("learn.generala.turn.throws"),
      t(rules.in_order ? "learn.generala.turn.in_order" : "learn.generala.turn.any_box"),
      t("learn.generala.turn.cross_out"),
      isGuarded(rules) && t("generala.double_first"),
    ],
    figure: <Turn />,
    lesson: isGuarded(rules) ? "double-first" : undefined,
  },
  {
    title: t("learn.generala.boxes.title"),
    paragraphs: [
      t("learn.generala.boxes.numbers"),
      t("learn.generala.boxes.patterns"),
      !!rules.ace_straight && t("learn.generala.boxes.ace"),
      !!rules.ace_as_two && t("learn.generala.boxes.ace_as_two"),
      t(
        rules.five_alike_as_poker
          ? "learn.generala.boxes.five_as_poker"
          : "learn.generala.boxes.five_alone",
      ),
      !!rules.double && t("learn.generala.boxes.double"),
    ],
    figure: <Patterns rules={rules} />,
    lesson: rules.ace_as_two ? "two-aces" : undefined,
  },
  {
    title: t("learn.generala.served.title"),
    paragraphs: [
      t("learn.generala.served.first"),
      !!rules.rethrow_all_is_served && t("learn.generala.served.rethrow"),
      t(rules.served_generala_wins ? "learn.generala.served.wins" : "learn.generala.served.bonus"),
    ],
  },
  { title: t("learn.ending"), paragraphs: [t("learn.generala.ending")] },
];

const lesson: Exercise[] = [
  {
    title: "learn.generala.keeping.title",
    players: 1,
    tasks: [
      { asks: "learn.generala.keeping.throw", dice: [4, 2, 4, 6, 4] },
      { asks: "learn.generala.keeping.keep", moves: ["keep 444"] },
      { dice: [5, 5] },
      { asks: "learn.generala.keeping.score", moves: ["score full"] },
    ],
    moral: "learn.generala.keeping.moral",
  },
  {
    title: "learn.generala.served.title",
    players: 1,
    tasks: [
      { asks: "learn.generala.serving.throw", dice: [3, 3, 5, 3, 3] },
      { asks: "learn.generala.serving.score", moves: ["score poker"] },
    ],
    moral: "learn.generala.serving.moral",
  },
  {
    title: "learn.generala.ace.title",
    players: 1,
    tasks: [
      { asks: "learn.generala.ace.throw", dice: [3, 3, 5, 6, 1] },
      { asks: "learn.generala.ace.keep", moves: ["keep 1356"] },
      { dice: [4] },
      { asks: "learn.generala.ace.score", moves: ["score straight"] },
    ],
    moral: "learn.generala.ace.moral",
  },
  {
    title: "learn.generala.dream.title",
    players: 2,
    tasks: [{ asks: "learn.generala.dream.throw", dice: [6, 6, 6, 6, 6] }],
    moral: "learn.generala.served.wins",
  },
];

const lessons: Record<string, Exercise[]> = {
  "two-aces": [
    {
      title: "learn.generala.two_aces.title",
      players: 1,
      rules: { ace_as_two: true },
      tasks: [
        { asks: "learn.generala.keeping.throw", dice: [1, 3, 1, 5, 4] },
        { asks: "learn.generala.two_aces.score", moves: ["score straight"] },
      ],
      moral: "learn.generala.boxes.ace_as_two",
    },
  ],
  "double-first": [
    {
      title: "learn.generala.double_first.title",
      players: 1,
      rules: { double_crossed_first: true },
      tasks: [
        { asks: "learn.generala.keeping.throw", dice: [1, 2, 2, 4, 6] },
        { asks: "learn.generala.double_first.score", moves: ["score double"] },
      ],
      moral: "generala.double_first",
    },
  ],
};

const firstLesson: Exercise[] = [
  {
    title: "learn.first.alike.title",
    picture: <Rebus given={<Dice faces="6666" />} gives={<b>24</b>} />,
    players: 1,
    tasks: [
      { dice: [6, 2, 6, 3, 6] },
      { moves: ["keep 666"] },
      { dice: [6, 1] },
      { moves: ["score sixes"] },
    ],
    moral: "learn.first.alike.moral",
  },
  {
    title: "learn.first.generala.title",
    picture: <Rebus given={<Dice faces="55555" />} gives={<Icon name="trophy" />} />,
    players: 1,
    tasks: [
      { dice: [5, 5, 2, 5, 5] },
      { moves: ["keep 5555"] },
      { dice: [5] },
      { moves: ["score generala"] },
    ],
    moral: "learn.first.generala.moral",
  },
];

const taps = (move: string) =>
  readMove(move).box
    ? ["button.offer.suggested"]
    : [
        ".slot.suggested[aria-pressed=false] .die",
        ".slot:not(.suggested)[aria-pressed=true][aria-disabled=false] .die",
        ".throw[aria-disabled=false]",
      ];

export const guide: Guide = { chapters, lesson, firstLesson, taps, lessons };
