// `node bytecode.mjs FOLDER OPTIMISATION` replaces each .py with the .pyc that Pyodide's Python reads.
// Compiling in the browser would add many seconds to every start.
import { loadPyodide } from "pyodide";

const [folder, optimisation] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/sources", folder);
const script = `
import py_compile
from pathlib import Path

# Alembic looks for sources, and AnyIO reads its own to know what to import lazily.
READ_AS_TEXT = ("**/migrations/**", "**/anyio/**/__init__.py")

for source in Path("/sources").rglob("*.py"):
    if not any(map(source.full_match, READ_AS_TEXT)):
        name = source.relative_to("/sources")
        py_compile.compile(source, source.with_suffix(".pyc"), name, True, ${optimisation})
        source.unlink()
`;
await python.runPythonAsync(script).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
