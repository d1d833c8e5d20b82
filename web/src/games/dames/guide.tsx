import type { Rules } from "../../api/types";
import { t } from "../../words";
import type { Chapter, Exercise, Guide } from "../guide";
import { readFen } from "./fen";
import { firstLesson, taps } from "./firstLesson";
import { type Layout, Perspective, USUAL_COLOURS } from "./geometry";
import { Arrow, Scenery } from "./Surface";

const OPENING = "B:W21-32:B1-12";
const CHAIN = "B:W6,14,22,32:B1,4";
const LAPSE = "B:W18,30,32:B2,15";

interface DiagramProps {
  label: string;
  rules: Rules;
  /** With the first player as B, whatever the layout. */
  fen: string;
  arrows: number[][];
}

function Diagram({ label, rules, fen, arrows }: DiagramProps) {
  const layout = rules.board as Layout;
  const view = new Perspective(layout, 0);
  return (
    <svg viewBox="-20 -20 840 840" role="img" aria-label={label}>
      <rect x="-20" y="-20" width="840" height="840" fill="var(--wood-dark)" />
      <Scenery
        view={view}
        colours={USUAL_COLOURS[layout]}
        pieces={readFen(fen, "english").pieces}
      />
      {arrows.map((path) => (
        <Arrow key={path.join()} view={view} path={path} />
      ))}
    </svg>
  );
}

const huffing = (rules: Rules): Chapter => ({
  title: t("learn.dames.huffing.title"),
  paragraphs: [t("learn.dames.huffing.rule"), t("learn.dames.huffing.turn")],
  figure: (
    <Diagram
      label={t("learn.dames.huffing.figure")}
      rules={rules}
      fen={LAPSE}
      arrows={[[15, 19]]}
    />
  ),
  lesson: "huffing",
});

const variants = (rules: Rules) => (rules.capture === "huff" ? [] : [huffing(rules)]);

function dutyToCapture(rules: Rules): Chapter["paragraphs"] {
  if (rules.capture === "optional") return [t("learn.dames.capturing.free")];
  return [
    rules.capture === "huff" && t("learn.dames.capturing.huff"),
    rules.optional_when_threatened
      ? t("learn.dames.capturing.optional")
      : rules.capture === "compulsory" && t("learn.dames.capturing.compulsory"),
    t(`learn.dames.capturing.precedence.${rules.precedence}`),
  ];
}

function chapters(rules: Rules): Chapter[] {
  const figure = (label: string, fen: string, ...arrows: number[][]) => (
    <Diagram label={label} rules={rules} fen={fen} arrows={arrows} />
  );
  const queenLabel = t(`learn.dames.queen.figure.${rules.queen}`);
  const queenFigure =
    rules.queen === "short"
      ? figure(queenLabel, "B:W18:BK22", [22, 15], [22, 25], [22, 17], [22, 26])
      : figure(queenLabel, "B:W18:BK29", [29, rules.queen === "flying" ? 8 : 15]);
  return [
    {
      title: t("learn.dames.moving.title"),
      paragraphs: [t(`learn.dames.moving.board.${rules.board}`), t("learn.dames.moving.step")],
      figure: figure(t("learn.dames.moving.figure"), OPENING, [11, 15], [11, 16]),
    },
    {
      title: t("learn.dames.capturing.title"),
      paragraphs: [
        t("learn.dames.capturing.jump"),
        t("learn.dames.capturing.chain"),
        ...dutyToCapture(rules),
      ],
      figure: figure(t("learn.dames.capturing.figure"), CHAIN, [1, 10, 17, 26]),
    },
    ...(rules.capture === "huff" ? [huffing(rules)] : []),
    {
      title: t("learn.dames.queen.title"),
      paragraphs: [t("learn.dames.queen.crowning"), t(`learn.dames.queen.moves.${rules.queen}`)],
      figure: queenFigure,
    },
    {
      title: t("learn.ending"),
      paragraphs: [
        t(`learn.dames.ending.blocked.${rules.blocked}`),
        t("learn.dames.ending.agreed"),
        ...(rules.automatic_draws
          ? [
              t("learn.dames.ending.draws", { count: Number(rules.quiet_moves) }),
              !!rules.few_pieces_draw && t("learn.dames.ending.few_pieces"),
              !!rules.forzosa && t("learn.dames.ending.forzosa"),
            ]
          : []),
      ],
    },
  ];
}

/** Each exercise is a single move. */
const oneMove = (name: string, position: string, moves: string[] = []): Exercise => ({
  title: `learn.dames.lesson.${name}.title`,
  players: 2,
  start: { position },
  tasks: [{ asks: `learn.dames.lesson.${name}.asks`, moves }],
  moral: `learn.dames.lesson.${name}.moral`,
});

const lesson = [
  oneMove("step", OPENING),
  oneMove("capture", "B:W15,29,30,32:B3,5,10"),
  oneMove("chain", CHAIN),
  oneMove("crown", "B:W17,20:B3,26", ["26-30", "26-31"]),
  oneMove("priority", "B:W6,14,18,28:B1,K29"),
];

const huff: Exercise = {
  title: "learn.dames.lesson.huff.title",
  players: 2,
  rules: { capture: "huff" },
  start: { position: "W:W18,30,32:B2,3,15" },
  tasks: [
    { asks: "learn.dames.lesson.huff.lapse", moves: ["18-14"] },
    { asks: "learn.dames.lesson.huff.asks", moves: ["huff 14"] },
    { asks: "learn.dames.lesson.huff.move", moves: [] },
  ],
  moral: "learn.dames.lesson.huff.moral",
};

const lessons = { huffing: [huff] };

export const guide: Guide = { chapters, variants, lesson, lessons, firstLesson, taps };
