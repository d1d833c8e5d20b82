import { saveFile } from "../../web/src/device/saveFile";
import { readFile } from "./storage";

/** Where SQLite's header says that a file comes with a log, and what it says if not. */
const LOG_MODE_AT = 18;
const WITHOUT_LOG = new Uint8Array([1, 1]);

/** The stored file is always whole, so this needs no Python and works when all else has failed. */
export async function downloadBackup(store: "blocks" | "replaced"): Promise<void> {
  const file = await readFile(store);
  const parts = [file.slice(0, LOG_MODE_AT), WITHOUT_LOG, file.slice(LOG_MODE_AT + 2)];
  const day = new Date().toLocaleDateString("sv"); // As in 2026-12-31.
  saveFile(new Blob(parts), `sobretaula-${day}${store === "replaced" ? "-replaced" : ""}.db`);
}
