"""The exact odds in the browser, on shoes not seen before, beside plain JavaScript."""

import json
import statistics

from playwright.sync_api import Browser

SHOES = 200
FRAME_MS = 16
JAVASCRIPT_TARGET = 0.7

# Every six cards by points, settled by baccarat's rules: the ways of each pair of final scores,
# with and without a natural. That prices five of the seven bets; it leaves out the pairs.
_SIX_LOOPS = """() => {
  window.sixLoops = (counts) => {
    const n = Array.from(counts), ways = new Float64Array(200);
    for (let a = 0; a < 10; a++) { const wa = n[a]--;
     for (let b = 0; b < 10; b++) { const wb = wa * n[b]--;
      for (let c = 0; c < 10; c++) { const wc = wb * n[c]--;
       for (let d = 0; d < 10; d++) { const wd = wc * n[d]--;
        for (let e = 0; e < 10; e++) { const we = wd * n[e]--;
         for (let f = 0; f < 10; f++) {
           let player = (a + c) % 10, banker = (b + d) % 10;
           const natural = player > 7 || banker > 7;
           if (!natural && player <= 5) {
             player = (player + e) % 10;
             if (banker <= 2 || (banker == 3 && e != 8) || (banker == 4 && e >= 2 && e <= 7) ||
                 (banker == 5 && e >= 4 && e <= 7) || (banker == 6 && e >= 6 && e <= 7))
               banker = (banker + f) % 10;
           } else if (!natural && banker <= 5) banker = (banker + e) % 10;
           ways[100 * natural + 10 * player + banker] += we * n[f];
         }
         n[e]++; } n[d]++; } n[c]++; } n[b]++; } n[a]++; }
    return ways.reduce((ties, count, at) => ties + (at % 100 % 11 ? 0 : count), 0);
  };
}"""

_MEASURE = """
import json, random, time
from pyscript import ffi, window
from pannine.web.browser.runtime import load_bundle
await load_bundle("lab")
from pannine.odds.enumeration import tally_round
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.scenario import Scenario
from pannine.rules.composition import Composition
from pannine.rules.games import GAMES
from pannine.rules.sequence import deal_draws, deal_opening

def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)

def every_edge(game, unseen):
    return [odds.ev for odds in tally_round(game, unseen).price(game, 200_000).values()]

def worn_shoe(game, decks):
    cards = game.deck * decks
    gone = random.sample(cards, random.randrange(20, len(cards) // 2))
    return Composition.of_shoe(game, decks, gone)

def through_the_rules(game, cards, rounds):
    shoe = iter(cards)
    take = lambda side, place: next(shoe)
    for _ in range(rounds):
        hands = deal_draws(game, take, *deal_opening(game, take))
        [game.row_for(bet, *hands) for bet in game.bets]

found = {"games": [], "ours": [], "theirs": []}
for game in GAMES.values():
    first = milliseconds(every_edge, game, worn_shoe(game, game.default_decks))
    if game.key == "baccarat":
        for shoe in (worn_shoe(game, game.default_decks) for _ in range(SHOES)):
            counts = ffi.to_js(list(shoe.by_points))
            found["ours"].append(milliseconds(every_edge, game, shoe))
            found["theirs"].append(milliseconds(window.sixLoops, counts))
        ties = tally_round(game, shoe).price(game, 0)["tie"].ways["tie"]
        assert ties == window.sixLoops(counts)
    times = [
        [milliseconds(every_edge, game, worn_shoe(game, decks)) for _ in range(SHOES)]
        for decks in (game.default_decks, 100)
    ]
    scenario = Scenario.fresh(game, 100)
    dealer, cards = Dealer(scenario), next(shuffled_shoes(scenario, 26, "bench"))
    in_bulk = lambda: list(dealer.deal(cards, last_start(scenario, 52)))
    slow = milliseconds(through_the_rules, game, cards[dealer.first_start(cards):], len(in_bulk()))
    found["games"].append([game.name, first, *times, slow / milliseconds(in_bulk)])
json.dumps(found)
"""


def measure(browser: Browser, site_url: str) -> None:
    """Every bet's edge for the next round, at each game's usual decks and at the limit."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")
        page.evaluate(_SIX_LOOPS)
        code = f"SHOES = {SHOES}\n{_MEASURE}"
        found = json.loads(page.evaluate("code => pannine.python.runPythonAsync(code)", code))
    ours, theirs = (statistics.median(found[side]) for side in ("ours", "theirs"))
    print(
        f"  Baccarat's bets {ours:.2f} ms, six JavaScript loops {theirs:.2f} ms: "
        f"{ours / theirs:.2f}  target {JAVASCRIPT_TARGET}"
    )
    print(f"  {'In frames':14}{'first':>8}{'median':>8}{'100 decks':>11}{'rules/bulk dealing':>20}")
    for name, first, usual, largest, dealing in found["games"]:
        frames = [ms / FRAME_MS for ms in (first, *map(statistics.median, (usual, largest)))]
        print(f"  {name:14}{frames[0]:8.2f}{frames[1]:8.2f}{frames[2]:11.2f}{dealing:20.0f}")
