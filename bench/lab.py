"""The Lab's simulator in the browser, beside merely shuffling the same shoes."""

import json

from playwright.sync_api import Browser

from pannine.rules.games import GAMES, OPENING_GAME

ROUNDS = 100_000
RUNS = 5
SHUFFLE_TARGET = 1.5
TENFOLD_TARGET = 11

# The whole job, its reports included, as the worker runs it. The best of a few runs counts.
_MEASURE = """
import _tracemalloc, json, random, time
from pannine.web.browser.runtime import load_bundle
await load_bundle("lab")
from pannine.rules.games import GAMES
from pannine.web.lab import fields, long_work
from pannine.web.worker import jobs

game = GAMES[{game!r}]

def simulate(rounds):
    last = [""]
    texts = fields.default_texts(game) | dict(rounds=str(rounds))
    request = long_work.request("simulation", game, texts)
    jobs.run(request, lambda text: last.__setitem__(0, text))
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

def best(*trials):
    return [min(times) for times in zip(*([seconds(*t) for t in trials] for _ in range({runs})))]

shoes = simulate({rounds})
"""
_BESIDE_SHUFFLING = "json.dumps(best((simulate, {rounds}), (shuffle, shoes)))"
_TENFOLD = """
sizes = 10 * {rounds}, {rounds}
json.dumps([*best(*((simulate, size) for size in sizes)), *map(peak_bytes, sizes)])
"""


def measure(browser: Browser, site_url: str) -> None:
    """Time for each game, and for the first how time and peak Python memory grow."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")

        def figures(game: str, code: str) -> list[float]:
            code = (_MEASURE + code).format(game=game, rounds=ROUNDS, runs=RUNS)
            return list(json.loads(page.evaluate("c => pannine.python.runPythonAsync(c)", code)))

        print(f"  {'':52}{'measured':>10}{'baseline':>10}{'ratio':>8}")
        for game in GAMES:
            dealing, shuffling = figures(game, _BESIDE_SHUFFLING)
            label = f"{game}: {ROUNDS:,} rounds, against shuffling"
            _row(label, dealing, shuffling, "s", f"target {SHUFFLE_TARGET}")
        game = OPENING_GAME.key
        long, short, long_peak, short_peak = figures(game, _TENFOLD)
    _row(f"{game}: ten times the rounds, time", long, short, "s", f"target {TENFOLD_TARGET}")
    # Longer numbers in the reports move the peak a little; keeping rounds would take bytes.
    growth = f"{(long_peak - short_peak) / (9 * ROUNDS):.3f} bytes per extra round, target 0"
    label = f"{game}: ten times the rounds, peak memory"
    _row(label, long_peak / 1e3, short_peak / 1e3, "kB", growth)


def _row(label: str, measured: float, baseline: float, unit: str, note: str) -> None:
    figures = "".join(f"{f'{figure:.2f} {unit}':>10}" for figure in (measured, baseline))
    print(f"  {label:52}{figures}{measured / baseline:8.2f}  {note}", flush=True)
