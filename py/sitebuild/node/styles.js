// Minifies the stylesheet, and rewrites any syntax that the oldest supported browsers lack.

import { join } from "node:path";
import { build } from "esbuild";

const [source, target] = process.argv.slice(2);
await build({
  entryPoints: [join(source, "site.css")],
  outfile: join(target, "site.css"),
  minify: true,
  target: ["chrome112", "firefox121", "safari16.4"],
  logLevel: "error",
});
