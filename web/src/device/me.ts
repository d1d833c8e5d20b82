/** The person who uses this device. The server knows them by a cookie that scripts cannot read. */
import { signal } from "@preact/signals";
import { ApiError, get, randomId, request, sendWithRetry } from "../api/client";
import type { Me } from "../api/types";
import { erase, stored } from "./stored";

/** What the page calls a seat for which no name was typed, in any of its languages. */
const PLACEHOLDER = /^(Player|Jugador) \d+$/;

/** Null until this device has needed a person. */
export const me = signal<Me | null>(null);

/**
 * Shared between tabs, so that two which ask for a person at once get the same one. Tabs see each
 * other's storage late, so it is drawn as soon as there is known to be nobody, well before a tap.
 */
const newPersonId = stored("new-person", (found) => (typeof found === "string" ? found : ""));

/** Whether this device was anyone when it last asked. */
const wasSomeone = stored("someone", (found) => found === true);
/** The forms that remember names, which a device must not offer once its person is gone. */
const WITH_NAMES = ["plans", "planilla-draft", "public-search"];

function drawNewPersonId(): string {
  newPersonId.update((id) => id || randomId());
  return newPersonId.value;
}

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** My name, or "" if I have not given one. */
export const myName = {
  get value(): string {
    return me.value?.name ?? "";
  },
};

export async function refreshMe(): Promise<Me | null> {
  me.value = await get<Me>("/api/me").catch((error) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
  if (wasSomeone.value !== (me.value !== null)) {
    if (!me.value) for (const name of WITH_NAMES) erase(name);
    wasSomeone.update(() => me.value !== null);
  }
  if (!me.value) drawNewPersonId();
  else if (newPersonId.value) newPersonId.update(() => "");
  return me.value;
}

/** Makes a person for this device if it has none. `name` goes to one who has no name yet. */
export async function ensureMe(name = ""): Promise<Me> {
  // Another tab may have made one, and another device may have removed this one. The id is read
  // first: a tab that is making the person drops it only once the cookie is there.
  const id = drawNewPersonId();
  const known = await refreshMe();
  const given = name && !isPlaceholder(name) ? name : undefined;
  if (known && (known.name || !given)) return known;
  if (known) await request("PATCH", "/api/me", { name });
  else await sendWithRetry("/api/people", { name: given, id });
  const person = await refreshMe();
  if (!person) throw new ApiError(401, { key: "page.error.no_cookies", params: {} });
  return person;
}

/** Changes something of mine on the server, and reads the outcome. */
export async function changeMe(method: string, path: string, body?: object): Promise<void> {
  await request(method, `/api/me${path}`, body);
  await refreshMe();
}
