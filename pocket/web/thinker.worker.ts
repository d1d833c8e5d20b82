/** Runs the parlour's slow jobs, one at a time. */
import { expose } from "comlink";
import { startPython } from "./python";

const runJob = startPython().then((python) => {
  python.runPython("import gc; gc.enable()");
  return python.pyimport("pocket_edition.thinking").run_job;
});

const thinker = {
  async run(job: Uint8Array, progress?: (done: number) => void): Promise<Uint8Array> {
    return (await runJob)(job, progress && ((done: number) => void progress(done)));
  },
};
export type Thinker = typeof thinker;
expose(thinker);
