"""The Lab in a real browser: each part, its worker, its links and its tools."""

import csv
import io
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pannine.cli import main
from pannine.odds.figures import percent
from visiting import expect_state, run_python, single_file_url

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 640}
QUESTIONS = {
    "Returns": "What does each bet return?",
    "Jackpot": "When is the jackpot worth it?",
    "Counting": "Can it be beaten?",
    "Evening": "How will my evening go?",
    "Simulation": "Does it really come out that way?",
}


def open_lab(page, url, viewport=DESKTOP):
    page.set_viewport_size(viewport)
    page.emulate_media(reduced_motion="reduce")
    page.goto(url)
    expect(answer(page)).to_be_visible()


def answer(page):
    return page.get_by_test_id("lab-answer")


def press(page, name):
    page.locator("#lab").get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.locator(f'#lab [name="{name}"]')


def expect_job(page, state):
    expect(page.locator("#lab-runner")).to_have_attribute("data-job", state, timeout=60_000)


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.locator("#lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_part_answers_its_question_and_passes_axe(page, site_url, viewport):
    open_lab(page, site_url + "#lab=returns&game=ez9&shoes=10&rounds=20000&evening=30", viewport)
    steps = {
        "Returns": (None, "Main $97.15 and Triple Match $83.77"),
        "Jackpot": (None, "from a meter of $11,845.27"),
        "Counting": ("Deal the shoes", "No, going by 10 shoes."),
        "Evening": (None, "for 30 rounds: you finish ahead on"),
        "Simulation": ("Deal the rounds", "Over 20,000 rounds Main averaged"),
    }
    for tab, (start, words) in steps.items():
        press(page, tab)
        expect(page.get_by_role("heading", name=QUESTIONS[tab])).to_be_visible()
        if start:
            press(page, start)
            expect_job(page, "done")
        expect(answer(page)).to_contain_text(words)
        assert_accessible(page)


def test_results_follow_typing_and_a_refusal_keeps_the_last_good_result(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=pan9", PHONE)
    page.get_by_role("button", name="standard pays").click()
    pay, edge = field(page, "pay.tie.tie"), page.get_by_test_id("lab-edge-tie")
    expect(edge).to_have_text("10.51%")
    pay.fill("8")
    expect(page.get_by_text("Tie favours the player by 0.67%.")).to_be_visible()
    expect(page.locator(".lab-edges")).to_be_in_viewport()
    pay.press_sequentially("x")
    expect(pay).to_have_value("8x")
    expect(pay).to_have_accessible_description(
        "The pay for “Equal scores” must be a number such as 7 or 1.5, not “8x”."
    )
    expect(edge).to_have_text("\u22120.67%")
    assert_accessible(page)
    press(page, "Back to the standard table")
    expect(pay).to_have_value("7")
    expect(edge).to_have_text("10.51%")


def test_a_link_opened_afresh_shows_what_was_entered(page, site_url, new_context):
    open_lab(page, site_url + "#lab=returns")
    press(page, "Pan N9ne")
    press(page, "Perfect play")
    field(page, "decks").fill("2")
    field(page, "seen").fill("10♠, kh")
    press(page, "diamonds")
    page.get_by_role("button", name="Remove 5").click()
    expect(field(page, "seen")).to_have_value("Ts Kh 5d")
    assert page.url.endswith("#lab=returns&game=pan9&decks=2&strategy=perfect&seen=Ts,Kh,5d")

    afresh = new_context().new_page()
    open_lab(afresh, page.url + ").")
    expect(afresh.locator("#lab-part")).to_have_text(page.locator("#lab-part").text_content())

    afresh.goto(site_url + "#lab=returns&game=pan9&decks=0")
    expect(afresh.locator("#lab-notices")).to_contain_text("from 1 to 100, not “0”")
    expect(afresh.get_by_test_id("lab-edge-ante")).to_have_text("2.05%")


def test_the_table_is_played_from_the_lab_and_its_shoe_is_brought_back(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=pan9&pays=tie.tie:8&seen=Ac,Ac")
    edge = page.get_by_test_id("lab-edge-tie").text_content()
    page.get_by_role("link", name="Play this table").click()
    expect(page.get_by_test_id("edge-tie")).to_contain_text(edge.lstrip("\u2212"))
    page.locator('a[href="#lab=returns"]:visible').click()
    press(page, "Back to the standard table")
    press(page, "Take the shoe in play")
    expect(field(page, "seen")).to_have_value("Ac Ac")
    expect(page.get_by_test_id("lab-edge-tie")).to_have_text(edge)


def test_a_long_run_goes_on_while_the_table_is_played_and_cancel_keeps_its_result(page, site_url):
    open_lab(page, site_url + "#lab=simulation&game=ez9&rounds=10000000")
    with page.expect_worker() as started:
        press(page, "Deal the rounds")
    expect(answer(page)).to_contain_text("averaged")
    expect(page.get_by_role("progressbar", name="Work done")).to_be_visible()

    page.evaluate("location.hash = '#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh'")
    page.get_by_role("button", name="$5 chip", exact=True).click()
    page.get_by_test_id("bet-main").click()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.get_by_test_id("bankroll")).to_contain_text("1,005")

    page.locator('a[href="#lab=returns"]:visible').click()
    press(page, "Simulation (working)")
    with started.value.expect_event("close"):
        press(page, "Cancel")
    expect(page.locator("#lab-runner")).to_contain_text("Cancelled. What was found so far is kept.")
    expect(answer(page)).to_contain_text("averaged")
    expect(page.locator("#lab-start")).to_be_focused()
    assert_accessible(page)


def test_a_worker_that_dies_is_reported_and_can_be_restarted(page, site_url, problems, capsys):
    problems.expect("out of memory")
    open_lab(page, site_url + "#lab=simulation&game=pan9&rounds=5000&seed=monday")
    with page.expect_worker() as started:
        press(page, "Deal the rounds")
    expect_job(page, "done")
    started.value.evaluate("() => { onmessage = () => { throw new Error('out of memory') } }")
    press(page, "Deal the rounds")
    expect_job(page, "failed")
    expect(page.locator("#lab-runner")).to_contain_text("out of memory")
    expect_state(page, "betting")
    press(page, "Restart")
    expect_job(page, "done")

    main(["simulate", "pan9", "--rounds", "5000", "--seed", "monday", "--json"])
    in_a_terminal = json.loads(capsys.readouterr().out)["bets"]["dragon"]["mean"]
    press(page, "Dragon")
    expect(answer(page)).to_contain_text(f"Dragon averaged {percent(in_a_terminal, signed=True)}")


def test_an_evening_follows_its_fields_and_a_long_one_is_labelled_simulated(page, site_url):
    open_lab(page, site_url + "#lab=evening&game=pan9&stake.tie=0&stake.dragon=0&evening=1")
    expect(answer(page)).to_contain_text("on average $0.10 down")
    field(page, "bankroll").fill("4")
    press(page, "Work it out")
    expect(field(page, "bankroll")).to_be_focused()
    expect(page.locator("#lab-runner")).to_contain_text("$4 cannot cover one round")
    field(page, "bankroll").fill("1,000")
    field(page, "evening").fill("10000")
    expect(page.locator("#lab caption").first).to_contain_text(
        "simulated evenings, with 95% intervals"
    )


def test_export_share_and_print(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=ez9&jackpot=5032.67")
    with page.expect_download() as download:
        press(page, "Export CSV")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert ["Published edge", "2.8514%", "11.232%"] in rows

    run_python(page, "import js; js.window.print = lambda: setattr(js.window, 'printed', True)")
    press(page, "Print")
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("#lab-controls")).to_be_hidden()
    expect(page.locator(".lab-described")).to_have_css("color", "rgb(51, 51, 51)")
    page.emulate_media(media="screen")

    press(page, "Share link")
    shared = page.get_by_role("dialog").get_by_role("textbox")
    expect(shared).to_have_value(site_url + "#lab=returns&game=ez9&jackpot=5032.67")


def test_the_lab_and_its_worker_run_from_the_single_file_offline(page, site_files, tmp_path):
    page.context.set_offline(True)
    open_lab(page, single_file_url(site_files, tmp_path) + "#lab=evening&game=pan9&evening=10")
    expect(answer(page)).to_contain_text("for 10 rounds: you finish ahead on")
