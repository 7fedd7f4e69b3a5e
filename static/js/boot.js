// The page's one script. It starts Python and gives it `window.pannine`; see web/runtime.py.

import { Idiomorph } from "idiomorph";
import { Files } from "./files.js";
import { keepOffline } from "./offline.js";
import { Plaque } from "./plaque.js";
import { mapInterpreter, PYSCRIPT_FILES, runPyScript } from "./pyscript.js";
import { loadBundle, PYTHON_FILES, startPython } from "./python.js";

const START_FILES = [...PYTHON_FILES, ...PYSCRIPT_FILES, "cards"];

const { listing, serviceWorker } = JSON.parse(document.getElementById("site-files").textContent);
const embedded = listing.wasm.gzipped;
if (!embedded) for (const file of Object.values(listing)) file.url = new URL(file.url, location).href;

const total = START_FILES.reduce((sum, name) => sum + listing[name].size, 0);
let received = 0;
let plaque;
const files = new Files(listing, (bytes) => {
  received += bytes;
  plaque?.progress(received / total);
});

window.pannine = {
  python: null,
  loadBundle: (name) => loadBundle(window.pannine.python, files, name),
  morph: (element, html) =>
    void Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue: isTyping() }),
  startWorker() {
    const worker = new Worker(listing.worker.url, { type: "module" });
    worker.postMessage(listing);
    return worker;
  },
};

// Idiomorph also leaves the focused element's children alone, which would freeze a button's label.
function isTyping() {
  return document.activeElement?.matches("input, textarea") ?? false;
}

function checkBrowser() {
  if (typeof WebAssembly !== "object")
    throw new Error("This browser has WebAssembly turned off, and the game needs it.");
  if (typeof DecompressionStream !== "function")
    throw new Error("This browser is too old to run the game. Please update it.");
}

function openRules({ target }) {
  if (target.closest('button[data-dialog="rules"]'))
    document.getElementById("rules-dialog").showModal();
}

function whenPlayable() {
  const { body } = document;
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (["loading", "error"].includes(body.dataset.state)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(body, { attributeFilter: ["data-state"] });
  });
}

async function loadInterpreter() {
  // The rules show cards too, so the art loads even where Python cannot.
  const art = files.stylesheet("cards");
  checkBrowser();
  await mapped;
  const [python] = await Promise.all([startPython(files), art]);
  return (window.pannine.python = python);
}

async function boot(python) {
  plaque = new Plaque();
  document.addEventListener("click", openRules);
  if (!python) return plaque.pointToSingleFile();
  plaque.progress(received / total);
  const playable = whenPlayable().then(() => {
    plaque.hide();
    document.removeEventListener("click", openRules);
  });
  const finished = Promise.all([python, mapped.then(() => runPyScript(files, python))]);
  await Promise.race([playable, finished.then(() => plaque.hide(), reportFailure)]);
  // After a failure too: a newer version may be the cure.
  if (serviceWorker) keepOffline(serviceWorker);
  else if (embedded && window.pannine.python) document.body.dataset.offline = "ready";
}

function reportFailure(error) {
  console.error(error);
  plaque.fail(error);
}

const mapped = embedded ? mapInterpreter(files) : Promise.resolve();
// The downloads begin now, before the browser spends time laying out the table.
const python = location.protocol === "file:" && !embedded ? null : loadInterpreter();
python?.catch(() => {}); // boot() reports it
document.addEventListener("DOMContentLoaded", () => boot(python));
