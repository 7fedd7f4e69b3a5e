"""The Lab's simulator in the browser, beside merely shuffling the same shoes."""

import json

from playwright.sync_api import Browser

ROUNDS = 100_000
RUNS = 3
SHUFFLE_TARGET = 2.5
TENFOLD_TARGET = 11

# The whole job, its reports included, as the worker runs it. The best of a few runs counts.
_MEASURE = """
import _tracemalloc, json, random, time
from pannine.web.runtime import load_bundle
await load_bundle("lab")
from pannine.rules.games import GAMES
from pannine.web.lab import fields, jobs

game = GAMES[{game!r}]

def simulate(rounds):
    last = [""]
    texts = fields.default_texts(game) | dict(rounds=str(rounds))
    jobs.run(jobs.request("simulation", game.key, texts), lambda text: last.__setitem__(0, text))
    return json.loads(last[0])["result"]["shoes"]

def shuffle(shoes):
    cards = list(game.deck * game.default_decks)
    for _ in range(shoes):
        random.shuffle(cards)

def seconds(work, size):
    start = time.perf_counter()
    work(size)
    return time.perf_counter() - start

def peak_bytes(rounds):
    _tracemalloc.start()
    simulate(rounds)
    peak = _tracemalloc.get_traced_memory()[1]
    _tracemalloc.stop()
    return peak

shoes = simulate({rounds})
trials = [(shuffle, shoes), (simulate, {rounds}), (simulate, 10 * {rounds})]
times = zip(*([seconds(*trial) for trial in trials] for _ in range({runs})))
json.dumps([*map(min, times), peak_bytes({rounds}), peak_bytes(10 * {rounds})])
"""


def measure(browser: Browser, site_url: str) -> None:
    """Time and peak Python memory for both games."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")
        print(f"  {'':46}{'measured':>10}{'baseline':>10}{'ratio':>8}")
        for game in ("ez9", "pan9"):
            code = _MEASURE.format(game=game, rounds=ROUNDS, runs=RUNS)
            shuffle, short, long, short_peak, long_peak = json.loads(
                page.evaluate("code => pannine.python.runPythonAsync(code)", code)
            )
            label = f"{game}: {ROUNDS:,} rounds, against shuffling"
            _row(label, short, shuffle, "s", f"target {SHUFFLE_TARGET}")
            _row(
                f"{game}: ten times the rounds, time", long, short, "s", f"target {TENFOLD_TARGET}"
            )
            # Longer numbers in the reports move the peak a little; keeping rounds would take bytes.
            growth = (
                f"{(long_peak - short_peak) / (9 * ROUNDS):.3f} bytes per extra round, target 0"
            )
            label = f"{game}: ten times the rounds, peak memory"
            _row(label, long_peak / 1e3, short_peak / 1e3, "kB", growth)


def _row(label: str, measured: float, baseline: float, unit: str, note: str) -> None:
    figures = "".join(f"{f'{figure:.2f} {unit}':>10}" for figure in (measured, baseline))
    print(f"  {label:46}{figures}{measured / baseline:8.2f}  {note}", flush=True)
