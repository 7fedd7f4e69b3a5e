"""The scorecard in the browser: a press on a long shoe against a short one, and a huge paste."""

import statistics
from random import Random

from playwright.sync_api import Browser, Page

from bench.odds import FRAME_MS
from pannine.studies.recorded import LONGEST_TEXT, MOST_RESULTS

SHORT, PRESSES = 100, 21
PRESS_TARGET = 2  # a press on a full scorecard, against one on a short shoe
PASTE_TARGET = 10  # a refusal, in presses on a short shoe

# Each is timed from the event to the end of the layout that it causes.
_PRESSES = """async (presses) => {
  const times = [];
  for (let press = 0; press < presses; press++) {
    const key = document.querySelector(`#lab-pad [data-winner=${"BPPBT"[press % 5]}]`);
    const start = performance.now();
    key.click();
    document.body.offsetHeight;
    times.push(performance.now() - start);
    await new Promise((go) => setTimeout(go, 60));
  }
  return times;
}"""
_PASTE = """(text) => {
  const box = document.getElementById("lab-results"), start = performance.now();
  const paste = { inputType: "insertFromPaste", data: text, bubbles: true, cancelable: true };
  box.focus();
  if (box.dispatchEvent(new InputEvent("beforeinput", paste)))
    document.execCommand("insertText", false, text);
  document.body.offsetHeight;
  const taken = performance.now() - start;
  return [taken, document.getElementById("lab-results-problem").textContent];
}"""


def measure(browser: Browser, site_url: str) -> None:
    """Print the median press at two lengths, and how long three huge pastes take to be refused."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        short, long = (_press(page, site_url, length) for length in (SHORT, MOST_RESULTS - 1))
        print(f"  A press at {SHORT} results {short:8.1f} ms, {short / FRAME_MS:.1f} frames")
        print(
            f"  A press at {MOST_RESULTS - 1} results {long:8.1f} ms, {long / short:.2f} of that  "
            f"target {PRESS_TARGET}"
        )
        for name, piece in (("letters", "B"), ("lines", "P\n"), ("rows of CSV", "7,T\n")):
            _open(page, site_url, SHORT)
            taken, refusal = page.evaluate(_PASTE, piece * (LONGEST_TEXT // len(piece)))
            assert "at most" in refusal
            print(
                f"  Refusing {LONGEST_TEXT:,} characters as {name:12}{taken:6.0f} ms, "
                f"{taken / short:.1f} presses  target {PASTE_TARGET}"
            )


def _open(page: Page, site_url: str, length: int) -> None:
    results = "".join(Random(length).choices("BPT", (46, 45, 9), k=length))
    page.goto(f"{site_url}#lab=scorecard&game=baccarat&results={results}")
    page.wait_for_selector(f"[data-testid=road-bead] > :nth-child({length}):last-child")
    page.get_by_text("9 shoes in 10 end").wait_for(timeout=120_000)
    page.wait_for_selector("body:not([data-working])")


def _press(page: Page, site_url: str, length: int) -> float:
    _open(page, site_url, length - PRESSES)
    times: list[float] = page.evaluate(_PRESSES, PRESSES)
    return statistics.median(times)
