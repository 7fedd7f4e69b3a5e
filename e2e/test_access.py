"""The keyboard, a screen reader, and presses that come in pairs."""

from itertools import product

import pytest
from playwright.sync_api import expect

from accessibility import axe_faults
from layout import SIXTEEN_BETS
from pannine.modes.day import DAY_ROUNDS
from pannine.rules.games import GAMES
from table_steps import (
    bet,
    button,
    cards,
    figure,
    open_guest,
    press,
    resize,
    switch_to,
    visit_with_motion,
)
from visiting import FIRST_BET, expect_state, visit

GO_BROKE = "#game=ez9&pays=main.win:0,main.bonus:0&seed=broke"


def tab_to(page, control):
    expect(control).to_be_visible()
    pause(page)
    for _ in range(70):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"{control} cannot be reached by Tab")


def pause(page):
    """Any other key ends a double press, as a pause would."""
    page.keyboard.press("Shift")


def centre(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_tap(page, control):
    pause(page)
    point, touch = centre(control), page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    for moment, kind in enumerate(("touchStart", "touchEnd") * 2):
        points = [point] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": now + moment * 0.05}
        touch.send("Input.dispatchTouchEvent", event)


def double_click(page, control):
    """Both halves at one moment, as a browser with a coarse clock reports them."""
    control.hover()
    point, mouse = centre(control), page.context.new_cdp_session(page)
    event = {**point, "button": "left", "timestamp": page.evaluate("Date.now() / 1000")}
    for count, kind in product((1, 2), ("mousePressed", "mouseReleased")):
        mouse.send("Input.dispatchMouseEvent", {"type": kind, "clickCount": count, **event})


def double_enter(page, control):
    """With the times of a double press, however busy the machine is."""
    pause(page)
    control.focus()
    keys, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for moment, kind in enumerate(("keyDown", "keyUp") * 2):
        enter = {"key": "Enter", "code": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
        keys.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": now + moment / 20, **enter})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 20)))")


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_axe_finds_nothing_in_any_state_or_dialog(page, site_url, screen):
    found = []

    def audit(state):
        found.extend((state, fault) for fault in axe_faults(page))

    def audit_dialog(*names):
        for name in names:
            press(page, name)
            expect(page.locator("dialog[open]").last).to_be_visible()
            if name == "Share my result":  # it takes the place of the dialog that it is in
                expect(page.locator("#share-dialog")).to_be_visible()
            audit(name)
        while page.locator("dialog[open]").count():
            page.keyboard.press("Escape")

    resize(page, screen)
    visit(page, site_url)
    button(page, "Deal").click(force=True)
    audit("first visit, with a refusal")
    audit_dialog("Change game EZ-9")
    press(page, "Change game EZ-9", "Set up my table")
    page.locator("#mine-group-0 summary").click()
    expect(page.locator(".side-bet").first).to_be_visible()
    audit("setting up a table")
    press(page, "Open my table")
    audit_dialog("Change game $5 EZ-9", "Kept on this device")
    open_guest(page, SIXTEEN_BETS)
    page.keyboard.type("bpd")
    if screen == "phone":
        tab_to(page, page.locator("#more-spots"))
    tab_to(page, page.get_by_test_id("bet-quik"))
    expect(page.locator("#stake-quik")).to_have_text("$1,000")
    audit("sixteen bets")
    open_guest(page, "#game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc&seed=axe")
    audit("a shared hand")
    press(page, "Pick")
    page.keyboard.type("btd12")
    audit("picking")
    page.keyboard.type("k")
    audit("jackpot")
    audit_dialog("Won $2,006.55")
    switch_to(page, "Pan N9ne")
    page.keyboard.type("btgd")
    audit("deciding")
    page.keyboard.type("h" + "dh" * 5)
    audit_dialog("Rules")
    audit_dialog("History", "Luck", "Coach")
    press(page, "History")
    page.get_by_role("button", name="Retry my mistakes").click()
    audit("a retry")
    press(page, "Close")
    audit_dialog("Share", "A hand", "Play my shoe")
    audit_dialog("Settings", "Reset")
    open_guest(page, "#game=baccarat&day=2027-01-31")
    page.keyboard.type("bptlqd")
    button(page, "Turn the card").press("ArrowUp")
    audit("squeezing")
    page.keyboard.type("aq" + "d" * DAY_ROUNDS)
    audit("seven spots, paid, and full roads")
    audit_dialog("See my result", "Share my result")
    if screen == "phone":
        press(page, "Roads")
        audit("all the roads")
        press(page, "Close the roads", "All odds")
    page.get_by_text("Through the shoe", exact=True).click()
    expect(page.locator(".ranks")).to_be_visible()
    audit("all the odds")
    audit_dialog("Tie return table")
    assert found == []


def test_every_game_from_the_keyboard_with_a_squeeze(page, site_url):
    visit(page, site_url + "#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh&seed=keys")
    announcer = page.locator("#announcer")
    tab_to(page, page.get_by_test_id("bet-main"))
    page.keyboard.type("3bxu")
    expect(announcer).to_have_text("Bets: Main $30.")
    tab_to(page, button(page, "Deal"))
    expect(announcer).to_contain_text("Player has 4 of clubs, 5 of diamonds, king of spades.")
    expect(announcer).to_contain_text("Main pays 1 to 1.")
    expect(announcer).to_contain_text("Net +$30. Bankroll $1,030.")
    page.keyboard.type("c2q")
    for key, game in reversed(GAMES.items()):
        tab_to(page, page.locator("#choose-game"))
        tab_to(page, button(page, game.name))
        tab_to(page, page.get_by_test_id(f"bet-{FIRST_BET[key]}"))
        page.keyboard.type("d")
        expect(button(page, "Turn the card")).to_be_focused()
        for _ in range(5):
            page.keyboard.press("ArrowUp")
        expect(page.locator("#squeeze-seen [role=img]:not(.down)")).to_have_count(1)
        page.keyboard.type("a")
        if game.player.chooses:
            expect(announcer).to_contain_text("Draw or stand?")
            page.keyboard.type("sa")
        expect(announcer).to_contain_text(f"{game.dealer.name} has")
        expect(page.locator(".play:focus")).to_be_visible()


def test_shortcuts_work_on_other_keyboards_and_are_all_listed(page, site_url):
    visit(page, site_url + "#game=baccarat")
    keys = page.context.new_cdp_session(page)
    for key, code in (('"', "Digit3"), ("и", "KeyB"), ("é", "Digit2"), ("е", "KeyT")):
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(page.locator("#announcer")).to_have_text("Bets: Banker $25, Tie $5.")
    press(page, "Settings")
    expect(page.locator("#shortcuts")).to_contain_text("Bet on Banker Bonus")
    listed = page.locator("#shortcuts kbd").all_text_contents()
    on_controls = page.locator("[aria-keyshortcuts]:not(.rack-chip)").evaluate_all(
        "controls => controls.map(control => control.ariaKeyShortcuts)"
    )
    assert set(on_controls) <= set(listed)


@pytest.mark.parametrize("pace", ["casino", "instant"])
def test_a_double_click_or_a_held_key_deals_one_round(page, site_url, pace):
    visit_with_motion(page, site_url, pace)
    bet(page, main=5)

    def hold(key):
        for _ in range(6):
            page.keyboard.down(key)
        page.keyboard.up(key)

    ways = (button(page, "Deal").dblclick, lambda: hold("Enter"), lambda: hold("d"))
    for rounds, deal in enumerate(ways, 1):
        deal()
        if pace != "instant":
            expect_state(page, "dealing")
            page.locator("#felt").click(position={"x": 30, "y": 200})
        expect_state(page, "betting")
        expect(page.locator("#shoe-count")).to_have_text(f"{432 - 6 * rounds} cards")
        button(page, "Deal").focus()


@pytest.mark.parametrize("twice", [double_tap, double_enter, double_click])
def test_the_second_half_of_a_press_lands_on_nothing_else(new_context, site_url, twice):
    page = new_context(has_touch=True).new_page()
    visit(page, site_url + GO_BROKE)
    page.keyboard.type("4")
    twice(page, page.get_by_test_id("bet-main"))
    expect(page.locator("#stake-main")).to_have_text("$200")
    while not button(page, "Rebuy").is_visible():
        page.keyboard.type("d")
    dealt = cards(page, "player")
    twice(page, button(page, "Rebuy"))
    expect(button(page, "Deal")).to_be_focused()
    assert (figure(page, "bankroll"), cards(page, "player")) == (1000, dealt)

    switch_to(page, "Pan N9ne")
    page.keyboard.type("2b" + "ds" * 6)
    press(page, "History", "Luck")
    expect(page.get_by_role("dialog")).to_contain_text("Rebuys: 1")
    press(page, "Coach")
    page.get_by_role("button", name="Retry my mistakes").click()
    twice(page, page.locator("#drill-first"))
    expect(page.locator("#drill-verdict")).to_contain_text("✓")
    twice(page, page.locator("#drill-first"))
    expect(page.locator(".drill-answers")).to_be_visible()


def test_a_double_click_on_a_label_or_its_box_ticks_it_once(page, site_url):
    visit(page, site_url)
    press(page, "Settings")
    box = page.locator("#set-sound")
    double_click(page, page.locator("label", has=box))
    expect(box).not_to_be_checked()
    double_click(page, box)
    expect(box).to_be_checked()


def test_the_focus_moves_on_when_its_button_goes(page, site_url):
    visit(page, site_url + "#game=pan9&player=Ks,6d")
    for name in ("Watch this hand", "Skip guide", "Start again", "Back to my table"):
        pause(page)
        button(page, name).press("Enter")
        expect(button(page, name)).to_be_hidden()
        expect(page.locator(":is(a, button):focus")).to_be_visible()
