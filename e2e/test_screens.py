"""Every screen size, the keyboard and a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from table_steps import SCREENS, bet, button, choose, figure, open_guest, press, resize
from visiting import expect_state, visit

LAYOUT = """() => {
    const box = element => element.getBoundingClientRect();
    const shown = selector => [...document.querySelectorAll(selector)].filter(e => box(e).width);
    const name = element => element.id || element.className || element.textContent;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const targets = shown(".bar button, .bar a, .guest button, .spot, .controls button, .unfold");
    const figures = ".edge-figure, #bankroll, .paid span";
    const parts = shown(".place, .hand-label, .call, .coach, .pays, .spot, .placard, .meter, "
        + ".crest, .shoe, .paid > *");
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
        && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
    const view = new DOMRect(0, 0, innerWidth, innerHeight), root = document.documentElement;
    return {
        faults: [
            ...(within(new DOMRect(0, 0, root.scrollWidth, root.scrollHeight), view)
                ? [] : ["scrolls"]),
            ...targets.filter(e => Math.min(box(e).width, box(e).height) < 43.9)
                .map(e => `small: ${name(e)}`),
            ...[...targets, ...document.querySelectorAll(figures)]
                .filter(e => !box(e).width || !within(box(e), view))
                .map(e => `out of view: ${name(e)}`),
            ...parts.filter(e => !within(box(e), box(felt))).map(e => `off the felt: ${name(e)}`),
            ...parts.flatMap((a, n) => parts.slice(n + 1).filter(b => meet(box(a), box(b)))
                .map(b => `${name(a)} meets ${name(b)}`)),
        ],
        places: shown(".place, .spot, .play, .tools button, .edge").map(e => box(e).toJSON()),
        share: box(felt).width * box(felt).height / (innerWidth * innerHeight),
    };
}"""


@pytest.mark.parametrize("screen", SCREENS)
def test_a_round_fits_without_scrolling_overlapping_or_jumping(page, site_url, screen):
    resize(page, screen)
    visit(page, site_url)
    # The longest things that the dealer, the coach and the spots say, under a guest table's banner.
    for fragment, steps in (
        ("", ("bt", "d")),
        ("#game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc", ("bt", "d")),
        ("#game=pan9&player=Ks,6d&dealer=Kc,Kd,Kh", ("2b4g1t", "d", "s")),
        ("#game=pan9&player=Ks,2d,4c&dealer=Kc,Kd,5h", ("2b4g1t", "d", "h")),
    ):
        if fragment:
            open_guest(page, fragment)
        first = page.evaluate(LAYOUT)
        assert first["faults"] == []
        assert first["share"] > 0.45
        for keys in steps:
            page.keyboard.type(keys)
            now = page.evaluate(LAYOUT)
            assert (now["faults"], now["places"]) == ([], first["places"])
        expect(page.locator(".betting:not([data-outcome])")).to_have_count(0)


@pytest.mark.parametrize("screen", ["phone", "small phone", "landscape"])
def test_the_phone_strip_says_that_its_edges_assume_basic_strategy(page, site_url, screen):
    resize(page, screen)
    visit(page, site_url)
    caption = page.locator("#glance")
    height = caption.bounding_box()["height"]
    for fragment, words in (
        ("#game=pan9&decks=8", "costs 21¢"),
        ("#game=pan9&pays=ante.win:1.5", "gains you $1.91"),
    ):
        open_guest(page, fragment)
        expect(caption).to_have_text(f"House edge, basic strategy: Ante {words} per $10")
        assert caption.evaluate("caption => caption.scrollHeight") == pytest.approx(height, abs=1)


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_axe_finds_nothing_in_any_state_or_dialog(page, site_url, screen):
    found = []

    def audit(state):
        found.extend(
            (state, violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in Axe().run(page).response["violations"]
        )

    def audit_dialog(*names):
        for name in names:
            press(page, name)
            expect(page.locator("dialog[open]").last).to_be_visible()
            audit(name)
        while page.locator("dialog[open]").count():
            page.keyboard.press("Escape")

    resize(page, screen)
    visit(page, site_url)
    button(page, "Deal").click(force=True)
    audit("first visit, with a refusal")
    audit_dialog("Rules")
    open_guest(page, "#game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc")
    choose(page, practice=True)
    page.keyboard.type("btd12")
    audit("picking")
    page.keyboard.type("k")
    audit("jackpot")
    press(page, "Pan N9ne")
    page.keyboard.type("btgd")
    audit("deciding")
    page.keyboard.type("h" + "dh" * 5)
    audit_dialog("Rules")
    audit_dialog("Record", "Roads", "Luck", "Coach")
    press(page, "Record")
    page.get_by_role("button", name="Retry my mistakes").click()
    audit("a retry")
    press(page, "Close")
    audit_dialog("Share", "A hand", "Play my shoe")
    audit_dialog("Settings", "Reset")
    if screen == "phone":
        press(page, "All odds")
    page.get_by_text("Through the shoe", exact=True).click()
    expect(page.locator(".ranks")).to_be_visible()
    audit("all the odds")
    audit_dialog("Dragon return table")
    page.keyboard.press("Escape")
    choose(page, pace="casino")
    page.keyboard.type("d")
    expect_state(page, "dealing")
    audit("dealing")
    assert found == []


def test_both_games_from_the_keyboard_with_results_announced(page, site_url):
    visit(page, site_url + "#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh&seed=keys")
    announcer = page.locator("#announcer")

    def tab_to(control):
        for _ in range(40):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
        pytest.fail(f"{control} cannot be reached by Tab")

    tab_to(page.get_by_test_id("bet-main"))
    page.keyboard.type("3bxu")
    expect(announcer).to_have_text("Bets: Main $30.")
    tab_to(button(page, "Deal"))
    expect(announcer).to_contain_text("You have 4 of clubs, 5 of diamonds, king of spades.")
    expect(announcer).to_contain_text("the main bet pays 1 to 1. Net +$30. Bankroll $1,030.")
    tab_to(button(page, "Pan N9ne"))
    page.keyboard.type("2b1gd")
    expect(announcer).to_contain_text("Draw or stand?")
    assert figure(page, "bankroll") == 1024
    tab_to(button(page, "Stand"))
    expect(announcer).to_contain_text("Dealer has")
    page.keyboard.type("c")
    expect(announcer).to_have_text("Bets: none.")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_respected(page, site_url, motion, moves):
    visit(page, site_url)
    choose(page, pace="quick")
    page.emulate_media(reduced_motion=motion)
    page.evaluate("window.moved = false; addEventListener('animationstart', () => moved = true)")
    bet(page, main=5)
    press(page, "Deal")
    expect_state(page, "betting")
    assert page.evaluate("moved") == moves
