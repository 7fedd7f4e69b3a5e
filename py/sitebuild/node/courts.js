// Renders the jacks, queens and kings of @letele/playing-cards, which are React components, to SVG.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { optimize } from "svgo";

const target = process.argv[3];
const CAMEL_CASE_IN_SVG = ["viewBox", "preserveAspectRatio"];
const UNWANTED = ["xmlnsXlink", "className"];

function attribute([name, value]) {
  const spelled = CAMEL_CASE_IN_SVG.includes(name)
    ? name
    : name.replace("xlinkHref", "href").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return value === undefined || UNWANTED.includes(name) ? "" : ` ${spelled}="${value}"`;
}

globalThis._extends = Object.assign;
globalThis.React = {
  createElement: (tag, props, ...children) =>
    `<${tag}${Object.entries(props ?? {}).map(attribute).join("")}>${children.join("")}</${tag}>`,
};
const source = readFileSync("node_modules/@letele/playing-cards/dist/index.esm.js", "utf8");
const withoutImports = source.replace(/^import .*$/gm, "");
const deck = await import(`data:text/javascript,${encodeURIComponent(withoutImports)}`);

// The figures are drawn 1300 units wide, so whole units are finer than any screen.
const plugins = [{ name: "convertPathData", params: { floatPrecision: 0, makeArcs: false } }];
for (const rank of "JQK")
  for (const suit of "cdhs") {
    const svg = deck[suit.toUpperCase() + rank.toLowerCase()]({});
    writeFileSync(join(target, `${rank}${suit}.svg`), optimize(svg, { plugins }).data);
  }
