"""The Studio in the built site: from an idea to a report, and to a link that plays."""

import re

import pytest
from playwright.sync_api import expect

from accessibility import axe_faults
from pannine import analyze
from pannine.rules.games import GAMES
from table_steps import SCREENS, bet, button, figure, press, resize
from visiting import single_file_url, visit

A4_TEXT_WIDTH = 672  # in CSS pixels, within the margins; Letter is wider


def expect_edge(page, key, edge):
    expect(page.locator("#studio-results")).to_have_attribute("data-state", "good")
    expect(page.locator(f"#studio-edge-{key}")).to_have_text(edge)


def row(page, number):
    return page.get_by_role("group", name=f"Row {number}")


def build_lucky_6(page):
    page.get_by_label("Start from").select_option(label="Baccarat")
    press(page, "Add a bet")
    page.get_by_label("Bet’s name").fill("Lucky 6")
    row(page, 1).get_by_label("When").select_option(label="Banker wins")
    row(page, 1).get_by_label("Score").select_option("6")
    row(page, 1).get_by_label("Cards").select_option(label="2 cards")
    row(page, 1).get_by_label("Pays").fill("12")
    press(page, "Add a row")
    row(page, 2).get_by_label("Cards").select_option(label="3 cards")
    row(page, 2).get_by_label("Pays").fill("23 to 1")
    expect_edge(page, "lucky_6", "11.6985%")


def test_lucky_6_is_built_with_the_forms_and_played_from_its_link(page, new_context, site_url):
    visit(page, site_url)
    page.locator("#choose-game").click()
    press(page, "Design a game")
    build_lucky_6(page)
    page.reload()
    expect_edge(page, "lucky_6", "11.6985%")
    second = page.context.new_page()
    visit(second, site_url + "#lab=studio")
    press(second, "Add a bet", "Either Pair")
    expect_edge(page, "either_pair", "13.7099%")
    second.get_by_label("Start from").select_option(label="EZ-9")
    expect_edge(second, "main", "2.8514%")
    second.close()
    page.reload()
    expect_edge(page, "lucky_6", "11.6985%")
    press(page, "Share link")
    link = page.locator("#share-dialog").get_by_role("textbox").input_value()

    manager = new_context().new_page()
    visit(manager, link + "&player=Kc,Qd,2h&banker=Ks,3d,3c")
    assert figure(manager, "edge-lucky_6") == 11.70
    bet(manager, lucky_6=5)
    press(manager, "Deal")
    expect(manager.get_by_test_id("bankroll")).to_have_text("$1,115.00")
    expect(manager.get_by_test_id("road-bead").locator("[data-mark=B]")).to_have_count(1)
    manager.reload()
    expect(manager.get_by_test_id("bankroll")).to_have_text("$1,115.00")

    page.keyboard.press("Escape")
    page.get_by_role("link", name="Odds").click()
    expect(page.locator("#lab")).to_contain_text(re.compile(r"Lucky 6.*11\.(70|6985)%"))


def test_mistakes_the_solver_and_files(page, site_url, tmp_path):
    visit(page, site_url + "#lab=studio&game=pan9")
    press(page, "Dragon")
    expect(page.locator("#studio-warnings")).to_contain_text("The best stands on A-4, 2-3")
    row(page, 1).get_by_label("Pays").fill("lots")
    expect(row(page, 1)).to_contain_text("must be written as")
    expect(page.locator("#studio-results")).to_contain_text(re.compile("last good.*5.5676%"))
    expect(button(page, "Play it")).to_be_disabled()
    assert axe_faults(page) == []
    press(page, "File")
    page.get_by_role("button", name="Go to line").click()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert re.fullmatch(r'.*"by9".*"lots".*', page.locator("#studio-text").evaluate(selected))
    press(page, "Undo", "Forms")

    page.get_by_label("Target house edge").fill("3")
    page.get_by_label("Player wins by 9").check()
    resize(page, "small phone")
    press(page, "Solve")
    expect(page.get_by_role("row", name="Player wins by 9")).to_be_in_viewport()
    press(page, "Keep table 2", "Use table 1")
    expect(page.locator("#studio-pay-tables")).to_contain_text("House edge, 6 decks")
    expect(page.locator("#studio-edge-dragon")).to_have_text(re.compile(r"(2\.9|3\.0)\d+%"))
    with page.expect_download() as saved:
        press(page, "Download file")
    saved.value.save_as(tmp_path / "mine.toml")
    dragon = analyze(tmp_path / "mine.toml").bets["dragon"]
    expect_edge(page, "dragon", f"{-100 * float(dragon.ev):.4f}%")
    assert dragon.outcomes[0].pays == 15

    page.get_by_text("Cards and draws").click()
    for screen in SCREENS:
        resize(page, screen)
        assert page.locator("#studio").evaluate("part => part.scrollWidth <= part.clientWidth")
    assert axe_faults(page) == []

    text = GAMES["super_pan9"].source.replace("Main", "<b>Main</b>").replace("\n", "\r\n")
    (tmp_path / "theirs.toml").write_bytes(text.encode("utf-8-sig"))
    page.get_by_label("Open a file").set_input_files(tmp_path / "theirs.toml")
    expect_edge(page, "main", "1.1464%")
    expect(button(page, "<b>Main</b>")).to_be_visible()

    # With the storage full, the design is said to be unsaved, which holds back an update.
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.get_by_label("Bet’s name").fill("<i>Main</i>")
    expect(page.locator("#studio-message")).to_contain_text("download the file to keep it")
    page.get_by_role("link", name="Play it").click()
    expect(page.get_by_test_id("bet-main")).to_contain_text("<i>Main</i>")
    expect(page.locator("body")).to_have_attribute("data-saving", "off")


@pytest.mark.browser_context_args(offline=True)
def test_the_single_file_writes_a_report(page, site_files, tmp_path):
    visit(page, single_file_url(site_files, tmp_path) + "#lab=studio")
    expect_edge(page, "triple_match", "16.2320%")
    with page.expect_download(timeout=240_000) as saved:
        press(page, "Write report")
    saved.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#summary")).to_contain_text("2.8514%")
    expect(page.locator("#jackpot")).to_contain_text("$11,845.27")
    assert axe_faults(page) == []
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
