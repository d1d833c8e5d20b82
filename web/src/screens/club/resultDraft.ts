/** A result as it is being typed. */
import type { Schema } from "../../api/types";
import { computerWithLevel } from "../../words";

export interface Side {
  /** Undefined until chosen. */
  members: (string | undefined)[];
  place: number;
  score: string;
}

export function emptySide(place: number, teamSize: number): Side {
  return { members: Array.from({ length: teamSize }, () => undefined), place, score: "" };
}

export function sidesOf({ sides, places, scores }: Schema<"ResultFacts">): Side[] {
  return sides.map((players, index) => ({
    members: players.map(({ member }) => member ?? undefined),
    place: places[index] ?? 1,
    score: `${scores?.[index] ?? ""}`,
  }));
}

/** Places with no gaps but those that ties leave: 2, 2, 3 become 1, 1, 3. */
export function renumbered(sides: Side[]): Side[] {
  return placed(sides, (side) => -side.place);
}

/** Once every side has a score, the scores give the places. */
export function placedByScore(sides: Side[]): Side[] {
  return sides.every(({ score }) => score !== "") ? placed(sides, (side) => +side.score) : sides;
}

function placed(sides: Side[], merit: (side: Side) => number): Side[] {
  const ahead = (side: Side) => sides.filter((other) => merit(other) > merit(side)).length;
  return sides.map((side) => ({ ...side, place: ahead(side) + 1 }));
}

export function sideInWords(players: Schema<"ResultPlayer">[]): string {
  const name = ({ name, bot }: Schema<"ResultPlayer">) => (bot ? computerWithLevel(bot) : name);
  return players.map(name).join(" + ");
}
