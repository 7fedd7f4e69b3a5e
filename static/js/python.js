// Starts Pyodide on our precompiled modules, in the page or in a worker.

const LIBRARY = "/lib/pannine";
const TAR_BLOCK = 512;
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

export const PYTHON_FILES = ["wasm", "stdlib", "game", "pyodide", "emscripten"];

const installed = new Set();

export async function startPython(files) {
  hideStackSwitching();
  const [wasm, stdlib, game, { loadPyodide }, emscripten] = await Promise.all([
    files.read("wasm", WebAssembly.compileStreaming),
    readArchive(files, "stdlib"),
    readArchive(files, "game"),
    files.module("pyodide"),
    files.module("emscripten"),
  ]);
  const python = await withCompiledRuntime(wasm, (indexURL) =>
    loadPyodide({
      indexURL,
      createPyodideModule: emscripten.default,
      lockFileContents: files.listing.pyodide.lock,
      env: { PYTHONPATH: LIBRARY },
      fsInit: (FS) => install(FS, [...stdlib, ...game]),
    }),
  );
  // PyScript writes its Python half to the working folder as source. Ours is compiled already.
  python.runPython("__import__('sys').path.remove('')");
  return python;
}

/** Makes an on-demand bundle importable, with the bundles that it imports. */
export async function loadBundle(python, files, name) {
  const bundle = files.listing[`bundle/${name}`];
  if (!bundle) throw new Error(`This build has no part named "${name}".`);
  const missing = bundle.needs.filter((part) => !installed.has(part));
  const archives = await Promise.all(missing.map((part) => readArchive(files, part)));
  install(python.FS, archives.flat());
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
// the length of `load` it is handed what we have already fetched and checked.
async function withCompiledRuntime(module, load) {
  const base = "file:///pyodide/";
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url, options) =>
    String(url).startsWith(base) ? new Response(EMPTY_ZIP) : fetch(url, options);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
      load(base).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

function readArchive(files, name) {
  return files.read(name, async (response) => untar(new Uint8Array(await response.arrayBuffer())));
}

function untar(bytes) {
  const decoder = new TextDecoder();
  const field = (start, length) =>
    decoder.decode(bytes.subarray(start, start + length)).split("\0")[0];
  const members = [];
  for (let header = 0; bytes[header]; ) {
    const start = header + TAR_BLOCK;
    const size = parseInt(field(header + 124, 12), 8);
    const path = [LIBRARY, field(header + 345, 155), field(header, 100)].filter(Boolean).join("/");
    members.push({ path, contents: bytes.subarray(start, start + size) });
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return members;
}

function install(FS, members) {
  const folders = new Set(members.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const { path, contents } of members) FS.writeFile(path, contents, { canOwn: true });
}
