"""How soon the Studio's figures follow a change to baccarat, and how long its report takes."""

import statistics
import time

from playwright.sync_api import Browser, Page

from bench.odds import FRAME_MS
from bench.startup import stock_start
from pannine.rules.games import GAMES

RECOUNT_TARGET = 1 / 3
REPORT_TARGET = 60  # seconds

# From the event to the changed figure and the layout that it causes. The worker's answer is
# waited for in the page, since polling from outside would compete with it.
_CHANGE = """async ([id, value, cell]) => {
  const field = document.getElementById(id), results = () => document.getElementById(cell);
  const before = results().textContent, start = performance.now();
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  while (results().textContent === before) await new Promise((go) => setTimeout(go, 5));
  document.body.offsetHeight;
  const taken = performance.now() - start;
  await new Promise((go) => setTimeout(go, 700));
  return taken;
}"""


def measure(browser: Browser, site_url: str) -> None:
    """Each change is to a rule that the worker has not counted before."""
    stock = 1000 * stock_start(browser)
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{site_url}#lab=studio&game=baccarat")
        page.wait_for_selector("#studio-results[data-state=good]")
        pay = _median(page, "studio-bet-rows-1-pays", [f"{n} to 1" for n in range(2, 17)])
        conditions = [f"margin > 0 and player.score != {score}" for score in range(3, 10)]
        condition = _median(page, "studio-bet-rows-1-when", conditions)
        rules = [f"dealer.score <= {score}" for score in range(2, 8)]
        rule = _median(page, "studio-dealer-draws-choice", rules)
        reports = {game.name: _report_seconds(page, key) for key, game in GAMES.items()}
    print(f"  A changed pay       {pay:6.1f} ms, {pay / FRAME_MS:.2f} of a frame  target 1")
    for label, taken in (("A typed condition", condition), ("A chosen draw rule", rule)):
        print(
            f"  {label:20}{taken:6.0f} ms, {taken / stock:.2f} of the stock page's "
            f"{stock:.0f} ms start  target {RECOUNT_TARGET:.2f}"
        )
    for name, seconds in reports.items():
        print(
            f"  Report: {name:20}{seconds:6.1f} s, {1000 * seconds / stock:.1f} such starts  "
            f"target {REPORT_TARGET} s"
        )


def _report_seconds(page: Page, game: str) -> float:
    page.select_option("#studio-start", game)
    page.wait_for_selector("#studio-results[data-state=good]")
    page.wait_for_selector("body:not([data-working])")
    start = time.perf_counter()
    with page.expect_download(timeout=600_000):
        page.click("#studio-report")
    return time.perf_counter() - start


def _median(page: Page, field: str, values: list[str]) -> float:
    times: list[float] = [page.evaluate(_CHANGE, [field, v, "studio-edge-player"]) for v in values]
    return statistics.median(times)
