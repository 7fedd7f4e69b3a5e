"""Friends play one match apart, and their results meet."""

from playwright.sync_api import expect

from accessibility import axe_faults
from pannine.rules.money import signed_dollars
from saving_steps import follow, reload
from table_steps import cards, figure, press, resize
from visiting import expect_state, visit

ROUNDS = 3


def link_on_offer(page):
    link = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    return link


def play(page, choice):
    """The whole match. Returns the dealer's hands, the result in cents, and its link."""
    page.get_by_test_id("bet-ante").click()
    dealers = []
    for _ in range(ROUNDS):
        press(page, "Deal", choice)
        expect_state(page, "betting")
        dealers.append(cards(page, "dealer"))
    net = round(100 * figure(page, "bankroll")) - 100_000
    press(page, "See my result", "Share my result")
    return dealers, net, link_on_offer(page)


def test_two_browsers_see_one_dealer_and_three_results_meet(page, new_context, site_url):
    ana, bo = page, new_context().new_page()
    resize(ana, "phone")
    visit(ana, site_url + "#game=pan9")
    ana.locator("#choose-game").click()
    press(ana, "Start a match")
    ana.get_by_label("Players' names").fill("Ana, <b>Bo, Cy")
    ana.get_by_label("Rounds").fill(str(ROUNDS))
    assert axe_faults(ana) == []
    press(ana, "Start the match", "Send the link to the others")
    invitation = link_on_offer(ana)
    assert axe_faults(ana) == []
    press(ana, "Ana")

    # Cy's result reaches Bo before he has chosen a seat, and is kept from him until he is done.
    from_cy = invitation + "&result=Cy:250.00:1"
    visit(bo, from_cy)
    press(bo, "<b>Bo")
    expect(bo.get_by_role("dialog")).to_have_count(0)
    expect(bo.locator("body")).not_to_contain_text("+$250")
    reload(bo)

    anas_dealers, anas_net, from_ana = play(ana, "Draw")
    bos_dealers, bos_net, from_bo = play(bo, "Stand")
    assert anas_dealers == bos_dealers
    assert from_ana == f"{invitation}&result=Ana:{anas_net / 100:.2f}:1"

    other_tab = ana.context.new_page()
    visit(other_tab, from_bo)
    expect(ana.get_by_test_id("standings")).to_contain_text("<b>Bo")
    for link in (from_ana, from_bo, from_cy):
        for browser in (other_tab, bo):
            follow(browser, link.partition("#")[2])
            expect(browser.get_by_test_id("standings")).to_be_visible()

    results = sorted([(-25_000, "Cy"), (-anas_net, "Ana"), (-bos_net, "<b>Bo")])
    for browser in (ana, other_tab, bo):
        standings = browser.get_by_test_id("standings")
        expect(standings.locator("bdi")).to_have_text([name for _, name in results])
        expect(standings.locator("b")).to_have_text([signed_dollars(-net) for net, _ in results])
    assert axe_faults(ana) == []
