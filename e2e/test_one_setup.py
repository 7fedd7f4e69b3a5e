"""One changed setup, handed from every part to every other, and found whole in each."""

import re
from itertools import pairwise, permutations

from playwright.sync_api import expect

import pannine
from pannine.odds.figures import percent
from table_steps import press
from visiting import LOOK_FOR_UPDATE, expect_next_version, expect_state, visit

PARTS = ("table", "lab", "tracker", "studio", "trainer", "share")
TYPED = {
    "decks": "6",
    "cut": "52",
    "limits": "25,2000",
    "pay.triple_match.mixed": "55",
    "jackpot": "7500",
    "reset": "3000",
}
BETS = pannine.analyze("ez9", decks=6, jackpot=7500, pays="triple_match.mixed:55").bets


def every_pair():
    """A closed walk in which each part is followed by each other once (Hierholzer's method)."""
    exits = {part: [other for other in PARTS if other != part] for part in PARTS}
    trail, walk = ["lab"], []
    while trail:
        if exits[trail[-1]]:
            trail.append(exits[trail[-1]].pop())
        else:
            walk.append(trail.pop())
    return walk[::-1]


def section(page):
    return page.locator("#page").get_attribute("data-section")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def open_tab(page, name, part=""):
    if section(page) == "room":
        page.locator("#to-lab").click()  # it leads to the part last used, the Studio included
        expect(page.locator("#page")).not_to_have_attribute("data-section", "room")
    page.locator(f"#{section(page)}-tabs").get_by_text(name).click()
    if part:
        press(page, part)


def go(page, part):
    """By the presses that a person would make from wherever the page is."""
    here = section(page)
    if part == "table":
        if here == "room":
            open_tab(page, "Odds")
        link(page, "Play it" if here == "studio" else "Play this table").click()
    elif part == "studio" and link(page, "Studio").is_visible():
        link(page, "Studio").click()
    elif part == "studio":
        if here == "lab":
            go(page, "table")
        page.locator("#choose-game").click()
        press(page, "Design a game")
    elif part == "trainer":
        open_tab(page, "Counting", "Find a count")
        folded = page.locator("#lab-fold-count")
        expect(folded).to_be_visible(timeout=120_000)
        if folded.get_attribute("aria-expanded") == "false":
            folded.click()
        link(page, "Train at the table").click(timeout=120_000)
    elif part == "share":
        press(page, "Share" if here == "room" else "Share link")
        shared = page.locator("#share-dialog").get_by_role("textbox").input_value()
        page.goto("about:blank")
        visit(page, shared)
        if "#lab=" in shared:
            expect(page.get_by_test_id("lab-answer")).to_be_visible()
    else:
        open_tab(page, *(["Odds"] if part == "lab" else ["Counting", "Track the cards"]))


def expect_fields(place, values):
    for name, value in values.items():
        expect(place.locator(f'[name="{name}"]')).to_have_value(
            re.compile(f"^{value.replace(',', '[,-]')}(.00)?$")
        )


def expect_whole(page, part):
    if part == "share":
        part = {"room": "table", "lab": "lab"}[section(page)]
    if part == "studio":
        for key, bet in BETS.items():
            expect(page.locator(f"#studio-edge-{key}")).to_have_text(percent(-bet.ev, 4))
        press(page, "Main")
        limits = {"bet.limits:least": "25", "bet.limits:most": "2000"}
        shoe = {"decks": "6", "cut": "52", "meter": "7500", "jackpot.reset": "3000"}
        expect_fields(page.locator("#studio"), limits | shoe)
    elif part in {"lab", "tracker"}:
        expect(page.locator("#lab")).to_be_visible()
        for key, bet in BETS.items():
            expect(page.get_by_test_id(f"lab-edge-{key}")).to_have_text(percent(-bet.ev))
        expect_fields(page.locator("#lab"), TYPED)
    else:
        expect(page.get_by_test_id("bet-main")).to_have_accessible_name(re.compile(r"\$25.2K"))
        expect(page.get_by_test_id("jackpot")).to_have_text("$7,500.00")
        expect(page.get_by_role("row", name="Any triple")).to_contain_text("55 for 1")
        if part == "trainer":
            expect(page.get_by_test_id("trainer-line")).to_contain_text("true count")
        else:
            for key, bet in BETS.items():
                expect(page.get_by_test_id(f"edge-{key}")).to_contain_text(percent(-bet.ev))
        press(page, "Settings")
        expect(page.locator("#settings-dialog")).to_be_visible()
        expect(page.locator("#set-decks")).to_have_value("6")
        expect(page.locator("#set-cut")).to_have_value("52")
        page.keyboard.press("Escape")


def test_a_changed_setup_passes_whole_between_every_pair_of_parts(
    new_context, server, next_version
):
    page = new_context(service_workers="allow").new_page()
    visit(page, server.url + "#lab=returns&game=ez9&samples=4000")
    page.locator("#lab-fold-setup").click()
    for name, value in TYPED.items():
        page.locator(f'#lab [name="{name}"]').fill(value)
    expect_whole(page, "lab")
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")

    steps = list(pairwise(every_pair()))
    assert sorted(steps) == sorted(permutations(PARTS, 2))
    reloaded = {"share"}
    for number, (_, part) in enumerate(steps):
        go(page, part)
        expect_whole(page, part)
        if number == len(steps) // 2:
            first, page = page, page.context.new_page()
            visit(page, first.url)
            first.close()
        elif number == len(steps) * 2 // 3:
            server.files = next_version
            assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
            expect_next_version(page)
        elif part not in reloaded:
            reloaded.add(part)
            page.reload()
        else:
            continue
        expect_state(page, "betting")
        expect_whole(page, part)
    assert reloaded == set(PARTS)


def test_a_tracked_shoe_outlasts_the_studio_a_reload_at_the_table_and_an_update(
    new_context, server, next_version
):
    page = new_context(service_workers="allow").new_page()
    visit(page, server.url + "#lab=tracker&game=ez_baccarat&decks=6&samples=4000")
    page.locator('#lab [name="seen"]').fill("4 5 6 K")
    edge = pannine.analyze("ez_baccarat", decks=6, seen="4 5 6 K").bets["dragon7"].ev

    def expect_shoe():
        expect(page.get_by_test_id("tracker-seen")).to_have_text("4")
        expect(page.get_by_test_id("lab-edge-dragon7")).to_have_text(percent(-edge))

    expect_shoe()
    go(page, "studio")
    expect(page.locator("#studio-edge-dragon7")).to_be_visible()
    go(page, "tracker")
    expect_shoe()
    press(page, "Table")
    expect(page.get_by_test_id("deal")).to_be_visible()
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-offline", "ready")
    server.files = next_version
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    expect_next_version(page)
    expect_state(page, "betting")
    go(page, "tracker")
    expect_shoe()
