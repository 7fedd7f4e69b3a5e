// Whether this browser can run the game. docs/hosting.md names the oldest that can.

import { Failure, tr } from "./language.js";

const OLDEST = "Chrome 112, Edge 112, Firefox 121, Safari 16.4";
const STYLES = ["selector(:has(a))", "container-type: size", "color: color-mix(in srgb, red, red)"];

export function checkBrowser() {
  if (typeof WebAssembly !== "object")
    throw new Failure(() => tr("This browser has WebAssembly turned off, and the game needs it."));
  if (typeof DecompressionStream !== "function" || !STYLES.every((style) => CSS.supports(style)))
    throw new Failure(() =>
      tr("This browser is too old. The game needs one of these, or newer: {browsers}.", {
        browsers: OLDEST,
      }),
    );
}
