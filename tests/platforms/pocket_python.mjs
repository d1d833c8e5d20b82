// `node pocket_python.mjs FOLDER CODE` runs Python as the pocket edition in FOLDER does, but with no
// browser. The tests are at /tests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [folder, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "python/pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONPATH: "/" } });
for (const name of ["libraries.bin", "sobretaula.bin"]) {
  const archive = new Uint8Array(readFileSync(join(folder, "python", name)));
  python.unpackArchive(archive, "gztar", { extractDir: "/home/pyodide" });
}
python.mountNodeFS("/tests", fileURLToPath(new URL("..", import.meta.url)));
await python.runPythonAsync(`import pocket_edition\n${code}`).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
