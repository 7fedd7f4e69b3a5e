// Keeps one whole version of the site. The build puts `self.PRECACHE` and `self.BUILD` above this.

import { addPlugins, precacheAndRoute } from "workbox-precaching";

const ANSWER_MS = 1_000;
const PAGES = ["./", "./index.html"].map((page) => new URL(page, location).pathname);

// Other files carry an integrity hash, but hosts may rewrite HTML. A page left over from another
// build fails the install, which the browser tries again on the next visit.
addPlugins([
  {
    async cacheWillUpdate({ request, response }) {
      if (!response.ok) return null;
      if (!isPage(request.url)) return response;
      return (await response.clone().text()).includes(self.BUILD) ? response : null;
    },
  },
]);
precacheAndRoute(self.PRECACHE, { ignoreURLParametersMatching: [/./] });

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(takeOverIfAllAgree()));

// Taking over deletes the old files, so every open table must be ready to reload.
async function takeOverIfAllAgree() {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const answers = await Promise.all(windows.filter(({ url }) => isPage(url)).map(askToReload));
  if (answers.every(Boolean)) self.skipWaiting();
}

function askToReload(client) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    client.postMessage("may you reload?", [port2]);
    setTimeout(resolve, ANSWER_MS, false);
  });
}

function isPage(url) {
  return PAGES.includes(new URL(url).pathname);
}
