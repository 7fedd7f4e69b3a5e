// Fetches the files that the build listed. In the single file each is a gzipped data: URL.

import { Failure, tr } from "./language.js";

class FileError extends Failure {
  /** `problem` makes the message from `{file}`, the file's label. */
  constructor({ label, url }, problem, cause) {
    super(() => problem({ file: tr(label) }), { cause });
    this.url = url;
  }
}

const DAMAGED = (values) => tr("{file} arrived damaged or cut short.", values);
const UNREACHABLE = (values) => tr("{file} could not be downloaded.", values);
const TOO_NEW = (values) => tr("{file} needs a newer browser.", values);
const refused = (status) => (values) =>
  tr("{file} could not be downloaded (HTTP {status}).", { ...values, status });
const mistyped = (sent, needed) => (values) =>
  tr("{file} has the wrong type: the server says {sent}, and must say {needed}.", {
    ...values,
    sent,
    needed,
  });

// On a slow line, the rest of a large file takes about as long as asking for the next.
const NEARLY = 0.93;

export class Files {
  #awaited = new Map();

  /** `listing` maps names to {url, label, size, type, gzipped}; `onBytes` hears of progress. */
  constructor(listing, onBytes = () => {}) {
    this.listing = listing;
    this.onBytes = onBytes;
  }

  /** The file's contents, passed through `read`, which takes a Response. */
  async read(name, read) {
    const file = this.listing[name];
    let response = await fetch(file.url).catch((cause) => {
      throw new FileError(file, UNREACHABLE, cause);
    });
    if (!response.ok) throw new FileError(file, refused(response.status));
    const size = this.#count(name, response.clone());
    // An untouched response lets the browser cache compiled WebAssembly, so wrap only at need.
    if (file.gzipped || response.headers.get("content-type") !== file.type) {
      const body = file.gzipped
        ? response.body.pipeThrough(new DecompressionStream("gzip"))
        : response.body;
      response = new Response(body, { headers: { "content-type": file.type } });
    }
    try {
      return await read(response);
    } catch (cause) {
      if (cause instanceof WebAssembly.CompileError && (await size) === file.size)
        throw new FileError(file, TOO_NEW, cause);
      // Or the browser's cache would answer the next attempt with the same bytes.
      fetch(file.url, { cache: "reload" })
        .then((fresh) => fresh.blob())
        .catch(() => {});
      throw new FileError(file, DAMAGED, cause);
    }
  }

  /** Settles when `read` has most of the file. Call it before any has come. */
  nearlyHere(name) {
    return new Promise((resolve) => this.#awaited.set(name, resolve));
  }

  /** A URL from which the browser can load the file by itself. */
  async url(name) {
    const file = this.listing[name];
    if (!file.gzipped) return file.url;
    if (globalThis.document)
      return URL.createObjectURL(await this.read(name, (response) => response.blob()));
    // In WebKit, a worker that came from a data: URL cannot use blobs.
    const text = await this.read(name, (response) => response.text());
    return `data:${file.type},${encodeURIComponent(text)}`;
  }

  async module(name) {
    return this.#load(name, (url) => import(url));
  }

  async stylesheet(name) {
    const attach = (href) =>
      new Promise((onload, onerror) => {
        const link = document.createElement("link");
        link.id = `${name}-style`;
        document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
      });
    return this.#load(name, attach);
  }

  async #load(name, load) {
    const file = this.listing[name];
    const loaded = await load(await this.url(name)).catch(async (cause) => {
      throw new FileError(file, cause instanceof SyntaxError ? DAMAGED : await diagnose(file), cause);
    });
    if (!file.gzipped) this.onBytes(file.size);
    return loaded;
  }

  async #count(name, response) {
    const reader = response.body.getReader();
    let size = 0;
    try {
      for (let chunk; !(chunk = await reader.read()).done; ) {
        size += chunk.value.length;
        this.onBytes(chunk.value.length);
        if (size >= NEARLY * this.listing[name].size) this.#awaited.get(name)?.();
      }
      this.#awaited.get(name)?.();
    } catch {
      // The other reader of this response reports the failure.
    }
    return size;
  }
}

// A browser does not tell a page why it refused a script or a stylesheet.
async function diagnose({ url, type }) {
  const response = await fetch(url).catch(() => null);
  if (!response) return UNREACHABLE;
  if (!response.ok) return refused(response.status);
  const sent = response.headers.get("content-type")?.split(";")[0] ?? "-";
  return sent.endsWith(type.split("/")[1]) ? UNREACHABLE : mistyped(sent, type);
}
