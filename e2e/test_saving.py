"""No chip is lost to a reload, to storage that fails, to a wrong file or to a fault of ours."""

import json
import re

import pytest
from playwright.sync_api import expect

from pannine.storage.exports import MAX_EXPORT_BYTES
from pannine.storage.tables import write_table
from playing import FIXTURES, OWN_SAVE, play_round
from saving_steps import (
    SAVE_KEY,
    break_python,
    cards_on_view,
    deal_pan9,
    download,
    expect_bankroll,
    expect_game,
    exported_table,
    follow,
    import_file,
    notice,
    reload,
    saved_json,
    saved_table,
    store,
)
from table_steps import press, switch_to
from visiting import bet_and_deal, expect_state, visit

FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; n++) {
        try { localStorage.setItem(n.toString(36), "x".repeat(size)) } catch { size >>= 1 }
    }
}"""
BLOCK_STORAGE = """
    const refuse = () => new DOMException("Access is denied.", "SecurityError");
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw refuse() } });
    }
    navigator.locks.request = () => Promise.reject(refuse());
"""
# One script, so that no step of the animation can come between the press and the reading.
PRESS_AND_READ = """([button, key]) => {
    document.getElementById(button).click();
    return [document.body.dataset.state, JSON.parse(localStorage.getItem(key)).body.save];
}"""


def test_a_reload_in_each_phase_comes_back_to_the_same_table(page, site_url):
    visit(page, site_url)
    switch_to(page, "Pan N9ne")
    press(page, "$25 chip")
    page.get_by_test_id("bet-ante").click()
    expected = saved_table(page)
    reload(page)
    expect_game(page, "pan9")
    expect(page.locator("#total-bet")).to_have_text("$25")
    expect_bankroll(page, 100_000)

    press(page, "Deal")
    hand = cards_on_view(page)
    reload(page, "deciding")
    assert cards_on_view(page) == hand
    expect_bankroll(page, 97_500)

    press(page, "Draw")
    reload(page)
    expected.deal()
    assert cards_on_view(page) == play_round(expected, "draw")
    expect_bankroll(page, expected.seat.bankroll)
    assert saved_json(page) == write_table(expected)


def test_a_tab_killed_while_cards_move_neither_refunds_nor_pays_twice(context, site_url):
    def press_and_kill(page, button):
        state, saved = page.evaluate(PRESS_AND_READ, [button, SAVE_KEY])
        assert (state, saved) == ("dealing", json.loads(json.dumps(write_table(expected))))
        page.close()
        page = context.new_page()
        page.goto(site_url)
        expect_bankroll(page, expected.seat.bankroll)
        expect(notice(page)).to_be_empty()
        assert json.loads(json.dumps(saved_json(page))) == saved
        return page

    page = context.new_page()
    page.goto(site_url + "#game=pan9")
    expect_state(page, "betting")
    page.get_by_test_id("bet-ante").click()
    expected = saved_table(page)

    expected.deal()
    page = press_and_kill(page, "deal")
    expect_state(page, "deciding")
    cards = play_round(expected, "stand")
    page = press_and_kill(page, "stand")
    assert cards_on_view(page) == cards

    switch_to(page, "EZ-9")
    page.get_by_test_id("bet-main").click()
    page.get_by_test_id("bet-triple_match").click()
    expected = saved_table(page)
    expected.deal()
    page = press_and_kill(page, "deal")
    expect(page.get_by_test_id("jackpot")).to_have_text("$2,000.05")


def test_there_is_no_way_out_of_a_hand(page, site_url):
    visit(page, site_url)
    deal_pan9(page)
    before, hand = saved_json(page), cards_on_view(page)
    unfinished = "Finish this hand first"

    switch_to(page, "EZ-9")
    expect(notice(page)).to_contain_text(unfinished)
    press(page, "$25 chip", "$5 chip")
    follow(page, "#game=ez9")
    expect(notice(page)).to_contain_text(unfinished)
    expect(page).to_have_url(site_url + "#game=pan9")
    follow(page, "#game=ez9&decks=1")
    expect_game(page, "ez9")
    press(page, "Back to my table")
    expect_state(page, "deciding")

    press(page, "Settings")
    page.get_by_label("Decks").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#shoe-problem")).to_contain_text(unfinished)
    expect(page.get_by_label("Decks")).to_have_value("8")
    import_file(page, OWN_SAVE.encode())
    press(page, "Replace it")
    expect(page.locator("#game-problem")).to_contain_text(unfinished)
    press(page, "Reset")
    press(page, "Erase and start again")
    page.keyboard.press("Escape")
    assert (saved_json(page), cards_on_view(page)) == (before, hand)
    press(page, "Stand")
    expect(notice(page)).to_be_empty()


def test_play_goes_on_with_storage_blocked(page, site_url):
    page.add_init_script(BLOCK_STORAGE)
    visit(page, site_url)
    expect(notice(page)).to_contain_text("not being saved")
    deal_pan9(page)
    hand = cards_on_view(page)
    follow(page, "#game=ez9&player=2c,3c,4c")
    expect_game(page, "ez9")
    bet_and_deal(page, "ez9")
    expect_bankroll(page, 100_750)
    page.go_back()
    expect_state(page, "deciding")
    assert cards_on_view(page) == hand
    press(page, "Stand")
    press(page, "Settings")
    assert exported_table(page).seat.totals.rounds == 1


def test_play_goes_on_with_storage_full_and_is_saved_once_there_is_room(page, site_url):
    visit(page, site_url)
    page.evaluate(FILL_STORAGE)
    bet_and_deal(page, "ez9")
    expect(notice(page)).to_contain_text("not being saved")
    assert saved_table(page).seat.totals.rounds == 0
    page.evaluate("localStorage.removeItem('0')")
    press(page, "Deal")
    expect(notice(page)).to_be_empty()
    assert saved_table(page).seat.totals.rounds == 2


def test_damaged_and_newer_saves_are_set_aside_and_can_be_downloaded(page, site_url):
    visit(page, site_url)
    unreadable = {
        "damaged": OWN_SAVE[:-200] + "é\r\n",
        "newer version": OWN_SAVE.replace('"version": 1', '"version": 7'),
    }
    for cause, text in unreadable.items():
        store(page, text)
        reload(page)
        expect(notice(page)).to_contain_text("set aside")
        expect(notice(page)).to_contain_text(cause)
        assert download(page, "Download it") == text.encode()
        bet_and_deal(page, "ez9")
        assert saved_table(page).seat.totals.rounds == 1
    press(page, "Settings")
    press(page, "Reset")
    press(page, "Erase and start again")
    press(page, "Settings")
    for number, text in enumerate(unreadable.values(), 1):
        assert download(page, f"Download set-aside save {number}") == text.encode()


def test_export_import_and_reset(page, new_context, site_url):
    visit(page, site_url)
    deal_pan9(page)
    press(page, "Settings")
    exported = download(page, "Export")
    page.keyboard.press("Escape")

    other = new_context().new_page()
    visit(other, site_url + "#game=ez9")
    bet_and_deal(other, "ez9")
    before = saved_json(other)
    press(other, "Settings")
    for content, cause in (
        (b"round,game\r\n1,EZ-9", "not a Pan Nine save"),
        (b"\x89PNG\r\n\xff", "not text"),
        (exported[:-9], "cut short"),
        (b"[" * 200_000, "nested too deeply"),
        (re.sub(rb'"version": ?\d+', b'"version":99', exported, count=1), "newer version"),
        (exported.ljust(MAX_EXPORT_BYTES + 1), "too large"),
    ):
        import_file(other, content, "<i>mine</i>.json")
        expect(other.locator("#game-problem")).to_contain_text(cause)
    expect(other.locator("#game-problem")).to_contain_text("<i>mine</i>.json")

    edited = json.dumps(json.loads(exported), indent=4, sort_keys=True).replace("\n", "\r\n")
    import_file(other, edited.encode("utf-16"))
    press(other, "Cancel")
    assert saved_json(other) == before
    import_file(other, edited.encode("utf-8-sig"))
    press(other, "Replace it")
    expect_state(other, "deciding")
    expect(notice(other)).to_contain_text("Imported: $995 after 0 rounds")
    expect(other).to_have_url(site_url + "#game=pan9")
    for device in (page, other):
        press(device, "Draw")
    assert (saved_json(other), cards_on_view(other)) == (saved_json(page), cards_on_view(page))

    press(other, "Settings")
    press(other, "Reset")
    press(other, "Cancel")
    assert saved_json(other) == saved_json(page)
    press(other, "Reset")
    press(other, "Erase and start again")
    expect_bankroll(other, 100_000)
    assert saved_table(other).seat.history == []
    assert saved_table(other).seed != saved_table(page).seed


def test_the_browser_is_asked_to_keep_a_game_worth_keeping(page, site_url):
    page.add_init_script(
        """window.asked = 0;
        navigator.storage.persist = async () => !++asked;
        Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });"""
    )
    visit(page, site_url)
    page.keyboard.type("b" + "d" * 9)
    assert page.evaluate("asked") == 0
    page.keyboard.type("d")
    expect(notice(page)).to_contain_text("starts empty: import the file there")
    page.keyboard.type("d")
    assert exported_table(page).seat.totals.rounds == 11
    assert page.evaluate("asked") == 1


def test_an_unexpected_error_leads_back_to_the_last_saved_state(page, site_url, problems):
    def recover():
        expect_state(page, "error")
        expect(page.get_by_role("alertdialog")).to_contain_text("a <b>planted</b> fault")
        press(page, "Back to the last saved state")

    problems.expect("planted")
    visit(page, site_url)
    deal_pan9(page)
    expected, hand = saved_table(page), cards_on_view(page)

    break_python(page, "pannine.play.totals.Totals.add")  # after the bets are paid
    press(page, "Draw")
    recover()
    expect_state(page, "deciding")
    expect_bankroll(page, 99_500)
    assert cards_on_view(page) == hand

    press(page, "Settings")
    page.get_by_label("Pace").select_option("quick")
    page.keyboard.press("Escape")
    break_python(page, "pannine.web.table.stage.Stage._move_card")  # after the round is saved
    press(page, "Draw")
    recover()
    expect_state(page, "betting")
    assert cards_on_view(page) == play_round(expected, "draw")
    expect_bankroll(page, expected.seat.bankroll)


def test_an_error_in_the_first_draw_has_the_same_way_back(page, site_url, problems):
    problems.expect("planted")
    page.add_init_script(
        """addEventListener("DOMContentLoaded", () => {
            const set = () => { delete bankroll.textContent; throw new Error("planted"); };
            Object.defineProperty(bankroll, "textContent", { configurable: true, set });
        })"""
    )
    page.goto(site_url)
    expect_state(page, "error")
    press(page, "Back to the last saved state")
    expect_bankroll(page, 100_000)
    deal_pan9(page)


def test_nothing_is_said_to_be_kept_or_imported_while_storage_is_full(page, site_url):
    visit(page, site_url + "#game=pan9&decks=3")
    page.evaluate(FILL_STORAGE)
    press(page, "Keep it")
    expect(notice(page)).to_contain_text("not being saved")
    press(page, "Settings")
    import_file(page, (FIXTURES / "export_v3.json").read_bytes())
    expect(notice(page)).to_contain_text("will be lost when this tab closes")
    assert not re.search("Kept as|Added|Imported", notice(page).inner_text())


@pytest.mark.parametrize("language", ["en-US@posix", "C"])
def test_a_scorecard_is_worth_keeping_whatever_the_browser_calls_its_language(
    page, site_url, language
):
    page.add_init_script(
        f"""navigator.storage.persist = async () => window.asked = true;
        Object.defineProperty(navigator, "language", {{ value: "{language}" }});
        Object.defineProperty(navigator, "languages", {{ value: ["{language}"] }});"""
    )
    visit(page, site_url + "#lab=scorecard&game=baccarat&results=")
    press(page, "Tie")
    page.wait_for_function("() => window.asked")
    press(page, "Table", "History")
    expect(page.get_by_role("dialog")).to_contain_text("No rounds yet")
