/** Getting the files that let it start with no network, and any newer set. */
import { signal } from "@preact/signals";
import script from "./service-worker?worker&url";

/** The share of the first download that has come, while it lasts. */
export const downloaded = signal<number | null>(null);
/** False on plain HTTP, and in some private windows. */
export const worksOffline = signal(false);

/** False if it was given up instead. */
function becomesActive(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    worker.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(worker.state === "activated");
    });
  });
}

/** Resolves when this page may start the parlour. Without the files kept, it needs the network. */
export async function install(): Promise<void> {
  const workers = navigator.serviceWorker;
  const known = await workers.getRegistration();
  if (known?.active?.scriptURL === script) {
    worksOffline.value = true;
    // The browser changes to a newer set by itself, once no tab has this one open.
    known.update().catch(() => {});
    return;
  }
  downloaded.value = 0;
  const progress = new BroadcastChannel("sobretaula-pocket-download");
  progress.onmessage = ({ data }) => {
    downloaded.value = data;
  };
  try {
    const { installing } = await workers.register(script);
    worksOffline.value = !installing || (await becomesActive(installing));
  } finally {
    progress.close();
    downloaded.value = null;
  }
}
