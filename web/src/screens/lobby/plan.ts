/** A table as it is being planned, and the request that makes it. */
import { IS_POCKET } from "../../api/edition";
import type { GameInfo, NewTable, Rules } from "../../api/types";
import { isObject, stored } from "../../device/stored";
import type { Planning } from "../../games/game";
import { type Clock, soundClock } from "./clocks";
import { hasPreset, soundRules, togglePreset } from "./houseRules";

export const KINDS = IS_POCKET
  ? (["person", "computer"] as const)
  : (["person", "computer", "guest"] as const);
export const LEVELS = [1, 2, 3, 4, 5];
export const TIMERS = [null, 15, 30, 60, 300, 86_400];
export const USUAL_LEVEL = 3;

/** A game as the server describes it, with what its own screens know of planning a table. */
export type Planned = GameInfo & { planning?: Planning };

export interface Chair {
  kind: (typeof KINDS)[number];
  name: string;
  level: number;
  colour?: string;
  /** In a club, the member for whom it is reserved. It is "" for a guest, who has a `name`. */
  member?: string;
  /** The size of its head start. One chair at most has one. */
  handicap?: number;
}

export interface Plan {
  chairs: Chair[];
  /** The chair that starts, or "luck". */
  first: number | "luck";
  rules: Rules;
  hints: boolean;
  timer: number | null;
  clock: Clock | null;
  /** For each preset that is on, the rules and the number of chairs from before it. */
  before?: Record<string, { rules: Rules; chairs: number }>;
}

/** For each game, and for it in each club, the plan as it was last left, played or not. */
export const lastPlans = stored("plans", (found) => (isObject(found) ? found : {}));

export function planKey(game: string, club?: string | null): string {
  return club ? `${game} ${club}` : game;
}

/** The plan that was `found` in storage, as far as it is sound. By default, me and a computer. */
export function soundPlan(info: Planned, found: unknown, myName: string): Plan {
  const old = (isObject(found) ? found : {}) as Partial<Plan & { myName: string }>;
  const kept = Array.isArray(old.chairs)
    ? old.chairs.filter(isObject).slice(0, info.seats.max)
    : [];
  const wanted: Partial<Chair>[] =
    kept.length >= info.seats.min ? kept : [{ kind: "person", name: myName }, { kind: "computer" }];
  const helped = wanted.findIndex(({ handicap = 0 }) => info.handicaps.includes(handicap));
  const chairs = wanted.map(
    (chair, n): Chair => ({
      ...soundChair(chair),
      handicap: n === helped ? chair.handicap : undefined,
    }),
  );
  // I may have changed my name since.
  const mine = chairs.find(({ kind, name }) => kind === "person" && name === old.myName);
  if (mine && myName && !chairs.some(({ name }) => name === myName)) mine.name = myName;
  const clock = soundClock(old.clock);
  return coloured(info, {
    chairs,
    first:
      old.first === "luck" || (typeof old.first === "number" && old.first in chairs)
        ? old.first
        : 0,
    rules: soundRules(info, old.rules),
    hints: old.hints === true,
    timer: TIMERS.find((seconds) => !clock && seconds === old.timer) ?? null,
    clock,
    before: soundBefore(info, old.before),
  });
}

function soundBefore(info: GameInfo, found: unknown): Plan["before"] {
  const entries = Object.entries(isObject(found) ? found : {}).flatMap(([name, old]) =>
    isObject(old) && typeof old.chairs === "number"
      ? [[name, { rules: soundRules(info, old.rules), chairs: old.chairs }]]
      : [],
  );
  return Object.fromEntries(entries);
}

function soundChair({ kind, name, level, colour, member }: Partial<Chair>): Chair {
  return {
    kind: KINDS.find((known) => known === kind) ?? "person",
    name: typeof name === "string" ? name : "",
    level: LEVELS.find((known) => known === level) ?? USUAL_LEVEL,
    colour,
    member: typeof member === "string" ? member : undefined,
  };
}

/** The rules as this table will play them. */
export function rulesOf({ planning }: Planned, { rules, chairs }: Plan): Rules {
  return planning?.fit(rules, chairs.length) ?? rules;
}

/** The colours on this table's board. */
export function coloursOf(game: Planned, plan: Plan): string[] {
  return game.colours.slice(0, game.planning?.colours(rulesOf(game, plan)));
}

/** Every chair with a colour of the board. One that needs it sits across from the first, if it can. */
function coloured(game: Planned, plan: Plan): Plan {
  const colours = coloursOf(game, plan);
  const held = plan.chairs.map(({ colour = "" }, index) => {
    const isFirst = plan.chairs.findIndex((other) => other.colour === colour) === index;
    return isFirst && colours.includes(colour) ? colour : undefined;
  });
  for (const index of held.keys()) {
    const across = colours[(colours.indexOf(held[0] ?? "") + colours.length / 2) % colours.length];
    const liked = index === 1 ? [across, ...colours] : colours;
    held[index] ??= liked.find((colour) => !held.includes(colour));
  }
  return { ...plan, chairs: plan.chairs.map((chair, n) => ({ ...chair, colour: held[n] })) };
}

/** At least that many chairs, and as many more as the rules need. New ones are like the last. */
export function withChairs(game: Planned, plan: Plan, atLeast: number): Plan {
  const wanted = game.planning?.players(plan.rules, atLeast) ?? atLeast;
  const { kind, level } = plan.chairs.at(-1) ?? {};
  const length = wanted > game.seats.max ? 0 : wanted - plan.chairs.length;
  const added = Array.from({ length }, () => soundChair({ kind, level }));
  const grown = coloured(game, { ...plan, chairs: [...plan.chairs, ...added] });
  // A new team parts no partners.
  const teams = teamsOf(game, plan);
  const newcomers = added.map((_, n) => plan.chairs.length + n);
  return teams && added.length > 0 ? inTeams(game, grown, [...teams, newcomers]) : grown;
}

export function withoutChairs(game: Planned, plan: Plan, gone: number[]): Plan {
  const kept = [...plan.chairs.keys()].filter((index) => !gone.includes(index));
  const left = coloured(game, {
    ...plan,
    chairs: plan.chairs.filter((_, index) => kept.includes(index)),
    first: plan.first === "luck" ? plan.first : Math.max(kept.indexOf(plan.first), 0),
  });
  const teams = teamsOf(game, plan)?.map((team) => team.map((chair) => kept.indexOf(chair)));
  return teams
    ? inTeams(
        game,
        left,
        teams.filter((team) => !team.includes(-1)),
      )
    : left;
}

/** Under other rules. On a board of another size the same players spread round it, in order. */
export function withRules(game: Planned, old: Plan, rules: Rules): Plan {
  const plan = withChairs(game, { ...old, rules }, old.chairs.length);
  const sameBoard = coloursOf(game, plan).length === coloursOf(game, old).length;
  return sameBoard ? plan : spread(game, plan, seating(game, plan));
}

/** With a preset turned on, or turned off again, which brings back what it had replaced. */
export function withPresetToggled(game: Planned, plan: Plan, name: string): Plan {
  const preset = game.presets[name] ?? {};
  const { [name]: before, ...others } = plan.before ?? {};
  const rules = togglePreset(game, plan.rules, preset, before?.rules);
  const next = withRules(game, { ...plan, before: others }, rules);
  if (!hasPreset(game, plan.rules, preset))
    return {
      ...next,
      before: { ...others, [name]: { rules: plan.rules, chairs: plan.chairs.length } },
    };
  if (!before || game.planning?.players(plan.rules, before.chairs) !== plan.chairs.length)
    return next;
  // The chairs that it added go with it, unless they are needed or someone has been named for one.
  const added = [...next.chairs.keys()].slice(game.planning.players(rules, before.chairs));
  const isTaken = added.some((index) => next.chairs[index]?.name || next.chairs[index]?.member);
  return isTaken || added.length === 0 ? next : withoutChairs(game, next, added);
}

/** The chairs evenly round the board in this order. The first of them keeps its colour. */
function spread(game: Planned, plan: Plan, order: number[]): Plan {
  const colours = coloursOf(game, plan);
  const first = colours.indexOf(plan.chairs[order[0] ?? 0]?.colour ?? "");
  const chairs = plan.chairs.map((chair, index) => {
    const further = Math.floor((order.indexOf(index) * colours.length) / order.length);
    return { ...chair, colour: colours[(first + further) % colours.length] };
  });
  return { ...plan, chairs };
}

/** With a head start for this chair alone, or with no `size` for none. */
export function withHandicap(plan: Plan, index: number, size?: number): Plan {
  const chairs = plan.chairs.map((chair, n) => ({
    ...chair,
    handicap: n === index ? size : undefined,
  }));
  return { ...plan, chairs };
}

/** The chairs of each team, when players have partners. */
export function teamsOf(game: Planned, plan: Plan): number[][] | undefined {
  const order = seating(game, plan);
  const teams = game.planning?.teams(plan.rules, order.length);
  return teams?.map((seats) => seats.map((seat) => order[seat] ?? 0));
}

/** Seated so that these chairs are partners. */
function inTeams(game: Planned, plan: Plan, teams: number[][]): Plan {
  const seats = game.planning?.teams(plan.rules, plan.chairs.length)?.flat();
  if (!seats) return plan;
  return spread(
    game,
    plan,
    [...seats.keys()].map((seat) => teams.flat()[seats.indexOf(seat)] ?? 0),
  );
}

/** Whoever had that colour gets this chair's. Partners change colour too, rather than be parted. */
export function withColour(game: Planned, plan: Plan, index: number, colour: string): Plan {
  const colours = coloursOf(game, plan);
  const colourOf = (chair: number) => plan.chairs[chair]?.colour ?? "";
  const recoloured = (change: (old: string) => string | undefined) => ({
    ...plan,
    chairs: plan.chairs.map((chair, n) => ({ ...chair, colour: change(colourOf(n)) })),
  });
  const swapped = (ones: string[], others: string[]) =>
    recoloured((old) => others[ones.indexOf(old)] ?? ones[others.indexOf(old)] ?? old);
  const teams = teamsOf(game, plan) ?? [];
  const withPartners = (chair: number) => {
    const partners = teams.find((team) => team.includes(chair))?.filter((it) => it !== chair);
    return [chair, ...(partners ?? [])].map(colourOf);
  };
  const holder = plan.chairs.findIndex((chair) => chair.colour === colour);
  const turn = colours.length + colours.indexOf(colour) - colours.indexOf(colourOf(index));
  const keepsPartners = (next: Plan) =>
    teams.every((team) =>
      teamsOf(game, next)?.some((now) => team.every((chair) => now.includes(chair))),
    );
  return (
    [
      swapped([colourOf(index)], [colour]),
      ...(holder < 0 ? [] : [swapped(withPartners(index), withPartners(holder))]),
    ].find(keepsPartners) ??
    recoloured((old) => colours[(colours.indexOf(old) + turn) % colours.length])
  );
}

/** The chair in each seat. Colours go round the board; in some games the first seat must start. */
export function seating(info: GameInfo, { chairs, first }: Plan): number[] {
  const place = (index: number) => info.colours.indexOf(chairs[index]?.colour ?? "");
  const order = [...chairs.keys()].sort((a, b) => place(a) - place(b));
  const lead = order.indexOf(info.can_choose_first || first === "luck" ? 0 : first);
  return [...order.slice(lead), ...order.slice(0, lead)];
}

/** The chairs in the order of play, counted from the first chair whoever starts. */
export function roundTheTable(info: GameInfo, plan: Plan): number[] {
  return seating(info, { ...plan, first: 0 });
}

/** `unnamed` gives the name of a person who typed none, from their place round the table. */
export function newTable(info: Planned, plan: Plan, unnamed: (place: number) => string): NewTable {
  const toss = plan.first === "luck" && info.has_dice;
  const drawn = toss ? 0 : Math.floor(Math.random() * plan.chairs.length);
  const first = plan.first === "luck" ? drawn : plan.first;
  const order = seating(info, { ...plan, first });
  const round = roundTheTable(info, plan);
  const seated = order.map((index) => ({
    place: round.indexOf(index),
    ...(plan.chairs[index] as Chair),
  }));
  const seat = seated.findIndex((chair) => chair.handicap);
  const size = seated.length > 1 && seated[seat]?.handicap;
  return {
    game: info.name,
    rules: rulesOf(info, plan),
    seats: seated.map(({ kind, name, level, place, member }) => {
      if (kind === "person") return member ? { member } : { name: name.trim() || unnamed(place) };
      return kind === "computer" ? { bot: level } : { open: true };
    }),
    start: {
      first: order.indexOf(first),
      toss,
      colours: info.colours.length ? seated.map((chair) => chair.colour ?? "") : null,
      ...(size && { handicap: { seat, size } }),
    },
    hints: plan.hints,
    timer: plan.timer,
    ...(plan.clock && { clock: plan.clock }),
  };
}
