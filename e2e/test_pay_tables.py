"""Every row of every pay table, and every branch of Banker's rule, dealt in the built site."""

import re

import pytest
from playwright.sync_api import expect

from pannine.rules.games import GAMES
from pannine.web.table.views.keys import spot_keys
from table_steps import cards, figure, open_guest
from visiting import visit

BONUS = {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}
# Hands, the row of each bet, and the net result of the least stake on every bet.
ROUNDS = {
    "ez9": [
        ("3d,3d,3d", "Ks,Qh,Jc", "bonus jackpot", 7.5 + 1999.05),
        ("5h,5h,5h", "Ks,Qh,Jc", "faces suited", 249),
        ("6c,6s,6c", "4s,4h,Kc", "tie colour", 99),
        ("Kc,Kh,Kd", "4s,4h,Kc", "lose mixed", -5 + 49),
        ("4c,5d,Ks", "Ac,Ad,Kh", "win lose", 5 - 1),
    ],
    "pan9": [
        ("9c,Kh", "Ks,Qh,Jd", "win lose by9", 5 - 1 + 15),
        ("8c,Kh", "Ks,Qh,Jd", "win lose by8", 5 - 1 + 8),
        ("7c,Kh", "Ks,Qh,Jd", "win lose by7", 5 - 1 + 6),
        ("Ac,2h,3d", "Ks,Qh,Jd", "six lose by6", -1 + 4),
        ("9c,Kh", "Ks,Qh,4d", "win lose by5", 5 - 1 + 2),
        ("9c,Kh,8d", "Ks,7h", "tie tie lose", 7 - 1),
        ("Kc,Kh", "Ks,9h", "lose lose lose", -7),
    ],
    "super_pan9": [
        ("Ac,2h,Kd,4s", "6s,Jd,Kc", "win", 5),
        ("5s,2h,Jc", "3c,3d,Qh,As", "tie", 0),
        ("Ks,Qh,Jc,As", "Kc,Qd,Jh,2s", "lose", -5),
    ],
    "baccarat": [
        ("4c,4h", "Ks,7d", "win lose lose pair lose natural lose", 11 + 1 - 3),
        ("Kc,7h", "9s,9d", "lose win lose lose pair lose natural", -0.25 + 11 + 1 - 3),
        ("Kc,9h", "Qs,9d", "tie tie tie lose lose naturals_tie naturals_tie", 8 - 2),
        *(
            (f"Kc,Qh,{by}d", "Ks,Qd,Jh", f"win lose lose lose lose by{by} lose", pay - 4)
            for by, pay in BONUS.items()
        ),
        *(
            ("Kc,Qh,Jd", f"Ks,Qd,{by}h", f"lose win lose lose lose lose by{by}", pay - 4.25)
            for by, pay in BONUS.items()
        ),
    ],
    "ez_baccarat": [
        ("Kc,6h", "Ks,4d,3h", "lose seven lose seven lose", -5 + 40 - 2),
        ("Kc,3h,5d", "Ks,7d", "win lose lose lose eight", 25 - 2),
        ("Kc,6h", "Ks,7d", "lose win lose lose lose", -3),
        ("Kc,7h", "Ks,7d", "tie tie tie lose lose", 8 - 2),
    ],
    "no_commission": [
        ("2c,2d,Kh", "3s,3d", "lose six lose pair pair pair two lose", -2.5 + 27 + 12 - 2),
        ("Kc,5h,Qd", "Ks,2d,4h", "lose six lose lose lose lose three lose", -2.5 + 20 - 5),
        ("Kc,6h", "Ks,7d", "lose win lose lose lose lose lose lose", -6),
        ("Kc,7h", "Ks,6d", "win lose lose lose lose lose lose two", 6 - 5),
        ("Kc,3h,4d", "Ks,6d", "win lose lose lose lose lose lose three", 15 - 5),
        ("Kc,7h", "Ks,7d", "tie tie tie lose lose lose lose lose", 8 - 5),
    ],
    "three_card": [
        ("Kc,Qd,Jh", "Ks,Qh,Jc", "tie tie faces", 20 + 16),
        ("Kc,Qd,Jh", "9s,Qh,Jc", "faces lose lose", 4.75 - 2),
        ("9s,Qh,Jh", "Kc,Qd,Jc", "dealer_faces lose faces", -5 - 1 + 16),
        ("9s,Qh,Jh", "8c,Qd,Jc", "win lose lose", 4.75 - 2),
        ("9s,Qh,Jh", "9c,Td,Jc", "more_faces lose lose", 4.75 - 2),
        ("9s,Th,Jh", "9c,Qd,Jc", "fewer_faces lose lose", -7),
        ("8s,Qh,Jh", "9c,Qd,Jc", "lose lose lose", -7),
    ],
}
# By Banker's score, whether it draws against a stand and then against cards worth 0 to 9.
TABLEAU = {
    2: "D DDDDDDDDDD",
    3: "D DDDDDDDD-D",
    4: "D --DDDDDD--",
    5: "D ----DDDD--",
    6: "- ------DD--",
    7: "- ----------",
}


def test_every_row_of_every_pay_table(page, site_url):
    visit(page, site_url)
    for key, game in GAMES.items():
        reached = set()
        for player, dealer, rows, net in ROUNDS[key]:
            open_guest(page, f"#game={key}&player={player}&dealer={dealer}")
            chips = (
                ("2" if spot.minimum > 100 else "1") + spot_keys(game)[spot.key].lower()
                for spot in game.bets
            )
            choice = "h" if player.count(",") == game.opening_cards else "s"
            page.keyboard.type("".join(chips) + "d" + choice * game.player.chooses)
            dealt = [",".join(cards(page, side)) for side in ("player", "dealer")]
            assert dealt == [player, dealer]
            assert figure(page, "bankroll") == pytest.approx(1000 + net)
            settled = dict(zip(game.bet, rows.split(), strict=True))
            page.locator("#net").click()
            parts = page.locator("dialog[open] tbody th")
            expect(parts).to_have_text(
                [
                    re.compile(
                        re.escape(f"{game.bet[spot].name}: {game.bet[spot].row[row].name} (")
                    )
                    for spot, row in settled.items()
                ]
            )
            page.keyboard.press("Escape")
            reached |= settled.items()
        assert reached == {(spot.key, row) for spot in game.bets for row in spot.row}


def test_every_branch_of_bankers_rule_and_the_reason_given(page, site_url):
    def watch(player, banker):
        open_guest(page, f"#game=baccarat&player={player}&banker={banker}")
        page.keyboard.type("w")
        return [len(cards(page, side)) for side in ("player", "dealer")]

    visit(page, site_url)
    reason = page.get_by_test_id("coach")
    for score, row in TABLEAU.items():
        assert watch("Kc,6h", f"Ks,{score}d") == [2, 2 + (row[0] == "D")]
        against = row[2:]
        # Both ends, and each side of every change.
        for drawn in (n for n in range(10) if n in {0, 9} or len(set(against[n - 1 : n + 2])) > 1):
            draws = against[drawn] == "D"
            assert watch(f"Kc,5h,{'QA23456789'[drawn]}c", f"Ks,{score}d") == [3, 2 + draws]
            verb = "draws" if draws else "stands"
            if len(set(against)) > 1:
                expect(reason).to_contain_text(f"Banker {verb}: {score} draws")
                expect(reason).to_contain_text(f"Player drew {drawn}.")
            else:
                held = "opened on" if draws else "has"
                expect(reason).to_contain_text(f"Banker {held} {score}, and always {verb}")
    for naturals in (("Kc,8h", "Ks,Qd"), ("Kc,Qh", "Ks,9d")):
        assert watch(*naturals) == [2, 2]
        expect(reason).to_contain_text("nobody draws")
    assert figure(page, "bankroll") == 1000
