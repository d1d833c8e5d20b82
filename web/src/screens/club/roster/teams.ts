/** The teams of a roster: the people of one row, or of all the rows that name one team. */
import { LONGEST } from "../../../api/limits";
import { folded } from "../names";
import type { Changes, Person, Sheet } from "./ticks";

export const LARGEST_TEAM = 8;

export interface Team {
  key: string;
  name: string;
  people: Person[];
  ticked: boolean;
}

/** Those whose people will all be in the club. The same people make one team. */
export function teamsOf(sheets: Sheet[], people: Person[][][], changes: Changes): Team[] {
  const groups = new Map<string, { name: string; people: Person[] }>();
  sheets.forEach(({ rows }, sheet) => {
    rows.forEach((row, index) => {
      const own = people[sheet]?.[index] ?? [];
      const isWanted = row.is_people && changes.sheets[sheet] !== false;
      if (!isWanted && !own.some(({ ticked }) => ticked)) return;
      const key = `team ${sheet} ${own.length === 1 && row.team ? `of ${folded(row.team)}` : row.line}`;
      const group = groups.get(key) ?? { name: fitting(row.team), people: [] };
      groups.set(key, group);
      group.people.push(...own);
    });
  });
  const teams = new Map<string, Team>();
  for (const [key, group] of groups) {
    const who = new Set(group.people.map((person) => person.who));
    const isWhole = !who.has(undefined) && who.size === group.people.length;
    const same = [...who].sort().join();
    if (isWhole && who.size > 1 && who.size <= LARGEST_TEAM && !teams.get(same)?.name)
      teams.set(same, { key, ...group, ticked: changes.ticks[key] ?? true });
  }
  return [...teams.values()];
}

function fitting(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST.name ? `${letters.slice(0, LONGEST.name - 1).join("")}…` : name;
}
