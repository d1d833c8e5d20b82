/** The page's side of the parlour's worker. */
import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Parlour, Trouble } from "./parlour.worker";

export const isReady = signal(false);
export const trouble = signal<Trouble | null>(null);

let worker: Worker | undefined;
let reached: (running: { remote: Remote<Parlour> }) => void;
/** Boxed, since a promise would ask the worker itself for a `then`. */
export const parlour = new Promise<{ remote: Remote<Parlour> }>((resolve) => {
  reached = resolve;
});

export function stop(why: Trouble | null): void {
  worker?.terminate();
  trouble.value ??= why;
}

export async function start(): Promise<void> {
  const tabs = new BroadcastChannel("sobretaula-pocket-tabs");
  tabs.onmessage = () => stop("other_tab");
  tabs.postMessage("opened");
  worker = new Worker(new URL("./parlour.worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => stop("failed");
  const remote = wrap<Parlour>(worker);
  await remote.start(proxy(stop));
  isReady.value = true;
  reached({ remote });
}
