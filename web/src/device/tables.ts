/** Laying a table as this device's person, and what this browser notes about each table. */
import { sendWithRetry } from "../api/client";
import type { NewTable } from "../api/types";
import { ensureMe, isPlaceholder } from "./me";
import { erase, type Stored, stored, storedUnder } from "./stored";

/**
 * Makes a table, and gives its address. `first` is the first name on the form, which is mine if I
 * had none. Someone who types another name in place of mine is a guest at my screen.
 */
export async function layTable(table: NewTable, first?: string): Promise<string> {
  const names = table.seats.map((seat) => (seat.bot ? undefined : seat.name));
  const leading = first ?? names.find(Boolean) ?? "";
  const { name } = await ensureMe(leading);
  const isGuest = !isPlaceholder(leading) && !names.includes(name);
  const mine = names.indexOf(names.includes(name) ? name : leading);
  const seats = table.seats.map((seat, number) =>
    names[number] ? { ...seat, me: number === mine && !isGuest } : seat,
  );
  const { id } = await sendWithRetry<{ id: string }>("/api/tables", { ...table, seats });
  return `/t/${id}`;
}

/** Something that only this browser knows about a table. */
export function noteOn<T>(id: string, name: string, read: (found: unknown) => T): Stored<T> {
  return stored(`notes.${id}.${name}`, read);
}

/** Every table's note of one name. */
export function notesCalled(name: string): [id: string, found: unknown][] {
  return storedUnder("notes.").flatMap(([rest, found]) => {
    const [id = "", note] = rest.split(".");
    return note === name ? [[id, found]] : [];
  });
}

export function eraseNotes(id: string): void {
  erase(`notes.${id}.`);
}
