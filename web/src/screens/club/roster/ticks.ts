/** Which names of a roster are ticked: our guess, and then the organiser's changes. */
import { LONGEST } from "../../../api/limits";
import type { Schema } from "../../../api/types";
import { folded } from "../names";

export type Sheet = Schema<"RosterGrid">;

export interface Changes {
  /** By the key of a person or of a team. */
  ticks: Record<string, boolean>;
  /** Whole sheets that were ticked or unticked, by their number. */
  sheets: Record<number, boolean>;
  /** By the name as it was read. */
  corrections: Record<string, string>;
}

export const NO_CHANGES: Changes = { ticks: {}, sheets: {}, corrections: {} };

export interface Person {
  key: string;
  /** As it was read, and as it would be added. */
  read: string;
  name: string;
  ticked: boolean;
  /** The club has this name already, or a row above adds it. */
  namesake?: "known" | "repeated";
  /** Who they will be in the club: a member's id, or their place among the ticked names. */
  who?: string | number;
}

/** Why the server would refuse a name. */
export function faultOf(name: string): "long" | "lost_letters" | "empty" | undefined {
  if ([...name].length > LONGEST.name) return "long";
  if (name.includes("\ufffd")) return "lost_letters";
  return name ? undefined : "empty";
}

/** The people of each row of each sheet. A namesake is added only if ticked on purpose. */
export function peopleOf(
  sheets: Sheet[],
  members: { id: string; name: string }[],
  changes: Changes,
): Person[][][] {
  const taken = new Map<string, Person["who"]>(members.map(({ id, name }) => [folded(name), id]));
  let count = 0;
  const corrections = new Map(Object.entries(changes.corrections));
  return sheets.map(({ rows }, sheet) => {
    const wanted = changes.sheets[sheet];
    const takesAll = wanted === true && !rows.some((row) => row.is_people);
    return rows.map((row) =>
      row.names.map((read, place) => {
        const key = `${sheet}:${row.line}:${place}`;
        const name = (corrections.get(read) ?? read).trim();
        const other = taken.get(folded(name));
        const namesake =
          other === undefined ? other : typeof other === "string" ? "known" : "repeated";
        const guess = wanted !== false && (row.is_people || takesAll) && !namesake;
        const ticked = changes.ticks[key] ?? guess;
        const who = ticked ? count++ : other;
        if (ticked && !namesake) taken.set(folded(name), who);
        return { key, read, name, ticked, namesake, who };
      }),
    );
  });
}

export function withSheet(changes: Changes, sheet: number, ticked: boolean): Changes {
  const others = Object.entries(changes.ticks).filter(([key]) => !key.startsWith(`${sheet}:`));
  return {
    ...changes,
    ticks: Object.fromEntries(others),
    sheets: { ...changes.sheets, [sheet]: ticked },
  };
}
