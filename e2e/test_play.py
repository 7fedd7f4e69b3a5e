"""Both games, played in the built site."""

import pytest
from playwright.sync_api import expect

from pannine import analyze
from pannine.rules.ez9 import EZ9
from pannine.rules.pan9 import PAN9
from pannine.web.views.cards import suits_as_text
from table_steps import bet, button, cards, choose, figure, open_guest, press, visit_with_motion
from visiting import expect_state, visit

# Hands, the row of each bet, and the net result of $5 on the main bet and $1 on each other.
EZ9_ROUNDS = [
    ("3d,3d,3d", "Ks,Qh,Jc", "bonus jackpot", 7.5 + 1999.05),
    ("5h,5h,5h", "Ks,Qh,Jc", "faces suited", 249),
    ("6c,6s,6c", "4s,4h,Kc", "tie colour", 99),
    ("Kc,Kh,Kd", "4s,4h,Kc", "lose mixed", -5 + 49),
    ("4c,5d,Ks", "Ac,Ad,Kh", "win lose", 5 - 1),
]
PAN9_ROUNDS = [
    ("9c,Kh", "Ks,Qh,Jd", "win lose by9", 5 - 1 + 15),
    ("8c,Kh", "Ks,Qh,Jd", "win lose by8", 5 - 1 + 8),
    ("7c,Kh", "Ks,Qh,Jd", "win lose by7", 5 - 1 + 6),
    ("Ac,2h,3d", "Ks,Qh,Jd", "six lose by6", -1 + 4),
    ("9c,Kh", "Ks,Qh,4d", "win lose by5", 5 - 1 + 2),
    ("9c,Kh,8d", "Ks,7h", "tie tie lose", 7 - 1),
    ("Kc,Kh", "Ks,9h", "lose lose lose", -7),
]


@pytest.mark.parametrize(("game", "rounds"), [(EZ9, EZ9_ROUNDS), (PAN9, PAN9_ROUNDS)])
def test_every_row_of_every_pay_table(page, site_url, game, rounds):
    visit(page, site_url)
    reached = set()
    for player, dealer, rows, net in rounds:
        open_guest(page, f"#game={game.key}&player={player}&dealer={dealer}")
        bet(page, **{spot.key: spot.minimum // 100 for spot in game.bets})
        press(page, "Deal")
        if game.offers_draw:
            press(page, "Draw" if player.count(",") == 2 else "Stand")
        assert [",".join(cards(page, side)) for side in ("player", "dealer")] == [player, dealer]
        assert figure(page, "bankroll") == pytest.approx(1000 + net)
        for spot, row in zip(game.bets, rows.split(), strict=True):
            reason = suits_as_text(spot.row[row].brief or spot.row[row].name)
            expect(page.locator(f"#why-{spot.key}")).to_have_text(reason)
            reached.add((spot.key, row))
    assert reached == {(spot.key, row) for spot in game.bets for row in spot.row}


def test_the_panel_agrees_with_analyze(page, site_url):
    visit(page, site_url + "#game=ez9&jackpot=11845.27&seed=panel")
    assert (figure(page, "triple-formula"), figure(page, "triple-exact")) == (100.01, 100)
    expect(page.locator(".formula")).to_contain_text("80.47% + 1.65% × 11.84527 = 100.01%")
    page.get_by_role("slider").fill("2000")
    expect(page.get_by_test_id("what-if-return")).to_contain_text("83.77%")
    press(page, "Main return table")
    expect(page.get_by_role("dialog")).to_contain_text("174,363,632,483,040")
    press(page, "Close")
    bet(page, main=5)
    press(page, "Deal")
    seen = " ".join(cards(page, "player") + cards(page, "dealer"))
    report = analyze("ez9", seen=seen, jackpot="11845.27")
    for key, odds in report.bets.items():
        assert figure(page, f"edge-{key}") == float(round(-100 * odds.ev, 2))
    assert figure(page, "break-even") == float(round(report.jackpot.break_even, 2))
    assert figure(page, "fresh-edge-main") == 2.85
    expect(page.locator("#formula-caveat")).to_contain_text("does not apply")

    open_guest(page, "#game=pan9&player=Ks,6d")
    bet(page, ante=5)
    press(page, "Deal")
    assert (figure(page, "draw-ante"), figure(page, "stand-ante")) == (-25.73, 0.2)
    assert figure(page, "bankroll") == 995


def test_the_page_is_the_same_whatever_is_face_down(page, site_url):
    visit(page, site_url)
    pages = []
    for dealer in ("9s,Kh", "2c,2d,5h"):
        open_guest(page, f"#game=pan9&player=Ac,4h&dealer={dealer}")
        bet(page, ante=5)
        press(page, "Deal")
        expect(page.get_by_role("img", name="face-down card")).to_have_count(2)
        pages.append(page.content())
    assert pages[0] == pages[1]


def test_what_is_not_allowed_changes_nothing_and_says_why(page, site_url):
    visit(page, site_url + "#game=pan9&player=Kc,Kh&dealer=Ks,9h")
    notice = page.get_by_test_id("notice")

    def refused(control, why):
        saved = page.evaluate("JSON.stringify(sessionStorage)")
        control.click(force=True)
        expect(notice).to_contain_text(why)
        assert page.evaluate("JSON.stringify(sessionStorage)") == saved

    refused(button(page, "Deal"), "Place a bet on Ante")
    refused(button(page, "Draw"), "Deal first")
    bet(page, tie=100)
    refused(button(page, "Deal"), "side bet needs the Ante")
    refused(page.get_by_test_id("bet-tie"), "limit is $100")
    for _ in range(5):
        bet(page, ante=100)
    press(page, "Deal")
    refused(button(page, "Clear"), "Finish this hand first")
    press(page, "Stand")
    refused(button(page, "Deal"), "more than your bankroll of $400")


def test_a_rebuy_is_offered_and_counted(page, site_url):
    visit(page, site_url + "#game=pan9&seed=broke")
    page.keyboard.type("4bbbbb")
    for _ in range(200):
        if button(page, "Rebuy").is_visible():
            break
        page.keyboard.type("dh")
    press(page, "Rebuy")
    assert figure(page, "bankroll") == 1000
    press(page, "Record", "Luck")
    expect(page.get_by_role("dialog")).to_contain_text("Rebuys: 1")


@pytest.mark.parametrize("pace", ["casino", "quick", "instant"])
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


def test_a_double_tap_deals_one_round(new_context, site_url):
    page = new_context(has_touch=True).new_page()
    visit(page, site_url)
    bet(page, main=5)
    box, touch = button(page, "Deal").bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + 20, "y": box["y"] + 20}
    now = page.evaluate("Date.now() / 1000")
    for moment, kind in enumerate(("touchStart", "touchEnd") * 2):
        points = [point] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": now + moment * 0.05}
        touch.send("Input.dispatchTouchEvent", event)
    press(page, "Record")
    expect(page.locator(".rounds > li")).to_have_count(1)


def test_no_figure_runs_ahead_of_the_cards(page, site_url):
    visit_with_motion(page, site_url + "#game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc", "quick")
    bet(page, main=5, triple_match=1)
    page.evaluate(
        """() => {
            window.seen = new Set();
            const text = id => document.getElementById(id).textContent;
            new MutationObserver(() => seen.add([
                document.querySelectorAll(".places [role=img]:not([data-card=back])").length,
                text("bankroll"), text("odds-source"), text("jackpot"),
            ].join("|"))).observe(page, {subtree: true, childList: true, attributes: true});
        }"""
    )
    press(page, "Deal")
    expect_state(page, "betting")
    seen = [moment.split("|") for moment in page.evaluate("[...seen]")]
    assert {int(up) for up, *_ in seen} == set(range(7))
    assert "$2,000.03" in {meter for *_, meter in seen}
    for up, bankroll, source, _ in seen:
        assert up == "6" or bankroll == "$994.00"
        assert int("".join(filter(str.isdigit, source))) >= 432 - int(up)
    assert (figure(page, "bankroll"), figure(page, "jackpot")) == (3006.55, 2000)


def test_decks_and_the_cut_card(page, site_url):
    visit(page, site_url)
    choose(page, decks=1, cut=30)
    bet(page, main=5)
    for shoe in ("30 cards", "Shuffle next", "30 cards"):
        press(page, "Deal")
        expect(page.locator("#shoe-count")).to_have_text(shoe)
    choose(page, shuffle="round")
    press(page, "Deal")
    assert figure(page, "edge-main") == figure(page, "fresh-edge-main")


def test_sounds_play_until_muted_and_the_mute_is_remembered(page, site_url):
    page.add_init_script(
        """window.played = [];
        AudioBufferSourceNode.prototype.start = function () {
            played.push(Math.max(...this.buffer.getChannelData(0)));
        }"""
    )
    visit(page, site_url)
    bet(page, main=5)
    page.wait_for_function("() => played.length")
    assert 0.05 < page.evaluate("played[0]") <= 1
    press(page, "Mute")
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    press(page, "Deal", "Record")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("played") == []
