"""The page before Python runs, and each way in which starting can fail."""

import re

import pytest
from playwright.sync_api import expect

from accessibility import axe_faults
from sitebuild.preview import Preview
from sitebuild.project import write_tree
from visiting import WINNING_HANDS, asset, expect_state, visit, win_a_round

START_FILES = {
    "pyodide.asm.wasm": "The Python runtime",
    "pyodide.asm.js": "The Python loader",
    "stdlib.pack": "The Python library",
    "game.pack": "The game's code",
    "pyscript.core.js": "PyScript",
}


def expect_failure(page, cause):
    expect_state(page, "error")
    expect(page.locator("#boot").get_by_role("alert")).to_contain_text(cause)


def retry(page):
    page.get_by_role("button", name="Try again").click()
    expect_state(page, "betting")
    expect(page.locator("#boot")).to_be_hidden()


def hold_back_the_runtime(page):
    held = []
    page.route("**/*.wasm", lambda route, _request: held.append(route))
    return held


def test_the_table_rules_and_progress_show_while_python_loads(page, site_url):
    held = hold_back_the_runtime(page)
    page.goto(site_url)
    expect(page.get_by_test_id("bet-main")).to_be_visible()
    expect(page.locator("#boot")).to_contain_text(re.compile(r"Loading: [1-4]?\d%"))
    assert axe_faults(page) == []
    page.locator('button[data-dialog="rules"]').first.click()
    expect(page.locator("#rules-dialog")).to_contain_text("Triple Match")
    expect(page.locator("#rules-dialog")).to_be_visible()
    held[0].continue_()
    expect_state(page, "betting")


@pytest.mark.parametrize(("part", "name"), [("studio", "Studio"), ("returns", "Lab")])
def test_a_link_to_the_lab_says_what_is_loading(page, site_url, part, name):
    hold_back_the_runtime(page)
    page.goto(f"{site_url}#lab={part}")
    expect(page.locator("#boot")).to_contain_text(f"Loading the {name}")


def place(page, chip, *bets):
    page.get_by_role("button", name=f"{chip} chip", exact=True).click()
    for bet in bets:
        page.get_by_test_id(f"bet-{bet}").click()


def stakes(page):
    return page.evaluate("""() => Object.fromEntries([...document.querySelectorAll(".spot")]
      .map(spot => [spot.dataset.value, spot.querySelector(".stake").textContent])
      .filter(([, stake]) => stake))""")


def test_bets_placed_while_python_loads_are_shown_and_then_dealt(page, site_url):
    held = hold_back_the_runtime(page)
    page.emulate_media(reduced_motion="reduce")
    page.goto(site_url + WINNING_HANDS["ez9"])
    place(page, "$25", "main", "main", "triple_match", "triple_match")
    place(page, "$5", "main", "main")
    page.get_by_role("button", name="Undo").click()
    place(page, "$100")
    assert stakes(page) == {"main": "$55", "triple_match": "$1"}
    expect_state(page, "loading")

    held[0].continue_()
    expect_state(page, "betting")
    assert stakes(page) == {"main": "$55", "triple_match": "$1"}
    expect(page.get_by_role("button", name="$100 chip")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_test_id("notice")).to_be_empty()
    page.get_by_test_id("deal").click()
    expect(page.get_by_test_id("bankroll")).to_contain_text("1,054")


def test_keys_and_double_place_bets_while_python_loads(page, site_url):
    held = hold_back_the_runtime(page)
    page.goto(site_url)
    expect(page.locator("#boot")).to_contain_text("%")
    # $100 and the $1 side bet, doubled up to the limit of $500, and the last doubling undone.
    for key in "4btxxxu":
        page.keyboard.press(key)
    assert stakes(page) == {"main": "$200", "triple_match": "$1"}
    expect_state(page, "loading")
    held[0].continue_()
    expect_state(page, "betting")
    assert stakes(page) == {"main": "$200", "triple_match": "$1"}


def test_early_bets_go_on_the_saved_games_felt_and_replace_its_standing_bets(page, site_url):
    visit(page, f"{site_url}#game=baccarat")
    place(page, "$25", "player")
    page.goto("about:blank")
    held = hold_back_the_runtime(page)
    page.goto(site_url)
    place(page, "$5", "banker", "tie")
    held[0].continue_()
    expect_state(page, "betting")
    assert stakes(page) == {"banker": "$5", "tie": "$5"}


def test_starting_fetches_no_file_twice_and_no_on_demand_part(page, server):
    visit(page, server.url)
    assert len(server.sent) == len(set(server.sent))
    packs = {name for name in server.sent if name.endswith(".pack")}
    assert packs == {asset(server.files, "stdlib.pack"), asset(server.files, "game.pack")}


@pytest.mark.parametrize("fault", ["missing", "cut short"])
@pytest.mark.parametrize(("stem", "label"), START_FILES.items())
def test_a_bad_file_is_named_and_a_retry_recovers(page, server, problems, stem, label, fault):
    problems.expect(f"{label}|404")
    name = asset(server.files, stem)
    whole = server.files.pop(name)
    if fault == "cut short":
        server.files[name] = whole[: len(whole) // 2]
    page.goto(server.url)
    cause = "could not be downloaded" if fault == "missing" else "arrived damaged or cut short"
    expect_failure(page, f"{label} {cause}")
    server.files[name] = whole
    retry(page)


def test_a_stalled_download_is_reported_and_may_still_finish(page, site_url):
    page.clock.install()
    held = hold_back_the_runtime(page)
    page.goto(site_url)
    expect(page.locator("#boot")).to_contain_text("%")
    page.clock.fast_forward(31_000)
    expect_failure(page, "no progress for 30 seconds")
    assert axe_faults(page) == []
    held[0].continue_()
    expect_state(page, "betting")
    expect(page.locator("#boot")).to_be_hidden()


def test_a_missing_boot_script_is_reported(page, server, problems):
    problems.expect("404")
    del server.files[asset(server.files, "boot.js")]
    page.goto(server.url)
    overdue = page.get_by_text("script has not arrived")
    expect(overdue).to_be_hidden()
    overdue.evaluate("note => note.getAnimations().forEach(wait => wait.finish())")
    expect(overdue).to_be_visible()


def test_a_python_error_at_start_up_is_shown(page, server, problems):
    problems.expect("ImportError")
    server.files["index.html"] = server.files["index.html"].replace(b"import start", b"import stop")
    page.goto(server.url)
    expect_failure(page, "ImportError")


def test_without_webassembly(page, site_url, problems):
    problems.expect("WebAssembly turned off")
    page.add_init_script("delete window.WebAssembly")
    page.goto(site_url)
    expect_failure(page, "WebAssembly turned off")


def test_a_browser_without_the_styles_is_told_the_oldest_that_will_do(page, site_url, problems):
    problems.expect("too old")
    page.add_init_script("CSS.supports = (condition) => !condition.includes(':has(')")
    page.goto(site_url)
    expect_failure(page, "Firefox 121")


def test_a_script_served_with_the_wrong_type_is_reported_as_that(page, server, problems):
    problems.expect("wrong type|MIME type")
    server.netlify = False
    server.media_types[".js"] = "text/plain"
    page.goto(server.url)
    expect_failure(page, "the server says text/plain, and must say text/javascript")


def test_a_browser_that_cannot_compile_the_runtime(page, site_url, problems):
    problems.expect("newer browser")
    refuse = "WebAssembly.compileStreaming = async () => { throw new WebAssembly.CompileError() }"
    page.add_init_script(refuse)
    page.goto(site_url)
    expect_failure(page, "needs a newer browser")


@pytest.mark.parametrize(
    "block",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError') }",
        "IDBFactory.prototype.open = () => ({})",
        "delete window.indexedDB",
    ],
    ids=["throws", "never answers", "absent"],
)
def test_the_game_plays_with_indexeddb_blocked(page, site_url, block):
    page.add_init_script(block)
    win_a_round(page, site_url)


def test_without_javascript_the_rules_can_be_read(new_context, site_url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site_url)
    expect(page.locator("#boot progress")).to_be_hidden()
    page.get_by_role("link", name="read the rules").click()
    expect(page.locator("#rules-dialog")).to_be_in_viewport()


def test_a_host_with_no_headers_and_no_type_for_wasm(page, site_files):
    with Preview(site_files, netlify=False) as plain:
        del plain.media_types[".wasm"]
        win_a_round(page, plain.url)


def test_the_page_opened_from_disk_points_to_the_single_file(page, site_files, tmp_path, problems):
    problems.expect("CORS|ERR_FAILED")
    write_tree(tmp_path, site_files)
    page.goto((tmp_path / "index.html").as_uri())
    page.locator("#boot").get_by_role("link", name="pannine-offline.html").click()
    expect_state(page, "betting")
