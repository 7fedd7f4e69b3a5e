"""The coach, the history and the rules."""

import csv
import re

from playwright.sync_api import expect

from table_steps import bet, button, cards, choose, figure, open_guest, press, switch_to
from visiting import expect_state, visit


def test_the_coach_hints_waits_or_keeps_quiet(page, site_url):
    visit(page, site_url + "#game=pan9&player=2h,3h")
    coach = page.get_by_test_id("coach")
    bet(page, ante=100)
    press(page, "Deal", "Skip guide")
    assert figure(page, "draw-ante") == -21.14
    expect(coach).to_contain_text("Stand: on average it does 11¢ better than drawing. Basic")
    choose(page, coach="off")
    expect(coach).to_have_text("")
    choose(page, coach="quiz")
    expect(coach).not_to_contain_text("11¢")
    expect(page.get_by_test_id("draw-ante")).to_have_text("–")
    press(page, "Draw")
    expect(coach).to_contain_text("✓ Sound basic strategy")


def test_practice_is_marked_and_mistakes_can_be_retried(page, site_url):
    visit(page, site_url + "#game=ez9&player=6s,3h,5d&dealer=4c,4d,Ks")
    press(page, "Pick")
    bet(page, main=5)
    press(page, "Deal")
    expect(page.locator("#player-score")).to_be_empty()
    press(page, "Pick the 6 of spades", "Check")
    expect(page.get_by_test_id("notice")).to_contain_text("single card never plays")
    press(page, "Pick the 5 of diamonds", "Check")
    expect(page.get_by_test_id("coach")).to_contain_text("6 + 3 makes 9")
    assert figure(page, "bankroll") == 1005
    press(page, "History", "Coach")
    expect(page.get_by_role("dialog")).to_contain_text("0.0%")
    press(page, "Retry my mistakes (1)", "6 of spades", "3 of hearts", "Check my pick")
    expect(page.get_by_role("dialog")).to_contain_text("✓ Right")
    press(page, "All done")
    expect(page.get_by_role("dialog")).to_contain_text("No mistakes are waiting")


def test_history_replays_and_exports(page, site_url):
    visit(page, site_url + "#game=pan9&player=Ac,2h,3d&dealer=Ks,Qh,Jd&seed=record")
    bet(page, ante=5)
    press(page, "Deal", "Draw")
    expect(page.locator("#call")).to_have_text("You win with a three-card 6. Ante pushes.")
    switch_to(page, "EZ-9")
    bet(page, main=25)
    press(page, "Deal", "Deal")
    latest, saved = cards(page, "player"), page.evaluate("JSON.stringify(sessionStorage)")
    press(page, "History")
    with page.expect_download() as download:
        press(page, "Export CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["game"] for row in rows] == ["Pan N9ne", "EZ-9", "EZ-9"]
    assert float(rows[-1]["bankroll"]) == figure(page, "bankroll")

    press(page, "Replay round 1")
    expect(page.locator("#replay-mark")).to_have_text("Replay of round 1")
    expect(page.locator("#call")).to_contain_text("three-card 6")
    expect_state(page, "betting")
    assert cards(page, "player") == ["Ac", "2h", "3d"]
    for live in ("edge-main", "deal"):
        expect(page.get_by_test_id(live)).to_be_hidden()
    page.keyboard.type("d")
    assert cards(page, "player") == latest
    assert page.evaluate("JSON.stringify(sessionStorage)") == saved

    page.keyboard.type("d" * 20)
    press(page, "History")
    press(page, "Show older rounds", "Replay round 2", "Back to the table", "History")
    expect(button(page, "Replay round 2")).to_be_in_viewport()


def test_luck_and_the_shoe(page, site_url):
    visit(page, site_url + "#game=ez9&seed=roads")
    page.get_by_text("Through the shoe", exact=True).click()
    expect(page.locator("#rank-K")).to_have_text("48")
    page.keyboard.type("b" + "d" * 12)
    assert sum(map(int, page.locator(".ranks dd").all_text_contents())) == 432 - 72
    assert page.locator("#spark-main").get_attribute("d").count("L") == 12
    press(page, "History", "Luck")
    amounts = page.locator(".tiles b").all_text_contents()
    *parts, result = (float(text.replace("−", "-").replace("$", "")) for text in amounts)
    assert round(sum(parts), 2) == result == figure(page, "bankroll") - 1000
    press(page, "Close")
    open_guest(page, "#game=pan9&decks=6")
    expect(page.locator("#rank-9")).to_have_text("24")


def test_the_card_room_page_prints_alone_on_one_sheet(page, site_url):
    visit(page, site_url + "#game=ez_baccarat")  # whose drawing grid makes it the longest
    press(page, "Rules")
    page.evaluate("window.print = () => {}")
    press(page, "Print the card-room page")
    page.emulate_media(media="print")
    printed = " ".join(page.locator("body").inner_text().split())
    assert printed.startswith("A first visit to a card room: EZ Baccarat How to play")
    assert "$10 $16.29 $160.00 $176.29 11.02%" in printed
    assert "strategy card" not in printed
    sheets = page.pdf(format="Letter", margin={"top": "15mm", "bottom": "15mm"})
    assert re.search(rb"/Count (\d+)", sheets)[1] == b"1"


def test_the_rules_open_at_the_game_and_print_its_card_alone(page, site_url):
    visit(page, site_url + "#game=pan9")
    press(page, "Rules")
    expect(page.get_by_role("heading", name="How to play Pan N9ne")).to_be_visible()
    for words in ("This pay is inferred", "house wins in the long run", "They are ours"):
        expect(page.get_by_text(words)).to_be_visible()
    card = page.locator(".strategy-card tbody tr")
    expect(card.first).to_contain_text("Draw−37.0%−91.9%")
    expect(card.last).to_contain_text("Stand+3.6%+85.8%")
    expect(button(page, "Print the strategy card")).to_be_visible()
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert printed.startswith("Pan N9ne strategy card")
    assert "House rules" not in printed
