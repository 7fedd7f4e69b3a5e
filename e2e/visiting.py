"""The few steps that the tests of hosting and start-up need from the game."""

import re

from playwright.sync_api import expect

from pannine.rules.games import GAMES
from sitebuild.bundles import ON_DEMAND
from sitebuild.bytecode import game_sources, module_name
from sitebuild.page import SINGLE_FILE

FIRST_BET = {key: game.bets[0].key for key, game in GAMES.items()}
# Each deals the player a win at even money: a $5 bet leaves $1,005.
WINNING_HANDS = {
    "ez9": "#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh",
    "pan9": "#game=pan9&player=4c,5d&dealer=Kc,7d",
}
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise(next => worker.onstatechange = next);
  return (worker ?? registration.waiting).state;
}"""


def expect_next_version(page):
    expect(page.locator("html")).to_have_attribute("data-version", "next")


def expect_state(page, state):
    expect(page.locator("body")).to_have_attribute("data-state", state)


def visit(page, url):
    page.emulate_media(reduced_motion="reduce")
    page.goto(url)
    expect_state(page, "betting")


def single_file_url(files, folder):
    """Writes a build's single file to a folder, and returns its file:// address."""
    path = folder / SINGLE_FILE
    path.write_bytes(files[SINGLE_FILE])
    return path.as_uri()


def bet_and_deal(page, game):
    page.get_by_role("button", name="$5 chip", exact=True).click()
    page.get_by_test_id(f"bet-{FIRST_BET[game]}").click()
    page.get_by_role("button", name="Deal", exact=True).click()


def win_a_round(page, url, game="ez9"):
    visit(page, url + WINNING_HANDS[game])
    bet_and_deal(page, game)
    if game == "pan9":
        page.get_by_role("button", name="Stand", exact=True).click()
    expect(page.get_by_test_id("bankroll")).to_contain_text("1,005")


def run_python(page, code):
    return page.evaluate("code => pannine.python.runPythonAsync(code)", code)


def import_every_bundle(page):
    """Loads the on-demand parts, and returns the names of all the modules that then import."""
    ours = map(module_name, game_sources())
    names = sorted(name for name in ours if name.startswith(sum(ON_DEMAND.values(), ())))
    bundles = [bundle for bundle, packages in ON_DEMAND.items() if packages[0] in names]
    code = f"""
        import importlib
        from pannine.web.browser.runtime import load_bundle
        for bundle in {bundles}:
            await load_bundle(bundle)
        " ".join(importlib.import_module(name).__name__ for name in {names})
    """
    return run_python(page, code).split()


def asset(files, stem):
    (name,) = (name for name in files if _without_hash(name) == f"assets/{stem}")
    return name


def _without_hash(name):
    return re.sub(r"\.[0-9a-f]{12}\.", ".", name)
