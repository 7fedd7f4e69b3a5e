// Registers the service worker, and swaps a new version in when no tab would lose anything.

const QUIET_MS = 3_000;
const POLL_MS = 1_000;
const CHECK_EVERY_MS = 60 * 60 * 1000;

let lastActivity = performance.now();

export async function keepOffline(scriptURL) {
  let workers, registration;
  try {
    workers = navigator.serviceWorker;
    registration = await workers.register(scriptURL);
  } catch {
    // Plain HTTP, a private window or blocked storage: the game still plays, online.
  }
  if (!registration) return;

  watchActivity();
  workers.ready.then(() => (document.body.dataset.offline = "ready"));
  workers.onmessage = ({ ports }) => ports[0]?.postMessage(mayReload());

  let version = registration.active;
  setInterval(() => {
    version ??= registration.active;
    if (!mayReload()) return;
    if (registration.active !== version) location.reload();
    else registration.waiting?.postMessage("take over");
  }, POLL_MS);
  const lookForUpdate = () => registration.update().catch(() => {});
  setInterval(lookForUpdate, CHECK_EVERY_MS);
  // A phone suspends the timers of an installed app that is out of sight.
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
}

/** The offline copy leaves out the single file, and a browser may not say that a download failed. */
export async function checkDownload(event) {
  const { href, download } = event.currentTarget;
  event.preventDefault();
  const answer = await fetch(href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  document.getElementById("single-file-problem").hidden = Boolean(answer?.ok);
  if (answer?.ok) Object.assign(document.createElement("a"), { href, download }).click();
}

function mayReload() {
  const { state, saving, view } = document.body.dataset;
  return (
    ["betting", "error"].includes(state) &&
    saving !== "off" &&
    // The Lab's results are not saved, and a job runs on while its player is at the table.
    view === "table" &&
    !document.querySelector("dialog[open], [data-working]") &&
    performance.now() - lastActivity > QUIET_MS
  );
}

// A reload just as a result lands, or under a moving finger, would be safe but rude.
function watchActivity() {
  const note = () => (lastActivity = performance.now());
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, { capture: true });
  new MutationObserver(note).observe(document.body, { attributeFilter: ["data-state"] });
}
