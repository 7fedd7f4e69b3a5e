// Starts Pyodide on our precompiled modules, in the page or in a worker.

import { parseTar } from "nanotar";

const LIBRARY = "/lib/pannine";
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

export const PYTHON_FILES = ["wasm", "stdlib", "game", "pyodide", "emscripten"];

const installed = new Set();

/**
 * `extras` names archives to install with the game's. Each file is asked for only as the one before
 * it ends: on a slow line it then arrives while the processor is busy with that one.
 */
export async function startPython(files, extras = []) {
  hideStackSwitching();
  const wasm = files.read("wasm", WebAssembly.compileStreaming);
  const scripts = Promise.all([files.module("pyodide"), files.module("emscripten")]);
  const stdlib = files.nearlyHere("wasm").then(() => readArchive(files, "stdlib"));
  const ours = files.nearlyHere("stdlib").then(() => readArchives(files, ["game", ...extras]));
  const starting = scripts.then(([{ loadPyodide }, emscripten]) =>
    withRuntime(wasm, (indexURL) =>
      loadPyodide({
        indexURL,
        createPyodideModule: emscripten.default,
        lockFileContents: files.listing.pyodide.lock,
        env: { PYTHONPATH: LIBRARY },
        // Pyodide would go on to start without its library, so a failure leaves it waiting.
        fsInit: (FS) => new Promise((done) => stdlib.then((all) => done(install(FS, all)), () => {})),
      }),
    ),
  );
  const [python, members] = await Promise.all([starting, ours, wasm, stdlib]);
  install(python.FS, members);
  python.pyimport("_archive_importer").add("game");
  return python;
}

/** Makes an on-demand bundle importable, with the bundles that it imports. */
export async function loadBundle(python, files, name) {
  const bundle = files.listing[`bundle/${name}`];
  if (!bundle) throw new Error(`This build has no part named "${name}".`);
  const missing = bundle.needs.filter((part) => !installed.has(part));
  install(python.FS, await readArchives(files, missing));
  for (const part of missing) installed.add(part);
  // Python remembers folder listings. importlib.invalidate_caches() would import half the library.
  python.runPython("__import__('sys').path_importer_cache.clear()");
}

// Where the browser offers it (JSPI), Pyodide runs async Python on a second stack. Chromium's
// memory sampler, GWP-ASan, can read past the end of that stack and crash the tab. Only `run_sync`
// needs the feature, and Pyodide looks for it by this name.
function hideStackSwitching() {
  delete WebAssembly.Suspending;
}

// Pyodide insists on fetching its own binary and library, and hangs if the binary fails. So for
// the length of `load` it is handed what we fetch and check.
async function withRuntime(compiling, load) {
  const base = "file:///pyodide/";
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url, options) =>
    String(url).startsWith(base) ? new Response(EMPTY_ZIP) : fetch(url, options);
  try {
    return await new Promise((resolve, reject) => {
      const instantiate = async (imports) => {
        const module = await compiling;
        return { module, instance: await WebAssembly.instantiate(module, imports) };
      };
      WebAssembly.instantiateStreaming = (_, imports) =>
        new Promise((done) => instantiate(imports).then(done, reject));
      load(base).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

function readArchive(files, name) {
  return files.read(name, async (response) => parseTar(await response.arrayBuffer()));
}

async function readArchives(files, names) {
  return (await Promise.all(names.map((name) => readArchive(files, name)))).flat();
}

function install(FS, members) {
  for (const { name, data } of members) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data, { canOwn: true });
  }
}
