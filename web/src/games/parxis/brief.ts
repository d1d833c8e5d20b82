import type { Brief } from "../game";

const CLAUSES: Record<string, string> = {
  "parxis.log.bounces": "brief.bounces",
  "parxis.log.cannot_play": "brief.cannot_play",
  "parxis.log.captures": "brief.captures",
  "parxis.log.enters": "brief.enters",
  "parxis.log.finishes": "brief.finishes",
  "parxis.log.forfeits": "brief.forfeits",
  "parxis.log.reaches_goal": "brief.reaches_goal",
  "parxis.log.third_double": "brief.turn_lost",
  "parxis.log.third_six": "brief.turn_lost",
};

export const brief: Brief = {
  clause({ key, params }) {
    if (key === "parxis.log.moves") return `${params.origin}→${params.target}`;
    if (key === "parxis.log.bonus") return `+${params.steps}`;
    return CLAUSES[key] && { key: CLAUSES[key], params };
  },
};
