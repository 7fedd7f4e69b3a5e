// The felt before Python runs: it shows the game that is about to open, and takes chips and Deal.
// It only remembers the presses. The table judges them when they are made again.

import { inLink } from "./link.js";
import { paint } from "./paint.js";

const SAVE_KEY = "pannine.save";
const PERSON_KEY = "pannine.record.person";

export class EarlyBets {
  #game = expectedGame();
  #preview;
  #chip;
  #chosen = false;
  #placed = [];
  #shuffle;
  #dealt = false;
  #listening = new AbortController();

  /** The previews come from web/prerender.py. */
  constructor() {
    const { chip, shuffle, games } = JSON.parse(document.getElementById("previews").textContent);
    [this.#chip, this.#shuffle] = [chip, shuffle];
    const madeToOrder = ["file", "bets", "limits", "system", "class"].some((key) => inLink(key));
    this.#preview = madeToOrder ? null : games.find(({ key }) => key === this.#game);
    if (!this.#preview) {
      paint(["game-name", "sign", "printing", "odds-body"].map((id) => [id, "html", ""]));
      document.body.dataset.game = "";
      return;
    }
    if (this.#game !== document.body.dataset.game) paint(this.#preview.paint);
    this.#render();
    const { signal } = this.#listening;
    document.addEventListener("click", (event) => this.#press(event), { signal });
    document.addEventListener("keydown", pressByKey, { signal });
  }

  /** Makes the presses again, on a table that is listening. */
  handOver() {
    this.#listening.abort();
    const { game, state } = document.body.dataset;
    const asShown = game === this.#game && state === "betting";
    if ((this.#placed.length || this.#dealt) && asShown) {
      // A saved game may have bets standing that the player has not seen.
      control("clear").click();
      for (const { action, value, chip } of this.#placed) {
        control("chip", chip).click();
        control(action, value).click();
      }
    }
    if (this.#chosen || this.#placed.length) control("chip", this.#chip)?.click();
    if (this.#dealt && asShown) control("deal").click();
  }

  #press({ target }) {
    const { action, value } = target.closest("[data-action]")?.dataset ?? {};
    if (this.#dealt) return;
    if (action === "deal" && this.#canDeal) this.#deal();
    else if (action === "chip") [this.#chip, this.#chosen] = [Number(value), true];
    else if (action === "bet") this.#restake(action, value, this.#added(value));
    else if (action === "double") this.#restake(action, value, this.#doubled());
    else if (action === "undo") this.#placed.pop();
    else if (action === "clear") this.#placed = [];
    if (document.body.dataset.state === "loading") this.#render();
  }

  get #canDeal() {
    const { limits, required } = this.#preview;
    const bets = [...required, ...Object.keys(this.#stakes)];
    return bets.every((bet) => this.#stakes[bet]?.cents >= limits[bet][0]);
  }

  #deal() {
    this.#dealt = true;
    paint([
      ["felt", "data-step", "shuffle"],
      ["sign", "html", this.#shuffle],
    ]);
  }

  get #stakes() {
    return this.#placed.at(-1)?.stakes ?? {};
  }

  #added(bet) {
    const [least, most] = this.#preview.limits[bet];
    const chip = least === most ? least : this.#chip;
    return { [bet]: { chip, cents: (this.#stakes[bet]?.cents ?? 0) + chip } };
  }

  #doubled() {
    const { limits } = this.#preview;
    const free = Object.entries(this.#stakes).filter(([bet]) => limits[bet][0] < limits[bet][1]);
    return Object.fromEntries(free.map(([bet, { chip, cents }]) => [bet, { chip, cents: 2 * cents }]));
  }

  #restake(action, value, changes) {
    const changed = Object.entries(changes);
    if (changed.length && changed.every(([bet, { cents }]) => cents <= this.#preview.limits[bet][1]))
      this.#placed.push({ action, value, chip: this.#chip, stakes: { ...this.#stakes, ...changes } });
  }

  #render() {
    for (const chip of document.querySelectorAll('[data-action="chip"]'))
      chip.setAttribute("aria-pressed", Number(chip.dataset.value) === this.#chip);
    paint([
      ["total-bet", "html", dollars(total(Object.values(this.#stakes)))],
      ["deal", "aria-disabled", this.#dealt || !this.#canDeal],
    ]);
    for (const bet of Object.keys(this.#preview.limits)) {
      const stake = this.#stakes[bet];
      paint([
        [`stack-${bet}`, "html", stake ? `<i class="chip" data-chip="${stake.chip}"></i>` : ""],
        [`stake-${bet}`, "html", stake ? dollars(stake.cents) : ""],
      ]);
    }
  }
}

// A control's shortcut is the letter typed or, on another layout, the key's place.
function pressByKey({ key, code, repeat, ctrlKey, metaKey, altKey }) {
  if (repeat || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
  const name = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  if (name) document.querySelector(`#room [aria-keyshortcuts="${name}"]`)?.click();
}

function expectedGame() {
  const linked = inLink("game")?.toLowerCase();
  // Any other key but these makes a guest table, which owes nothing to the save.
  const isOwnTable = !/[?#&](?!lang=)\w+=/.test(location.hash);
  return linked ?? (isOwnTable ? savedGame() : null) ?? document.body.dataset.game;
}

function savedGame() {
  try {
    const read = (key) => JSON.parse(localStorage.getItem(key));
    // The plain address opens the table last played. Only the first table has a preview.
    if (read(PERSON_KEY)?.body.place) return "";
    const saved = read(SAVE_KEY);
    return (saved.body?.save ?? saved).game;
  } catch {
    return null;
  }
}

function control(action, value) {
  const valued = value ? `[data-value="${value}"]` : "";
  return document.querySelector(`#room [data-action="${action}"]${valued}`);
}

const total = (chips) => chips.reduce((sum, { cents }) => sum + cents, 0);
// Not toLocaleString, whose first call holds up the start.
const dollars = (cents) => `$${cents / 100}`.replace(/\B(?=(\d{3})+$)/g, ",");
