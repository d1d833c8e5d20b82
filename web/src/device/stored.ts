/** Values that this browser keeps, shared between its tabs. */

import { type ReadonlySignal, signal } from "@preact/signals";
import { IS_POCKET } from "../api/edition";

/** A parlour may serve the pocket edition at its own origin, and the two share nothing. */
const PREFIX = IS_POCKET ? "sobretaula-pocket." : "sobretaula.";

export interface Stored<T> extends Pick<ReadonlySignal<T>, "value"> {
  update(change: (old: T) => T): void;
}

/** `read` turns whatever was found, or undefined, into a sound value. */
export function stored<T>(name: string, read: (found: unknown) => T): Stored<T> {
  const key = `${PREFIX}${name}`;
  const current = signal(read(load(key)));
  let saved = true;
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key === key) current.value = read(load(key));
  });
  return {
    get value() {
      return current.value;
    },
    update(change) {
      // A tab that slept may have missed what another one wrote.
      const found = saved ? load(key) : undefined;
      const value = change(found === undefined ? current.peek() : read(found));
      saved = save(key, value);
      current.value = value;
    },
  };
}

/** What is stored under each name that begins so, by the rest of the name. */
export function storedUnder(prefix: string): [name: string, found: unknown][] {
  const start = `${PREFIX}${prefix}`;
  return keys().flatMap((key) =>
    key.startsWith(start) ? [[key.slice(start.length), load(key)]] : [],
  );
}

/** Stores those of these values that have no namesake here. */
export function storeIfAbsent(values: [name: string, value: unknown][]): void {
  for (const [name, value] of values) {
    const key = `${PREFIX}${name}`;
    if (load(key) === undefined && save(key, value))
      dispatchEvent(new StorageEvent("storage", { key }));
  }
}

/** Drops every value whose name begins so. */
export function erase(prefix: string): void {
  eraseIf((key) => key.startsWith(`${PREFIX}${prefix}`));
}

export function eraseAllBut(...names: string[]): void {
  eraseIf((key) => key.startsWith(PREFIX) && !names.some((name) => key === `${PREFIX}${name}`));
}

function eraseIf(goes: (key: string) => boolean): void {
  for (const key of keys().filter(goes)) {
    localStorage.removeItem(key);
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage", { key }));
  }
}

function keys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    // Forbidden storage holds nothing.
    return [];
  }
}

export function isObject(found: unknown): found is Record<string, unknown> {
  return typeof found === "object" && found !== null && !Array.isArray(found);
}

/** A `read` for a list of objects, which drops those that lack these text fields. */
export function listOf<T>(...fields: (keyof T & string)[]): (found: unknown) => T[] {
  const sound = (item: unknown) =>
    isObject(item) && fields.every((field) => typeof item[field] === "string");
  return (found) => (Array.isArray(found) ? found.filter(sound) : []);
}

function load(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Storage may be full or forbidden. The value then lasts as long as the tab. */
function save(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
