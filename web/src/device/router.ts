/**
 * The address bar and the Back button. A plain `<a href="/…">` moves between screens without a
 * reload, and Back closes an open dialog before it leaves a screen.
 *
 * A dialog adds an entry to the browser's history, for Back to take. Closing the dialog in another
 * way leaves that entry there, since removing it would race with whatever comes next. Back then
 * passes over it.
 */
import { signal } from "@preact/signals";

/** What we store with each entry of the browser's history. */
interface Entry {
  index: number;
  /** How many of our screens come before this one. */
  screens: number;
  /** A dialog added this entry, so it and the one before it are the same screen. */
  doubled: boolean;
  /** How far the screen at that address had got. */
  bookmark?: { address: string; place: unknown };
}

export const path = signal(location.pathname);

let entry: Entry = history.state ?? { index: 0, screens: 0, doubled: false };
history.replaceState(entry, "");
/** How to close each open dialog, the topmost last. */
const dialogs: (() => void)[] = [];
/** Whether the current entry has the address of the one before it, and so can be written over. */
let isDialogsEntry = false;

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) write("replaceState", entry, to);
  else {
    const next = { screens: entry.screens + 1, doubled: false, bookmark: undefined };
    if (isDialogsEntry) write("replaceState", { ...entry, ...next }, to);
    else write("pushState", { ...next, index: entry.index + 1 }, to);
  }
  isDialogsEntry &&= replace && path.value === location.pathname;
  if (path.value !== location.pathname) scrollTo(0, 0);
  path.value = location.pathname;
}

function write(how: "pushState" | "replaceState", next: Entry, to?: string): void {
  entry = next;
  history[how](entry, "", to);
}

/** Keeps a place in this screen for a reload, or for Back. A new visit does not find it. */
export function setBookmark(place: unknown): void {
  write("replaceState", { ...entry, bookmark: { address: location.pathname, place } });
}

export function bookmark<Place>(): Place | undefined {
  const { address, place } = entry.bookmark ?? {};
  return address === location.pathname ? (place as Place) : undefined;
}

/** Whether Back leads to one of our own screens. */
export function canGoBack(): boolean {
  return entry.screens > 0;
}

/** Has Back call `close`, until the returned function is called. */
export function closeOnBack(close: () => void): () => void {
  dialogs.push(close);
  addDialogsEntry();
  return () => dialogs.splice(dialogs.indexOf(close), 1);
}

function addDialogsEntry(): void {
  if (isDialogsEntry) return;
  write("pushState", { ...entry, index: entry.index + 1, doubled: true });
  isDialogsEntry = true;
}

/** A secret that a link carries after its `#`, a part of the address that no server logs. */
export function fromHash(name: string): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

export function dropHash(): void {
  write("replaceState", entry, location.pathname + location.search);
}

/** The values of a pattern's `:name` parts, or null if the path is another. */
export function match(pattern: string, address: string): Record<string, string> | null {
  const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}/?$`).exec(address);
  return found && { ...found.groups };
}

addEventListener("popstate", ({ state }) => {
  const left = entry;
  isDialogsEntry = false;
  // The browser made an entry with no state, for a link to another `#`.
  write("replaceState", state ?? { ...left, index: left.index + 1, doubled: false });
  const undoubled = left.doubled && entry.index === left.index - 1;
  if (undoubled && dialogs.length > 0) {
    if (dialogs.length > 1) addDialogsEntry();
    dialogs.at(-1)?.();
    return;
  }
  path.value = location.pathname;
  if (undoubled) history.back();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  const isFile = link.hasAttribute("download") || /^\/api\/|\.\w+$/.test(link.pathname);
  const isAnchor = link.hash !== "" && link.pathname === location.pathname;
  if (link.origin !== location.origin || isFile || isAnchor) return;
  event.preventDefault();
  navigate(link.href);
});
