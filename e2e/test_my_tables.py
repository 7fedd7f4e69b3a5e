"""A table of one's own: set up on a phone, followed by another tab, deleted, and carried over."""

import re

from playwright.sync_api import expect

from saving_steps import download, expect_bankroll, follow, import_file, notice, reload
from table_steps import button, figure, open_guest, press, resize
from visiting import expect_state, visit


def test_a_table_is_set_up_kept_followed_renamed_deleted_and_imported(page, new_context, site_url):
    resize(page, "phone")
    visit(page, site_url + "#game=baccarat")
    press(page, "Change game Baccarat", "Set up my table")
    page.get_by_label("Minimum, $").fill("100")
    page.get_by_label("Maximum, $").fill("50")
    expect(page.get_by_test_id("offer-edge-lucky6")).to_have_text("16.68%")
    expect(page.get_by_test_id("offer-edge-player_pair")).to_have_count(0)
    page.get_by_label("Find a side bet").fill("EITHER pair")
    expect(page.locator(".side-bet")).to_have_count(1)
    page.locator(".side-bet", has=page.get_by_test_id("offer-edge-either_pair")).click()
    press(page, "Open my table")
    expect(page.get_by_role("dialog")).to_contain_text("the minimum first")
    page.get_by_label("Maximum, $").fill("10,000")
    page.keyboard.press("Enter")
    expect_bankroll(page, 2_000_000)
    assert "#game=baccarat&bets=either_pair&decks=8&limits=100,10000&record=" in page.url
    press(page, "$1,000 chip")
    page.get_by_test_id("bet-either_pair").click()
    expect(page.get_by_test_id("edge-either_pair")).to_be_visible()
    expect(page.get_by_test_id("edge-tie")).to_be_hidden()
    assert figure(page, "edge-either_pair") == 13.71

    other = page.context.new_page()
    visit(other, page.url)
    press(other, "10 free hands")
    expect(page.get_by_test_id("road-bead").locator("i")).to_have_count(10)
    press(page, "Deal")
    expect(other.get_by_test_id("bankroll")).to_have_text(page.locator("#bankroll").inner_text())
    other.close()

    bankroll = page.locator("#bankroll").inner_text()
    press(page, "Change game $100 Baccarat", "Edit this table")
    page.get_by_label("Maximum, $").fill("20,000")
    press(page, "Save my table")
    expect(page).to_have_url(re.compile("bets=either_pair&decks=8&limits=100,20000&record="))
    expect(page.locator("#bankroll")).to_have_text(bankroll)

    press(page, "Change game $100 Baccarat", "Kept on this device")
    page.get_by_role("textbox", name="Name", exact=True).last.fill("Macau <b>")
    page.keyboard.press("Enter")
    press(page, "Delete Macau <b>")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing is kept")
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    press(page, "Close")
    reload(page)
    bankroll = figure(page, "bankroll")
    press(page, "Change game Macau <b>", "Baccarat")
    expect_bankroll(page, 100_000)
    open_guest(page, "#game=pan9&decks=3")
    press(page, "Keep it")
    expect(notice(page)).to_contain_text("Kept as “$5 Pan N9ne”")
    press(page, "Settings")
    exported = download(page, "Export")

    phone = new_context().new_page()
    visit(phone, site_url)
    press(phone, "Settings")
    import_file(phone, exported)
    expect(notice(phone)).to_contain_text("kept on this device: 2")
    phone.locator("#choose-game").click()
    press(phone, "Macau <b>")
    expect_bankroll(phone, 100 * int(bankroll))


def test_break_even_starts_afresh_back_closes_dialogs_and_a_system_plays_itself(page, site_url):
    visit(page, site_url + "#game=pan9&decks=6")
    press(page, "Back to my table")
    expect(page.locator("#shoe-count")).to_have_text("416 cards")
    press(page, "Change game Pan N9ne", "EZ-9")
    for _ in range(2):
        press(page, "Play at break-even")
        expect(page.get_by_test_id("triple-exact")).to_have_text("100.00%")
        expect(page.locator("#guest")).to_be_visible()
        expect(page.locator("#shoe-count")).to_have_text("432 cards")
        page.keyboard.type("bd")
        press(page, "Rules")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator("#shoe-count")).to_have_text("426 cards")
        press(page, "Settings", "Close")
        page.go_back()
        expect(page.locator("#guest")).to_be_hidden()

    follow(page, "#game=baccarat&system=martingale&bankroll=500&seed=watch")
    expect(page.locator("#guest")).to_contain_text("Martingale: 2 of 100")
    press(page, "Stop")
    expect_state(page, "betting")
    stopped = page.locator("#guest-line").inner_text()
    page.wait_for_timeout(1_500)
    assert page.locator("#guest-line").inner_text() == stopped
    expect(button(page, "Go on")).to_be_visible()


def test_a_deal_pressed_while_python_starts_is_kept(page, site_url):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))  # noqa: PLW0108
    page.emulate_media(reduced_motion="reduce")
    page.goto(site_url + "#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh", wait_until="commit")
    expect(page.locator("#boot")).to_have_attribute("data-phase", "loading")
    page.get_by_test_id("bet-main").click()
    press(page, "Deal")
    expect(page.locator("#sign .ritual")).to_be_visible()
    for route in held:
        route.continue_()
    page.unroute("**/*.wasm")
    expect_bankroll(page, 100_500)
