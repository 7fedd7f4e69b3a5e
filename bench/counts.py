"""The count finder in the browser, beside dealing shoes and pricing every round."""

import json

from playwright.sync_api import Browser

ERROR = 0.03  # the standard error to reach, as a share of the gain
SHOES = 250
SEEDS = 5
TARGET = 200

# Both sides price a round in the same way, one bet at a time. The finder starts from nothing on
# each seed: its tables, its effects of removal and its trial of the approximation are all timed.
_MEASURE = """
import json, time
from itertools import islice
from pannine.web.browser.runtime import load_bundle
await load_bundle("lab")
from pannine.odds.card_count import Count
from pannine.studies.counts.finder import Search, find
from pannine.studies.counts.subject import Subject
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.intervals import Ratio, standard_error_of
from pannine.studies.scenario import Scenario
from pannine.rules.games import GAMES

scenario, cut = Scenario.fresh(GAMES["pan9"]), 26
count = Count((0, 1, 1, 1, 1, 1, 0, 0, -1, -1), 5)
subject = Subject(scenario, "dragon")
subject.value(subject.shoe)

def error(gain):
    return standard_error_of(gain) / gain["value"]

def by_dealing():
    start, dealer, gains = time.perf_counter(), Dealer(scenario), (Ratio(), Ratio())
    for cards in islice(shuffled_shoes(scenario, cut, "bench"), {shoes}):
        unseen, running, gone, rounds = list(subject.shoe), 0, 0, []
        for at, _ in dealer.deal(cards, last_start(scenario, cut)):
            for card in cards[gone:at]:
                unseen[card.points - 1] -= 1
                running += count.tag(card.rank)
            gone = at
            rounds.append((subject.value(unseen), count.bets(running, sum(unseen), 52)))
        gains[0].add(sum(value for value, bet in rounds if bet), len(rounds))
        gains[1].add(sum(value for value, _ in rounds if value > 0), len(rounds))
    seconds = time.perf_counter() - start
    return [seconds * (error(gain.estimate()) / {error}) ** 2 for gain in gains]

def by_finding(seed):
    start, reached = time.perf_counter(), [None, None]
    for _, found in find(scenario, "dragon", cut, Search(tags=count.tags, trigger=5), seed):
        for place, rating in enumerate([found["counts"][0], found["perfect"]] if found else []):
            if reached[place] is None and error(rating["gain"]) <= {error}:
                reached[place] = time.perf_counter() - start
        if None not in reached:
            return reached

def whole_search():
    start = time.perf_counter()
    for _ in find(scenario, "dragon", cut, Search(), "lab"):
        pass
    return time.perf_counter() - start

runs = [by_finding(str(seed)) for seed in range({seeds})]
json.dumps([[sum(times) / {seeds} for times in zip(*runs)], by_dealing(), whole_search()])
"""


def measure(browser: Browser, site_url: str) -> None:
    """The time to a 3% standard error on the gain of Pan N9ne's Dragon."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        page.wait_for_selector("body[data-state=betting]")
        code = _MEASURE.format(shoes=SHOES, seeds=SEEDS, error=ERROR)
        fast, dealt, search = json.loads(
            page.evaluate("code => pannine.python.runPythonAsync(code)", code)
        )
    print(f"  Time to a {ERROR:.0%} standard error; dealing's is scaled up from {SHOES} shoes.")
    print(f"  {'':24}{'finder':>10}{'dealing':>10}{'sooner':>8}")
    for who, ours, theirs in zip(("a count", "the perfect counter"), fast, dealt, strict=True):
        print(f"  {who:24}{ours:8.2f} s{theirs:8.0f} s{theirs / ours:7.0f}×  target {TARGET}")
    print(f"  {'all four levels, found and rated':34}{search:8.1f} s", flush=True)
