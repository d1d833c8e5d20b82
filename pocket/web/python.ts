/** Python in a worker, with our code and its libraries. */
import { parseTarGzip } from "nanotar";
import type { loadPyodide, PyodideAPI } from "pyodide";

const HOME = "/home/pyodide";

/** Workers' scripts are in assets/. */
const file = (name: string) => new URL(`../python/${name}`, location.href).href;

async function unpack(name: string) {
  const response = await fetch(file(name));
  return parseTarGzip(await response.arrayBuffer());
}

export async function startPython(): Promise<PyodideAPI> {
  const archives = Promise.all(["libraries.bin", "sobretaula.bin"].map(unpack));
  const loader: { loadPyodide: typeof loadPyodide } = await import(
    /* @vite-ignore */ file("pyodide.mjs")
  );
  // With a cache that cannot be written, endgame tables are in memory once and not twice.
  const env = { SOBRETAULA_CACHE: "/dev/null", SOBRETAULA_ENDGAMES: "4" };
  const python = await loader.loadPyodide({ env, stderr: console.error });
  for (const { name, data } of (await archives).flat()) {
    const path = `${HOME}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data ?? "", { canOwn: true });
  }
  python.pyimport("pocket_edition");
  return python;
}
