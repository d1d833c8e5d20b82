/**
 * Older pages kept tables, planillas, house rules and a name in this browser's storage.
 * They are handed to this device's person on the server.
 *
 * An entry leaves the storage only when the server lists it as mine. One that it did not take
 * stays, marked with the person that it was offered to: the server may have been started on another
 * database, and then it is offered again to whoever this device is next.
 */
import { ApiError, post } from "../api/client";
import type { Me } from "../api/types";
import { ensureMe, refreshMe } from "./me";
import { listOf, type Stored, stored } from "./stored";

interface Offered {
  offeredTo?: string;
}
type Token = Offered & { id: string; token: string };
type SavedRules = Offered & { game: string; name: string; rules: unknown };

const PER_REQUEST = 50;
/** What the new-game screen called someone who typed no name. The earliest at a table is me. */
const UNTYPED_NAMES = [1, 2, 3, 4].flatMap((number) => [`Player ${number}`, `Jugador ${number}`]);

const tables = stored("tables", listOf<Token>("id", "token"));
const planillas = stored("planillas", listOf<Token>("id", "token"));
const savedRules = stored("house-rules", listOf<SavedRules>("game", "name"));
const oldName = stored("name", (found) => (typeof found === "string" ? found.trim() : ""));

let arrival: Promise<void> | undefined;

/** Finds out who this device is, once, adopting first whatever it holds. */
export function arrive(): Promise<void> {
  arrival ??= adopt().catch((error) => {
    arrival = undefined;
    throw error;
  });
  return arrival;
}

async function adopt(): Promise<void> {
  // With nothing to adopt, a failure must not close screens that need no person, such as the owner's.
  const known = await refreshMe().catch(() => null);
  const due = <T extends Offered>({ value }: Stored<T[]>) =>
    value.filter(({ offeredTo }) => !offeredTo || (known && offeredTo !== known.id));
  if (known && due(savedRules).length > 0) renameClashes(known);
  const found = { tables: due(tables), planillas: due(planillas), rules: due(savedRules) };
  const name = oldName.value;
  if (!name && Object.values(found).every((list) => list.length === 0)) return;

  const named = await unlessRefused(ensureMe(name));
  const person = named ?? (await ensureMe());
  const names = [...(named && name ? [name] : []), ...UNTYPED_NAMES];
  for (const kind of ["tables", "planillas"] as const) {
    const tokens = found[kind].map(({ id, token }) => ({ id, token }));
    await offer(tokens, (batch) => ({ [kind]: batch, names }));
  }
  const sets = found.rules.map(({ game, name, rules }) => ({ game, name, rules }));
  await offer(sets, (rules) => ({ rules }));
  dropAdopted((await refreshMe()) ?? person);
}

/** Another browser of mine may have handed in other rules under the same name. Both are kept. */
function renameClashes(person: Me): void {
  const clashes = ({ game, name, rules }: SavedRules) =>
    person.rules.some(
      (mine) =>
        mine.game === game &&
        mine.name === name &&
        Object.entries(rules ?? {}).some(([option, value]) => mine.rules[option] !== value),
    );
  savedRules.update((sets) =>
    sets.map((set) => {
      let renamed = set;
      for (let copy = 2; clashes(renamed); copy++)
        renamed = { ...set, name: `${set.name} (${copy})` };
      return renamed;
    }),
  );
}

/** A damaged entry spoils its whole request, so the others are then offered one by one. */
async function offer<T>(entries: T[], body: (batch: T[]) => object, size = PER_REQUEST) {
  for (let from = 0; from < entries.length; from += size) {
    const batch = entries.slice(from, from + size);
    const taken = await unlessRefused(post("/api/me/adopt", body(batch)).then(() => true));
    if (!taken && batch.length > 1) await offer(batch, body, 1);
  }
}

function unlessRefused<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error) => {
    if (error instanceof ApiError && [409, 422].includes(error.status)) return undefined;
    throw error;
  });
}

function dropAdopted(person: Me): void {
  const keepUnless = <T extends Offered>(list: Stored<T[]>, isMine: (entry: T) => boolean) =>
    list.update((old) =>
      old.filter((entry) => !isMine(entry)).map((entry) => ({ ...entry, offeredTo: person.id })),
    );
  keepUnless(tables, (old) => person.tables.some(({ id }) => id === old.id));
  keepUnless(planillas, (old) => person.planillas.some(({ id }) => id === old.id));
  keepUnless(savedRules, (old) =>
    person.rules.some(({ game, name }) => game === old.game && name === old.name),
  );
  oldName.update(() => "");
}
