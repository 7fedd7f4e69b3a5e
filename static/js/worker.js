// The Lab's worker. A string is a job. An object names bundles to load, and the first of them
// lists the site's files.

import { Files } from "./files.js";
import { loadBundle, startPython } from "./python.js";

// Unlike a rejected promise, an uncaught exception reaches the page as an `error` event.
function raise(error) {
  setTimeout(() => {
    throw new Error(error.message);
  });
}

let files, python;

async function take(message) {
  if (typeof message === "string")
    return python?.pyimport("pannine.web.worker.jobs").run(message, (text) => self.postMessage(text));
  files ??= new Files(message.listing);
  // Pyodide keeps WebAssembly GC off an iPad, which it knows only by this. A worker lacks it.
  navigator.maxTouchPoints ??= message.maxTouchPoints;
  const started = python ?? (await startPython(files));
  for (const name of message.bundles) await loadBundle(started, files, name);
  python = started;
}

let queue = Promise.resolve();
self.onmessage = ({ data }) => (queue = queue.then(() => take(data)).catch(raise));
