"""The first minute, the roads, the squeeze, paying out and Today's shoe."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from pannine import analyze
from pannine.modes.day import DAY_ROUNDS
from pannine.play.roads import Roads
from pannine.rules.games import GAMES
from pannine.rules.money import signed_dollars
from playing import guest, play_round
from saving_steps import cards_on_view, reload
from table_steps import bet, button, cards, figure, number, press, switch_to
from visiting import expect_state, visit


def marks(page, road):
    return page.get_by_test_id(f"road-{road}").evaluate(
        "road => [...road.children].map(mark => mark.dataset.mark)"
    )


def test_the_first_round_is_taught_in_place_and_the_guide_can_be_called_back(page, site_url):
    visit(page, site_url + "#game=pan9")
    lesson, coach = page.locator("#sign"), page.get_by_test_id("coach")
    expect(lesson).to_contain_text("Closest to 9 wins. This is play money.")
    expect(page.locator("dialog[open]")).to_have_count(0)
    press(page, "House edge")
    expect(page.get_by_role("dialog")).to_contain_text("each $100 bet loses $2.05")
    page.mouse.click(2, 2)
    bet(page, ante=5)
    press(page, "Deal")
    expect(coach).to_contain_text("Draw takes one more card")
    press(page, "Skip guide")
    expect(coach).not_to_contain_text("Draw takes")
    press(page, "Stand", "Settings", "Guide me through a round")
    expect(lesson).to_contain_text("You may draw one more card")

    page.locator("#choose-game").click()
    for key, game in GAMES.items():
        edge = -100 * analyze(key).bets[game.headline_bet.key].ev
        expect(button(page, game.name)).to_contain_text(f"{float(edge):.2f}%")


def test_a_shared_hand_is_watched_for_nothing_and_can_then_be_played(page, site_url):
    visit(page, site_url + "#game=pan9&player=7c,9d,Ah&dealer=Ks,4h,2d")
    bet(page, ante=25)
    press(page, "Watch this hand")
    assert (cards_on_view(page), figure(page, "bankroll")) == ("7c 9d Ah / Ks 4h 2d", 1000)
    expect(page.locator("#player-working")).to_have_text("7 + 9 + 1 = 17, so 7")
    expect(page.locator("#guest")).not_to_contain_text("chosen")
    press(page, "Start again")
    bet(page, ante=25, tie=5)
    press(page, "Deal", "Draw")
    expect(page.locator("#player")).to_have_attribute("data-won", "")
    expect(page.locator("#winnings-ante .chip")).to_be_visible()
    expect(page.locator("#stack-tie .chip")).to_be_hidden()
    expect(page.locator("#net")).to_have_text("Won $20")
    press(page, "Won $20")
    expect(page.get_by_role("dialog").get_by_role("row").last).to_have_text("Total$30+$20")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("draw-ante")).to_be_hidden()
    press(page, "Deal")
    assert figure(page, "bankroll") == 990


def test_five_roads_follow_the_shoe_and_give_the_true_chances(page, site_url):
    link = "#game=baccarat&seed=roads"
    visit(page, site_url + link)
    table, seen, winners, pairs = guest(link), [], "", [0, 0]
    for _ in range(40):
        page.keyboard.type("d")
        hands = [hand.split() for hand in play_round(table).split(" / ")]
        mine, theirs = (
            sum("0A23456789".find(c[0]) for c in hand if c[0] not in "TJQK") % 10 for hand in hands
        )
        winners += "P" if mine > theirs else "B" if mine < theirs else "T"
        pairs = [n + (hand[0][0] == hand[1][0]) for n, hand in zip(pairs, hands, strict=True)]
        seen += hands[0] + hands[1]
    roads = Roads()
    for winner in winners:
        roads.add(winner)
    report = analyze("baccarat", seen=[str(table.live.burn[0]), *seen])
    for _ in ("as it was dealt", "as it was saved"):
        assert "".join(marks(page, "bead")) == winners
        assert "".join(marks(page, "big")) == winners.replace("T", "")
        for name, road in roads.derived.items():
            assert marks(page, name) == [cell.mark for cell in road.cells]
        ties = page.locator("#road-big [data-ties]").evaluate_all(
            "all => all.map(t => t.dataset.ties)"
        )
        assert sum(map(int, ties)) == winners.count("T") > 0
        assert [
            page.locator(f"[data-{side}-pair]").count() for side in ("player", "banker")
        ] == pairs
        expect(page.locator("#road-pairs")).to_have_text(
            f"Pairs: Banker {pairs[1]}, Player {pairs[0]}."
        )
        for mark, key in {"P": "player", "B": "banker", "T": "tie"}.items():
            chance = 100 * report.bets[key].outcomes[0].probability
            expect(page.locator(f"#road-chance-{mark}")).to_have_text(f"{float(chance):.2f}%")
            expect(page.locator(f"#road-total-{mark}")).to_have_text(str(winners.count(mark)))
        for name, colour in roads.ask("B").items():
            expect(page.locator(f"#ask-B-{name}")).to_have_attribute("data-colour", colour)
        reload(page)
    expect(page.locator("#roads")).to_contain_text("Roads predict nothing")
    switch_to(page, "EZ Baccarat")
    expect(page.locator("#roads-title")).to_have_text("EZ Baccarat roads")
    assert marks(page, "bead") == []


def test_a_squeezed_card_enters_the_page_only_when_it_is_bent(page, site_url):
    def holds(card):
        return f'data-card="{card}"' in page.content()

    def drag(across, down):
        box = card.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + across * box["width"], y + down * box["height"], steps=3)

    def wait_for_card(turned):
        expect(page.locator("#squeeze-seen [role=img]:not(.down)")).to_have_count(turned)
        expect(page.locator("#reverse")).to_have_attribute("data-card", "back")

    visit(page, site_url + "#game=baccarat&player=2c,4d&dealer=Kh,3s,9d")
    card = button(page, "Turn the card")
    bet(page, banker=5)
    press(page, "Squeeze", "Deal")
    wait_for_card(0)
    assert not any(map(holds, ("2c", "4d", "Kh", "3s", "9d")))
    drag(0, -0.4)
    expect(card).to_have_attribute("data-edge", "bottom")
    assert (holds("2c"), holds("4d")) == (True, False)
    page.mouse.up()
    expect(page.locator("#flap")).to_be_hidden()
    expect(page.locator("#odds-source")).to_contain_text("416")
    touch = page.context.new_cdp_session(page)
    box = card.bounding_box()
    first, second = ({"x": box["x"] + 9, "y": box["y"] + 30 * n, "id": n} for n in (1, 2))

    def fingers(change, *points):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{change}", "touchPoints": points})

    fingers("Start", first)
    fingers("Move", first | {"x": first["x"] + 0.3 * box["width"]})
    fingers("Start", first | {"x": first["x"] + 0.3 * box["width"]}, second)
    fingers("End", second)
    fingers("Move", first | {"x": first["x"] + 1.2 * box["width"]})
    expect(card).to_have_attribute("style", re.compile(r"0\.66"))
    fingers("Cancel")
    expect(page.locator("#flap")).to_be_hidden()
    for dialog in ("Rules", "Tie return table"):
        press(page, dialog, "Close")
    wait_for_card(0)
    drag(1, 0)
    expect(card).to_have_attribute("data-edge", "left")
    page.mouse.up()
    expect(page.locator("#odds-source")).to_contain_text("415")
    for turned in (1, 2, 3):
        wait_for_card(turned)
        card.click()
    wait_for_card(4)
    # Banker's 3 against 6, with a 2, a 3, a 4 and a king gone.
    expect(page.get_by_test_id("outs").get_by_role("row")).to_have_text(
        [
            f"Win4 5 6{95 / 412:.2%}",
            f"Push3{31 / 412:.2%}",
            f"LoseA 2 7 8 9 10 J Q K{286 / 412:.2%}",
        ]
    )
    assert (holds("9d"), figure(page, "bankroll"), marks(page, "bead")) == (False, 995, [])
    reload(page)
    assert (cards_on_view(page), marks(page, "bead")) == ("2c 4d / Kh 3s 9d", ["P"])
    press(page, "Deal", "Turn them all")
    expect_state(page, "betting")
    assert "back" not in cards(page, "dealer")


@pytest.mark.browser_context_args(permissions=["clipboard-read", "clipboard-write"])
def test_todays_shoe_ends_in_a_result_to_share(page, site_url):
    visit(page, site_url + "#game=pan9")
    page.clock.set_fixed_time(datetime.fromisoformat("2027-01-31T12:00"))
    page.locator("#choose-game").click()
    press(page, "Today's shoe")
    link = "#game=pan9&day=2027-01-31"
    expect(page).to_have_url(site_url + link)
    expect(page.locator("#guest")).to_contain_text(f"0 of {DAY_ROUNDS} rounds")
    expect(page.locator("#guest")).to_contain_text("Today's shoe.")
    page.keyboard.type("b" + "ds" * (DAY_ROUNDS + 1))
    table = guest(link)
    for _ in range(DAY_ROUNDS):
        play_round(table, "stand")
    press(page, "See my result")
    expect(page.locator(".tiles b")).to_have_count(4)
    edge, decisions, luck, result = map(number, page.locator(".tiles b").all_text_contents())
    assert edge + decisions + luck == pytest.approx(result)
    assert result == table.seat.bankroll / 100 - 1000
    assert edge == pytest.approx(-0.0205 * 5 * DAY_ROUNDS, abs=0.2)
    page.get_by_label("Your name").fill("Ana")
    press(page, "Share my result", "Copy result")
    expect(page.get_by_text("Result copied.")).to_be_visible()
    line, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    net = table.seat.totals.net
    assert address == f"{site_url}{link}&result=Ana:{net / 100:.2f}:1:100.00:0"
    assert line == f"Pan Nine · Pan N9ne, the shoe of 2027-01-31 · Ana {signed_dollars(net)}"
    page.keyboard.press("Escape")

    other = page.context.new_page()
    visit(other, f"{site_url}{link}&rival={'wl' * 10}_-250_900_0_1")
    expect(other.locator("#guest")).to_contain_text(f"{DAY_ROUNDS} of {DAY_ROUNDS} rounds")
    results = other.get_by_test_id("standings").locator("b")
    expect(results).to_have_text(list(map(signed_dollars, sorted([net, -250], reverse=True))))
    other.keyboard.press("Escape")
    press(other, "Settings", "Reset")
    other.get_by_role("alertdialog").get_by_role("button", name="Start again").click()
    expect(other.locator("#guest")).to_contain_text("Attempt 2. 2027-01-31: 0 of")
    other.close()

    press(page, "Earlier days")
    expect(page.locator(".kept small")).to_have_text(
        [
            "$0 after 0 rounds · attempt 2",
            f"{signed_dollars(table.seat.totals.net)} after 20 rounds",
        ]
    )
    page.keyboard.press("Escape")
    switch_to(page, "Pan N9ne")
    expect(page.locator("#guest")).to_be_hidden()
