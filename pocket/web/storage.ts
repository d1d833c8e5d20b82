/**
 * The database's file, kept in IndexedDB in blocks. Each save is one transaction, so a browser
 * that is killed has all of it or none. It is refused unless this tab is the last that opened it.
 */
import { type DBSchema, type IDBPTransaction, openDB } from "idb";

export const BLOCK = 32_768;

export interface Saved {
  /** Drawn by the tab that may save. */
  writer: string;
  /** The parlour's cookie, which says who uses this device. */
  cookie: string;
}

interface Schema extends DBSchema {
  blocks: { key: number; value: Uint8Array<ArrayBuffer> };
  /** The blocks as they were before the last restore. */
  replaced: { key: number; value: Uint8Array<ArrayBuffer> };
  about: { key: keyof Saved; value: string };
}
type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

const STORES = ["blocks", "replaced", "about"] as const;

export class OtherTabError extends Error {}

function open() {
  return openDB<Schema>("sobretaula-pocket", 1, {
    upgrade(database) {
      for (const name of STORES) database.createObjectStore(name);
    },
  });
}

export async function readFile(store: "blocks" | "replaced"): Promise<Blob> {
  return new Blob(await (await open()).getAll(store));
}

/** From now on no other tab can save. */
export async function takeOver() {
  const database = await open();
  const writer = crypto.getRandomValues(new Uint32Array(4)).join();
  const opening = database.transaction(STORES, "readwrite");
  const [blocks, cookie = ""] = await Promise.all([
    opening.objectStore("blocks").getAll(),
    opening.objectStore("about").get("cookie"),
    opening.objectStore("about").put(writer, "writer"),
    opening.done,
  ]);

  async function write(fill: (writing: Writing) => Promise<unknown>): Promise<void> {
    const writing = database.transaction(STORES, "readwrite", { durability: "strict" });
    const work = async () => {
      if ((await writing.objectStore("about").get("writer")) !== writer) throw new OtherTabError();
      await fill(writing);
    };
    const [stored, filled] = await Promise.allSettled([
      writing.done,
      work().catch((error) => {
        if (!writing.error) writing.abort();
        throw error;
      }),
    ]);
    if (filled.status === "rejected") throw writing.error ?? filled.reason;
    if (stored.status === "rejected") throw stored.reason;
  }

  return {
    blocks,
    cookie,
    save: (changed: Map<number, Uint8Array<ArrayBuffer>>, size: number, cookie: string) =>
      write((writing) => {
        const store = writing.objectStore("blocks");
        return Promise.all([
          ...[...changed].map(([number, block]) => store.put(block, number)),
          store.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK))),
          writing.objectStore("about").put(cookie, "cookie"),
        ]);
      }),
    /** After it, nobody can save until the next start. */
    replace: (file: Uint8Array) =>
      write(async (writing) => {
        const [store, replaced] = [writing.objectStore("blocks"), writing.objectStore("replaced")];
        const [old] = await Promise.all([store.getAll(), store.clear(), replaced.clear()]);
        const starts = Array.from({ length: Math.ceil(file.length / BLOCK) }, (_, n) => n * BLOCK);
        await Promise.all([
          ...old.map((block, number) => replaced.put(block, number)),
          ...starts.map((start, number) => store.put(file.slice(start, start + BLOCK), number)),
          writing.objectStore("about").delete("writer"),
        ]);
      }),
  };
}
