"""The exact odds in the browser, on shoes not seen before, beside the plain enumerator."""

import json
from pathlib import Path

from playwright.sync_api import Browser

SHOES = 200
FRAME_MS = 16
SPEED_UP_TARGET = 100
_ENUMERATOR = Path(__file__).parents[1] / "tests" / "enumerator.py"

# "All the odds" are every bet's edge for the next round and, for one hand, its chances or the
# values of drawing and standing. The enumerator is asked for the round alone.
_MEASURE = """
import json, random, time
from pannine.odds.counting import count_choices, count_hand, count_round
from pannine.rules.composition import Composition
from pannine.rules.games import GAMES

def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)

def all_odds(game, unseen, hand):
    tallies = [count_round(game, unseen)]
    if game.offers_draw:
        tallies += count_choices(unseen, hand).values()
    else:
        tallies.append(count_hand(game, unseen, hand))
    return [odds.ev for tally in tallies for odds in tally.price(game, 200_000).values()]

def plain(game, unseen, _hand):
    if game.offers_draw:
        return pan9_rounds(unseen)
    return ez9_main_bet(unseen), ez9_triple_match(unseen)

def worn_shoe(game, decks):
    cards = game.deck * decks
    gone = random.sample(cards, random.randrange(20, len(cards) // 2))
    return game, Composition.of_shoe(game, decks, gone), tuple(gone[: game.opening_cards])

rows = []
for game in GAMES.values():
    for decks in (game.default_decks, 100):
        shoes = [worn_shoe(game, decks) for _ in range(SHOES)]
        fast = sorted(milliseconds(all_odds, *shoe) for shoe in shoes)
        rows.append([game.key, decks, fast, milliseconds(plain, *shoes[0])])
json.dumps(rows)
"""


def measure(browser: Browser, site_url: str) -> None:
    """Milliseconds for each game, at its usual decks and at the limit."""
    code = f"{_ENUMERATOR.read_text(encoding='utf-8')}\nSHOES = {SHOES}\n{_MEASURE}"
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")
        rows = json.loads(page.evaluate("code => pannine.python.runPythonAsync(code)", code))
    print(f"  {'':18}{'median':>9}{'99th':>9}{'of a frame':>12}{'enumerator':>12}{'speed-up':>10}")
    for game, decks, fast, plain in rows:
        median, worst = fast[SHOES // 2], fast[SHOES * 99 // 100]
        target = f"  target {SPEED_UP_TARGET}" if game == "pan9" else ""
        print(
            f"  {f'{game}, {decks} decks':18}{median:6.1f} ms{worst:6.1f} ms"
            f"{median / FRAME_MS:12.2f}{plain:9.0f} ms{plain / median:10.0f}{target}"
        )
