"""A seeded walk makes one of everything, and an export from anywhere restores it all."""

import json
from random import Random

from playwright.sync_api import expect

from pannine.rules.files.packing import pack
from pannine.rules.games import GAMES
from pannine.storage.records import FIRST_TABLE, PERSON, Kind
from pannine.storage.store import PREFIX, Store
from playing import FIXTURES, FakeStorage
from saving_steps import download, expect_bankroll, follow, import_file, notice
from table_steps import button, choose, open_guest, press
from visiting import expect_state, visit

DESIGN = GAMES["super_pan9"].source.replace("Super Pan 9", "Nine Lives")
GUEST_TABLES = [
    "#game=baccarat&bets=lucky6",
    "#game=ez9&seats=Ana,*,*&fee=1",
    f"#file={pack(DESIGN)}",
    "#game=baccarat&class=5&seed=a&student=ana",
    "#game=baccarat&system=martingale&evening=2&seed=a",
]
CONTESTS = ["#game=baccarat&day=2027-01-31", "#game=ez9&seats=Ana,Bo&match=5&seed=m&seat=1"]
# As many of each as the last release would hold.
FULL = {Kind.TABLE: 20, Kind.DAY: 100, Kind.DESIGN: 30, Kind.SHOE: 50}


def records_in(page):
    store = Store(FakeStorage(**page.evaluate("({ ...localStorage })")))
    return {record.id: record for record in store.all()}


def contents(records):
    return {key: (r.kind, r.body) for key, r in records.items() if key != PERSON}


def replace_storage(page, texts):
    page.evaluate("texts => { localStorage.clear(); Object.assign(localStorage, texts) }", texts)


def many_records():
    storage = FakeStorage()
    for kind, count in FULL.items():
        for number in range(count):
            Store(storage).create(kind, f"Mine {number}", {}, f"{len(storage.texts):012x}")
    return {key: text for key, text in storage.texts.items() if key.startswith(PREFIX)}


def play(page, random):
    page.get_by_test_id("bet-main").or_(page.get_by_test_id("bet-banker")).click()
    for _ in range(random.randint(1, 3)):
        press(page, "Deal")
        if page.locator("body").get_attribute("data-state") == "deciding":
            press(page, random.choice(["Draw", "Stand"]))


def walk(page, random):
    """Makes or visits each sort of thing, in a random order, and pauses at each."""

    def at_table(link):
        open_guest(page, link)
        if "class=" in link:
            press(page, "Deal")
        elif "system=" in link:
            expect(page.locator("#guest")).to_contain_text("2 of 2")
        else:
            play(page, random)

    def named_table():
        at_table("#game=baccarat&limits=5,50")
        press(page, "Keep it")

    def in_lab(kind, link, make):
        follow(page, link)
        make()
        page.wait_for_function("key => key in localStorage", arg=f"pannine.in-hand.{kind}")

    def match():
        follow(page, CONTESTS[1])
        expect(page.locator("#guest")).to_contain_text("Match.")
        play(page, random)

    steps = [
        *(lambda link=link: at_table(link) for link in (*GUEST_TABLES, CONTESTS[0])),
        match,
        named_table,
        lambda: in_lab(Kind.DESIGN, "#lab=studio", lambda: press(page, "Add a bet", "Either Pair")),
        lambda: in_lab(
            Kind.SHOE, "#lab=scorecard&game=baccarat&results=BBP", lambda: press(page, "Tie")
        ),
        lambda: in_lab(
            Kind.CLASS, "#lab=class", lambda: page.locator("#lab-students").fill("Ana\nBo")
        ),
    ]
    random.shuffle(steps)
    yield play(page, random)
    for step in steps:
        yield step()


def test_an_export_from_every_sort_of_table_and_page_restores_everything(
    page, new_context, site_url
):
    visit(page, site_url + "#game=baccarat")
    choose(page, sound=False)
    other, crowded = new_context().new_page(), many_records()
    visit(other, site_url + "#decks=2")
    for _ in walk(page, Random(25)):
        press(page, "Settings")
        exported, kept = download(page, "Export"), records_in(page)
        press(page, "Close")
        for already_there in ({}, crowded):
            replace_storage(other, already_there)
            press(other, "Settings")
            import_file(other, exported)
            expect(other.get_by_role("dialog")).to_have_count(0)
            expect(notice(other)).to_contain_text("Imported")
            restored = records_in(other)
            assert contents(restored).items() >= contents(kept).items()
            assert restored[PERSON].body["preferences"] == kept[PERSON].body["preferences"]
            assert len(restored) == len(already_there) + len(json.loads(exported)["records"])
    assert {record.kind for record in kept.values()} == set(Kind)
    assert FIRST_TABLE in kept


def test_settings_and_the_last_place_belong_to_the_person(context, site_url):
    page, released = context.new_page(), json.loads((FIXTURES / "storage_v3.json").read_text())
    page.add_init_script(
        f"localStorage.length || Object.assign(localStorage, {json.dumps(released)})"
    )
    visit(page, site_url)
    expect_bankroll(page, json.loads(released["pannine.save"])["bankroll"])
    page.locator("#choose-game").click()
    press(page, "$500 Baccarat")
    expect(page.locator("#game-name")).to_have_text("$500 Baccarat")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    follow(page, "#lab=evening")
    expect(page.locator("#lab")).to_be_visible()

    other = context.new_page()
    visit(other, site_url)
    expect(other.locator("#game-name")).to_have_text("$500 Baccarat")
    expect(other.locator("#to-lab")).to_have_attribute("href", "#lab=evening")
    open_guest(other, "#game=baccarat&limits=500,10000")
    expect(notice(other)).to_contain_text("You keep this table as “$500 Baccarat”")
    press(other, "Mute")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "false")
    with other.expect_event("load"):  # a reload may overtake the opening of the table
        button(other, "Open").evaluate("open => { open.click(); location.reload() }")
    expect_state(other, "betting")
    expect(other.locator("#game-name")).to_have_text("$500 Baccarat")

    follow(other, "#game=ez9&day=2026-12-01")
    expect(other.locator("#guest")).to_contain_text("A day's shoe. 2026-12-01: 20 of 20")
    press(other, "See my result")
    expect(other.get_by_test_id("standings")).to_contain_text("+$15")
    expect_state(other, "betting")
