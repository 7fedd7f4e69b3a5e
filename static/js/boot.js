// The page's one script. It starts Python and gives it `window.pannine`; see web/browser/runtime.py.

import { Idiomorph } from "idiomorph";
import { checkBrowser } from "./browser.js";
import { EarlyBets } from "./early-bets.js";
import { followEmbedKey, showPoster } from "./embed.js";
import { Files } from "./files.js";
import { chooseLanguage, followChanges, showTranslation } from "./language.js";
import { embedded } from "./link.js";
import { checkDownload, keepOffline } from "./offline.js";
import { paint } from "./paint.js";
import { Plaque } from "./plaque.js";
import { mapInterpreter, PYSCRIPT_FILES, runPyScript } from "./pyscript.js";
import { loadBundle, PYTHON_FILES, startPython } from "./python.js";
import { TextStorage } from "./storage.js";

const TRANSLATION_MS = 10_000;

const root = document.documentElement;
const site = JSON.parse(document.getElementById("site-files").textContent);
const { listing, languages, serviceWorker } = site;
const singleFile = listing.wasm.gzipped;
const onDisk = location.protocol === "file:" && !singleFile;
if (!singleFile) for (const file of Object.values(listing)) file.url = new URL(file.url, location).href;

root.toggleAttribute("data-embed", embedded);

const language = onDisk ? "en" : chooseLanguage(languages);
const ifTranslated = (name) => (language === "en" ? [] : [`${name}/${language}`]);
const START_FILES = [
  ...PYTHON_FILES,
  ...PYSCRIPT_FILES,
  "cards",
  ...ifTranslated("page"),
  ...ifTranslated("messages"),
];

const total = START_FILES.reduce((sum, name) => sum + listing[name].size, 0);
let received = 0;
let plaque, earlyBets;
const files = new Files(listing, (bytes) => {
  received += bytes;
  plaque?.progress(received / total);
});

const workers = [];
const workerBundles = new Set(["lab", "files"]);

window.pannine = {
  python: null,
  async loadBundle(name) {
    await loadBundle(window.pannine.python, files, name);
    // A part that builds on the Lab may bring jobs of its own.
    if (workerBundles.has(name) || !listing[`bundle/${name}`].needs.includes("bundle/lab")) return;
    workerBundles.add(name);
    for (const worker of workers) worker.deref()?.postMessage({ bundles: [name] });
  },
  placeEarlyBets: () => earlyBets.handOver(),
  paint: (json) => paint(JSON.parse(json)),
  openStorage: (name) => new TextStorage(name),
  morph: (element, html) =>
    void Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue: isTyping() }),
  startWorker() {
    const worker = new Worker(listing.worker.url, { type: "module" });
    const { maxTouchPoints } = navigator;
    worker.postMessage({ listing, maxTouchPoints, bundles: [...workerBundles] });
    workers.push(new WeakRef(worker));
    return worker;
  },
};

// Idiomorph also leaves the focused element's children alone, which would freeze a button's label.
function isTyping() {
  return document.activeElement?.matches("input, textarea") ?? false;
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
  if (embedded) await started;
  // The rules show cards too, so the art loads even where Python cannot.
  const art = files.stylesheet("cards");
  art.catch(() => {}); // reported below, unless the browser is the cause
  checkBrowser();
  await mapped;
  const [python] = await Promise.all([startPython(files, ifTranslated("messages")), art]);
  return (window.pannine.python = python);
}

// The English page stays hidden until its translation has taken its place, or is overdue.
async function translatePage() {
  if (language === "en") return;
  root.dataset.translating = "";
  setTimeout(() => delete root.dataset.translating, TRANSLATION_MS);
  try {
    const translation = await files.read(`page/${language}`, (response) => response.json());
    await parsed;
    root.lang = language;
    showTranslation(translation);
  } finally {
    delete root.dataset.translating;
  }
}

async function showPage() {
  await Promise.allSettled([translated]);
  await parsed;
  followEmbedKey();
  if (embedded) await showPoster(new Files(listing));
}

async function boot() {
  await started;
  plaque = new Plaque();
  document.addEventListener("click", openRules);
  if (onDisk) return plaque.pointToSingleFile();
  followChanges(languages);
  document.getElementById("single-file")?.addEventListener("click", checkDownload);
  earlyBets = new EarlyBets();
  plaque.progress(received / total);
  const playable = whenPlayable().then(() => {
    plaque.hide();
    document.removeEventListener("click", openRules);
  });
  const ready = Promise.all([mapped, translated]);
  const finished = Promise.all([python, ready.then(() => runPyScript(files, python))]);
  await Promise.race([playable, finished.then(() => plaque.hide(), reportFailure)]);
  // After a failure too: a newer version may be the cure.
  if (serviceWorker && !embedded) keepOffline(serviceWorker);
  if (singleFile && window.pannine.python) {
    document.getElementById("licences").href = await files.url("licences");
    document.body.dataset.offline = "ready";
  }
}

function reportFailure(error) {
  console.error(error);
  plaque.fail(error);
}

const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
// The downloads begin now, before the browser spends time laying out the table.
const translated = translatePage();
const started = showPage();
const mapped = singleFile ? mapInterpreter(files, site.interpreter) : Promise.resolve();
const python = onDisk ? null : loadInterpreter();
python?.catch(() => {}); // boot() reports it
boot();
