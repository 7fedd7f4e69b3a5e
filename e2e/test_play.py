"""The panel's figures, refusals and settings, in the built site."""

from playwright.sync_api import expect

from pannine import analyze
from table_steps import bet, button, cards, choose, figure, open_guest, press, visit_with_motion
from visiting import expect_state, visit


def test_the_panel_agrees_with_analyze(page, site_url):
    visit(page, site_url + "#game=ez9&jackpot=11845.27&seed=panel")
    assert (figure(page, "triple-formula"), figure(page, "triple-exact")) == (100.01, 100)
    page.get_by_text("Try another jackpot").click()
    page.get_by_role("slider").fill("2000")
    expect(page.get_by_test_id("what-if-return")).to_contain_text("83.77%")
    press(page, "Back to the live jackpot")
    expect(page.get_by_role("slider")).to_have_value("11850")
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
    assert figure(page, "triple-exact") == float(
        round(100 + 100 * report.bets["triple_match"].ev, 2)
    )
    break_even = figure(page, "break-even")
    press(page, "Play at break-even")
    expect(page.get_by_test_id("triple-exact")).to_have_text("100.00%")
    assert figure(page, "jackpot") == break_even != 11845.27

    open_guest(page, "#game=pan9&player=Ks,6d")
    bet(page, ante=5)
    press(page, "Deal")
    assert (figure(page, "draw-ante"), figure(page, "stand-ante")) == (-25.73, 0.2)
    assert figure(page, "bankroll") == 995
    expect(page.get_by_test_id("total-draw")).to_have_text("−$1.29")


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
    press(page, "Lower my bet", "Deal")
    assert figure(page, "bankroll") == 0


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
            ].join("|"))).observe(page, {
                subtree: true, childList: true, characterData: true, attributes: true,
            });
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
    choose(page, decks=150)
    expect(page.get_by_test_id("notice")).to_contain_text("It stays at 1.")
    press(page, "Settings")
    page.get_by_label("Cards behind the cut").fill("12k")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("notice")).to_contain_text("It stays at 30.")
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
    press(page, "Deal", "History")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("played") == []
