// The Lab's worker. Its first message lists the site's files; each later one is a job.

import { Files } from "./files.js";
import { loadBundle, startPython } from "./python.js";

async function startJobs(listing) {
  const files = new Files(listing);
  const python = await startPython(files);
  const bundles = ["lab", "files"].filter((name) => `bundle/${name}` in listing);
  await Promise.all(bundles.map((name) => loadBundle(python, files, name)));
  return python.pyimport("pannine.web.lab.jobs").run;
}

// Unlike a rejected promise, an uncaught exception reaches the page as an `error` event.
function raise(error) {
  setTimeout(() => {
    throw new Error(error.message);
  });
}

self.onmessage = ({ data: listing }) => {
  const jobs = startJobs(listing).catch(raise);
  const post = (text) => self.postMessage(text);
  self.onmessage = ({ data }) => jobs.then((run) => run?.(data, post)).catch(raise);
};
