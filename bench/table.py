"""From a press to the updated table and odds, early and late in a long evening."""

from playwright.sync_api import Browser, BrowserContext, Page

from pannine.play.house import HISTORY_CAP
from pannine.rules.games import GAMES

FRAME_MS = 16
EARLY, LATE = 50, 5_000
WINDOW = 100  # rounds timed around each of those
# A game with a choice, and the one with the most bets and roads, are played all evening.
ALL_EVENING = ("pan9", "baccarat")
ONE_SEAT, SEVEN_SEATS = "You", "You,*,*,*,*,*,*"

# A press is timed through its save, its odds and the layout that it causes. Timed presses are a
# frame apart, as a player's are; the rounds between them run flat out.
PLAY = """async ([rounds, timed]) => {
    const times = [];
    const press = async id => {
        if (timed) await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        const start = performance.now();
        document.getElementById(id).click();
        if (timed) document.body.offsetHeight;
        times.push(performance.now() - start);
    };
    const click = selector => document.querySelectorAll(selector).forEach(e => e.click());
    for (let round = 0; round < rounds; round++) {
        // Short of chips: lower the bet, lose the rest, rebuy, and bet on everything again.
        click("[data-action=lower-bets]");
        if (!rebuy.hidden || document.querySelector("#felt[data-empty]")) {
            for (const step of ["#rebuy:not([hidden])", "#clear", ".spot"]) click(step);
        }
        await press("deal");
        if (document.body.dataset.state === "deciding") {
            await press(Number(document.getElementById("player-score").textContent) < 6
                ? "draw" : "stand");
        }
        if (round % 20 === 0) await new Promise(done => setTimeout(done));
    }
    return times.sort((a, b) => a - b);
}"""

_PYTHON_MEMORY = """() => {
    const python = pannine.python;
    return {
        "Python objects": python.runPython("import gc; gc.collect(); len(gc.get_objects())"),
        "WebAssembly heap, KiB": python._module.HEAP8.length / 1024,
        "Python proxies": python._module.pyproxy_alloc_map.size,
        "JavaScript proxies": python._module._hiwire_num_refs(),
    };
}"""
# Only proxies made from now on are counted. One is kept, to show that the count works.
_TRACE_PROXIES = """() => {
    pannine.python._module.enable_pyproxy_allocation_tracing();
    window.keptProxy = pannine.python.runPython("object()");
}"""
_ROUNDS_PLAYED = "JSON.parse(Object.values(sessionStorage)[0]).body.save.rounds"


def measure(browser: Browser, site_url: str) -> None:
    """Play each game with every bet down, alone and at a full table, from when it is playable."""
    for seats in (ONE_SEAT, SEVEN_SEATS):
        for game in GAMES:
            with table_context(browser) as context:
                page = context.new_page()
                page.goto(f"{site_url}#game={game}&seed=bench&seats={seats}")
                page.wait_for_selector("body[data-state=betting]")
                page.evaluate(_TRACE_PROXIES)
                title = game if seats == ONE_SEAT else f"{game}, seven seats"
                _evening(page, title, whole=game in ALL_EVENING and seats == ONE_SEAT)


def table_context(browser: Browser) -> BrowserContext:
    """A laptop's browser, at instant pace."""
    return browser.new_context(
        service_workers="block", reduced_motion="reduce", viewport={"width": 1366, "height": 768}
    )


def _evening(page: Page, title: str, *, whole: bool) -> None:
    def play_to(last_round: int, *, timed: bool) -> list[float]:
        times: list[float] = page.evaluate(
            PLAY, [last_round - page.evaluate(_ROUNDS_PLAYED), timed]
        )
        assert page.evaluate(_ROUNDS_PLAYED) == last_round
        return times

    early = play_to(EARLY + WINDOW // 2, timed=True)
    print(f"  {title:46}{'measured':>10}{'baseline':>10}{'ratio':>8}")
    if not whole:
        _presses(early + play_to(EARLY + 3 * WINDOW // 2, timed=True))
        return
    play_to(5 * HISTORY_CAP, timed=False)
    at_cap = _memory(page)
    play_to(LATE - WINDOW // 2, timed=False)
    late = play_to(LATE + WINDOW // 2, timed=True)
    at_end = _memory(page)

    _presses(early + late)
    _row(f"median at round {LATE:,}, against {EARLY}", late[len(late) // 2], early[len(early) // 2])
    for name, amount in at_end.items():
        _row(f"{name}, against round {5 * HISTORY_CAP:,}", amount, at_cap[name])


def _presses(times: list[float]) -> None:
    every = sorted(times)
    _row("median press, ms, against a frame", every[len(every) // 2], FRAME_MS, "1")
    _row("99th percentile, ms, against a frame", every[len(every) * 99 // 100], FRAME_MS, "2")
    _row("slowest press, ms, against a frame", every[-1], FRAME_MS, "")


def _memory(page: Page) -> dict[str, float]:
    page.wait_for_timeout(1_000)  # for the last sound to end
    tools = page.context.new_cdp_session(page)
    figures: dict[str, float] = page.evaluate(_PYTHON_MEMORY)
    tools.send("HeapProfiler.collectGarbage")
    figures["JavaScript heap, KiB"] = tools.send("Runtime.getHeapUsage")["usedSize"] / 1024
    figures["DOM nodes"] = tools.send("Memory.getDOMCounters")["nodes"]
    return figures


def _row(name: str, measured: float, baseline: float, target: str = "1") -> None:
    ratio = measured / baseline
    note = target and f"  target {target}"
    print(f"  {name:46}{measured:10,.1f}{baseline:10,.1f}{ratio:8.2f}{note}")
