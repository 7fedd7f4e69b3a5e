// Renders each SVG to a PNG. The WebAssembly build draws the same pixels on every machine.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const [source, target] = process.argv.slice(2);
await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
for (const name of readdirSync(source)) {
  const png = new Resvg(readFileSync(join(source, name), "utf8")).render().asPng();
  writeFileSync(join(target, name.replace(/svg$/, "png")), png);
}
