"""Every screen size, forced colours and reduced motion."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from layout import SIXTEEN_BETS, SIZES, WORDY_ROUNDS, layout_faults
from pannine.links.setups import game_pairs, write_pairs
from pannine.rules.loading import read_game
from table_steps import bet, button, choose, open_guest, press, resize, switch_to
from visiting import expect_state, visit

TWELVE_BETS = """
format = 1
name = "A <b>game</b> with a very long name indeed"
ranks = "A23456789TJQK"
decks = 8
cards = 3
player.draws = "player.score <= 5"
dealer.draws = "dealer.score <= 5"
""" + "".join(
    f'[bets.b{n}]\nname = "Winning margin of {n}"\n'
    f'rows = [{{ key = "by", name = "By {n}", when = "margin == {n - 3}", pays = "9 to 1" }}]\n'
    for n in range(12)
)


@pytest.mark.parametrize("game", WORDY_ROUNDS)
def test_a_round_fits_every_screen(page, site_url, game):
    link, stages = WORDY_ROUNDS[game]
    visit(page, f"{site_url}#game={game}")
    expect(page.locator("#sign")).to_contain_text("This is play money.")
    found = {"the lesson": layout_faults(page)}
    open_guest(page, link)
    for keys in stages.split():
        page.keyboard.type(keys)
        found[keys] = layout_faults(page)
    expect(page.locator(".betting:not([data-outcome])")).to_have_count(0)
    assert not any(found.values()), pformat(found, width=200)


def test_a_shared_hand_a_squeeze_and_a_designers_twelve_bets_fit_every_screen(page, site_url):
    visit(page, site_url + "#game=super_pan9&player=6s,6d,Kc,6h&dealer=6c,5d,4h,6s")
    found = {"shared": layout_faults(page)}
    page.keyboard.type("qw")
    for turned in range(7):
        expect(page.locator("#squeeze-seen [role=img]:not(.down)")).to_have_count(turned)
        expect(page.locator("#reverse")).to_have_attribute("data-card", "back")
        page.locator("#squeezed").click()
    expect(page.get_by_test_id("outs")).to_contain_text("Win")
    found["squeeze"] = layout_faults(page)
    page.keyboard.type("aq")
    open_guest(page, write_pairs(game_pairs(read_game(TWELVE_BETS)) | {"seed": "twelve"}))
    expect(page.locator("#game-name")).to_contain_text("A <b>game</b>")
    for spot in page.locator(".betting .spot").all():
        spot.click()
    press(page, "Deal", "Skip guide")
    expect(page.locator("[data-outcome]")).to_have_count(12)
    found["twelve bets"] = layout_faults(page)
    open_guest(page, SIXTEEN_BETS)
    for spot in page.locator(".betting .spot").all():
        spot.click()
    press(page, "Deal")
    found["sixteen bets"] = layout_faults(page)
    resize(page, "small phone")
    expect(page.get_by_test_id("bet-quik")).to_be_hidden()
    page.locator("#more-spots").click()
    for spot in page.locator(".betting .spot").all():
        expect(spot).to_be_in_viewport(ratio=1)
    assert not any(found.values()), pformat(found, width=200)


def test_the_formula_is_in_view_at_every_size_and_the_roads_on_a_desktop(page, site_url):
    def in_view(test_id):
        return page.get_by_test_id(test_id).evaluate(
            """element => {
                const { left, top, width, height } = element.getBoundingClientRect();
                const found = document.elementFromPoint(left + width / 2, top + height / 2);
                return width > 0 && element.contains(found);
            }"""
        )

    visit(page, site_url + "#game=ez9&seed=formula")
    page.keyboard.type("btd")
    expect(page.locator(".lines")).to_contain_text("80.47% + 1.65% × jackpot = 83.77%")
    assert (in_view("road-big"), in_view("road-small")) == (True, False)
    press(page, "All roads")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert all(map(in_view, ("triple-formula", "triple-exact"))), (width, height)
        if width >= 1000 and height >= 600:
            roads = ("bead", "big", "big_eye", "small", "cockroach")
            assert all(in_view(f"road-{road}") for road in roads), (width, height)
    resize(page, "phone")
    assert (in_view("road-big"), in_view("road-small")) == (True, False)
    press(page, "Roads")
    assert in_view("road-small")
    page.go_back()
    expect(button(page, "Roads")).to_be_focused()
    assert page.url.endswith("seed=formula")
    expect(button(page, "Mute")).to_be_in_viewport(ratio=1)
    switch_to(page, "Pan N9ne")
    expect(page.locator("#glance")).to_contain_text("By basic strategy, Ante loses about 21¢")


def test_forced_colours_keep_the_chips_deal_and_what_is_chosen(page, site_url):
    visit(page, site_url)
    page.emulate_media(forced_colors="active")
    expect(page.locator("#chip-2500 .chip")).not_to_have_css("background-image", "none")
    expect(button(page, "Deal")).to_have_css("border-top-style", "solid")
    expect(button(page, "$5 chip")).to_have_css("outline-style", "solid")
    press(page, "History")
    expect(button(page, "History")).to_have_css("outline-style", "solid")
    expect(button(page, "Luck")).to_have_css("outline-style", "none")


def test_reduced_motion_is_respected(page, site_url):
    visit(page, site_url)
    choose(page, pace="quick")
    bet(page, main=5)
    page.evaluate("window.moved = false; addEventListener('animationstart', () => moved = true)")
    for motion, moves in (("reduce", False), ("no-preference", True)):
        page.emulate_media(reduced_motion=motion)
        press(page, "Deal")
        expect_state(page, "betting")
        assert page.evaluate("moved") == moves
