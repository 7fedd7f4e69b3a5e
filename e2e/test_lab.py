"""The Lab in a real browser: each part, its worker, its links and its tools."""

import csv
import io
import json
import re

from playwright.sync_api import expect

import pannine
from accessibility import axe_faults
from lab_pages import OWN_GAME
from pannine.cli import main
from pannine.links.setups import game_pairs, write_pairs
from pannine.odds.figures import percent
from pannine.rules.loading import read_game
from visiting import expect_state, run_python, single_file_url

DESKTOP, PHONE = {"width": 1366, "height": 650}, {"width": 360, "height": 560}
SIMPLE = "tags=0,1,1,1,1,1,0,0,-1,-1&trigger=5"


def open_lab(page, url, viewport=DESKTOP):
    page.set_viewport_size(viewport)
    page.emulate_media(reduced_motion="reduce")
    page.goto(url)
    expect(answer(page)).to_be_visible()


def answer(page):
    return page.get_by_test_id("lab-answer")


def press(page, name):
    page.locator("#lab").get_by_role("button", name=name, exact=True).first.click()


def field(page, name):
    return page.locator(f'#lab [name="{name}"]')


def unfold_setup(page):
    page.locator("#lab-fold-setup").click()


def retype(page, name, keys):
    field(page, name).select_text()
    page.keyboard.type(keys)


def expect_job(page, kind, state):
    runner = page.locator(f"#lab-runner-{kind}")
    expect(runner).to_have_attribute("data-job", state, timeout=120_000)


def exported(page):
    with page.expect_download() as download:
        press(page, "Export CSV")
    return list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def assert_accessible(page):
    assert axe_faults(page) == []
    size = page.viewport_size
    for width in (320, 667, 1000, 1366):
        page.set_viewport_size({"width": width, "height": size["height"]})
        assert page.locator("#lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth"), width
    page.set_viewport_size(size)


def test_every_part_answers_its_question_on_a_phone_and_passes_axe(page, site_url):
    open_lab(
        page, site_url + "#lab=returns&game=ez9&rounds=20000&runs=3&evening=30&samples=4000", PHONE
    )
    answers = {
        "Each bet": "Main $97.15 and Triple Match $83.77",
        "The jackpot": "from a jackpot of $11,845.27",
        "Counting": "No, assuming $5 on Main in every round. Staking $500 on Main when it is good",
        "Track the cards": "No bet favours the player.",
        "Scorecard": "Press the winner of each round",
        "My evening": "for 30 rounds: you finish ahead on",
        "The long run": "Over 20,000 rounds Main averaged",
    }
    for tab, words in answers.items():
        press(page, tab)
        if tab == "The long run":
            press(page, "Deal the rounds")
            expect(page).to_have_url(re.compile("seed=run-"))
            expect_job(page, "simulation", "done")
        expect(answer(page)).to_contain_text(words, timeout=120_000)
        assert_accessible(page)
        if tab not in {"Track the cards", "Scorecard"}:
            page.locator("#lab").evaluate("lab => lab.scrollTo(0, 0)")
            expect(page.get_by_role("link", name="Play this table")).to_be_in_viewport(ratio=1)
    exported(page)
    expect(page.get_by_text("Exported as pannine-ez9-simulation.csv.")).to_be_in_viewport(ratio=1)


def test_results_follow_typing_and_a_refusal_keeps_the_value_from_before(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=pan9", PHONE)
    page.get_by_role("button", name="standard pays").click()
    edge = page.get_by_test_id("lab-edge-tie")
    retype(page, "pay.tie.tie", "8:1")
    expect(page.get_by_text("Tie favours the player by 0.67%.")).to_be_visible()
    expect(page.locator(".lab-edges")).to_be_in_viewport()
    retype(page, "decks", "150")
    expect(field(page, "decks")).to_have_accessible_description(
        "Decks must be a whole number from 1 to 100, not “150”. “8” is still in use."
    )
    expect(edge).to_have_text("\u22120.67%")
    assert page.url.endswith("#lab=returns&game=pan9&pays=tie.tie:8")
    assert_accessible(page)
    press(page, "Back to the standard table")
    expect(field(page, "pay.tie.tie")).to_have_value("7")
    expect(edge).to_have_text("10.51%")

    page.get_by_role("combobox", name="Game").select_option(label="Baccarat")
    expect(page.get_by_test_id("lab-edge-banker")).to_have_text("1.06%")
    page.goto(site_url + "#lab=returns&game=pan9&decks=0).")
    expect(page.locator("#lab-notices")).to_contain_text("from 1 to 100, not “0”")


def test_the_finder_leads_to_a_card_a_check_and_the_trainer(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=pan9&samples=4000&level=1&shoes=100")
    # In one go, so that the search cannot have ended in between.
    page.evaluate(
        """() => {
          document.querySelector("#lab-tabs [data-value=counting]").click();
          document.querySelector(".lab-brief button").click();
        }"""
    )
    expect(page.get_by_role("button", name="Search again")).to_be_focused()
    expect_job(page, "counting", "cancelled")
    press(page, "Search again")
    expect_job(page, "counting", "done")
    card = page.get_by_test_id("pocket-card")
    expect(card).to_contain_text("Dragon at +5")
    expect(card).to_contain_text("+1 2 3 4 5 6 0 A 7 8 \u22121 9 10 J Q K")
    expect(answer(page)).to_contain_text("not worth the trouble")
    retype(page, "wager", "500")
    expect(answer(page)).to_contain_text(
        "Yes, assuming $5 on Ante in every round. Staking $500 on Dragon"
    )
    retype(page, "stake.ante", "500")
    expect(answer(page)).to_contain_text("No, assuming $500 on Ante in every round.")
    expect(card).to_be_hidden()
    expect(field(page, "stake.ante")).to_be_focused()
    retype(page, "stake.ante", "5")
    press(page, "Deal the shoes")
    expect(page.get_by_role("table", name="100 shoes dealt")).to_be_visible(timeout=120_000)
    expect(page.get_by_role("table", name="on every bet")).to_be_visible(timeout=120_000)
    expect(page.locator("body")).not_to_have_attribute("data-working", "")
    assert_accessible(page)

    run_python(page, "import js; js.window.print = lambda: None")
    press(page, "Print card")
    page.evaluate("dispatchEvent(new Event('afterprint'))")  # Chrome on Android fires it early
    page.emulate_media(media="print")
    assert page.locator("#lab").inner_text().split() == card.inner_text().split()
    page.emulate_media(media="screen")

    page.get_by_role("link", name="Train at the table").click()
    expect(page.get_by_test_id("trainer-line")).to_have_text(
        "Bet Dragon when the true count is +5 or more."
    )


def test_the_tracker_takes_a_press_a_card_and_survives_a_reload(page, site_url):
    open_lab(page, site_url + f"#lab=tracker&game=pan9&decks=1&{SIMPLE}", PHONE)
    three = page.get_by_role("button", name="Remove 3 ")
    place = three.bounding_box()
    three.dblclick()
    page.keyboard.type("k2462659")
    press(page, "Undo")
    page.reload()
    edge = pannine.analyze("pan9", decks=1, seen="3 3 K 2 4 6 2 6 5").bets["dragon"].ev
    expect(answer(page)).to_have_text(f"Dragon favours the player by {percent(edge)}.")
    expect(page.get_by_test_id("lab-running")).to_have_text("+7")
    assert three.bounding_box() == place
    for part in (answer(page), page.get_by_role("button", name="New shoe")):
        expect(part).to_be_in_viewport(ratio=1)
    press(page, "New shoe")
    expect(page.get_by_test_id("lab-running")).to_have_text("0")
    field(page, "seen").fill("10♠, k、5")
    expect(page.get_by_test_id("lab-running")).to_have_text("\u22121")

    page.evaluate("location.hash = '#lab=tracker&game=baccarat&results=BBP'")
    banker = page.get_by_role("button", name="Banker", exact=True)
    expect(banker).to_be_in_viewport(ratio=1)
    press(page, "Player pair")
    banker.dblclick()
    page.keyboard.type("t")
    beads = page.get_by_test_id("road-bead").locator("[data-mark]")
    expect(beads).to_have_count(6)
    assert page.url.endswith("results=BBPB%28p%29BT")
    expect(page.get_by_test_id("scorecard-system")).to_contain_text("9 shoes in 10", timeout=60_000)
    assert_accessible(page)
    sheet = {
        "name": "shoe.csv",
        "mimeType": "text/csv",
        "buffer": "局,结果\n1,庄\n2,闲".encode("utf-16"),
    }
    page.get_by_label("Open a file").set_input_files(sheet)
    expect(beads).to_have_count(2)

    log = {**sheet, "buffer": "Año;Side;Result\n1;Tie;Push\n2;P;Won\n3;B;Lost".encode("cp1252")}
    page.get_by_label("Open a file").set_input_files(log)
    expect(page.get_by_test_id("choosing")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("button", name="Column 2, “Side” 3 results").click()
    expect(beads).to_have_count(3)
    expect(page.get_by_role("button", name="Take it back")).to_be_focused()
    page.keyboard.press("Enter")
    expect(beads).to_have_count(2)


def test_every_mark_of_a_long_scorecard_is_on_the_paper(page, site_url):
    open_lab(page, site_url + "#lab=scorecard&game=baccarat&results=" + "BPPBTBBBPBP" * 9)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 672, "height": 900})  # A4, within its margins
    lost = """marks => marks.filter(mark => {
      const box = mark.getBoundingClientRect();
      const road = mark.closest(".road").getBoundingClientRect();
      return box.left < road.left || box.right > road.right || box.bottom > road.bottom
        || road.right > innerWidth || getComputedStyle(mark).printColorAdjust != "exact";
    }).length"""
    marks = page.locator("#lab .road .mark")
    assert (marks.count() > 400, marks.evaluate_all(lost)) == (True, 0)


def test_the_table_is_played_from_the_lab_and_its_shoe_is_brought_back(page, site_url):
    open_lab(page, site_url + "#lab=returns&game=pan9&pays=tie.tie:8&seen=Ac,Ac")
    edge = page.get_by_test_id("lab-edge-tie").text_content()
    page.get_by_role("link", name="Play this table").click()
    expect(page.get_by_test_id("edge-tie")).to_contain_text(edge.lstrip("\u2212"))
    empty_spot = page.get_by_test_id("bet-ante").text_content()
    page.get_by_test_id("bet-ante").click()
    expect(page.get_by_test_id("bet-ante")).not_to_have_text(empty_spot)
    page.locator("#to-lab").click()
    page.get_by_role("link", name="Play this table").click()
    expect(page.get_by_test_id("deal")).to_be_visible()
    expect(page.get_by_test_id("bet-ante")).to_have_text(empty_spot)
    page.locator("#to-lab").click()
    unfold_setup(page)
    press(page, "Back to the standard table")
    press(page, "Take the shoe in play")
    expect(field(page, "seen")).to_have_value("Ac Ac")
    expect(page.get_by_test_id("lab-edge-tie")).to_have_text(edge)


def test_a_long_run_goes_on_while_the_table_is_played_and_cancel_keeps_its_result(page, site_url):
    with page.expect_worker(timeout=120_000) as started:
        open_lab(page, site_url + "#lab=simulation&game=ez9&rounds=10000000")
    expect(answer(page)).to_contain_text("averaged")
    expect(page.get_by_role("progressbar", name="Work done")).to_be_visible()

    page.evaluate("location.hash = '#game=ez9&player=4c,5d,Ks&dealer=Ac,Ad,Kh'")
    page.get_by_role("button", name="$5 chip", exact=True).click()
    page.get_by_test_id("bet-main").click()
    page.get_by_test_id("deal").click()
    expect(page.get_by_test_id("bankroll")).to_contain_text("1,005")
    expect(page.locator("body")).to_have_attribute("data-working", "")

    page.locator("#to-lab").click()
    press(page, "My evening (working)")
    with started.value.expect_event("close"):
        press(page, "Cancel")
    expect(page.locator("#lab")).to_contain_text("Cancelled. What was found so far is kept.")
    expect(page.get_by_role("button", name="Deal the rounds")).to_be_focused()
    rounds = answer(page).text_content().split("Over ")[1].split()[0].replace(",", "")
    unfold_setup(page)
    retype(page, "decks", "6")
    expect(page.get_by_test_id("lab-stale")).to_contain_text("EZ-9 · 12 decks")
    (link,) = (row[1] for row in exported(page) if row[:1] == ["Link"])
    assert link.removesuffix(f"&rounds={rounds}&runs=1") == f"{site_url}#lab=simulation&game=ez9"
    assert_accessible(page)


def test_a_worker_that_dies_is_reported_and_can_be_restarted(page, site_url, problems, capsys):
    problems.expect("out of memory")
    with page.expect_worker(timeout=120_000) as started:
        open_lab(page, site_url + "#lab=simulation&game=pan9&rounds=5000&runs=1&seed=monday")
    expect_job(page, "simulation", "done")
    started.value.evaluate("() => { onmessage = () => { throw new Error('out of memory') } }")
    press(page, "Deal the rounds")
    expect_job(page, "simulation", "failed")
    expect(page.locator("#lab")).to_contain_text("out of memory")
    expect_state(page, "betting")
    press(page, "Restart")
    expect_job(page, "simulation", "done")

    main(["simulate", "pan9", "--rounds", "5000", "--seed", "monday", "--json"])
    in_a_terminal = json.loads(capsys.readouterr().out)["bets"]["dragon"]["mean"]
    press(page, "Dragon")
    expect(answer(page)).to_contain_text(f"Dragon averaged {percent(in_a_terminal, signed=True)}")


def test_an_evening_follows_its_fields_and_drops_a_run_that_is_outdated(page, site_url):
    open_lab(page, site_url + "#lab=evening&game=pan9&stake.tie=0&stake.dragon=0&evening=1")
    expect(answer(page)).to_contain_text("on average $0.10 down")
    field(page, "bankroll").fill("4")
    expect(field(page, "bankroll")).to_have_accessible_description(
        re.compile(r"\$4 cannot cover one round")
    )
    field(page, "bankroll").fill("100,000")
    field(page, "evening").fill("10000")
    expect(answer(page)).to_contain_text("estimate", timeout=60_000)
    (worker,) = page.workers
    with worker.expect_event("close"):
        field(page, "evening").fill("2")
    expect(answer(page)).to_contain_text("for 2 rounds")
    expect(page.get_by_test_id("lab-stale")).to_have_count(0)

    field(page, "system").select_option(label="Martingale")
    expect(answer(page)).to_contain_text("A $5 Martingale on Ante with $100,000, for 2 rounds")
    page.get_by_role("link", name="Watch it play").click()
    expect(page.get_by_text("The evening is over.").first).to_be_visible(timeout=60_000)


def test_export_share_and_print(page, site_url):
    link = site_url + "#lab=returns&game=ez9&jackpot=5032.67"
    open_lab(page, link)
    rows = exported(page)
    assert ["Link", link] in rows
    assert [row[3] for row in rows if row[:1] in (["Main"], ["Triple Match"])] == [
        "2.8514%",
        "11.232%",
    ]

    run_python(page, "import js; js.window.print = lambda: setattr(js.window, 'printed', True)")
    press(page, "Print")
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("#lab-controls")).to_be_hidden()
    expect(page.locator(".lab-described")).to_have_css("color", "rgb(51, 51, 51)")
    page.emulate_media(media="screen")

    page.emulate_media(forced_colors="active")
    expect(page.locator(".lab-split-bar .shade-0").first).to_have_css(
        "background-color", "rgb(233, 199, 102)"
    )

    press(page, "Share link")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(link)


def test_a_designers_game_is_counted_in_the_single_file_offline(page, site_files, tmp_path):
    page.context.set_offline(True)
    keys = {"lab": "counting", **game_pairs(read_game(OWN_GAME)), "bet": "by2", "samples": 4000}
    open_lab(page, single_file_url(site_files, tmp_path) + write_pairs(keys), PHONE)
    expect_job(page, "counting", "done")
    expect(page.get_by_test_id("pocket-card")).to_contain_text("Mine & <b>yours")
    assert page.locator("#lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth")
    page.get_by_role("link", name="Train at the table").click()
    expect(page.get_by_test_id("trainer-line")).to_contain_text("Bet By <i>2 when")


def test_two_students_play_from_the_single_file_and_are_on_the_teachers_chart(
    page, site_files, tmp_path
):
    page.context.set_offline(True)
    site = single_file_url(site_files, tmp_path)
    open_lab(page, site + "#lab=simulation&simulate=class&game=baccarat&class=3&code=4b")
    link, teachers = page.get_by_test_id("class-link").get_attribute("href"), page.url
    results = {}
    for name in ("Ana", "12"):
        page.evaluate("link => location.hash = link", link)
        page.get_by_label("Your number or name").fill(name)
        page.get_by_role("button", name="Start", exact=True).click()
        for played in range(3):
            expect(page.get_by_text(f"{played} of 3 rounds")).to_be_visible()
            page.get_by_test_id("deal").click()
            expect_state(page, "betting")
        expect(page.get_by_text("3 of 3 rounds")).to_be_visible()
        results[name] = page.get_by_test_id("class-result").text_content()
    assert len(set(results.values())) == 2

    page.goto(teachers)
    field(page, "students").fill("Ana\n12")
    expect(page.get_by_test_id("class-results")).to_have_count(0)
    press(page, "Show the results")
    expect(answer(page)).to_contain_text("of 2 students", timeout=120_000)
    for name, result in results.items():
        row = page.get_by_test_id("class-results").get_by_role("row", name=re.compile(f"^{name} "))
        expect(row.get_by_role("cell").first).to_have_text(result)
    expect(page.locator(".chart-plot .fine")).to_have_count(2)
    assert [row[0] for row in exported(page)] == ["student", *["Ana"] * 3, *["12"] * 3]
    assert_accessible(page)

    run_python(page, "import js; js.window.print = lambda: None")
    press(page, "Print the lesson")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.emulate_media(media="print")
    assert (
        page.locator("#lab").inner_text().split()
        == page.get_by_test_id("lesson").inner_text().split()
    )
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1
