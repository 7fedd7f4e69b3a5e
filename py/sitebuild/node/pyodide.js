// Runs main.py in Pyodide, since bytecode must come from the Python that will load it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [source, target] = process.argv.slice(2);
const compiledLibrary = join(source, "stdlib.zip");
const python = await loadPyodide({
  // Tracebacks keep their line numbers, but not the columns.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  stdLibURL: existsSync(compiledLibrary) ? compiledLibrary : undefined,
});
python.mountNodeFS("/in", source);
python.mountNodeFS("/out", target);
try {
  python.runPython(python.FS.readFile("/in/main.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message.trim().split("\n").slice(-5).join("\n"));
  process.exitCode = 1;
}
