/** One person's finished games, added up. */
import type { Summary } from "../../api/types";

/** "helped" is a win for which the computer played much of the game. "practice" counts nowhere. */
export type Result = "won" | "drew" | "lost" | "alone" | "helped" | "practice";

/** A finished game, from one seat. */
export interface Played {
  table: Summary;
  seat: number;
  result: Result;
}

/** Me, whatever my seats were called, or someone else who played at my screen, by their name. */
export type Person = typeof ME | string;
export const ME = null;

/** How a game went between two rivals. In "neither", someone else won. */
export const TALLIED = ["won", "drew", "lost", "neither"] as const;
export type Tally = Record<(typeof TALLIED)[number], number>;

const personIn = ({ you, seats }: Summary, seat: number): Person =>
  seat === you.me ? ME : (seats[seat]?.name ?? "");

/** The tables, latest first, with each person under the one name that they had last. */
export function withLatestNames(tables: Summary[]): Summary[] {
  const seats = tables.toReversed().flatMap((table) => table.seats);
  const names = new Map(seats.map(({ person, name }) => [person, name]));
  const named = (seat: Summary["seats"][number]) =>
    seat.person ? { ...seat, name: names.get(seat.person) ?? seat.name } : seat;
  return tables.map((table) => ({ ...table, seats: table.seats.map(named) }));
}

export const counting = (games: Played[]) => games.filter(({ result }) => result !== "practice");

/** I come first, and then the others at my screen, the keenest first. */
export function peopleOf(tables: Summary[]): Person[] {
  const sittings = tables.flatMap((table) => table.you.seats.map((seat) => personIn(table, seat)));
  const rank = (person: Person) =>
    person === ME ? sittings.length + 1 : sittings.filter((other) => other === person).length;
  return [...new Set(sittings)].sort((a, b) => rank(b) - rank(a));
}

export function gamesOf(person: Person, tables: Summary[]): Played[] {
  return tables.flatMap((table) => {
    const seat = table.you.seats.find((each) => personIn(table, each) === person);
    return seat === undefined ? [] : { table, seat, result: resultOf(table, seat) };
  });
}

function resultOf({ seats, winners, computer_played, practice }: Summary, seat: number): Result {
  if (practice) return "practice";
  if (seats.length === 1) return "alone";
  if (!winners?.length || winners.length === seats.length) return "drew";
  if (!winners.includes(seat)) return "lost";
  return computer_played.includes(seat) ? "helped" : "won";
}

/** How a game went against these rivals of its seat, or with none given, against them all. */
function against({ table, result }: Played, rivals?: number[]): keyof Tally {
  if (result === "alone" || result === "helped" || result === "practice") return "neither";
  if (!rivals || result === "drew") return result;
  const theyWon = rivals.some((rival) => table.winners?.includes(rival));
  if (result === "won") return theyWon ? "drew" : "won";
  return theyWon ? "lost" : "neither";
}

function count(outcomes: (keyof Tally)[]): Tally {
  const counts = TALLIED.map((kind) => [kind, outcomes.filter((each) => each === kind).length]);
  return Object.fromEntries(counts);
}

export function tally(games: Played[]): Tally {
  return count(games.filter(({ result }) => result !== "alone").map((game) => against(game)));
}

/** The tally against each opponent, the most usual first. `call` gives a seat's name. */
export function byOpponent(games: Played[], call: (table: Summary, seat: number) => string) {
  const met = new Map<string, (keyof Tally)[]>();
  for (const game of games) {
    const { table, seat } = game;
    const side = table.teams.find((team) => team.includes(seat)) ?? [seat];
    const rivals = [...table.seats.keys()].filter((other) => !side.includes(other));
    for (const name of new Set(rivals.map((rival) => call(table, rival)))) {
      const namesakes = rivals.filter((rival) => call(table, rival) === name);
      met.set(name, [...(met.get(name) ?? []), against(game, namesakes)]);
    }
  }
  return [...met]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, outcomes]) => [name, count(outcomes)] as const);
}

/** A seat's points, if its own player filled the whole sheet. */
export function scoreOf({ table, seat }: Played): number | undefined {
  const isWhole = table.whole_scores && !table.resigned.includes(seat);
  return isWhole && !table.computer_played.includes(seat) ? table.scores?.[seat] : undefined;
}
