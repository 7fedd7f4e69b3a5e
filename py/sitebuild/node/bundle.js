// Bundles static/js, and gathers PyScript's core into one module without its optional plugins.

import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const [source, target] = process.argv.slice(2);
const pyscript = resolve("node_modules/@pyscript/core");

const bundle = (entry, name, options) =>
  build({
    entryPoints: [entry],
    outfile: join(target, name),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    logLevel: "error",
    nodePaths: [resolve("node_modules")],
    define: { "process.env.NODE_ENV": '"production"' },
    ...options,
  });

// PyScript loads its error plugin even when told not to use it.
const withoutPlugins = {
  name: "without-plugins",
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "dynamic-import" && !basename(path).startsWith("error-") ? { external: true } : null,
    );
  },
};

// Older syntax, so that a browser that is too old for the game can still say so.
for (const name of ["boot.js", "service-worker.js"])
  await bundle(join(source, name), name, { format: "iife", target: "es2020" });
for (const name of ["worker.js", "interpreter.js"]) await bundle(join(source, name), name);
await bundle(join(pyscript, "dist/core.js"), "pyscript.js", { plugins: [withoutPlugins] });

// PyScript's Python half, to be precompiled like the rest.
const { default: library } = await import(pathToFileURL(join(pyscript, "src/stdlib/pyscript.js")));
mkdirSync(join(target, "pyscript"));
for (const [name, code] of Object.entries(library.pyscript))
  writeFileSync(join(target, "pyscript", name), code);
