/** The key of the parlour's owner, which the launcher hands to the browser that it opens. */
import { request } from "../api/client";
import type { Schema } from "../api/types";
import { dropHash, fromHash } from "./router";
import { stored } from "./stored";

// Not a cookie: one would also go to every other program that listens on this computer.
export const ownerKey = stored("owner", (found) => (typeof found === "string" ? found : ""));

/** Keeps a key that the address carries, and takes it out of sight. */
export function acceptOwnersLinks(): void {
  function accept() {
    const key = fromHash("owner");
    if (!key) return;
    if (/^\w+$/.test(key)) ownerKey.update(() => key);
    dropHash();
  }
  accept();
  addEventListener("hashchange", accept);
}

export function asOwner<T = Schema<"Panel">>(method: string, path = "", body?: object): Promise<T> {
  return request(method, `/api/owner${path}`, body, ownerKey.value);
}
