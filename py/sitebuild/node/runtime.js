// Drops the thousands of names that Pyodide's binary exports for extension modules, which the site
// never loads, with the code that only they reach and the script's lines that only name them.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [source, target] = process.argv.slice(2);
const WASM = "node_modules/pyodide/pyodide.asm.wasm";
// Those that the binary uses, by Binaryen's flags and by its script's names. Given more, it would
// write some that older browsers lack.
const FEATURES = {
  "bulk-memory": "BulkMemory",
  "bulk-memory-opt": "BulkMemoryOpt",
  "call-indirect-overlong": "CallIndirectOverlong",
  "exception-handling": "ExceptionHandling",
  multivalue: "Multivalue",
  "mutable-globals": "MutableGlobals",
  "nontrapping-float-to-int": "NontrappingFPToInt",
  "reference-types": "ReferenceTypes",
  "sign-ext": "SignExt",
};
// Emscripten declares a variable for each export, assigns it, and wraps it if it returns a pointer.
const DECLARED = /var [\w,]+;(?=function assignWasmExports)/;
const ASSIGNED = /(?<=[{;])(?:\w+=)?Module\["\w+"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?(?:;|(?=\}))/g;
const WRAPPED = /wasmExports\["(\w+)"\]=makeWrapper_\w+\(wasmExports\["\1"\]\);/g;

const [emscripten, loader] = ["pyodide.asm.mjs", "pyodide.mjs"].map((name) =>
  readFileSync(join("node_modules/pyodide", name), "utf8"),
);
const uses = emscripten.replace(DECLARED, "").replace(ASSIGNED, "").replace(WRAPPED, "") + loader;
const binary = new WebAssembly.Module(readFileSync(WASM));
const imported = WebAssembly.Module.imports(binary).map(({ name }) => name);
const words = new Set([...uses.match(/\w+/g), ...imported]);
const isUsed = (name) => words.has(name) || words.has(`_${name}`);

const exported = WebAssembly.Module.exports(binary).map(({ name }) => name);
const graph = exported.filter(isUsed).map((name) => ({ name, export: name, root: true }));
writeFileSync(join(source, "graph.json"), JSON.stringify(graph));
execFileSync(
  process.execPath,
  [
    "node_modules/binaryen/bin/wasm-metadce",
    WASM,
    ...["--graph-file", join(source, "graph.json"), "--output", join(target, "pyodide.asm.wasm")],
    ...Object.keys(FEATURES).map((feature) => `--enable-${feature}`),
  ],
  { stdio: ["ignore", "ignore", "inherit"] },
);
writeFileSync(join(target, "features.json"), JSON.stringify(Object.values(FEATURES)));

const ifUsed = (statement, name) => (isUsed(name) ? statement : "");
const dropped = new Set(exported.filter((name) => !isUsed(name)).map((name) => `_${name}`));
const declareUsed = (statement) => statement.split(",").filter((name) => !dropped.has(name));
writeFileSync(
  join(target, "pyodide.asm.js"),
  emscripten
    .replace(DECLARED, (statement) => declareUsed(statement).join(","))
    .replace(ASSIGNED, ifUsed)
    .replace(WRAPPED, ifUsed),
);
