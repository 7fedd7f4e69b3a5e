// The felt before Python runs: it shows the game that is about to open, and takes chips.
// It only remembers the presses. The table judges them when they are made again.

import { inLink } from "./link.js";

const SAVE_KEY = "pannine.save";

export class EarlyBets {
  #game = expectedGame();
  #preview;
  #chip;
  #chosen = false;
  #placed = [];
  #listening = new AbortController();

  /** The previews come from web/prerender.py. */
  constructor() {
    const { chip, games } = JSON.parse(document.getElementById("previews").textContent);
    this.#chip = chip;
    this.#preview = inLink("file") ? null : games.find(({ key }) => key === this.#game);
    if (!this.#preview) {
      paint(["game-name", "sign", "printing", "odds-body"].map((id) => [id, "html", ""]));
      document.body.dataset.game = "";
      return;
    }
    if (this.#game !== document.body.dataset.game) paint(this.#preview.paint);
    this.#draw();
    const { signal } = this.#listening;
    document.addEventListener("click", (event) => this.#press(event), { signal });
  }

  /** Makes the presses again, on a table that is listening. */
  handOver() {
    this.#listening.abort();
    const { game, state } = document.body.dataset;
    if (this.#placed.length && game === this.#game && state === "betting") {
      // A saved game may have bets standing that the player has not seen.
      control("clear").click();
      for (const { bet, chip } of this.#placed) {
        control("chip", chip).click();
        control("bet", bet).click();
      }
    }
    if (this.#chosen || this.#placed.length) control("chip", this.#chip).click();
  }

  #press({ target }) {
    const { action, value } = target.closest("[data-action]")?.dataset ?? {};
    if (action === "chip") [this.#chip, this.#chosen] = [Number(value), true];
    else if (action === "bet") this.#place(value);
    else if (action === "undo") this.#placed.pop();
    else if (action === "clear") this.#placed = [];
    if (document.body.dataset.state === "loading") this.#draw();
  }

  #place(bet) {
    const [least, most] = this.#preview.limits[bet] ?? [];
    const cents = least === most ? least : this.#chip;
    if (total(this.#on(bet)) + cents <= most) this.#placed.push({ bet, chip: this.#chip, cents });
  }

  #on(bet) {
    return this.#placed.filter((placed) => placed.bet === bet);
  }

  #draw() {
    for (const chip of document.querySelectorAll('[data-action="chip"]'))
      chip.setAttribute("aria-pressed", Number(chip.dataset.value) === this.#chip);
    paint([["total-bet", "html", dollars(total(this.#placed))]]);
    for (const bet of Object.keys(this.#preview.limits)) {
      const chips = this.#on(bet);
      const top = chips.length ? `<i class="chip" data-chip="${chips.pop().cents}"></i>` : "";
      paint([
        [`stack-${bet}`, "html", top],
        [`stake-${bet}`, "html", top && dollars(total(this.#on(bet)))],
      ]);
    }
  }
}

function expectedGame() {
  const linked = inLink("game")?.toLowerCase();
  // Any other key but these makes a guest table, which owes nothing to the save.
  const isOwnTable = !/[?#&](?!lang=)\w+=/.test(location.hash);
  return linked ?? (isOwnTable ? savedGame() : null) ?? document.body.dataset.game;
}

function savedGame() {
  try {
    return JSON.parse(localStorage.getItem(SAVE_KEY)).game;
  } catch {
    return null;
  }
}

function paint(slots) {
  for (const [id, name, value] of slots) {
    const element = document.getElementById(id);
    if (name === "html") element.innerHTML = value;
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function control(action, value) {
  const valued = value ? `[data-value="${value}"]` : "";
  return document.querySelector(`#room [data-action="${action}"]${valued}`);
}

const total = (chips) => chips.reduce((sum, { cents }) => sum + cents, 0);
const dollars = (cents) => `$${(cents / 100).toLocaleString("en-US")}`;
