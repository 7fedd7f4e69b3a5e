"""Friends and simulated players at the table, a card room's bank, and the end of a sitting."""

import pytest
from playwright.sync_api import expect

from accessibility import axe_faults
from pannine import analyze
from pannine.rules.money import signed_dollars
from playing import finish_round, guest
from saving_steps import reload
from sitebuild.languages import TRANSLATED
from table_steps import bet, button, cards, figure, number, open_guest, press, resize
from visiting import expect_state, visit

CARD_ROOM = "#game=ez9&seats=You,*,*,*,*,*,*&limits=10,100&fee=1&bank=2&seed=room"


def bankrolls(page):
    return list(map(number, page.locator(".seat [data-testid$=-bankroll]").all_text_contents()))


def test_friends_sit_down_take_turns_and_are_found_again_after_a_reload(page, site_url):
    resize(page, "phone")
    visit(page, site_url + "#game=pan9")
    page.get_by_test_id("seat-4").click()
    page.get_by_label("A friend's name").fill("you")
    press(page, "Seat a friend")
    expect(page.get_by_role("dialog")).to_contain_text("Two people are called")
    assert axe_faults(page) == []
    page.get_by_label("A friend's name").fill("<b>Bo</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#purse")).to_have_text("<b>Bo</b>")
    bet(page, ante=25)
    page.get_by_test_id("seat-3").click()
    press(page, "Seat a simulated player")
    expect(button(page, "Seat 3: Side bets, simulated")).to_be_visible()
    page.get_by_test_id("seat-1").click()
    bet(page, ante=5)
    press(page, "Deal", "Stand")
    reload(page, "deciding")
    expect(page.locator("#cause")).to_contain_text("<b>Bo</b>: You have")
    assert (bankrolls(page), cards(page, "player")) == ([995, 975, 988], cards(page, "seat-2"))
    seen = [card for seat in ("seat-1", "seat-2", "seat-3") for card in cards(page, seat)]
    assert figure(page, "edge-tie") == round(
        float(-100 * analyze("pan9", seen=seen).bets["tie"].ev), 2
    )

    other = page.context.new_page()
    other.goto(site_url)
    expect_state(other, "deciding")
    page.bring_to_front()
    press(page, "Draw")
    expect_state(other, "betting")
    assert bankrolls(other) == bankrolls(page)
    assert figure(page, "sitting") == bankrolls(page)[1] - 1000


def test_filling_a_played_table_opens_a_new_one_and_leaves_the_old_as_it_was(page, site_url):
    visit(page, site_url)
    page.keyboard.type("btd")
    left = (figure(page, "bankroll"), figure(page, "jackpot"))
    press(page, "Fill the table")
    expect(page.locator("#game-name")).to_have_text("EZ-9, 7 seats")
    assert bankrolls(page) == [1000] * 7
    found = figure(page, "jackpot")
    assert figure(page, "triple-formula") == pytest.approx(80.47 + 1.65 * found / 1000, abs=0.006)
    page.keyboard.type("btd")
    assert figure(page, "jackpot") == pytest.approx(found + 7 * 0.05)
    page.go_back()
    expect(page.locator("#game-name")).to_have_text("EZ-9")
    assert (figure(page, "bankroll"), figure(page, "jackpot"), len(bankrolls(page))) == (*left, 1)


@pytest.mark.parametrize("screen", ["laptop", "small phone"])
def test_a_night_in_a_card_room_from_the_keyboard_with_nothing_for_axe(page, site_url, screen):
    def enter(name):
        page.keyboard.press("Shift")
        button(page, name).press("Enter")

    resize(page, screen)
    visit(page, site_url + CARD_ROOM)
    table, edge = guest(CARD_ROOM), float(-analyze("ez9").bets["main"].ev)
    assert figure(page, "round-cost") == 1.29
    assert figure(page, "bank-value") == round(90 * edge - 2, 2)
    found = axe_faults(page)
    enter("Take the bank")
    expect(page.locator("#dealer-name")).to_have_text("Your bank")
    enter("Squeeze my cards")
    page.keyboard.type("d")
    expect(button(page, "Turn the card")).to_be_focused()
    page.keyboard.type("aq")
    table.take_bank()
    table.deal()
    found += axe_faults(page)
    page.keyboard.type("bddd")
    for _ in range(3):
        finish_round(table)
    expect(button(page, "Take the bank")).to_be_hidden()
    assert bankrolls(page) == [seat.bankroll / 100 for seat in table.seats]
    enter("Seat 2: Martingale, simulated")
    expect(page.get_by_role("dialog")).to_contain_text("Double after a loss")
    found += axe_faults(page)
    page.keyboard.press("Escape")
    enter("Since sitting down")
    enter("Leave the table")
    expect(page.get_by_test_id("recap-result")).to_have_text(signed_dollars(table.seat.totals.net))
    expect(page.get_by_test_id("recap-standings").get_by_role("listitem")).to_have_count(7)
    expect(button(page, "Rare hands")).to_be_in_viewport(ratio=1)
    assert found + axe_faults(page) == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_full_table_plays_from_the_keyboard_in_any_language_with_nothing_for_axe(
    page, site_url, code
):
    def enter(selector):
        page.keyboard.press("Shift")
        page.locator(selector).press("Enter")

    link = CARD_ROOM.replace("ez9", "pan9")
    resize(page, "phone")
    visit(page, f"{site_url}{link}&lang={code}")
    expect(page.locator("html")).to_have_attribute("lang", code)
    table = guest(link)
    enter("#take-bank")
    page.keyboard.type("d")
    table.take_bank()
    table.deal()
    page.keyboard.type("bd")
    found = axe_faults(page)
    page.keyboard.type("s")
    finish_round(table)
    expect_state(page, "betting")
    assert bankrolls(page) == [seat.bankroll / 100 for seat in table.seats]
    enter("[data-testid=seat-2] button")
    expect(page.get_by_role("dialog")).to_be_visible()
    found += axe_faults(page)
    page.keyboard.press("Escape")
    enter("[popovertarget=more]:not([popovertargetaction])")
    enter("#leave")
    expect(page.get_by_test_id("recap-result")).to_have_text(signed_dollars(table.seat.totals.net))
    assert found + axe_faults(page) == []


def test_a_rare_hand_is_kept_for_the_person_but_not_one_that_a_link_chose(page, site_url):
    seed = next(n for n in range(999) if len({card.rank for card in dealt(n)}) == 1)
    visit(page, site_url + "#game=ez9&player=3d,3d,3d")
    page.keyboard.type("bd")
    open_guest(page, f"#game=ez9&seed={seed}")
    page.keyboard.type("bd")
    visit(page, site_url + "?again")
    press(page, "Since sitting down", "Rare hands")
    rare = page.locator(".rare-hands li")
    expect(rare).to_have_count(1)
    assert rare.get_by_role("img").count() == 3
    expect(rare).to_contain_text("hree of a kind")


def dealt(seed):
    table = guest(f"#game=ez9&seed={seed}")
    finish_round(table)
    return table.seat.history[-1].player


def test_sideways_no_score_covers_a_seats_result(page, site_url):
    page.set_viewport_size({"width": 667, "height": 331})
    visit(page, site_url + CARD_ROOM)
    page.keyboard.type("bd")
    expect(page.locator("#seat-2-score")).to_be_visible()
    covered = """seats => seats.map(seat => {
        const result = document.createRange();
        result.selectNodeContents(seat.querySelector(".seat-bet"));
        const score = seat.querySelector(".seat-score").getBoundingClientRect();
        const { top, right } = result.getBoundingClientRect();
        return score.bottom > top + 2 && score.left < right - 1;
    })"""
    assert page.locator(".seat").evaluate_all(covered) == [False] * 7
