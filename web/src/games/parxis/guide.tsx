import type { Rules } from "../../api/types";
import { t } from "../../words";
import type { Chapter, Guide } from "../guide";
import { COLOURS, Perspective } from "./geometry";
import { lesson } from "./lesson";
import { Piece } from "./Piece";
import { standings } from "./position";
import { BOARD_BOX, Surface } from "./Surface";
import { Trail } from "./Trail";

const VIEW = new Perspective("yellow");
const YELLOW_CORNER = "-34 4 140 102";
const RIGHT_ARM = "6 -38 100 76";
const YELLOW_CORRIDOR = "-56 -4 112 110";

const run = (from: number, to: number, prefix = "") =>
  Array.from({ length: to - from + 1 }, (_, step) => `${prefix}${from + step}`);

interface DiagramProps {
  label: string;
  part: string;
  /** In the order of `COLOURS`. */
  pieces: string[][];
  /** The way that a yellow piece goes. */
  way: string[];
}

function Diagram({ label, part, pieces, way }: DiagramProps) {
  return (
    <svg viewBox={part} role="img" aria-label={label}>
      <Surface view={VIEW} />
      <Trail view={VIEW} colour="yellow" places={way} />
      {standings({ colours: [...COLOURS], pieces }, VIEW).map(({ colour, point }, index) => (
        <Piece key={index} colour={colour} at={point} />
      ))}
    </svg>
  );
}

const chapters = (rules: Rules): Chapter[] => [
  {
    title: t("learn.parxis.race.title"),
    paragraphs: [
      t("learn.parxis.race.aim", { count: Number(rules.pieces) }),
      t("learn.parxis.race.turn"),
      !!rules.play_on && t("learn.parxis.race.play_on"),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.race.figure")}
        part={BOARD_BOX}
        pieces={[["5", "nest", "nest", "nest"], ...Array(3).fill(Array(4).fill("nest"))]}
        way={[...run(5, 68), ...run(1, 7, "c"), "goal"]}
      />
    ),
  },
  {
    title: t("learn.parxis.entering.title"),
    paragraphs: [
      t("learn.parxis.entering.five"),
      t("learn.parxis.entering.full"),
      t(
        rules.entry_breaks_barrier
          ? "learn.parxis.entering.breaks"
          : "learn.parxis.entering.barred",
      ),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.entering.figure")}
        part={YELLOW_CORNER}
        pieces={[["nest", "nest", "nest", "nest"]]}
        way={["nest", "5"]}
      />
    ),
  },
  {
    title: t("learn.parxis.capturing.title"),
    paragraphs: [
      t("learn.parxis.capturing.landing"),
      t("learn.parxis.capturing.safe"),
      t("learn.parxis.capturing.bonus"),
      !!rules.compulsory_capture && t("learn.parxis.capturing.compulsory"),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.capturing.figure")}
        part={RIGHT_ARM}
        pieces={[["10"], ["12"], ["14"], ["12"]]}
        way={run(10, 14)}
      />
    ),
  },
  {
    title: t("learn.parxis.barriers.title"),
    paragraphs: [
      t(
        rules.barriers === "anywhere"
          ? "learn.parxis.barriers.anywhere"
          : "learn.parxis.barriers.safe_squares",
      ),
      !!rules.mixed_barriers && t("learn.parxis.barriers.mixed"),
      t("learn.parxis.barriers.opening"),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.barriers.figure")}
        part={RIGHT_ARM}
        pieces={[["18"], [], ["22", "22"]]}
        way={run(18, 21)}
      />
    ),
  },
  {
    title: t("learn.parxis.sixes.title"),
    paragraphs: [
      t("learn.parxis.sixes.again"),
      rules.six_counts !== 6 && t("learn.parxis.sixes.counts", { steps: Number(rules.six_counts) }),
      t(rules.third_six_penalty ? "learn.parxis.sixes.third" : "learn.parxis.sixes.unlimited"),
    ],
  },
  {
    title: t("learn.parxis.goal.title"),
    paragraphs: [
      t("learn.parxis.goal.corridor"),
      t(rules.bounce ? "learn.parxis.goal.bounce" : "learn.parxis.goal.exact"),
      t("learn.parxis.goal.bonus"),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.goal.figure")}
        part={YELLOW_CORRIDOR}
        pieces={[["66"]]}
        way={[...run(66, 68), ...run(1, 7, "c"), "goal"]}
      />
    ),
  },
];

export const guide: Guide = { chapters, lesson };
