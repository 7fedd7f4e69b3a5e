"""How long a round takes to deal at casino pace, at seven seats against one."""

from playwright.sync_api import Browser

from bench.table import ONE_SEAT, SEVEN_SEATS

GAMES = ("ez9", "pan9", "super_pan9", "baccarat")
ROUNDS = 5

# The first round, with its shuffle, is left out. Decisions are made at once.
_PLAY = """async rounds => {
    const rest = () => new Promise(function check(done) {
        document.body.dataset.state === "dealing" ? setTimeout(check, 5, done) : done();
    });
    document.querySelector(".main .spot").click();
    let start;
    for (let round = 0; round <= rounds; round++) {
        if (round === 1) start = performance.now();
        deal.click();
        await rest();
        if (document.body.dataset.state === "deciding") {
            const score = Number(document.getElementById("player-score").textContent);
            (score < 6 ? draw : stand).click();
            await rest();
        }
    }
    return (performance.now() - start) / rounds / 1000;
}"""


def measure(browser: Browser, site_url: str) -> None:
    """Print the mean seconds from Deal to the paid round."""
    print(f"  {'seconds a round':46}{'seven':>10}{'one':>10}{'ratio':>8}")
    for game in GAMES:
        seven, one = (
            _round_seconds(browser, f"{site_url}#game={game}&seed=pace&seats={seats}")
            for seats in (SEVEN_SEATS, ONE_SEAT)
        )
        print(f"  {game:46}{seven:10.2f}{one:10.2f}{seven / one:8.2f}  target 1.5")


def _round_seconds(browser: Browser, address: str) -> float:
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("body[data-state=betting]")
        return float(page.evaluate(_PLAY, ROUNDS))
