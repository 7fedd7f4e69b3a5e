"""The longest task when each of the table's dialogs is first opened."""

from playwright.sync_api import Browser

from pannine.rules.games import GAMES

TARGET_MS = 100
# The presses that lead to each. A round is dealt first, so that there is something to show.
DIALOGS = {
    "games": ["#choose-game"],
    "my table": ["#choose-game", "[data-action='mine.open']"],
    "kept": ["#choose-game", "[data-action=open-kept]"],
    **{name: [f"[data-dialog={name}]"] for name in ("rules", "pays", "edge", "returns", "result")},
    **{name: [f"[data-dialog={name}]"] for name in ("history", "share", "settings")},
}

# A chain of messages is held up by every task, so its longest gap is the longest task, or longer.
_OPEN = """async presses => {
    let longest = 0, last = performance.now(), running = true;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
        if (running) setTimeout(() => port2.postMessage(0));
    };
    port2.postMessage(0);
    const until = async done => { while (!done()) await new Promise(r => setTimeout(r, 20)); };
    for (const selector of presses) {
        const before = document.querySelector("dialog[open]");
        document.querySelector(selector).click();
        await until(() => ![null, before].includes(document.querySelector("dialog[open]")));
    }
    await until(() => !document.querySelector("dialog[open] progress"));
    await new Promise(done => setTimeout(done, 150));
    running = false;
    document.querySelector("dialog[open]").close();
    return longest;
}"""
_DEAL = """() => {
    for (const selector of [".main .spot", "#deal", "#stand:not([hidden])"])
        document.querySelector(selector)?.click();
}"""


def measure(browser: Browser, site_url: str) -> None:
    """In each game, beginning at the moment that it is playable."""
    print(f"  longest task against {TARGET_MS} ms; target 1")
    print(f"  {'':14}" + "".join(f"{name:>9}" for name in DIALOGS))
    for game in GAMES:
        with browser.new_context(service_workers="block", reduced_motion="reduce") as context:
            page = context.new_page()
            page.goto(f"{site_url}#game={game}")
            page.wait_for_selector("body[data-state=betting]")
            page.evaluate(_DEAL)
            times = [page.evaluate(_OPEN, presses) for presses in DIALOGS.values()]
            print(f"  {game:14}" + "".join(f"{ms / TARGET_MS:9.2f}" for ms in times), flush=True)
