/** The tables where this browser holds a seat, newest first, with their tokens. */
import { post } from "../api/client";
import type { NewTable, Summary } from "../api/types";
import { erase, listOf, type Stored, stored } from "./stored";

interface Held {
  id: string;
  token: string;
}

const PER_REQUEST = 200;

export const myTables = stored("tables", listOf<Held>("id", "token"));

export function tokenFor(id: string): string | undefined {
  return myTables.value.find((table) => table.id === id)?.token;
}

export function remember(id: string, token: string): void {
  myTables.update((old) => [{ id, token }, ...old.filter((table) => table.id !== id)]);
}

/** Makes a table and remembers it. Gives its address. */
export async function layTable(table: NewTable): Promise<string> {
  const { id, token } = await post<Held>("/api/tables", table);
  remember(id, token);
  return `/t/${id}`;
}

export function forget(id: string): void {
  myTables.update((old) => old.filter((table) => table.id !== id));
  erase(`notes.${id}.`);
}

/** Something to keep for as long as the table is remembered. */
export function noteOn<T>(id: string, name: string, read: (found: unknown) => T): Stored<T> {
  return stored(`notes.${id}.${name}`, read);
}

/** How each of my tables stands, the latest to change first. */
export async function mySummaries(): Promise<Summary[]> {
  const held = myTables.value;
  const found: Summary[] = [];
  for (let from = 0; from < held.length; from += PER_REQUEST) {
    const tables = held.slice(from, from + PER_REQUEST);
    found.push(...(await post<{ tables: Summary[] }>("/api/lobby", { tables })).tables);
  }
  return found.sort((a, b) => b.updated - a.updated);
}

/** The name that this person last sat down with. */
export const myName = stored("name", (found) => (typeof found === "string" ? found : ""));
