"""The median press beside the last release's, which the machine's speed on the day cannot move."""

import statistics
from contextlib import ExitStack

from playwright.sync_api import Browser, Page

from bench import last_release
from bench.table import PLAY, SEVEN_SEATS, table_context
from sitebuild.preview import Preview

GAMES = ("ez9", "pan9", "baccarat")
TURNS, ROUNDS_A_TURN = 8, 10
WARM_UP_MS = 3_000


def measure(browser: Browser, site_url: str) -> None:
    """Play the three tables of each game in turns, so that all meet the same load."""
    print(f"  {'median press, ms':20}{'last release':>14}{'one seat':>17}{'seven seats':>17}")
    with Preview(last_release.site()) as last:
        for game in GAMES:
            link = f"#game={game}&seed=bench"
            addresses = (last.url + link, site_url + link, f"{site_url}{link}&seats={SEVEN_SEATS}")
            with ExitStack() as stack:
                pages = [stack.enter_context(table_context(browser)).new_page() for _ in addresses]
                for page, address in zip(pages, addresses, strict=True):
                    page.goto(address)
                    page.wait_for_selector("body[data-state=betting]")
                pages[-1].wait_for_timeout(WARM_UP_MS)
                baseline, *ours = _median_presses(pages)
            cells = "".join(f"{median:10.1f}{median / baseline:7.2f}" for median in ours)
            print(f"  {game:20}{baseline:14.1f}{cells}")


def _median_presses(pages: list[Page]) -> list[float]:
    times: list[list[float]] = [[] for _ in pages]
    for _ in range(TURNS):
        for page, own in zip(pages, times, strict=True):
            own.extend(page.evaluate(PLAY, [ROUNDS_A_TURN, True]))
    return [statistics.median(own) for own in times]
