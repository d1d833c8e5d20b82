/** The panel's longer requests. A backup may be large, so these have no time limit. */
import { ApiError, randomId, refusal } from "../../api/client";
import { sleep } from "../../api/sleep";
import type { Schema } from "../../api/types";
import { asOwner, ownerKey } from "../../device/owner";

export type Panel = Schema<"Panel">;
export type KeptBackup = Schema<"KeptBackup">;

/** What each part of the screen gets. */
export interface PartProps {
  panel: Panel;
  /** Makes a request that answers with the panel, and shows that. */
  change: (method: string, path: string, body?: object) => Promise<void>;
}

const REOPENING_POLL_MS = 500;
const REOPENING_TRIES = 240;

async function transfer(method: string, path: string, body?: Blob): Promise<Response> {
  const headers = { Authorization: `Bearer ${ownerKey.value}` };
  const response = await fetch(`/api/owner${path}`, { method, headers, body }).catch(() => null);
  if (response?.ok) return response;
  if (!response) throw unreachable();
  throw await refusal(response.status, await response.json().catch(() => null));
}

function unreachable(): ApiError {
  return new ApiError(0, { key: "page.error.unreachable", params: {} });
}

export async function downloadBackup(): Promise<void> {
  const response = await transfer("GET", "/backup");
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves once the parlour has opened again. Its last notice then says how it went. */
export async function restore(backup: File | KeptBackup): Promise<void> {
  const name = encodeURIComponent(backup.name);
  const response = await (backup instanceof File
    ? transfer("POST", `/restore?name=${name}&id=${randomId()}`, backup)
    : transfer("POST", `/backups/${name}/restore?id=${randomId()}`));
  const before: Panel = await response.json();
  for (let tries = 0; tries < REOPENING_TRIES; tries++) {
    await sleep(REOPENING_POLL_MS);
    const panel = await asOwner("GET").catch(() => before);
    if (panel.opening !== before.opening) return;
  }
  throw unreachable();
}
