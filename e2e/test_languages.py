"""Which language a visitor gets, and that the table and the Lab are in it and still fit."""

import json
import re
from pprint import pformat

import pytest
from playwright.sync_api import expect

from layout import FULL_TABLES, SIXTEEN_BETS, WORDY_ROUNDS, full_table_faults, layout_faults
from pannine.rules.games import GAMES
from sitebuild.languages import NAMES, TRANSLATED
from table_steps import open_guest
from visiting import WINNING_HANDS, asset, expect_state, single_file_url, visit

DEAL = {"en": "Deal", "zh-Hant": "發牌", "zh-Hans": "发牌", "vi": "Chia bài", "es": "Repartir"}
# The narrowest and shortest of each layout, where longer words run out of room first.
TIGHT_SIZES = [(320, 550), (360, 560), (390, 664), (568, 290), (667, 331), (1000, 520), (1366, 650)]
TRAINING = "#game=ez_baccarat&seed=class&count=dragon7:0,0,0,-1,-1,-1,-1,2,2,0:4"
NAMES_IN_LATIN_LETTERS = re.compile(
    "Pan Nine|Pan N9ne|Super Pan 9|EZ Baccarat|Dragon 7|Panda 8|Quik|Johnny Ma|"
    r"Michael Shackleford|Eliot Jacobson|Adrian Kennard|Safari|Excel|CSV|BBPTP|SCORE|http\S+|"
    "HTML|<iframe.*"
)
LAB_VIEWS = [  # no part twice running, since `open_lab` waits for the part to change
    "returns&game=baccarat",
    "jackpot&game=ez9",
    "tracker&game=ez9&decks=2&samples=4000&seed=1&seen=2,3",
    "counting&game=ez9&decks=2&samples=4000&seed=1",
    "scorecard&game=baccarat&results=BBPTP&system=martingale",
    "simulation&game=pan9&rounds=500&runs=2&seed=1",
    "evening&game=baccarat&system=martingale&stop_win=50&stop_loss=100&evening=20",
    "class&game=ez9&students=1-2&code=1",
    "counting&game=ez_baccarat&decks=2&samples=4000&every_round=banker:5&hours=4&fee=1&seed=1",
    "evening&game=ez9&evening=5",
]
TOO_WIDE = """() => [...document.querySelectorAll("#lab, #lab :is(.scroll-x, .button, th, td)")]
    .filter(element => element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent.slice(0, 40))"""
EVERY_TEXT = """() => {
    const foreign = ":is(script, noscript, kbd, mpy-config, [translate=no], body [lang=en])";
    const spoken = ["aria-label", "title", "placeholder", "aria-valuetext"];
    const elements = document.querySelectorAll(`title, body :not(${foreign}, ${foreign} *)`);
    return [...elements].flatMap(element => [
        ...[...element.childNodes].filter(node => node instanceof Text).map(node => node.data),
        ...spoken.map(name => element.getAttribute(name) ?? ""),
    ]);
}"""
RECORD_WHAT_IS_PAINTED = """
window.painted = new Set();
(function look() {
  const deal = document.getElementById("deal");
  if (deal?.checkVisibility()) painted.add(deal.firstChild.data);
  requestAnimationFrame(look);
})();
"""


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.get_by_test_id("deal")).to_contain_text(DEAL[code])


def without_python(page):
    page.route("**/*.wasm", lambda _route, _request: None)
    return page


def open_dialog(page, name):
    page.locator(f"button[data-dialog={name}]:visible").first.click()
    expect(page.locator("dialog[open]")).to_be_visible()


def open_lab(page, link):
    """Waits for all of the part's figures."""
    page.evaluate("link => { location.hash = `lab=${link}` }", link)
    expect(page.locator(f"#lab-part-{link.partition('&')[0]}")).to_be_visible()
    if link.startswith("class"):
        page.locator("#lab-reveal").click()
        expect(page.get_by_test_id("class-results")).to_be_visible(timeout=90_000)
    expect(page.locator(".lab-busy")).to_have_count(0, timeout=90_000)


def in_english(texts):
    return {t for t in texts if re.search("[A-Za-z]{3}", NAMES_IN_LATIN_LETTERS.sub("", t))}


def test_the_browsers_languages_choose_unless_the_link_does(page, site_url):
    without_python(page).add_init_script(
        "const value = location.search.slice(1).split(',');"
        "Object.defineProperty(navigator, 'languages', { value })"
    )
    for address, code in {
        "?zh-TW": "zh-Hant",
        "?zh-HK,en": "zh-Hant",
        "?zh": "zh-Hans",
        "?fr,es-MX,en": "es",
        "?en-GB,vi": "en",
        "?fr": "en",
        "?vi-VN#lang=klingon!": "vi",
        "?es#game=pan9&amp;lang=ZH_cn": "zh-Hans",
        "?vi#lang=en": "en",
    }.items():
        page.goto(site_url + address, wait_until="domcontentloaded")
        expect(page.locator("#boot")).to_have_attribute("data-phase", "loading")
        expect_language(page, code)


def test_the_first_paint_is_translated_and_no_other_language_is_fetched(new_context, server):
    page = new_context(locale="vi-VN").new_page()
    page.add_init_script(RECORD_WHAT_IS_PAINTED)
    visit(page, server.url)
    assert page.evaluate("[...painted]") == [DEAL["vi"]]
    translations = {name for name in server.sent if re.search("/(page|messages)-", name)}
    assert translations == {asset(server.files, s) for s in ("page-vi.json", "messages-vi.pack")}
    loaded = "[...document.fonts].filter(font => font.status == 'loaded').map(font => font.family)"
    assert "Playfair Display SC" in " ".join(page.evaluate(loaded))


def test_a_failure_to_start_is_explained_in_the_language(page, server, problems):
    problems.expect("404")
    del server.files[asset(server.files, "pyodide.asm.wasm")]
    page.goto(f"{server.url}#lang=es")
    expect(page.locator("#boot")).to_contain_text("El entorno de Python no se pudo descargar")
    del server.files[asset(server.files, "page-vi.json")]
    page.goto(f"{server.url}?lang=vi")
    expect_state(page, "error")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_link_lasts_for_its_tab_and_the_setting_for_good(page, site_url):
    visit(page, f"{site_url}#game=pan9&lang=es")
    expect(page.locator("#guest")).to_be_hidden()
    page.keyboard.type("b")
    open_dialog(page, "settings")
    assert page.locator("#set-language option").all_inner_texts() == list(NAMES.values())
    expect(page.locator("#settings-dialog")).to_contain_text("modelo de IA")
    page.locator("#set-language").select_option("zh-Hans")
    expect_language(page, "zh-Hans")
    expect_state(page, "betting")
    expect(page.locator("#total-bet")).to_have_text("$5")

    other = without_python(page.context.new_page())
    other.goto(site_url, wait_until="domcontentloaded")
    expect_language(other, "zh-Hans")
    other.evaluate("location.hash = 'lang=vi'")
    expect_language(other, "vi")
    other.goto(f"{site_url}?again", wait_until="domcontentloaded")
    expect_language(other, "vi")


def test_a_language_not_yet_used_works_offline_and_in_the_single_file(
    new_context, server, tmp_path
):
    page = new_context(service_workers="allow").new_page()
    visit(page, server.url)
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")
    server.stop()
    for address in (server.url, single_file_url(server.files, tmp_path)):
        page.goto("about:blank")
        visit(page, f"{address}{WINNING_HANDS['ez9']}&lang=zh-Hant")
        page.keyboard.type("bd")
        expect(page.locator("#call")).to_contain_text("對方 2 點")


def test_saves_links_and_the_csv_are_the_same_in_every_language(new_context, site_url):
    def products(locale):
        page = new_context(locale=locale).new_page()
        visit(page, f"{site_url}#game=pan9&seed=monday&rounds=9&beat=5")
        page.keyboard.type("btgdhds")
        open_dialog(page, "share")
        link = page.locator("#share-dialog :is(input[readonly], textarea)").input_value()
        page.keyboard.press("Escape")
        open_dialog(page, "history")
        with page.expect_download() as csv:
            page.locator("[data-action='history.csv']").click()
        kept = page.evaluate("Object.values(localStorage)")
        bodies = [json.loads(text)["body"] for text in kept if text.startswith("{")]
        saves = [body for body in bodies if body.get("link")]
        assert saves
        return link, csv.value.path().read_text("utf-8"), saves

    assert products("zh-TW") == products("en-US")


def test_no_english_is_left_on_a_chinese_page(page, site_url):
    texts = set()

    def read():
        texts.update(page.evaluate(EVERY_TEXT))

    def read_dialog(name, tabs=None):
        open_dialog(page, name)
        read()
        for place in range(page.locator(tabs).count() if tabs else 0):
            page.locator(tabs).nth(place).click()
            expect(page.locator(tabs).nth(place)).to_have_attribute("aria-pressed", "true")
            read()
        page.keyboard.press("Escape")

    visit(page, f"{site_url}#lang=zh-Hant")
    read_dialog("rules", "#rules-body [data-action=open-rules]")
    open_dialog(page, "games")
    read()
    page.locator("[data-action='mine.open']").click()
    page.locator("#mine-group-0 summary").click()
    expect(page.locator(".side-bet").first).to_be_visible()
    read()
    page.locator("#mine-body .primary").click()
    expect(page.locator("#game-name")).to_contain_text("$5")
    open_dialog(page, "games")
    page.locator("#games-body [data-action=open-kept]").click()
    expect(page.locator(".kept li")).to_be_visible()
    read()
    page.keyboard.press("Escape")
    read_dialog("settings")
    page.locator("#shoe-watch summary").click()
    for game in GAMES:
        link, stages = WORDY_ROUNDS[game]
        open_guest(page, link)
        for key in stages.replace(" ", ""):
            page.keyboard.press(key)
            read()
        for name in ("pays", "edge", "returns", "result"):
            read_dialog(name)
        read_dialog("history", "[data-action='history.tab']")
    read_dialog("share", "[data-action='share.subject']")
    for link in ("#game=baccarat&day=2026-01-01", "#game=pan9&seed=1&rounds=1&beat=5"):
        open_guest(page, link)
        page.keyboard.type("bd")
        read()
    open_guest(page, FULL_TABLES["card room"][0].replace("Alexandrina,Bo", "明,芳"))
    page.locator("#take-bank").click()
    page.keyboard.type("d")
    for opener in ("#seat-1", "#seat-3", "#leave"):
        page.locator(opener).click()
        expect(page.locator("dialog[open]")).to_be_visible()
        read()
        page.keyboard.press("Escape")
    open_guest(page, TRAINING)
    page.keyboard.type("nd")
    for part in ("ask", "drill"):
        page.locator(f"#trainer [data-action='trainer.{part}']").click()
        expect(page.locator("dialog[open]")).to_be_visible()
        read()
        page.keyboard.press("Escape")
    page.keyboard.type("qd")
    expect(page.locator("#squeezed")).to_be_visible()
    read()
    page.evaluate("location.hash = 'decks=0'")
    expect(page.get_by_test_id("notice")).to_contain_text("0")
    read()

    assert len(texts) > 600
    assert in_english(texts) == set()


def test_no_english_is_left_in_the_chinese_lab(page, site_url):
    visit(page, f"{site_url}#lang=zh-Hans")
    texts = set()
    for link in LAB_VIEWS:
        open_lab(page, link)
        texts.update(page.evaluate(EVERY_TEXT))
    page.locator("#lab-fold-setup").click()
    page.locator("#lab-decks").fill("0")
    expect(page.locator("#lab-decks-problem")).to_contain_text("仍沿用")
    texts.update(page.evaluate(EVERY_TEXT))
    assert {"各注比较", "移除效应", "如果用注码法会怎样", "学生名单，每行一人"} <= texts
    assert in_english(texts) == set()


@pytest.mark.parametrize("code", ["es", "vi"])  # those with the longest words
def test_the_lab_fits_a_phone(page, site_url, code):
    page.set_viewport_size({"width": 360, "height": 560})
    visit(page, f"{site_url}#lang={code}")
    for link in LAB_VIEWS:
        open_lab(page, link)
        assert page.evaluate(TOO_WIDE) == [], link


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_game_fits_the_tightest_screens(page, site_url, code):
    visit(page, f"{site_url}#lang={code}")
    expect_language(page, code)
    found = {"the lesson": layout_faults(page, TIGHT_SIZES)}
    for game, (link, stages) in WORDY_ROUNDS.items():
        open_guest(page, link)
        for keys in stages.split():
            page.keyboard.type(keys)
            found[f"{game} {keys}"] = layout_faults(page, TIGHT_SIZES)
    found |= full_table_faults(page, TIGHT_SIZES)
    open_guest(page, SIXTEEN_BETS)
    page.keyboard.type("bptd")
    found["sixteen bets"] = layout_faults(page, TIGHT_SIZES)
    open_guest(page, TRAINING)
    page.keyboard.type("nd")
    expect(page.get_by_test_id("trainer-line")).to_be_visible()
    found["the trainer"] = layout_faults(page, TIGHT_SIZES)
    found = {stage: faults for stage, faults in found.items() if faults}
    assert not found, pformat(found, width=200)
