// The plaque on the felt that shows how the start is going, or why it failed.

import { tr } from "./language.js";
import { inLink } from "./link.js";

const STALL_MS = 30_000;
const REPAINT_MS = 300;
const REFETCH_MS = 5_000;

export class Plaque {
  #element = document.getElementById("boot");
  #watchdog;
  #painted = -Infinity;

  constructor() {
    this.#element.dataset.phase = "loading";
    this.#expectProgress();
  }

  progress(fraction) {
    if (this.#element.dataset.phase !== "loading") return;
    this.#expectProgress();
    // Seldom, since each repaint takes time from compiling.
    const percent = Math.floor(fraction * 100);
    if (percent < 100 && performance.now() - this.#painted < REPAINT_MS) return;
    this.#painted = performance.now();
    this.#part("progress").value = fraction;
    this.#part("status").textContent = status(percent);
  }

  /** Says why the game cannot start. A retry first replaces any cached copy of `error.url`. */
  fail(error) {
    if (!this.#leave("failed")) return;
    this.#part("cause").textContent = error.say?.() ?? error.message.trim().split("\n").pop();
    this.#part("retry").onclick = async () => {
      if (error.url) await refetch(error.url);
      location.reload();
    };
  }

  pointToSingleFile() {
    this.#leave("on-disk");
  }

  hide() {
    clearTimeout(this.#watchdog);
    this.#element.dataset.phase = "started";
  }

  #leave(phase) {
    if (this.#element.dataset.phase !== "loading") return false;
    clearTimeout(this.#watchdog);
    this.#element.dataset.phase = phase;
    document.body.dataset.state = "error";
    return true;
  }

  #expectProgress() {
    clearTimeout(this.#watchdog);
    const stalled = tr("Loading has made no progress for 30 seconds.");
    this.#watchdog = setTimeout(() => {
      // A costly game's odds have a progress bar of their own.
      if (document.getElementById("working").hidden) this.fail(new Error(stalled));
    }, STALL_MS);
  }

  #part(name) {
    return this.#element.querySelector(`[data-boot="${name}"]`);
  }
}

function status(percent) {
  const part = inLink("lab")?.toLowerCase();
  if (part === "studio") return tr("Loading the Studio: {percent}%", { percent });
  if (part !== undefined) return tr("Loading the Lab: {percent}%", { percent });
  return percent < 100 ? tr("Place your bets. Loading: {percent}%", { percent }) : tr("Shuffling the shoe");
}

async function refetch(url) {
  try {
    await (await fetch(url, { cache: "reload", signal: AbortSignal.timeout(REFETCH_MS) })).blob();
  } catch {
    // The reload that follows reports whatever is still wrong.
  }
}
