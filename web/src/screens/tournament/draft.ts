/** A tournament as it is being planned, and the request that makes it. */
import { IS_POCKET } from "../../api/edition";
import type { Rules, Schema } from "../../api/types";
import { isObject, stored } from "../../device/stored";
import { type Clock, soundClock, timed } from "../lobby/clocks";
import { soundRules } from "../lobby/houseRules";
import type { Planned } from "../lobby/plan";
import type { Tournament } from "./feed";

/** In a game that has this rule, every member of a team has a seat. */
export const TEAM_RULE = "team_size";
const LARGEST_TABLE = 8;

export interface Draft
  extends Pick<
    Tournament,
    "name" | "game" | "system" | "on" | "final" | "minutes" | "best_of" | "third_place"
  > {
  /** In the order in which they were chosen, which makes the teams. */
  members: string[];
  teamSize: number;
  tableSize: number;
  /** Null leaves it to the system. */
  rounds: number | null;
  /** For groups. Null leaves them to `formatOf`. */
  groups: number | null;
  afterGroups: number | null;
  /** The most entrants, if people are to sign up by a link. */
  limit: number | null;
  twice: boolean;
  clock: Clock | null;
  byLot: boolean;
  /** By game, those that differ from the club's. */
  rules: Record<string, Rules>;
}

const BLANK: Draft = {
  name: "",
  game: "",
  system: "swiss",
  on: IS_POCKET ? "boards" : "screens",
  members: [],
  teamSize: 1,
  tableSize: 2,
  rounds: null,
  groups: null,
  afterGroups: null,
  limit: null,
  best_of: 1,
  third_place: false,
  twice: false,
  final: 0,
  minutes: null,
  clock: timed(10, 5),
  byLot: false,
  rules: {},
};

/** By club, so that nothing typed is lost on a reload. */
export const drafts = stored("tournament-drafts", (found) => (isObject(found) ? found : {}));

/** What was `found` in storage, as far as it is of the right kind. */
export function soundDraft(found: unknown): Draft {
  const old = isObject(found) ? found : {};
  const kept = Object.entries(BLANK).map(([field, blank]) => {
    const value = old[field];
    const fits =
      blank === null ? typeof value === "number" : value?.constructor === blank.constructor;
    return [field, fits ? value : blank];
  });
  return {
    ...Object.fromEntries(kept),
    clock: "clock" in old ? soundClock(old.clock) : BLANK.clock,
  };
}

export const seatsEach = (info: Planned, draft: Draft) =>
  TEAM_RULE in info.options ? draft.teamSize : 1;

export function largestTable(info: Planned, draft: Draft): number {
  return Math.min(LARGEST_TABLE, Math.floor(info.seats.max / seatsEach(info, draft)));
}

/** The rules as the largest table will play them. */
export function rulesOf(info: Planned, draft: Draft, club: Schema<"ClubView">): Rules {
  const rules = soundRules(info, draft.rules[info.name] ?? club.rules[info.name]);
  if (TEAM_RULE in rules) rules[TEAM_RULE] = draft.teamSize;
  return info.planning?.fit(rules, draft.tableSize * seatsEach(info, draft)) ?? rules;
}

export function teamsOf({ members, teamSize }: Draft): string[][] {
  const count = Math.floor(members.length / teamSize);
  return Array.from({ length: count }, (_, n) => members.slice(n * teamSize, (n + 1) * teamSize));
}

/** Groups are of about four, and two from each go on, unless something else was chosen. */
export function formatOf(draft: Draft) {
  const { system, tableSize } = draft;
  const entrants = Math.max(teamsOf(draft).length, draft.limit ?? 0);
  const most = Math.floor(entrants / 2);
  const groups = Math.max(1, Math.min(draft.groups ?? Math.round(entrants / 4), most));
  const final = system === "groups" ? (draft.afterGroups ?? 2 * groups) : draft.final;
  const hasMatches = (system === "knockout" || final > 0) && tableSize === 2;
  return { entrants, groups, final: system === "knockout" ? 0 : final, hasMatches };
}

export function shuffled<T>(items: readonly T[]): T[] {
  const drawn = items.map((item) => ({ item, lot: Math.random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** The strongest first, unless they are drawn by lot. */
export function seeded(draft: Draft, rows: readonly Schema<"StandingRow">[]): string[][] {
  if (draft.byLot) return shuffled(teamsOf(draft));
  const above = new Map(rows.map(({ member, rating }) => [member, rating - 1500]));
  const strength = (team: string[]) => team.reduce((sum, id) => sum + (above.get(id) ?? 0), 0);
  return teamsOf(draft).sort((a, b) => strength(b) - strength(a));
}
