/** The parlour. Nothing leaves this worker until all that it could show is stored. */
import { expose, proxy, wrap } from "comlink";
import type { Message } from "../../web/src/api/types";
import { trackedFile } from "./file";
import { startPython } from "./python";
import { OtherTabError, takeOver } from "./storage";
import type { Thinker } from "./thinker.worker";

const DATABASE = "/tmp/sobretaula.db";
const DRAFT = "/tmp/backup.db";

type HeaderList = [name: string, value: string][];
export type Answer = [status: number, headers: HeaderList, body: Uint8Array<ArrayBuffer>];
/** Why the parlour has stopped: its storage, or a refusal of its own. */
export type Trouble = "other_tab" | "full" | "refused" | "failed" | Message;

function startThinker() {
  const worker = new Worker(new URL("./thinker.worker.ts", import.meta.url), { type: "module" });
  const thinker = wrap<Thinker>(worker);
  const lost = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(job: Uint8Array, progress?: (done: number) => void) {
      const report = progress && proxy((done: number) => void progress(done));
      last = Promise.race([thinker.run(job, report), lost]);
      return last;
    },
    retire: () => void last.catch(() => {}).then(() => worker.terminate()),
  };
}

/** Tells the page, which ends this worker. Whatever waits for it waits for good. */
let stop: (trouble: Trouble) => Promise<never>;

function storageFailed(error: Error): Promise<never> {
  if (error instanceof OtherTabError) return stop("other_tab");
  return stop(error.name === "QuotaExceededError" ? "full" : "refused");
}

async function start() {
  const thinkers = [startThinker()];
  const [python, storage] = await Promise.all([startPython(), takeOver().catch(storageFailed)]);
  const takeChanges = trackedFile(python, DATABASE, storage.blocks.splice(0));
  const server = python
    .pyimport("pocket_edition.serving")
    .Server(() => thinkers.pop() ?? startThinker());
  const refusal = await server.open(DATABASE);
  if (refusal) await stop(JSON.parse(refusal));

  const jar = { cookie: storage.cookie, saved: storage.cookie };
  let saving = Promise.resolve();
  function save(): Promise<void> {
    saving = saving.then(async () => {
      server.checkpoint();
      const { changed, size } = takeChanges();
      if (changed.size === 0 && jar.cookie === jar.saved) return;
      jar.saved = jar.cookie;
      await storage.save(changed, size, jar.cookie).catch(storageFailed);
    });
    return saving;
  }
  return { python, storage, server, jar, save };
}

let started: ReturnType<typeof start>;

const parlour = {
  async start(onTrouble: (trouble: Trouble) => void): Promise<void> {
    stop = (trouble) => new Promise(() => onTrouble(trouble));
    started = start();
    await (await started).save();
  },

  async request(method: string, address: string, headers: HeaderList, body: Uint8Array) {
    const { server, jar, save } = await started;
    const sent = [...headers, ["cookie", jar.cookie]];
    const answer: Answer = await server.request(method, address, sent, body);
    jar.cookie = answer[1].find(([name]) => name === "set-cookie")?.[1].split(";")[0] ?? jar.cookie;
    await save();
    return answer;
  },

  /** Texts go both ways through `port`. From the page, null closes it; to it, the closing code. */
  async follow(address: string, port: MessagePort): Promise<void> {
    const { server, jar, save } = await started;
    const heard = new ReadableStream<string | null>({
      start(queue) {
        port.onmessage = ({ data }) => queue.enqueue(data);
      },
    }).getReader();
    const hear = async () => (await heard.read()).value;
    const say = (text: string) => save().then(() => port.postMessage(text));
    port.postMessage(await server.follow(address, [["cookie", jar.cookie]], hear, say));
  },

  /** Puts a backup in the database's place for the next start, or says why it cannot. */
  async restore(backup: File): Promise<Message | undefined> {
    const { python, storage, server } = await started;
    python.FS.writeFile(DRAFT, new Uint8Array(await backup.arrayBuffer()));
    const refusal = await server.prepare_backup(DRAFT, backup.name, DATABASE);
    const file = python.FS.readFile(DRAFT);
    python.FS.unlink(DRAFT);
    if (refusal) return JSON.parse(refusal);
    await storage.replace(file).catch(storageFailed);
  },
};
export type Parlour = typeof parlour;
expose(parlour);
