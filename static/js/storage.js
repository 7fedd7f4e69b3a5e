// Pyodide copies text in and out of Python a letter at a time, which for a full table's save takes
// most of a frame. So a text is handed to Python only when it has changed, and comes back as bytes.

const MOST_ARGUMENTS = 8192; // in one call, or the stack may overflow

export class TextStorage {
  #name;
  #known = new Map(); // by key, the text that Python has

  /** `name` is "localStorage" or "sessionStorage". Each use looks it up, since that can throw. */
  constructor(name) {
    this.#name = name;
  }

  hasChanged(key) {
    return window[this.#name].getItem(key) !== this.#known.get(key);
  }

  get(key) {
    this.#known.set(key, window[this.#name].getItem(key));
    return this.#known.get(key);
  }

  /** Stores UTF-16 bytes as text. A TextDecoder would alter a damaged record's lone surrogates. */
  set(key, utf16) {
    const units = new Uint16Array(utf16.buffer);
    let text = "";
    for (let start = 0; start < units.length; start += MOST_ARGUMENTS)
      text += String.fromCharCode.apply(null, units.subarray(start, start + MOST_ARGUMENTS));
    window[this.#name].setItem(key, text);
    this.#known.set(key, text);
  }

  keys() {
    return Object.keys(window[this.#name]);
  }

  remove(key) {
    window[this.#name].removeItem(key);
    this.#known.delete(key);
  }
}
