// With `embed=1` the page is the table alone, for a frame. It fetches no runtime until it is pressed.

import { embedded, isEmbed, inLink } from "./link.js";
import { paint } from "./paint.js";

/** Whether the page is embedded is settled as it loads, so a link that differs loads it again. */
export function followEmbedKey() {
  addEventListener("hashchange", () => isEmbed() === embedded || location.reload());
}

/** Shows the link's game with a sample hand, and settles once the visitor presses to play. */
export async function showPoster(files) {
  const { games } = JSON.parse(document.getElementById("previews").textContent);
  const game = games.find(({ key }) => key === inLink("game")?.toLowerCase()) ?? games[0];
  paint(game.paint);
  if (inLink("file")) paint([["game-name", "html", "Pan Nine"]]);
  const withoutKey = location.href.replace(/([?#&])embed=[^&#]*&?/gi, "$1");
  document.getElementById("full-site").href = withoutKey.replace(/[?#&]+$/, "");
  document.getElementById("choose-game").disabled = true;

  const poster = document.getElementById("poster");
  const covered = document.querySelectorAll("main, nav");
  const cover = (on) => {
    poster.hidden = !on;
    document.body.toggleAttribute("data-poster", on);
    for (const part of covered) part.inert = on;
  };
  cover(true);
  let undeal = [];
  files
    .read(`sample/${game.key}`, (response) => response.json())
    .then((sample) => {
      if (poster.hidden) return;
      document.head.appendChild(document.createElement("style")).textContent = sample.art;
      paint(sample.deal);
      undeal = sample.undeal;
    })
    .catch(() => {}); // the felt is then bare, and still plays
  await new Promise((pressed) => poster.addEventListener("click", pressed));
  paint(undeal);
  cover(false);
}
