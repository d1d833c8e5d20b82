/** One person's finished games, added up. */
import type { Summary } from "../../api/types";

export type Result = "won" | "drew" | "lost" | "alone";

/** A finished game, from one seat. */
export interface Played {
  table: Summary;
  seat: number;
  result: Result;
}

/** Everyone who has played from this browser, the keenest first. Round one screen, that is many. */
export function peopleOf(tables: Summary[]): string[] {
  const names = tables.flatMap(({ seats, you }) => you.seats.flatMap((n) => seats[n]?.name ?? []));
  const games = (person: string) => names.filter((name) => name === person).length;
  return [...new Set(names)].sort((a, b) => games(b) - games(a));
}

export function gamesOf(person: string, tables: Summary[]): Played[] {
  return tables.flatMap((table) => {
    const seat = table.you.seats.find((n) => table.seats[n]?.name === person);
    return seat === undefined ? [] : { table, seat, result: resultOf(table, seat) };
  });
}

function resultOf({ seats, winners }: Summary, seat: number): Result {
  if (seats.length === 1) return "alone";
  if (!winners?.length || winners.length === seats.length) return "drew";
  return winners.includes(seat) ? "won" : "lost";
}

export function tally(games: Played[]): Record<"won" | "drew" | "lost", number> {
  const count = (result: Result) => games.filter((game) => game.result === result).length;
  return { won: count("won"), drew: count("drew"), lost: count("lost") };
}

/** The games against each opponent, the most usual first. `call` gives a seat's name. */
export function byOpponent(games: Played[], call: (seat: Summary["seats"][number]) => string) {
  const met = new Map<string, Played[]>();
  for (const game of games) {
    const others = game.table.seats.filter((_, seat) => seat !== game.seat);
    for (const name of new Set(others.map(call))) met.set(name, [...(met.get(name) ?? []), game]);
  }
  return [...met].sort(([, a], [, b]) => b.length - a.length);
}

export function scoreOf({ table, seat }: Played): number | undefined {
  return table.scores?.[seat];
}
