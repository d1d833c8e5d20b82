/** The tables where this browser holds a seat, newest first, with their tokens. */
import { post } from "../api/client";
import type { Summary } from "../api/types";
import { listOf, stored } from "./stored";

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

export function forget(id: string): void {
  myTables.update((old) => old.filter((table) => table.id !== id));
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
