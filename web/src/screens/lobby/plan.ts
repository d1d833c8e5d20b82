/** A table as it is being planned, and the request that makes it. */
import type { GameInfo, NewTable, Rules } from "../../api/types";
import { isObject } from "../../device/stored";
import { soundRules } from "./houseRules";

export const KINDS = ["person", "computer", "guest"] as const;
export const LEVELS = [1, 2, 3, 4, 5];
export const TIMERS = [null, 15, 30, 60, 300, 86_400];
export const USUAL_LEVEL = 3;

export interface Chair {
  kind: (typeof KINDS)[number];
  name: string;
  level: number;
  colour?: string;
}

export interface Plan {
  chairs: Chair[];
  /** The chair that starts, or "luck". */
  first: number | "luck";
  rules: Rules;
  hints: boolean;
  timer: number | null;
}

/** The plan that was `found` in storage, as far as it is sound. By default, me and a computer. */
export function soundPlan(info: GameInfo, found: unknown, myName: string): Plan {
  const old = (isObject(found) ? found : {}) as Partial<Plan>;
  const kept = Array.isArray(old.chairs)
    ? old.chairs.filter(isObject).slice(0, info.seats.max)
    : [];
  const wanted: Partial<Chair>[] =
    kept.length >= info.seats.min ? kept : [{ kind: "person", name: myName }, { kind: "computer" }];
  const chairs = wanted.reduce<Chair[]>((seated, chair) => withChair(info, seated, chair), []);
  return {
    chairs,
    first:
      old.first === "luck" || (typeof old.first === "number" && old.first in chairs)
        ? old.first
        : 0,
    rules: soundRules(info, old.rules),
    hints: old.hints === true,
    timer: TIMERS.find((seconds) => seconds === old.timer) ?? null,
  };
}

/** One more chair. Unless it has a free colour of its own, the second sits across from the first. */
export function withChair(info: GameInfo, chairs: Chair[], chair: Partial<Chair>): Chair[] {
  const { colours } = info;
  const across = (colours.indexOf(chairs[0]?.colour ?? "") + colours.length / 2) % colours.length;
  const liked = [chair.colour, chairs.length === 1 ? colours[across] : undefined, ...colours];
  const isFree = (colour = "") =>
    colours.includes(colour) && chairs.every((other) => other.colour !== colour);
  const added = {
    kind: KINDS.find((kind) => kind === chair.kind) ?? "person",
    name: typeof chair.name === "string" ? chair.name : "",
    level: LEVELS.find((level) => level === chair.level) ?? USUAL_LEVEL,
    colour: liked.find(isFree),
  };
  return [...chairs, added];
}

export function withoutChair(plan: Plan, gone: number): Plan {
  const { first } = plan;
  return {
    ...plan,
    chairs: plan.chairs.filter((_, index) => index !== gone),
    first: first === gone ? 0 : first !== "luck" && first > gone ? first - 1 : first,
  };
}

/** Whoever had that colour gets this chair's. */
export function withColour(chairs: Chair[], index: number, colour: string): Chair[] {
  const given = chairs[index]?.colour;
  return chairs.map((chair, n) => {
    if (n === index) return { ...chair, colour };
    return chair.colour === colour ? { ...chair, colour: given } : chair;
  });
}

/** The chair in each seat. Colours go round the board; without dice, the first seat starts. */
export function seating(info: GameInfo, { chairs, first }: Plan): number[] {
  const place = (index: number) => info.colours.indexOf(chairs[index]?.colour ?? "");
  const order = [...chairs.keys()].sort((a, b) => place(a) - place(b));
  const lead = order.indexOf(info.has_dice || first === "luck" ? 0 : first);
  return [...order.slice(lead), ...order.slice(0, lead)];
}

/** `unnamed` gives the name of a person who typed none. */
export function newTable(info: GameInfo, plan: Plan, unnamed: (chair: number) => string): NewTable {
  const toss = plan.first === "luck" && info.has_dice;
  const drawn = toss ? 0 : Math.floor(Math.random() * plan.chairs.length);
  const first = plan.first === "luck" ? drawn : plan.first;
  const order = seating(info, { ...plan, first });
  const seated = order.map((index) => ({ index, ...(plan.chairs[index] as Chair) }));
  return {
    game: info.name,
    rules: plan.rules,
    seats: seated.map(({ kind, name, level, index }) => {
      if (kind === "person") return { name: name.trim() || unnamed(index) };
      return kind === "computer" ? { bot: level } : { open: true };
    }),
    start: {
      first: order.indexOf(first),
      toss,
      colours: info.colours.length ? seated.map((chair) => chair.colour ?? "") : null,
    },
    hints: plan.hints,
    timer: plan.timer,
  };
}
