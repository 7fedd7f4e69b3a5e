"""Every screen size, forced colours and reduced motion."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from layout import SIXTEEN_BETS, SIZES, WORDY_ROUNDS, full_table_faults, layout_faults
from pannine.links.setups import game_pairs, write_pairs
from pannine.rules.loading import read_game
from table_steps import bet, button, choose, open_guest, press, resize, switch_to, visit_with_motion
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
    assert (in_view("road-big"), in_view("edge-main")) == (False, True)
    press(page, "Roads")
    assert in_view("road-small")
    page.go_back()
    expect(button(page, "Roads")).to_be_focused()
    assert page.url.endswith("seed=formula")
    expect(button(page, "Mute")).to_be_in_viewport(ratio=1)
    switch_to(page, "Pan N9ne")
    expect(page.locator("#glance")).to_contain_text("By basic strategy, Ante loses about 21¢")


def test_seven_seats_fit_every_screen(page, site_url):
    visit(page, site_url)
    found = full_table_faults(page)
    assert not any(found.values()), pformat(found, width=200)


def test_a_phone_gives_its_felt_to_the_cards_and_its_header_to_four_full_buttons(page, site_url):
    resize(page, "phone")
    visit(page, site_url)
    for seats, least in (("You", 76), ("You,*,*,*,*,*,*", 60)):
        open_guest(page, f"#game=ez9&seed=size&seats={seats}")
        page.keyboard.type("btd")
        assert page.locator("#player-place-0").bounding_box()["width"] >= least
    switch_to(page, "Three Card Baccarat")
    for width in (320, 390):
        page.set_viewport_size({"width": width, "height": 664})
        assert page.locator("#game-name").evaluate(
            "name => name.scrollHeight <= name.clientHeight + 2"
        )
        boxes = [
            control.bounding_box() for control in page.locator(".bar nav button:visible").all()
        ]
        assert [min(box["width"], box["height"]) >= 44 for box in boxes] == [True] * 4
    page.locator("#open-more").click()
    page.locator("#to-lab").click()
    expect(page.locator("#lab")).to_be_visible()
    press(page, "Table")
    expect(page.locator("#to-lab")).to_be_hidden()


def test_a_win_travels_to_the_bankroll_and_a_net_loss_does_not(page, site_url):
    page.add_init_script("window.pulses = []; navigator.vibrate = ms => pulses.push(ms)")
    visit_with_motion(page, site_url, "quick")
    page.evaluate(
        """() => new MutationObserver(() => {
            window.figures?.add(bankroll.textContent);
            window.flown = Math.max(window.flown, flight.children.length);
        }).observe(document.body, { subtree: true, childList: true, characterData: true })"""
    )
    for link, keys, chips, last in (
        ("game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh", "2bd", 3, "$1,005.00"),
        ("game=ez9&player=5c,5d,5s&dealer=Ac,Ad,Kh", "2btd", 7, "$1,054.00"),
        ("game=baccarat&player=4c,4d&dealer=5s,4h", "4p2ld", 0, "$955.00"),
    ):
        open_guest(page, f"#{link}")
        page.evaluate("() => { window.figures = new Set(); window.flown = 0; pulses.length = 0 }")
        page.keyboard.type(keys)
        expect_state(page, "dealing")
        expect_state(page, "betting")
        flown, figures, pulses = page.evaluate("[flown, [...figures], pulses.length]")
        assert (flown, figures[-1], pulses) == (chips, last, min(chips, 1))
        assert len(figures) >= chips
        expect(page.locator("#flight .chip")).to_have_count(0)


def test_forced_colours_keep_the_chips_deal_and_what_is_chosen(page, site_url):
    visit(page, site_url)
    page.emulate_media(forced_colors="active")
    expect(page.locator("#chip-2500 .chip")).not_to_have_css("background-image", "none")
    expect(button(page, "Deal")).to_have_css("border-top-style", "solid")
    expect(button(page, "$5 chip")).to_have_css("outline-style", "solid")
    press(page, "History")
    expect(button(page, "Rounds")).to_have_css("outline-style", "solid")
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
