import type { Rules } from "../../api/types";
import { t } from "../../words";
import type { Chapter, Guide } from "../guide";
import { Diagram } from "./Diagram";
import { firstLesson, taps } from "./firstLesson";
import { Perspective } from "./geometry";
import { lesson, lessons } from "./lesson";

const YELLOW_CORNER = "-37 5 146 104";
const RIGHT_ARM = "9 -41 100 82";
const YELLOW_CORRIDOR = "-58 -4 116 113";
const FULL_NEST = ["nest", "nest", "nest", "nest"];

const run = (from: number, to: number, prefix = "") =>
  Array.from({ length: to - from + 1 }, (_, step) => `${prefix}${from + step}`);

const entry = (rules: Rules) => ({ face: Number(rules.enter_on ?? 5) });
const hasTwoDice = (rules: Rules) => rules.dice === 2;
const hasTeams = (rules: Rules) => Number(rules.team_size) > 1;
const isLarge = (rules: Rules) => Number(rules.board) > 4;

function WholeRoute({ arms }: { arms: number }) {
  const last = new Perspective(arms).ring.length;
  return (
    <Diagram
      label={t("learn.parxis.race.figure", { last })}
      arms={arms}
      pieces={[FULL_NEST.with(0, "5"), ...Array(arms - 1).fill(FULL_NEST)]}
      ways={[[...run(5, last), ...run(1, 7, "c"), "goal"]]}
    />
  );
}

const sixes = (rules: Rules): Chapter => ({
  title: t("learn.parxis.sixes.title"),
  paragraphs: [
    t("learn.parxis.sixes.again"),
    rules.six_counts !== 6 && t("learn.parxis.sixes.counts", { steps: Number(rules.six_counts) }),
    t(rules.third_six_penalty ? "learn.parxis.sixes.third" : "learn.parxis.sixes.unlimited"),
  ],
});

const twoDice = (rules: Rules): Chapter => ({
  title: t("learn.parxis.dice.title"),
  paragraphs: [
    t("learn.parxis.dice.each"),
    t("learn.parxis.dice.five", entry(rules)),
    t("learn.parxis.dice.double"),
    !!rules.third_six_penalty && t("learn.parxis.dice.third"),
  ],
  figure: (
    <Diagram
      label={t("learn.parxis.dice.figure")}
      part={RIGHT_ARM}
      pieces={[["10"]]}
      ways={[run(10, 12), run(12, 14), run(14, 16)]}
    />
  ),
  lesson: "two-dice",
});

const teams = (rules: Rules): Chapter => ({
  title: t("learn.parxis.teams.title"),
  paragraphs: [
    t("learn.parxis.teams.seats"),
    t(`learn.parxis.teams.${rules.team_wins ?? "all_home"}`),
    rules.team_wins !== "first_home" &&
      t(rules.help_partner === false ? "learn.parxis.teams.no_help" : "learn.parxis.teams.help"),
    t(
      rules.capture_partner === false
        ? "learn.parxis.teams.no_capture"
        : "learn.parxis.teams.capture",
    ),
    t("learn.parxis.teams.resign"),
  ],
  lesson: "pairs",
});

const largeBoards = (rules: Rules): Chapter => ({
  title: t("learn.parxis.large.title"),
  paragraphs: [t("learn.parxis.large.arms"), !isLarge(rules) && t("learn.parxis.large.quick")],
  figure: !isLarge(rules) && <WholeRoute arms={6} />,
  lesson: "eight",
});

const variants = (rules: Rules): Chapter[] => [
  ...(hasTeams(rules) ? [] : [teams(rules)]),
  ...(hasTwoDice(rules) ? [] : [twoDice(rules)]),
  ...(isLarge(rules) ? [] : [largeBoards(rules)]),
];

const chapters = (rules: Rules): Chapter[] => [
  {
    title: t("learn.parxis.race.title"),
    paragraphs: [
      t("learn.parxis.race.aim", { count: Number(rules.pieces) }),
      t(hasTwoDice(rules) ? "learn.parxis.race.turn_two" : "learn.parxis.race.turn"),
      !!rules.play_on && t("learn.parxis.race.play_on"),
    ],
    figure: <WholeRoute arms={Number(rules.board ?? 4)} />,
  },
  ...(hasTeams(rules) ? [teams(rules)] : []),
  ...(isLarge(rules) ? [largeBoards(rules)] : []),
  {
    title: t("learn.parxis.entering.title"),
    paragraphs: [
      t("learn.parxis.entering.five", entry(rules)),
      t("learn.parxis.entering.full", entry(rules)),
      rules.enter_on === 6 && t("learn.parxis.entering.before_opening"),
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
        pieces={[FULL_NEST]}
        ways={[["nest", "5"]]}
      />
    ),
    lesson: rules.enter_on === 6 ? "enter-on-six" : undefined,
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
        ways={[run(10, 14)]}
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
      t(hasTwoDice(rules) ? "learn.parxis.barriers.opening_two" : "learn.parxis.barriers.opening"),
    ],
    figure: (
      <Diagram
        label={t("learn.parxis.barriers.figure")}
        part={RIGHT_ARM}
        pieces={[["18"], [], ["22", "22"]]}
        ways={[run(18, 21)]}
      />
    ),
  },
  hasTwoDice(rules) ? twoDice(rules) : sixes(rules),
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
        ways={[[...run(66, 68), ...run(1, 7, "c"), "goal"]]}
      />
    ),
  },
];

export const guide: Guide = { chapters, lesson, firstLesson, taps, variants, lessons };
