"""Every kind of link, on load and when the fragment changes."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from playing import FIXTURES, guest, play_round
from saving_steps import (
    cards_on_view,
    expect_bankroll,
    expect_game,
    follow,
    notice,
    reload,
    saved_table,
    stored,
)
from table_steps import press, switch_to
from visiting import FIRST_BET, bet_and_deal, expect_state, run_python, visit

JACKPOT_HAND = "#game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc"


def banner(page):
    return page.locator("#guest")


def go_to_guest(page, fragment):
    """By way of the player's own table, so that the banner shows when the link has been read."""
    follow(page, "")
    expect(banner(page)).to_be_hidden()
    follow(page, fragment)
    expect(banner(page)).to_contain_text("Guest table")


def test_a_guest_table_has_its_own_money_and_survives_a_reload(page, site_url):
    visit(page, site_url + JACKPOT_HAND)
    expect(banner(page)).to_contain_text("chosen by its link")
    page.get_by_test_id("bet-triple_match").click()
    bet_and_deal(page, "ez9")
    reload(page)
    assert cards_on_view(page) == "3d 3d 3d / Ks Qh Jc"
    expect_bankroll(page, 100_000 + 750 - 100 + 200_005)
    assert page.evaluate("Object.keys(localStorage)") == ["pannine.record.person"]

    press(page, "Back to my table")
    expect(banner(page)).to_be_hidden()
    expect(page).to_have_url(site_url)
    expect_bankroll(page, 100_000)
    bet_and_deal(page, "ez9")
    own = stored(page)

    go_to_guest(page, "#game=ez9&jackpot=11845.27")
    expect(page.get_by_test_id("jackpot")).to_have_text("$11,845.27")
    expect_bankroll(page, 100_000)
    go_to_guest(page, "#game=pan9&player=2c,3c,4h&dealer=Kd,7d")
    bet_and_deal(page, "pan9")
    reload(page, "deciding")
    press(page, "Draw")
    assert cards_on_view(page) == "2c 3c 4h / Kd 7d"

    press(page, "Settings")
    press(page, "Reset")
    press(page, "Erase and start again")
    expect_bankroll(page, 100_000)
    assert stored(page) == own


def test_back_and_forward_move_between_tables(page, site_url):
    def expect_table(game, *, as_guest):
        expect_game(page, game)
        expect(banner(page)).to_be_visible(visible=as_guest)

    visit(page, site_url)
    follow(page, "#game=pan9")
    expect_table("pan9", as_guest=False)
    follow(page, "#game=ez9&player=2c,3c,4c")
    expect_table("ez9", as_guest=True)
    bet_and_deal(page, "ez9")
    page.get_by_role("link", name="Lab", exact=True).click()
    expect(page.locator("#lab")).to_be_visible()

    page.go_back()
    expect(page.locator("#lab")).to_be_hidden()
    expect_bankroll(page, 100_750)
    page.go_back()
    expect_table("pan9", as_guest=False)
    expect_bankroll(page, 100_000)
    page.go_back()
    expect_table("ez9", as_guest=False)
    page.go_forward()
    expect_table("pan9", as_guest=False)
    page.go_forward()
    expect_bankroll(page, 100_750)
    page.go_back()
    expect_table("pan9", as_guest=False)
    switch_to(page, "EZ-9")
    expect(page).to_have_url(site_url + "#game=ez9")
    page.go_back()
    expect(page).to_have_url(site_url)


def test_a_query_means_what_the_same_fragment_does(page, site_url):
    visit(page, site_url + "?game=pan9&decks=6&utm_source=chat")
    expect_game(page, "pan9")
    expect(page.locator("#shoe-count")).to_have_text("312 cards")
    press(page, "Back to my table")
    expect(page).to_have_url(site_url)


def test_the_lab_remembers_its_table_through_a_reload_and_a_failed_download(
    page, site_url, problems
):
    problems.expect("lab")
    visit(page, site_url + "#game=pan9&decks=6")
    lab = page.get_by_role("link", name="Lab", exact=True)
    page.route("**/assets/lab.*", lambda route: route.abort())
    lab.click()
    expect(notice(page)).to_contain_text("try again")
    page.unroute("**/assets/lab.*")
    lab.click()
    expect(page.locator("#lab")).to_be_visible()
    reload(page)
    press(page, "Table")
    expect(banner(page)).to_be_visible()
    expect(page.locator("#shoe-count")).to_have_text("312 cards")


def test_a_mangled_link_opens_the_same_table(page, site_url):
    visit(page, f"{site_url}?utm_source=chat{JACKPOT_HAND.upper()}).")
    bet_and_deal(page, "ez9")
    assert cards_on_view(page) == "3d 3d 3d / Ks Qh Jc"
    for mangled in (
        JACKPOT_HAND + "&fbclid=a1",
        JACKPOT_HAND + "?utm_source=chat",
        "#" + quote(JACKPOT_HAND[1:]),
        "#game=EZ-9&amp;player=3♦ 3♦ 3♦&amp;dealer=K♠;Q♥;J♣>",
    ):
        go_to_guest(page, mangled)
        expect_bankroll(page, 100_750)


def test_an_impossible_link_names_its_cause_and_leaves_the_table_playable(page, site_url):
    markup = "<img src=x>here"
    visit(page, site_url + "#game=poker")
    expect(notice(page)).to_contain_text("no game called “poker”")
    bet_and_deal(page, "ez9")
    before = stored(page)
    for link, cause in {
        "#game=ez9&player=9d,3d,3d": "no 9♦ in EZ-9",
        "#game=pan9&decks=1&player=As,As": "Too many copies of A♠",
        "#game=pan9&decks=0": "Decks must be",
        "#game=ez9&jackpot=nan": "“nan”",
        "#game=pan9&seed=" + "x" * 1_000_000: "too long",
        f"#game={markup}": markup,
    }.items():
        follow(page, link)
        expect(notice(page)).to_contain_text(cause)
        expect(banner(page)).to_be_hidden()
        assert stored(page) == before
    expect(notice(page).locator("img")).to_have_count(0)
    press(page, "Deal")
    assert saved_table(page).seat.totals.rounds == 2
    follow(page, "#game=ez9")
    expect(notice(page)).to_be_empty()


def test_a_seed_deals_the_same_cards_here_as_in_cpython(page, site_url):
    visit(page, site_url)
    reshuffles = 0
    for link, rounds in json.loads((FIXTURES / "links_v1.json").read_text()).items():
        table = guest(link)
        go_to_guest(page, link)
        page.get_by_test_id(f"bet-{FIRST_BET[table.game_key]}").click()
        for pinned in rounds:
            page.keyboard.press("d")
            if table.game.player.chooses:
                page.keyboard.press("h")
            expect_state(page, "betting")
            assert cards_on_view(page) == play_round(table, "draw") == pinned
        expect_bankroll(page, table.seat.bankroll)
        reshuffles += table.live.number - 1
    assert reshuffles > 3


def test_back_is_followed_while_the_lab_is_still_on_its_way(page, site_url):
    held = []
    page.route("**/assets/lab.*.pack", lambda route, _request: held.append(route))
    visit(page, site_url + "#game=pan9")
    with page.expect_request("**/assets/lab.*.pack"):
        page.get_by_role("link", name="Lab", exact=True).click()
    page.go_back()
    expect(page).to_have_url(site_url + "#game=pan9")
    held.pop().continue_()
    expect(page.get_by_test_id("lab-answer")).to_be_attached()
    expect(page.locator("#lab")).to_be_hidden()
    expect(page).to_have_url(site_url + "#game=pan9")


# Holds the odds of the next game at half done, until `waiting` is emptied.
HOLD_THE_ODDS = """
    from pannine.web.shell import preparation
    waiting = [True]
    def held(game, real=preparation.preparing):
        while waiting:
            yield 0.5
        yield from real(game)
    preparation.preparing = held
"""


def test_a_wait_for_odds_can_be_cancelled_and_never_reopens_the_rules(page, site_url):
    visit(page, site_url + "#game=pan9")
    press(page, "Rules")
    expect(page.locator("#rules-dialog")).to_be_visible()
    run_python(page, HOLD_THE_ODDS)
    page.locator("#rules-dialog").get_by_role("button", name="Baccarat", exact=True).click()
    expect(page.locator("#working")).to_be_visible()
    page.keyboard.press("Escape")
    run_python(page, "waiting.clear()")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#rules-dialog")).to_be_hidden()

    run_python(page, "waiting.append(True)")
    follow(page, "#game=no_commission&decks=2")
    expect(page.locator("#working")).to_contain_text("Working out the odds of No Commission")
    press(page, "Cancel")
    expect(page).to_have_url(site_url + "#game=pan9")
    expect(page.locator("#working")).to_be_hidden()
    expect_game(page, "pan9")
