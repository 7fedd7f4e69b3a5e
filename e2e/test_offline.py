"""The installed site, its upgrades, and the single file."""

import pytest
from playwright.sync_api import expect

from table_steps import press
from visiting import (
    LOOK_FOR_UPDATE,
    asset,
    bet_and_deal,
    expect_next_version,
    expect_state,
    import_every_bundle,
    visit,
    win_a_round,
)

# Longer than a quiet table takes to swap a version in: QUIET_MS and POLL_MS in offline.js.
SWAP_MS = 5_500
COME_INTO_VIEW = """async () => {
  const registration = await navigator.serviceWorker.ready;
  document.dispatchEvent(new Event("visibilitychange"));
  await new Promise(found => { registration.onupdatefound = found; setTimeout(found, 20000) });
  return registration.installing?.state;
}"""


@pytest.fixture
def installed(new_context, server):
    page = new_context(service_workers="allow").new_page()
    visit(page, f"{server.url}#game=pan9")
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")
    return page


def version(page):
    return page.locator("html").get_attribute("data-version")


def test_after_one_visit_everything_works_with_the_server_stopped(installed, server, problems):
    press(installed, "Settings")
    expect(installed.get_by_text("Ready offline")).to_be_visible()
    context = installed.context
    server.stop()
    context.new_cdp_session(installed).send("Network.clearBrowserCache")
    installed.reload()
    expect_state(installed, "betting")
    assert "pannine.web.lab" in import_every_bundle(installed)
    problems.expect("pannine-offline.html")
    press(installed, "Settings")
    installed.get_by_role("link", name="Download as one file").click()
    expect(installed.get_by_text("Try again once you are online")).to_be_visible()
    installed.close()
    win_a_round(context.new_page(), f"{server.url}?utm_source=chat")


def test_the_browser_can_install_it(installed):
    devtools = installed.context.new_cdp_session(installed)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_new_version_waits_for_the_round_and_keeps_the_save(installed, server, next_version):
    page = installed
    bet_and_deal(page, "pan9")
    expect_state(page, "deciding")
    server.files, server.sent = next_version, []
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert set(server.sent) == {"sw.js", "index.html", asset(next_version, "lab.pack")}

    server.stop()
    page.wait_for_timeout(SWAP_MS)
    assert version(page) is None
    page.get_by_role("button", name="Stand", exact=True).click()
    expect_state(page, "betting")
    bankroll = page.get_by_test_id("bankroll").inner_text()
    cards = page.get_by_test_id("player-hand").aria_snapshot()

    expect_next_version(page)
    expect_state(page, "betting")
    expect(page.get_by_test_id("bankroll")).to_have_text(bankroll)
    assert page.get_by_test_id("player-hand").aria_snapshot() == cards


def test_a_new_version_waits_for_every_tab(installed, server, next_version):
    guest = installed.context.new_page()
    visit(guest, f"{server.url}#game=pan9&seed=monday")
    bet_and_deal(guest, "pan9")
    server.files = next_version
    assert installed.evaluate(LOOK_FOR_UPDATE) == "installed"
    installed.wait_for_timeout(SWAP_MS)
    assert (version(installed), version(guest)) == (None, None)
    guest.get_by_role("button", name="Stand", exact=True).click()
    expect_next_version(installed)
    expect_next_version(guest)


def test_a_version_found_on_coming_into_view_waits_for_work_in_progress(
    installed, server, next_version
):
    installed.evaluate("document.body.dataset.working = ''")
    server.files = next_version
    assert installed.evaluate(COME_INTO_VIEW) == "installing"
    installed.wait_for_timeout(SWAP_MS)
    assert version(installed) is None
    installed.evaluate("delete document.body.dataset.working")
    expect_next_version(installed)


@pytest.mark.parametrize("fault", ["old page", "damaged file"])
def test_a_half_deployed_version_is_not_installed(installed, server, next_version, problems, fault):
    problems.expect("integrity|bad-precaching-response|Failed to fetch")
    stale = {"index.html": server.files["index.html"]}
    damaged = {asset(next_version, "lab.pack"): b"cut"}
    server.files = next_version | (stale if fault == "old page" else damaged)
    assert installed.evaluate(LOOK_FOR_UPDATE) == "redundant"


def test_the_downloaded_file_plays_from_disk(page, server, tmp_path):
    visit(page, server.url)
    press(page, "Settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as one file").click()
    path = tmp_path / "my games" / download.value.suggested_filename
    download.value.save_as(path)
    server.stop()
    page.context.set_offline(True)
    for game in ("ez9", "pan9"):
        page.goto("about:blank")
        win_a_round(page, path.as_uri(), game)
    assert "pannine.web.lab" in import_every_bundle(page)
