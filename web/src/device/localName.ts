/**
 * A phone that arrives by the computer's number moves to the parlour's `.local` name, where it
 * will still be known when the router changes that number.
 *
 * Each address has its own cookie and storage, so a code and what is stored go along after the `#`.
 */
import { get, post, sendWithRetry } from "../api/client";
import { sleep } from "../api/sleep";
import type { Schema } from "../api/types";
import { refreshMe } from "./me";
import { fromHash, navigate } from "./router";
import { stored, storedUnder, storeIfAbsent } from "./stored";
import { notesCalled } from "./tables";

type LocalName = Schema<"LocalNameView">;

interface Luggage {
  person?: { id: string; code: string };
  storage: [name: string, value: unknown][];
  /** What followed the `#` of the link that was opened. */
  hash: string;
}

const PATH = "/api/local-name";
const NUMBER = /^(?!127\.0\.0\.1$)\d+\.\d+\.\d+\.\d+$/;
/** Read before the owner's key is taken out of it. */
const OPENED_WITH = location.hash;
const PATIENCE_MS = 2000;
/** Safari takes no address of over 80,000 characters. */
const LONGEST_ADDRESS = 70_000;

/** Storage goes along only once, or what has since been deleted there would come back. */
const hasMoved = stored("moved", (found) => found === true);

/** Call it before any screen is shown. If the page is leaving, it never resolves. */
export async function settleOnAddress(): Promise<void> {
  const packed = fromHash("moving");
  // Whatever fails, the page goes on where it is.
  if (packed) await unpack(packed).catch(() => {});
  else if (NUMBER.test(location.hostname)) await moveToName().catch(() => {});
}

async function moveToName(): Promise<void> {
  const { url, by_number, opening } = await get<LocalName>(PATH);
  if (!url || by_number !== location.origin || hasUnsentEntries()) return;
  const answer = fetch(url + PATH).then((response): Promise<LocalName> => response.json());
  const there = await Promise.race([answer, sleep(PATIENCE_MS)]);
  if (!there || there.opening !== opening) return;

  const storage = hasMoved.value ? [] : storedUnder("");
  const luggage: Luggage = {
    storage: storage.filter(([name]) => !name.startsWith("notes.")),
    hash: OPENED_WITH,
  };
  const me = await refreshMe();
  if (me) {
    const { code } = await post<{ code: string }>("/api/me/link?same_device=true", {});
    luggage.person = { id: me.id, code };
  }
  const moving = new URLSearchParams({ moving: JSON.stringify(luggage) });
  const address = `${url}${location.pathname}${location.search}#${moving}`;
  if (address.length > LONGEST_ADDRESS) return;
  hasMoved.update(() => true);
  const referrer = { name: "referrer", content: "origin" };
  document.head.append(Object.assign(document.createElement("meta"), referrer));
  location.replace(address);
  await new Promise(() => {});
}

/** A score sheet's entries wait for the network at the address where they were written. */
function hasUnsentEntries(): boolean {
  return notesCalled("unsent").some(([, unsent]) => Array.isArray(unsent) && unsent.length > 0);
}

async function unpack(packed: string): Promise<void> {
  const here = location.pathname + location.search;
  navigate(here, { replace: true });
  // Anyone can write such a link, to make a phone pass for them. Only our own page is believed.
  if (document.referrer !== `${(await get<LocalName>(PATH)).by_number}/`) return;
  const { person, storage, hash }: Luggage = JSON.parse(packed);
  storeIfAbsent(storage);
  navigate(here + hash, { replace: true });
  dispatchEvent(new Event("hashchange"));
  const known = await refreshMe();
  if (!person || known?.id === person.id) return;
  // If it is someone else here, only its user can say whether the two are one.
  if (known) navigate(`/me#link=${person.code}`, { replace: true });
  else await sendWithRetry("/api/me/claim", { code: person.code });
}
