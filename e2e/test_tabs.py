"""One tab holds the player's table; another looks on, and can take it over."""

import json

import pytest
from playwright.sync_api import expect

from pannine.storage.tables import write_table
from playing import play_round
from saving_steps import (
    cards_on_view,
    deal_pan9,
    expect_bankroll,
    follow,
    notice,
    saved_json,
    saved_table,
    store,
)
from table_steps import button, press, switch_to
from visiting import bet_and_deal, expect_state, visit

ELSEWHERE = "open in another tab"
NO_WEB_LOCKS = "delete Navigator.prototype.locks"


@pytest.mark.parametrize("web_locks", [True, False], ids=["Web Locks", "plain HTTP"])
def test_two_tabs_share_one_bankroll(context, site_url, web_locks):
    if not web_locks:
        context.add_init_script(NO_WEB_LOCKS)
    first, second = context.new_page(), context.new_page()
    visit(first, site_url)
    visit(second, site_url)
    assert second.evaluate("'locks' in navigator") == web_locks
    expect(notice(second)).to_contain_text(ELSEWHERE)
    expect(notice(first)).to_be_empty()

    deal_pan9(first)
    expected = saved_table(first)
    expect_state(second, "deciding")
    second.keyboard.press("h")
    expect(second.locator(".refusal")).to_contain_text(ELSEWHERE)
    assert saved_json(second) == write_table(expected)

    second.get_by_role("button", name="Play here").dblclick()
    expect(notice(first)).to_contain_text(ELSEWHERE)
    expect(notice(second)).to_be_empty()
    first.keyboard.press("h")
    press(second, "Stand")
    cards = play_round(expected, "stand")
    for tab in (first, second):
        expect_state(tab, "betting")
        expect_bankroll(tab, expected.seat.bankroll)
        assert (cards_on_view(tab), saved_json(tab)) == (cards, write_table(expected))

    # A guest table lets go of the player's own, and the way back does not seize it.
    follow(second, "#decks=2")
    expect(second.get_by_text("Guest table.")).to_be_visible()
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(notice(first)).to_be_empty()
    press(second, "Back to my table")
    expect(notice(second)).to_contain_text(ELSEWHERE)

    first.close()
    if web_locks:
        second.evaluate("navigator.locks.request('pannine.table', () => {})")  # until it is free
    second.evaluate("dispatchEvent(new Event('focus'))")
    expect(notice(second)).to_be_empty()
    press(second, "Deal")
    expect_bankroll(second, expected.seat.bankroll - 500)


def test_a_watching_tab_follows_the_game_and_a_reset(context, site_url):
    first, second = context.new_page(), context.new_page()
    visit(first, site_url)
    visit(second, site_url + "#game=ez9")
    deal_pan9(first)
    press(first, "Stand")
    press(second, "History")
    expect(button(second, "Replay round 1")).to_be_visible()
    press(first, "Settings", "Reset", "Erase and start again")
    expect(second.get_by_role("dialog")).to_contain_text("No rounds yet")
    switch_to(first, "Baccarat")
    press(second, "Close", "Play here")
    expect(notice(first)).to_contain_text(ELSEWHERE)
    expect(second).to_have_url(site_url + "#game=baccarat")
    assert saved_table(second).game_key == "baccarat"


def test_a_tab_that_missed_the_takeover_cannot_undo_the_other_s_play(page, site_url):
    page.add_init_script(NO_WEB_LOCKS)
    visit(page, site_url)
    bet_and_deal(page, "ez9")
    played_elsewhere = saved_table(page)
    cards = play_round(played_elsewhere)
    store(
        page, json.dumps(write_table(played_elsewhere))
    )  # a tab hears nothing of a write made from within it

    press(page, "Deal")
    expect(page.locator(".refusal")).to_contain_text(ELSEWHERE)
    assert (saved_json(page), cards_on_view(page)) == (write_table(played_elsewhere), cards)
    press(page, "Play here")
    expect(notice(page)).to_be_empty()
    press(page, "Deal")
    assert saved_table(page).seat.totals.rounds == 3


def test_a_tab_is_not_shut_out_by_its_own_lock(page, site_url):
    visit(page, site_url)
    page.evaluate("""async () => {
        for (const fragment of Array(10).fill(["#decks=2", "#game=ez9"]).flat()) {
            location.hash = fragment;
            await new Promise(heard => addEventListener("hashchange", heard, { once: true }));
        }
        location.hash = "#game=pan9";
    }""")
    bet_and_deal(page, "pan9")
    expect_state(page, "deciding")
    expect(notice(page)).to_be_empty()
