"""The exact odds in the browser, on shoes not seen before, beside plain JavaScript."""

import json
import statistics
from operator import itemgetter

from playwright.sync_api import Browser

from pannine.links.setups import FILE
from pannine.rules.files.packing import pack

SHOES = 200
FRAME_MS = 16
JAVASCRIPT_TARGET = 0.7
SIDE_BET_TARGET = 2  # frames
SUITED_SEVEN = "margin < 0 and dealer.drew and dealer.score == 7 and dealer.all.suited"

# Every six cards by points, settled by baccarat's rules: the ways of each pair of final scores,
# with and without a natural. That prices the bets on points alone, and leaves out the pairs.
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

_WATCH_TASKS = """
window.tasks = [];
const note = (task) => tasks.push([task.startTime, task.duration]);
new PerformanceObserver((list) => list.getEntries().forEach(note))
  .observe({ type: "longtask", buffered: true });
"""

_MEASURE = """
import json, random, time
from pyscript import ffi, window
from pannine.web.browser.runtime import load_bundle
await load_bundle("lab")
await load_bundle("files")
from pannine.odds.enumeration import preparing, tally_round
from pannine.odds.offers import offering
from pannine.rules.catalogue import CATALOGUE, add_bets
from pannine.rules.loading import read_game
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.scenario import Scenario
from pannine.rules.composition import Composition
from pannine.rules.games import GAMES
from pannine.rules.sequence import deal_draws, deal_opening

def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)

def every_edge(game, unseen, only=None):
    return [odds.ev for odds in tally_round(game, unseen).price(game, 200_000, only).values()]

def slices(steps):
    times, start = [], time.perf_counter()
    for _ in steps:
        times.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
    return times or [0]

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

found = {"games": [], "beside": {}, "bets": {}}
for game in GAMES.values():
    first = milliseconds(every_edge, game, worn_shoe(game, game.default_decks))
    if game.key in ("baccarat", "no_commission"):
        ours, theirs = found["beside"][game.name] = [], []
        for shoe in (worn_shoe(game, game.default_decks) for _ in range(SHOES)):
            counts = ffi.to_js(list(shoe.by_points))
            ours.append(milliseconds(every_edge, game, shoe))
            theirs.append(milliseconds(window.sixLoops, counts))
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

baccarat = GAMES["baccarat"]
found["offers"] = slices(offering(baccarat))
seven = f'[bets.seven]\\nrows = [{{ key = "win", when = "{SUITED_SEVEN}", pays = "500 to 1" }}]'
tables = {key: add_bets(baccarat, [key]) for key in CATALOGUE}
tables["seven"] = read_game(baccarat.source + seven)
for key, game in tables.items():
    first = sum(slices(preparing(game)))
    shoes = [worn_shoe(game, 8) for _ in range(SHOES // 10 + 1)]
    found["bets"][key] = [first, [milliseconds(every_edge, game, shoe, [key]) for shoe in shoes]]
json.dumps(found)
"""


def measure(browser: Browser, site_url: str) -> None:
    """Every bet's edge for the next round, at each game's usual decks and at the limit."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")
        page.evaluate(_SIX_LOOPS)
        code = f"SHOES, SUITED_SEVEN = {SHOES}, {SUITED_SEVEN!r}\n{_MEASURE}"
        found = json.loads(page.evaluate("code => pannine.python.runPythonAsync(code)", code))
    for name, times in found["beside"].items():
        ours, theirs = map(statistics.median, times)
        print(
            f"  {name}'s bets {ours:.2f} ms, six JavaScript loops {theirs:.2f} ms: "
            f"{ours / theirs:.2f}  target {JAVASCRIPT_TARGET}"
        )
    print(f"  {'In frames':20}{'first':>8}{'median':>8}{'100 decks':>11}{'rules/bulk dealing':>20}")
    for name, first, usual, largest, dealing in found["games"]:
        frames = [ms / FRAME_MS for ms in (first, *map(statistics.median, (usual, largest)))]
        print(f"  {name:20}{frames[0]:8.2f}{frames[1]:8.2f}{frames[2]:11.2f}{dealing:20.0f}")
    _print_side_bets(found["bets"])
    offers = found["offers"]
    print(
        f"  Pricing the catalogue {sum(offers):.0f} ms, in slices of at most {max(offers):.0f} ms"
    )
    ordinary, costly = (_long_tasks(browser, site_url + link) for link in ("", _costly_link()))
    longest = max(ms for _, ms in ordinary)
    # The longest task of any start is Python's own, before it has read a link.
    booted = max(costly, key=itemgetter(1))[0]
    later = max((ms for start, ms in costly if start > booted), default=0)
    print(
        f"  Longest task: an ordinary start {longest:.0f} ms, a costly file's "
        f"{max(ms for _, ms in costly):.0f} ms, and its longest after that {later:.0f} ms: "
        f"{later / longest:.2f}  target 1"
    )


def _print_side_bets(bets: dict[str, tuple[float, list[float]]]) -> None:
    frames = {key: statistics.median(times) / FRAME_MS for key, (_, times) in bets.items()}
    seven = frames.pop("seven")
    slowest = max(frames, key=frames.__getitem__)
    print(
        f"  One side bet, in frames: the median {statistics.median(frames.values()):.2f}, "
        f"the slowest ({slowest}) {frames[slowest]:.2f}, "
        f"the suited three-card 7 {seven:.2f}  target {SIDE_BET_TARGET}"
    )
    print(f"  Adding one to baccarat: at most {max(first for first, _ in bets.values()):.0f} ms")


def _costly_link() -> str:
    """Within format 1's limits: one bet tells nearly all hands apart, and one has 30 rows."""
    rows = "".join(
        f'{{ key = "r{n}", pays = "5 to 1", when = "player.score == {n % 10} and '
        f'dealer.score == {(n * 3 + n // 10) % 10} and player.cards == {3 + n % 2}" }},'
        for n in range(30)
    )
    return f"#{FILE}=" + pack(
        'format = 1\nname = "Costly"\nranks = "A234567K"\ndecks = 8\ncards = 3\n'
        'player.draws = "player.score <= 5"\ndealer.draws = "dealer.score <= 5"\n'
        'bets.main.rows = [{ key = "win", when = "margin > 0", pays = "1 to 1" }]\n'
        'bets.same.rows = [{ key = "win", when = "player.points == dealer.points", '
        'pays = "99 to 1" }]\n'
        f"bets.wide.rows = [{rows}]\n"
    )


def _long_tasks(browser: Browser, url: str) -> list[tuple[float, float]]:
    """The start and length of each, from the first byte until a second after the table opens."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(_WATCH_TASKS)
        page.goto(url)
        page.wait_for_selector("body[data-state=betting]", timeout=120_000)
        if "#" in url:
            page.wait_for_selector("[data-testid=bet-wide]", state="attached", timeout=120_000)
        page.wait_for_timeout(1_000)
        return list(map(tuple, page.evaluate("tasks")))
