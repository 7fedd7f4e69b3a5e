"""Figures and sentences as the table's views give them, against values found another way."""

import json
import re
from html import unescape

import pytest

from drawing import draw_scene
from pannine import analyze
from pannine.odds.figures import percent
from pannine.rules.cards import parse_cards
from pannine.rules.errors import InputError
from pannine.rules.files import parse_game
from pannine.rules.games import GAMES
from pannine.table.days import DAY_ROUNDS
from pannine.table.house import NotAllowedError
from pannine.table.loading import load
from pannine.table.saving import dump
from pannine.table.scenes import current_scene
from pannine.table.sums import score_sum
from pannine.web.dialogs import day, odds, rules
from pannine.web.dialogs.history import shoe
from pannine.web.table.views import felt, panel
from pannine.web.table.views.dry_run import dry_run
from pannine.web.table.views.keys import ACTION_KEYS, key_name, spot_keys
from playing import OWN_SAVE, guest, play_round
from random_games import random_game


def painted(table):
    paint = draw_scene(current_scene(table), table)
    return {element: value for (element, name), value in paint.items() if name == "text"}


def rows(markup):
    return [
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[hd].*?>(.*?)</t[hd]>", row)]
        for row in re.findall("<tr.*?>(.*?)</tr>", str(markup))
    ]


def rules_page(key):
    return rules.rules_page(GAMES.values(), GAMES[key], GAMES[key].default_decks)


def number(text):
    return float(re.sub("[$,%+]", "", text).replace("−", "-"))


def ante_by_hand(mine, *, draws):
    """Pan N9ne's Ante from eight decks, dealt card by card."""
    left = [128, *[32] * 9]
    for points in mine:
        left[points] -= 1

    def deal(then):
        total, cards = 0, sum(left)
        for points in range(10):
            chance = left[points] / cards
            left[points] -= 1
            total += chance * then(points)
            left[points] += 1
        return total

    def settle(score, theirs):
        return -1 if score < theirs else int(score > theirs and not (draws and score == 6))

    def dealer(score, theirs):
        if theirs > 5:
            return settle(score, theirs)
        return deal(lambda third: settle(score, (theirs + third) % 10))

    def against(score):
        return deal(lambda a: deal(lambda b: dealer(score, (a + b) % 10)))

    return deal(lambda third: against((sum(mine) + third) % 10)) if draws else against(sum(mine))


def test_each_row_of_the_strategy_card_has_its_own_values():
    card = [row for row in rows(rules_page("pan9")) if len(row) == 5][1:]
    assert [row[2] for row in card] == ["Draw"] * 6 + ["Stand"] * 4
    for score, (shown, _, _, draw, stand) in enumerate(card):
        values = [100 * ante_by_hand((0, score), draws=draws) for draws in (True, False)]
        assert int(shown) == score
        assert [number(draw), number(stand)] == pytest.approx(values, abs=0.051)


@pytest.mark.parametrize("key", GAMES)
def test_the_rules_give_each_bets_edge_and_its_rows_in_the_order_of_settling(key):
    page, game = unescape(str(rules_page(key))), GAMES[key]
    for bet, report in zip(game.bets, analyze(key).bets.values(), strict=True):
        assert re.search(f"{bet.name}[^<]*: house edge {percent(-report.ev)}", page)
    listed = [row[0] for row in rows(rules.pay_tables(game)) if row[1] != "Pays"]
    assert listed == [row.name for bet in game.bets for row in bet.rows]


def test_three_faces_stand_above_a_higher_score_on_the_felt():
    printed = [row[0] for row in rows(felt.printing(GAMES["ez9"]))]
    assert printed[:3] == ["2-3-4 or 3-3-3", "Dealer 3 faces", "Higher score"]


def test_a_card_rooms_fee_is_added_to_the_edge():
    assert "on a $5 bet to 21.15%" in str(rules_page("super_pan9"))


def test_the_felt_quotes_this_tables_pays():
    assert "Tie pays 8 to 1" in felt.printing(GAMES["baccarat"])
    assert "8 to 1" not in felt.printing(guest("#game=baccarat&pays=tie.tie:9").game)


@pytest.mark.parametrize("gone", ["", "3d", "Ks,Ks,Kh,3d,3d,5c"])
def test_this_shoes_line_is_the_exact_return_at_any_jackpot(gone):
    text = painted(guest(f"#game=ez9&jackpot=2000.05{gone and '&seen='}{gone}"))
    low, high, live = (
        1 + analyze("ez9", seen=gone, jackpot=jackpot).bets["triple_match"].ev
        for jackpot in (0, 1_000, "2000.05")
    )
    assert text["shoe-line"].startswith(f"{percent(low)} + {percent(high - low)} × jackpot")
    assert (text["shoe-return"], text["full-return"]) == (percent(live), "83.77%")
    assert number(text["break-even"]) == pytest.approx(1_000 * (1 - low) / (high - low), abs=0.005)


def test_the_published_line_says_what_it_is_for_at_another_table():
    for link, label in {"decks=6": "12 decks", "pays=triple_match.mixed:60": "Usual pays"}.items():
        text = painted(guest(f"#game=ez9&{link}"))
        assert text["full-label"] == label
        assert "12 full decks at the usual pays" in text["formula-note"]


def test_the_slider_reaches_any_shoes_break_even():
    scene = current_scene(guest("#game=ez9&decks=3"))
    paint = panel.paint_panel(scene, quiz=False, what_if=None, replaying=False)
    assert 30_000 < number(paint["break-even", "text"]) < int(paint["what-if", "max"])


def test_the_edge_is_explained_with_the_followed_bets_own_figures():
    table = guest("#game=baccarat&decks=8")
    table.add_chip("tie", 500)
    page = str(odds.edge_page(current_scene(table)))
    assert "Tie is at 14.36%: each $100 bet loses $14.36" in page
    assert "for this bet is 9.52%" in page


def test_the_ranks_listed_are_those_that_the_panel_prices():
    table = guest("#game=pan9&decks=1&cut=52")
    play_round(table)
    paint = shoe.paint_shoe(current_scene(table), table.seat.live.trail)
    assert {paint[f"rank-{rank}", "text"] for rank in table.game.ranks} == {"4"}


def test_a_sparkline_ends_where_the_shoe_is_with_its_burn():
    table = guest("#game=baccarat&seed=burn")
    play_round(table)
    live = table.seat.live
    line = shoe.paint_shoe(current_scene(table), live.trail)["spark-tie", "d"]
    gone = len(live.burn) + len(table.history[0].player + table.history[0].dealer)
    assert line.split("L")[-1].split()[0] == f"{100 * gone / 416:.1f}"


def test_a_sum_shows_how_the_score_is_made():
    assert score_sum(GAMES["pan9"], parse_cards("7c 9d")) == "7 + 9 = 16, so 6"
    assert score_sum(GAMES["baccarat"], parse_cards("Tc Ad")) == "0 + 1 = 1"
    assert score_sum(GAMES["ez9"], parse_cards("6c 5d 3h")) == "Best two: 6 + 3 = 9"


def test_winnings_and_losses_stay_on_view_until_the_chips_are_touched():
    table = guest("#game=baccarat&player=Kc,7d&dealer=9s,Kh")
    for bet in ("player", "banker"):
        table.add_chip(bet, 500)
    table.deal()
    text = painted(table)
    assert [text[name] for name in ("stake-player", "stake-banker")] == ["−$5", "+$4.75"]
    assert (text["net"], text["deal-note"]) == ("Lost $0.25", "$10 again")
    table.add_chip("player", 500)
    assert [painted(table)[name] for name in ("stake-player", "stake-banker")] == ["$10", "$5"]


@pytest.mark.parametrize(
    ("game", "stakes", "bankroll", "lowered"),
    [
        ("pan9", {"ante": 500, "tie": 100}, 400.5, {"ante": 400}),
        ("pan9", {"ante": 25, "tie": 100, "dragon": 5}, 60, {"ante": 25, "tie": 35}),
        ("baccarat", {"player": 20, "banker": 20, "tie": 9}, 23, {"player": 20, "tie": 3}),
    ],
)
def test_a_standing_bet_is_lowered_to_the_bankroll(game, stakes, bankroll, lowered):
    table = guest(f"#game={game}&seed=low")
    for bet, amount in stakes.items():
        table.add_chip(bet, 100 * amount)
    table.bankroll = int(100 * bankroll)
    assert painted(table)["offer"] == "Lower my bet"
    table.lower_bets()
    assert table.seat.stakes == {bet: 100 * amount for bet, amount in lowered.items()}
    assert table.why_not_deal() is None


def test_each_game_is_guided_for_one_round_and_again_when_asked():
    table = guest("#game=pan9&seed=guide")
    play_round(table)
    assert "Deal repeats your bet" in painted(table)["guide"]
    play_round(table)
    assert (painted(table)["guide"], load(dump(table)).guided) == ("", False)
    table.switch_game("baccarat")
    assert table.guided
    table.skip_guide()
    assert not table.guided
    table.switch_game("pan9")
    table.recall_guide()
    assert "Closest to 9" in draw_scene(current_scene(table), table)["sign", "html"]
    assert not load(OWN_SAVE).guided


@pytest.mark.parametrize("game", GAMES)
def test_a_days_shoe_is_the_same_for_everyone_and_ends(game):
    mine, yours = (guest(f"#game={game}&day=2027-01-31", seed) for seed in ("mine", "yours"))
    dealt = [play_round(mine) for _ in range(DAY_ROUNDS)]
    assert dealt == [play_round(yours) for _ in range(DAY_ROUNDS)]
    assert dealt[0] != play_round(guest(f"#game={game}&day=2027-02-01"))
    for refused in (
        load(dump(mine)).deal,
        lambda: mine.switch_game("ez9" if game != "ez9" else "pan9"),
    ):
        with pytest.raises(NotAllowedError, match="Today's shoe"):
            refused()
    lines = dict(line.split(": ") for line in day.day_summary(mine).splitlines()[1:])
    causes = sum(number(lines[cause]) for cause in ("House edge", "Decisions", "Luck"))
    assert causes == pytest.approx(number(lines["Result"])) == mine.bankroll / 100 - 1_000
    # These rounds stand on every hand.
    assert (number(lines["Decisions"]) < 0) == mine.game.player.chooses


def test_a_days_first_hand_never_changes():
    assert play_round(guest("#game=ez9&day=2027-01-31")) == "4d 6h 4c / Ad Kd 5s"


@pytest.mark.parametrize("keys", ["day=31/01/2027", "day=2027-13-01", "day=2027-01-31&decks=1"])
def test_a_day_that_cannot_be_read_or_is_altered_is_refused(keys):
    with pytest.raises(InputError, match="day"):
        guest(f"#game=ez9&{keys}")


def test_shortcuts_follow_the_letter_or_else_the_keys_place():
    typed = [("é", "Digit2"), ("и", "KeyB"), ("a", "KeyQ"), ("?", "KeyM"), (",", "KeyM")]
    assert [key_name(*key) for key in typed] == ["2", "B", "A", "?", ","]
    assert ["".join(spot_keys(GAMES[key]).values()) for key in ("ez9", "pan9")] == ["BT", "BTG"]
    for game in GAMES.values():
        assert len({*spot_keys(game).values()} - {*ACTION_KEYS}) == len(game.bets)


@pytest.mark.parametrize("seed", range(6))
def test_a_designers_game_has_a_dry_run_that_plays_rounds(seed):
    steps = list(dry_run(parse_game(random_game(seed)[0])))
    saves = [step for step in steps if isinstance(step, str)]
    assert json.loads(saves[-1])["totals"]["rounds"] >= len(saves) // 2 > 0
