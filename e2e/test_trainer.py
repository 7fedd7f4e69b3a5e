"""The count trainer at the real table, by keyboard and by one thumb."""

import re

from playwright.sync_api import expect

from accessibility import axe_faults
from layout import SIDEWAYS, UPRIGHT, layout_faults
from visiting import visit

DRAGON_7 = "#game=ez_baccarat&seed=class&count=dragon7:0,0,0,-1,-1,-1,-1,2,2,0:4"
DRAGON = "#game=pan9&player=5c,4d&dealer=Ks,7h&count=dragon:0,1,1,1,1,1,0,0,-1,-1:5"
TAGS = {"4": -1, "5": -1, "6": -1, "7": -1, "8": 2, "9": 2}
NAMES = "cards => cards.map(card => card.ariaLabel)"


def running_count(names):
    return sum(TAGS.get(name.split()[0], 0) for name in names)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_count_is_kept_and_checked_by_keyboard_and_accuracy_survives_a_reload(page, site_url):
    visit(page, site_url + DRAGON_7)
    line, dialog = page.get_by_test_id("trainer-line"), page.get_by_role("dialog")
    expect(line).to_have_text("Bet Dragon 7 when the true count is +4 or more.")
    expect(page.get_by_test_id("edge-dragon7")).to_be_hidden()
    seen = []
    for _ in range(3):
        page.keyboard.press("d")
        seen += re.findall("burn card was (10|.)", line.text_content())
        seen += page.locator(".places [role=img]").evaluate_all(NAMES)
    running = running_count(seen)
    expect(dialog.get_by_label("What is the running count?")).to_be_focused()
    assert axe_faults(page) == []
    page.keyboard.type("x\n")
    expect(dialog).to_contain_text("Answer with a number")
    page.keyboard.press("Backspace")
    page.keyboard.type(f"{running}\n")
    expect(dialog).to_contain_text("Right: the running count is")
    expect(dialog).to_contain_text(f"Decks unseen: {(416 - len(seen)) / 52:.1f}.")
    page.keyboard.type("9\n")
    true = f"{running / round((416 - len(seen)) / 52, 1):+.1f}".replace("-", "\u2212")
    expect(dialog).to_contain_text(f"No: the true count is {true}.")
    page.keyboard.press("Escape")

    page.get_by_test_id("bet-dragon7").click()
    page.keyboard.press("d")
    expect(line).to_contain_text("Too soon: Dragon 7")
    page.reload()
    for total, text in {"running": "1 of 1", "true": "0 of 1", "needless": "1"}.items():
        expect(page.get_by_test_id(f"trainer-{total}")).to_have_text(text)
    assert axe_faults(page) == []


def test_tags_a_drill_and_the_move_to_ones_own_table_on_a_small_phone(page, site_url):
    page.set_viewport_size({"width": 320, "height": 550})
    visit(page, site_url + DRAGON)
    page.get_by_test_id("bet-ante").click()
    page.get_by_test_id("deal").click()
    tags = page.locator("[data-tag]")
    expect(tags).to_have_count(2)
    page.get_by_test_id("stand").click()
    assert sorted(tags.evaluate_all("t => t.map(p => p.dataset.tag)")) == [
        "+1",
        "+1",
        "0",
        "\u22121",
    ]
    press(page, "Tags")
    expect(tags).to_have_count(0)
    for control in page.locator("#trainer button:visible, #deal, [data-action=bet]").all():
        expect(control).to_be_in_viewport(ratio=1)
    assert axe_faults(page) == []

    press(page, "Drill")
    press(page, "0.3")
    page.evaluate(
        """() => {
          window.flashed = [];
          const added = change => [...change.addedNodes].filter(node => node.matches?.(".faces"));
          const card = faces => faces.firstChild.dataset.card;
          const note = changes => flashed.push(...changes.flatMap(added).map(card));
          new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    press(page, "Start")
    expect(page.get_by_label("What is the running count?")).to_be_visible(timeout=60_000)
    ranks = [card[0] for card in page.evaluate("flashed")]
    running = sum((rank in "23456") - (rank in "9TJQK") for rank in ranks)
    assert len(ranks) == 20
    for key in [*str(abs(running)), *["Change the sign"] * (running < 0), "Answer"]:
        expect(page.get_by_role("button", name=key, exact=True)).to_be_in_viewport(ratio=1)
        press(page, key)
    expect(page.get_by_role("dialog")).to_contain_text("Right: the running count is")
    assert axe_faults(page) == []
    press(page, "Close")

    press(page, "Results")
    expect(page.get_by_role("dialog").get_by_test_id("trainer-drills")).to_have_text("1 of 1")
    press(page, "Train at my own table")
    expect(page.get_by_text("Guest table.")).to_be_hidden()
    expect(page.get_by_test_id("trainer-line")).to_contain_text("Bet Dragon when")
    assert '"counted":"dragon:0,1' in page.evaluate("localStorage['pannine.save']")
    press(page, "Results")
    press(page, "Stop training")
    expect(page.get_by_test_id("edge-ante")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_table_keeps_its_shape_with_the_trainer_at_its_wordiest(page, site_url):
    visit(page, site_url + "#game=baccarat&seed=a&count=banker_bonus:1,1,2,2,1,0,-1,-1,-1,-1:13")
    page.keyboard.type("4bptlnyed")
    line = page.get_by_test_id("trainer-line")
    expect(line).to_contain_text("The burn card was")
    assert layout_faults(page) == {}
    for width, height in UPRIGHT + SIDEWAYS:
        page.set_viewport_size({"width": width, "height": height})
        assert line.evaluate("line => line.scrollHeight <= line.clientHeight + 2"), width
