"""What web/browser/runtime.py promises, on the pruned library and under Netlify's headers."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from sitebuild.preview import netlify_headers
from visiting import asset, import_every_bundle, run_python, single_file_url, visit

TALK_TO_WORKER = """messages => new Promise(resolve => {
  const worker = pannine.python.pyimport("pannine.web.browser.runtime").start_worker();
  const replies = [];
  worker.onmessage = ({ data }) => replies.push(data);
  worker.onerror = event => {
    event.preventDefault();
    resolve([replies, event.message]);
  };
  for (const message of messages) worker.postMessage(message);
})"""


AS_AN_IPAD = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
if (self.document) Object.defineProperty(navigator, "maxTouchPoints", { value: self.TOUCH_POINTS });
// Pyodide compiles its two modules that use WebAssembly GC from bytes, and nothing else so.
self.compiledFromBytes = 0;
const { compile } = WebAssembly;
WebAssembly.compile = (bytes) => (compiledFromBytes++, compile(bytes));
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    compiledFromBytes += new TextDecoder().decode(bytes).includes("trampoline_call");
    return new Module(bytes);
  },
});
"""


@pytest.mark.parametrize(("touch_points", "modules"), [(5, 0), (0, 2)], ids=["iPad", "Mac"])
def test_an_ipad_is_spared_the_webassembly_gc_that_crashes_safari(
    page, server, touch_points, modules
):
    script = asset(server.files, "worker.js")
    server.files[script] = f"{{{AS_AN_IPAD}}}".encode() + server.files[script]
    page.add_init_script(f"self.TOUCH_POINTS = {touch_points}; {AS_AN_IPAD}")
    with page.expect_worker() as started:
        page.goto(f"{server.url}#lab=studio&game=super_pan9")
    page.wait_for_selector("#studio-results[data-state=good]")
    assert [place.evaluate("compiledFromBytes") for place in (page, started.value)] == [modules] * 2


def test_every_module_imports(page, site_url):
    visit(page, site_url)
    assert "pannine.web.worker.jobs" in import_every_bundle(page)


def test_library_features_that_import_as_they_run(page, site_url):
    visit(page, site_url)
    code = """
        import dataclasses, fractions, random, traceback
        random.Random("seed").random()
        dataclasses.make_dataclass("Pair", ["a"], frozen=True, slots=True)
        assert f"{fractions.Fraction(1, 8):.2%}" == "12.50%"
        assert (7**40_000) // (7**20_000) == 7**20_000
        assert "é".encode("utf-16").decode("utf-16") == "é"
        try:
            random.shufle
        except AttributeError:
            report = traceback.format_exc()
        report
    """
    assert "Did you mean: 'shuffle'" in run_python(page, code)


@pytest.mark.parametrize("where", ["hosted", "single file"])
def test_every_face_and_the_back_are_read_ahead(page, site_url, site_files, tmp_path, where):
    visit(page, site_url if where == "hosted" else single_file_url(site_files, tmp_path))
    code = """
        import asyncio
        from pannine.web.browser.card_art import _pictures
        async with asyncio.timeout(20):
            while len(_pictures) < 53:
                await asyncio.sleep(0.05)
        for picture in _pictures:
            await picture.decode()
        len({picture.src for picture in _pictures})
    """
    assert run_python(page, code) == 53


def test_the_other_seats_cards_come_to_show_their_pictures(page, site_url):
    visit(page, site_url + "#game=ez9&seats=You,*&seed=art")
    page.keyboard.type("bd")
    card = page.get_by_test_id("seat-2-hand").get_by_role("img").first
    expect(card).to_have_css("background-image", re.compile("data:image/svg"))


WARMED = """
    import asyncio
    from pannine.web.browser.synth import SOUNDS, samples
    async with asyncio.timeout(30):
        while samples.cache_info().currsize < len(SOUNDS):
            await asyncio.sleep(0.05)
"""


def test_no_press_waits_for_the_collector_to_look_over_what_starting_made(page, site_url):
    # The dialogs load next, and make objects of their own.
    page.route("**/assets/dialogs.*.pack", lambda _route: None)
    visit(page, site_url)
    run_python(page, WARMED)
    assert run_python(page, "import gc; gc.get_count()[0] / gc.get_threshold()[0]") < 0.1


def test_before_any_press_a_table_compiles_its_hands_and_sounds_and_plays_nothing(page, site_url):
    visit(page, f"{site_url}#game=pan9&seed=warm")
    compiled = "from pannine.odds.points import _compile; _compile.cache_info().misses"
    saved = page.evaluate("({ ...sessionStorage })")
    run_python(page, WARMED)
    assert page.evaluate("({ ...sessionStorage })") == saved
    before = run_python(page, compiled)
    page.get_by_test_id("bet-ante").click()
    page.get_by_test_id("deal").click()
    page.wait_for_selector("body[data-state=deciding]")
    assert run_python(page, compiled) == before


def test_a_bundle_that_fails_can_be_asked_for_again(page, server, problems):
    problems.expect("404")
    visit(page, server.url)
    name = asset(server.files, "share.pack")
    contents = server.files.pop(name)
    load = """
        from pannine.web.browser.runtime import BundleError, load_bundle
        try:
            await load_bundle("share")
            outcome = __import__("segno").__name__
        except BundleError as error:
            outcome = str(error)
        outcome
    """
    assert run_python(page, load).startswith("This part of the game could not be downloaded")
    server.files[name] = contents
    assert run_python(page, load) == "segno"
    server.stop()
    assert run_python(page, load) == "segno"


def test_morph_keeps_what_is_being_typed_and_updates_a_focused_button(page, site_url):
    def morph(text):
        html = f'<input id="field" value="{text}"><button id="press">{text}</button>'
        morphing = (
            "html => pannine.python.pyimport('pannine.web.browser.runtime').morph(scratch, html)"
        )
        page.evaluate(morphing, html)

    visit(page, site_url)
    page.evaluate("document.body.insertAdjacentHTML('afterbegin', '<div id=scratch></div>')")
    morph("one")
    page.locator("#field").fill("typed")
    morph("two")
    assert page.evaluate("document.activeElement.value") == "typed"
    page.locator("#press").focus()
    morph("three")
    assert page.evaluate("[document.activeElement.textContent, field.value]") == ["three", "three"]


@pytest.mark.parametrize("where", ["hosted", "single file"])
def test_the_worker_answers_in_order_and_reports_an_exception(
    page, server, next_version, tmp_path, where
):
    server.files = next_version
    visit(page, server.url if where == "hosted" else single_file_url(next_version, tmp_path))
    replies, error = page.evaluate(TALK_TO_WORKER, ["one", "two", "raise"])
    assert replies == ["ONE", "TWO"]
    assert "AssertionError: as asked" in error


def test_a_worker_that_cannot_start_reports_it(page, server, problems):
    problems.expect("404")
    visit(page, server.url)
    del server.files[asset(server.files, "lab.pack")]
    replies, error = page.evaluate(TALK_TO_WORKER, ["one"])
    assert replies == []
    assert "could not be downloaded" in error


def test_the_policy_stops_inline_script_and_eval(page, site_url, problems):
    problems.expect("Content Security Policy")
    visit(page, site_url)
    attempts = """() => new Promise(resolve => setTimeout(() => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { text: "window.ran = true" }));
      try { new Function("window.ran = true")() } catch {}
      resolve(window.ran ?? false);
    }))"""
    assert page.evaluate(attempts) is False


def test_only_files_named_by_their_contents_are_cached_for_ever(site_files):
    for name, contents in site_files.items():
        for_ever = "immutable" in netlify_headers(name).get("Cache-Control", "")
        assert for_ever == (hashlib.sha256(contents).hexdigest()[:12] in name), name
