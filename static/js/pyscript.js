// Runs the page's <script type="py"> with PyScript, on an interpreter that is already starting.

const SCRIPT = 'script[type="py"]';

export const PYSCRIPT_FILES = ["pyscript", "interpreter"];

/** Settles when the script has run to its end, or has raised. */
export async function runPyScript(files, python) {
  const script = document.querySelector(SCRIPT);
  const restoreIndexedDB = hideIndexedDB();
  const pyscript = files.module("pyscript").then(dropWorkerHook);
  window.pannine.claimPython = () => {
    restoreIndexedDB();
    // The caller reports a failed start; PyScript would only log it a second time.
    return Promise.all([python, pyscript]).then(skipUnpacking, () => new Promise(() => {}));
  };
  const [{ hooks }] = await Promise.all([pyscript, files.module("interpreter")]);
  return new Promise((resolve, reject) => {
    script.addEventListener("py:done", resolve);
    hooks.main.onReady.add(({ io }) => (io.stderr = reject));
  });
}

// PyScript begins with a program that writes its Python half to files. Ours is compiled already.
function skipUnpacking([python, { stdlib }]) {
  const { runPythonAsync } = python;
  python.runPythonAsync = (code, options) =>
    runPythonAsync(code.replace(stdlib.trim(), "__import__('pyscript')"), options);
  return python;
}

// PyScript turns this hook into a function with `Function()`, which needs 'unsafe-eval'.
function dropWorkerHook(pyscript) {
  pyscript.hooks.worker.onBeforeRunAsync.clear();
  return pyscript;
}

/**
 * For the single file, before it loads any module: PyScript would take a blob: URL for a version
 * number, so its configuration names a plain path, which this maps.
 */
export async function mapInterpreter(files, interpreter) {
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: { [interpreter]: await files.url("interpreter") } });
  document.head.append(map);
}

// PyScript opens IndexedDB for a package cache that we do not use, and never starts where that is
// blocked. Until it asks for the interpreter it sees an empty database instead.
function hideIndexedDB() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
  const value = { open: () => answer(database) };
  Object.defineProperty(window, "indexedDB", { value, configurable: true });
  return () => (real ? Object.defineProperty(window, "indexedDB", real) : delete window.indexedDB);
}
