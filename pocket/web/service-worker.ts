/** Keeps every file of one version. Workbox installs a new version whole, or not at all. */
import { addPlugins, precacheAndRoute } from "workbox-precaching";

/** The build writes this list in front of the script. A file's revision is its SHA-256. */
declare const FILES: { url: string; revision: string; size: number }[];
declare const clients: { claim(): Promise<void> };

const total = FILES.reduce((sum, { size }) => sum + size, 0);
const progress = new BroadcastChannel("sobretaula-pocket-download");
let received = 0;

/** A host that is being updated may serve a mixture of two versions. */
async function check(address: string, content: ArrayBuffer): Promise<void> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const file = FILES.find(({ url }) => new URL(url, location.href).href === address);
  if (btoa(String.fromCharCode(...digest)) !== file?.revision)
    throw new Error(`${address} is of another version`);
}

addPlugins([
  {
    async fetchDidSucceed({ request, response, event }) {
      if (event.type !== "install") return response;
      const counting = new TransformStream({
        transform(chunk, next) {
          received += chunk.length;
          progress.postMessage(received / total);
          next.enqueue(chunk);
        },
      });
      const content = await new Response(response.body?.pipeThrough(counting)).arrayBuffer();
      await check(request.url, content);
      return new Response(content, { headers: response.headers });
    },
  },
]);
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/^/] });

addEventListener("activate", (event) =>
  (event as Event & { waitUntil(work: Promise<void>): void }).waitUntil(clients.claim()),
);
