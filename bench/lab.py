"""The Lab in the browser: the simulator beside shuffling, an exact evening beside a dictionary."""

import json
from pathlib import Path

from playwright.sync_api import Browser

from pannine.rules.games import GAMES, OPENING_GAME

ROUNDS = 100_000
RUNS = 5
SHUFFLE_TARGET = 1.5
TENFOLD_TARGET = 11
EVENING_TARGET, EVENING_AIM = 1 / 10, 1 / 30

# The whole job, its reports included, as the worker runs it. The best of a few runs counts.
_MEASURE = """
import _tracemalloc, json, random, time
from pannine.web.browser.runtime import load_bundle
await load_bundle("lab")
from pannine.rules.games import GAMES
from pannine.web.lab.parts import PARTS
from pannine.web.lab.study import GameStudy
from pannine.web.worker import jobs

game = GAMES[{game!r}]
fields = dict(pair for part in PARTS.values() for pair in part.fields.items())
specs = dict(pair for part in PARTS.values() for pair in part.jobs.items())

def work(job, **texts):
    study, last = GameStudy(game, fields, specs), [""]
    study.form.enter(texts)
    jobs.run(study.start(job).request, lambda text: last.__setitem__(0, text))
    return json.loads(last[0])["result"]

def simulate(rounds):
    return work("simulation", rounds=str(rounds), runs="1", shuffle="cut")["first"]["shoes"]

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
"""
_BESIDE_SHUFFLING = """
shoes = simulate({rounds})
json.dumps(best((simulate, {rounds}), (shuffle, shoes)))
"""
# $5 on Banker with $500, for 100 rounds and stopping $100 up. The dictionary runs once.
_MARTINGALE = """
from pannine.rules.systems import SystemPlay
from pannine.studies.evening.exact import exact_endings
from pannine.studies.evening.model import Evening
from pannine.studies.scenario import Scenario

play = SystemPlay.typed(game, dict(system="martingale", stop_win="100"), 50_000, FEE)
plan = Evening.of_system(Scenario.fresh(game), play)
results = [(result.chance, result.per_dollar, 0, "") for result in plan.results[play.bet]]
found = []

def ours(_):
    *_, last = exact_endings(plan)
    found.append(last.result.broke)

def plain(_):
    _, endings, _, visited = plain_evening(
        "martingale", dict([("", results)]), "", game.limits, 500, 50_000, 100, stop_win=10_000,
        fee=FEE,
    )
    found.extend([endings["broke"], visited])

def whole_job(_):
    work("evening", system="martingale", bankroll="500", stop_win="100", fee=str(FEE // 100))

times = [*best((ours, 0), (whole_job, 0)), seconds(plain, 0)]
assert abs(found[0] - found[-2]) < 1e-8
json.dumps([*times, found[-1]])
"""
_PLAIN_EVENING = Path(__file__).parents[1] / "tests" / "plain_evening.py"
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
        page.evaluate("c => void pannine.python.runPython(c)", _PLAIN_EVENING.read_text("utf-8"))
        targets = f"target {EVENING_TARGET:.3f}, aim {EVENING_AIM:.3f}"
        for fee, name in ((0, "Martingale"), (100, "With a $1 fee")):
            exact, job, plain, states = figures("baccarat", f"FEE = {fee}{_MARTINGALE}")
            _row(
                f"{name}, against a dictionary of {states:,.0f} states", exact, plain, "s", targets
            )
            _row("  the whole job, with its estimate and comparisons", job, plain, "s", "")
        game = OPENING_GAME.key
        long, short, long_peak, short_peak = figures(game, _TENFOLD)
    _row(f"{game}: ten times the rounds, time", long, short, "s", f"target {TENFOLD_TARGET}")
    # Longer numbers in the reports move the peak a little; keeping rounds would take bytes.
    growth = f"{(long_peak - short_peak) / (9 * ROUNDS):.3f} bytes per extra round, target 0"
    label = f"{game}: ten times the rounds, peak memory"
    _row(label, long_peak / 1e3, short_peak / 1e3, "kB", growth)


def _row(label: str, measured: float, baseline: float, unit: str, note: str) -> None:
    figures = "".join(f"{f'{figure:.2f} {unit}':>10}" for figure in (measured, baseline))
    print(f"  {label:52}{figures}{measured / baseline:8.3f}  {note}", flush=True)
