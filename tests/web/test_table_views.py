"""Figures and sentences as the table's views give them, against values found another way."""

import json
import re
from fractions import Fraction
from html import unescape
from unittest.mock import Mock

import pytest

from drawing import draw_scene, painted, rows, words
from pannine import analyze
from pannine.links.setups import table_link
from pannine.links.tables import read_link
from pannine.modes.day import DAY_ROUNDS, Day
from pannine.odds.decisions import warming
from pannine.odds.figures import percent
from pannine.odds.polynomial import Polynomial
from pannine.odds.progress import finish
from pannine.play import pending_odds
from pannine.play.house import NotAllowedError
from pannine.play.pending_odds import slow_bets
from pannine.play.preferences import Preferences
from pannine.play.scenes import current_scene
from pannine.play.sums import score_sum
from pannine.rules.cards import parse_cards
from pannine.rules.errors import InputError
from pannine.rules.files import parse_game
from pannine.rules.games import GAMES
from pannine.rules.money import signed_dollars
from pannine.rules.setup import Setup
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from pannine.web.dialogs import games, odds, result, rules
from pannine.web.dialogs.history import shoe
from pannine.web.dialogs.standings_views import standings_page
from pannine.web.table.views import controls, felt, panel, spots
from pannine.web.table.views.dry_run import dry_run
from pannine.web.table.views.keys import ACTION_KEYS, key_name, spot_keys
from playing import guest, play_round, stake
from random_games import random_game


def rules_page(key):
    return rules.rules_page(GAMES.values(), Setup.usual(GAMES[key]), 100_000)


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
    assert "cost of a $5 bet to 21.15%" in str(rules_page("super_pan9"))


def test_the_card_room_page_gives_an_evening_s_cost_at_each_stake_and_the_bank_s_worth():
    page = str(rules_page("ez9"))
    costs = {row[0]: row[1:] for row in rows(page) if len(row) == 5}
    assert costs["$10"] == ["$45.62", "$160.00", "$205.62", "12.85%"]
    assert costs["$100"] == ["$456.22", "$160.00", "$616.22", "3.85%"]
    text = words(page)
    assert "repays its $2 fee once it covers $70.14 on Main" in text
    assert text.index("Penal Code") < text.index("by our house rules") < text.index("standing bank")
    assert "card room" not in words(rules_page("pan9"))


def test_the_rules_explain_the_seats_and_whose_bankroll_it_is():
    assert "ignores your play. Dealer draws one card on 0–5." in words(rules_page("super_pan9"))
    assert "bet on the same two hands" in words(rules_page("baccarat"))
    assert "serves every game" in words(rules_page("ez9"))
    alone = words(rules.rules_page([GAMES["ez9"]], Setup.usual(GAMES["ez9"]), 50_000, shared=False))
    assert "its own bankroll of $500" in alone
    assert "every game" not in alone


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
    assert text["shoe-line"].startswith(f"{percent(low, 4)} + {percent(high - low, 4)} × jackpot")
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
    paint = shoe.paint_shoe(current_scene(table), table.live.trail)
    assert {paint[f"rank-{rank}", "text"] for rank in table.game.ranks} == {"4"}


def test_a_sparkline_ends_where_the_shoe_is_with_its_burn():
    table = guest("#game=baccarat&seed=burn")
    play_round(table)
    live = table.live
    line = shoe.paint_shoe(current_scene(table), live.trail)["spark-tie", "d"]
    gone = len(live.burn) + len(table.seat.history[0].player + table.seat.history[0].dealer)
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

    def outcomes():
        paint = draw_scene(current_scene(table), table)
        return [paint[f"betting-{bet}", "data-outcome"] for bet in ("player", "banker")]

    text = painted(table)
    assert (outcomes(), text["net"], text["deal-note"]) == (
        ["lost", "won"],
        "Lost $0.25",
        "$10 again",
    )
    assert rows(result.result_page(table.seat.history[-1]))[1:] == [
        ["Player: Banker wins (loses)", "$5", "−$5"],
        ["Banker: Banker wins (1 to 1, less $0.25 commission)", "$5", "+$4.75"],
        ["Total", "$10", "−$0.25"],
    ]
    table.add_chip("player", 500)
    assert outcomes() == [None, None]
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
    table.seat.bankroll = int(100 * bankroll)
    assert painted(table)["offer"] == "Lower my bet"
    table.lower_bets()
    assert table.seat.stakes == {bet: 100 * amount for bet, amount in lowered.items()}
    assert table.why_not_deal() is None


def test_each_game_is_guided_for_one_round_and_again_when_asked():
    table, person = guest("#game=pan9&seed=guide"), Preferences()
    play_round(table)
    assert "Deal repeats your bet" in painted(table, person)["guide"]
    person = person.after_seeing(table)
    play_round(table)
    assert (painted(table, person)["guide"], person.needs_guide(table)) == ("", False)
    table.switch_game("baccarat")
    assert "Closest to 9" in draw_scene(current_scene(table), table, person)["sign", "html"]


def test_the_guide_does_not_say_that_deal_repeats_a_bet_that_was_never_made():
    table = guest("#game=ez9&player=6s,3h,5d")
    table.watch()
    assert painted(table)["guide"] == " A grey card is not needed for the best score."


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
        with pytest.raises(NotAllowedError, match="day's shoe"):
            refused()


def test_a_days_first_hand_never_changes():
    assert play_round(guest("#game=ez9&day=2027-01-31")) == "4d 6h 4c / Ad Kd 5s"


@pytest.mark.parametrize(
    "keys",
    [
        "day=31/01/2027",
        "day=2027-13-01",
        "day=2026-02-31",
        "day=2100-02-29",
        "day=2027-04-31",
        "day=2027-01-31&decks=1",
    ],
)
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
    game = parse_game(random_game(seed)[0])
    saves = [step for step in dry_run(Setup.usual(game)) if isinstance(step, str)]
    if slow_bets(game):
        assert saves == []
    else:
        assert json.loads(saves[-1])["rounds"] >= len(saves) // 2 > 0


@pytest.mark.parametrize("key", ["pan9", "super_pan9"])
def test_after_warming_no_opening_hand_waits_for_a_polynomial(key, monkeypatch):
    table = guest(f"#game={key}&seed=warm")
    painted(table)
    finish(warming(table.game, table.unseen()))
    compiling = Mock(wraps=Polynomial)
    monkeypatch.setattr("pannine.odds.points.Polynomial", compiling)
    for _ in range(30):
        stake(table, **{table.game.bets[0].key: 10}).deal()
        painted(table)
        while table.deciding:
            table.play_by_the_book()
    assert (table.rounds, compiling.call_count) == (30, 0)


def test_a_leap_day_is_a_day():
    assert [guest(f"#day={day}-02-29").mode(Day).date for day in (2000, 2028)] == [
        "2000-02-29",
        "2028-02-29",
    ]


def test_a_day_is_played_without_the_coach_and_ends_against_best_play_and_a_friend():
    link = read_link(f"#game=pan9&day=2027-01-31&rival={'w' * 20}_-1500_10000_0_2")
    table, regret = link.open(""), 0
    table.mode(Day).add_result(*link.results)
    for _ in range(DAY_ROUNDS):
        stake(table, ante=100).deal()
        assert painted(table)["advice"] == ""
        hand, live = table.hand, table.live
        seen = live.shoe.first_dealt(live.shoe.dealt - 4)
        actions = analyze("pan9", seen=list(map(str, seen)), hand=list(map(str, hand))).actions
        regret += 100 * max(0, actions["draw"]["ante"] - actions["stand"]["ante"])
        table.decide("stand")
        assert painted(table)["advice"] == ("This day's shoe is over." if table.prompt else "")
        if table.is_broke(table.seat):
            table.rebuy()
    page = words(standings_page(load(dump(table)), "", "", sent=False))
    best = re.search(r"would have made (\S+) on average", page)[1]
    assert number(best) == pytest.approx(table.seat.totals.net / 100 + regret, abs=0.006)
    assert "Friend attempt 2 · $100 staked −$15" in page
    assert f"You $2,000 staked {signed_dollars(table.seat.totals.net)}" in page


@pytest.mark.parametrize(
    ("link", "stakes", "said"),
    [
        (
            "game=baccarat&player=Kc,6d&dealer=2s,4h",
            {"banker": 5, "player_pair": 5},
            "Lost $5 | Both have 6. Banker pushes. Player Pair loses.",
        ),
        (
            "game=baccarat&player=Kc,6d&dealer=5s,4h",
            {"banker": 25, "tie": 1},
            "Won $22.75 | Banker's 9 beats 6. Banker pays 1 to 1, less $1.25 commission.",
        ),
        (
            "game=ez_baccarat&player=Ac,2d,5h&dealer=Ks,7d",
            {},
            " | Player's 8 beats 7. That is Panda 8: 25 to 1.",
        ),
        (
            "game=ez9&player=3d,3d,3d&dealer=Ks,5h,Jc",
            {"main": 5, "triple_match": 1},
            "Won $2,006.55 | You hold 3-3-3. Jackpot!",
        ),
    ],
)
def test_a_result_is_one_number_and_the_call_explains_it(link, stakes, said):
    table = stake(guest(f"#{link}"), **stakes)
    table.deal()
    text = painted(table)
    assert f"{text['net']} | {text['cause']}{text['fates']}" == said
    assert {bet: text[f"stake-{bet}"] for bet in stakes} == {b: f"${n}" for b, n in stakes.items()}


def test_a_game_that_the_low_hand_wins_is_not_told_that_the_higher_score_does():
    text = GAMES["super_pan9"].source.replace("margin > 0", "margin < 0")
    setup = Setup.usual(parse_game(text))
    table = guest(table_link(setup, player="6c,3d,Kh", dealer="Ac,Ad,Kd,Ks"))
    lesson = draw_scene(current_scene(table), table)["sign", "html"]
    play_round(table)
    assert (painted(table)["net"], painted(table)["cause"]) == ("Lost $5", "Player 9, Dealer 2.")
    assert "Closest to 9" not in lesson
    assert "higher score wins" not in words(rules.rules_page([], setup, 100_000))
    assert "higher score wins" in words(rules_page("super_pan9"))


def test_bankers_drawing_rule_is_a_grid_on_the_page_and_on_the_printed_card():
    page = str(rules_page("baccarat"))
    card = page[page.index("strategy-card") :]
    grid = {row[0]: "".join(row[1:]) for row in rows(card) if len(row) == 12}
    assert grid == {
        "Score": "Stood0123456789",
        "0–2": "●●●●●●●●●●●",
        "3": "●●●●●●●●●–●",
        "4": "●––●●●●●●––",
        "5": "●––––●●●●––",
        "6": "–––––––●●––",
        "7": "–––––––––––",
    }
    assert (page.count("drawing-grid"), "For a shoe of 8 decks." in card) == (2, True)
    assert "drawing-grid" not in str(rules_page("pan9"))


def test_at_break_even_each_line_adds_up_as_it_is_written():
    text = painted(guest("#game=ez9&jackpot=11845.27"))
    base, slope = map(float, re.findall(r"[\d.]+", text["shoe-line"]))
    assert f"{base + slope * 11.84527:.2f}%" == text["shoe-return"] == "100.00%"
    assert (text["full-return"], "rounded" in text["formula-note"]) == ("100.01%", True)


def test_the_list_of_games_gives_each_headline_edge():
    page = words(games.games_page(GAMES.values()))
    for key, game in GAMES.items():
        edge = percent(-analyze(key).bets[game.headline_bet.key].ev)
        assert f"{game.about.summary} House edge on {game.headline_bet.name}: {edge}" in page


def test_sixteen_bets_all_have_spots_and_the_folded_ones_show_their_stakes():
    added = "tie0,tie1,tie2,tie3,lucky6,ox6,small,big,quik"
    table = stake(guest(f"#game=baccarat&bets={added}"), banker=5, quik=3, player_pair=4, tie0=1)
    markup = str(spots.spots(table.game))
    folded = markup[markup.index('"folded"') : markup.index("spot-row near")]
    assert (markup.count('data-testid="bet-'), folded.count('data-testid="bet-')) == (16, 9)
    assert painted(table)["more-stakes"] == "$7"


def test_the_squeeze_is_offered_once_after_the_guide():
    table, person, offers = guest("#game=ez9&seed=s"), Preferences(), []
    for _ in range(4):
        person = person.after_seeing(table)
        play_round(table)
        offers.append(painted(table, person)["offer"])
    assert offers == ["Skip guide", "Try the squeeze", "", ""]


def test_a_newcomer_with_a_shared_hand_gets_the_lesson_too():
    table = guest("#game=ez9&player=3d,3d,3d")
    sign = words(draw_scene(current_scene(table), table)["sign", "html"])
    assert ("Closest to 9" in sign, "Watch this hand" in sign) == (True, True)


def test_a_rack_names_its_chips_in_full():
    rack = controls.chip_rack(guest("#game=baccarat&limits=1000,50000").game)
    assert re.findall('aria-label="(.*?) chip"', rack) == ["$200", "$1,000", "$5,000", "$25,000"]


def test_a_slow_bet_is_shown_as_pending_and_never_as_a_stale_figure(monkeypatch):
    monkeypatch.setattr(pending_odds, "is_slow", lambda _game, bet: bet.key == "either_pair")
    table = guest("#game=baccarat&bets=either_pair&decks=3&seed=slow")
    for _ in range(2):
        assert (painted(table)["edge-either_pair"], painted(table)["edge-tie"][-1]) == ("…", "%")
        for tally in panel.tallies_on_view(current_scene(table)):
            list(tally.steps(["either_pair"]))
        unseen = table.unseen()
        seen = list(map(str, table.setup.full.without(unseen.cards()).cards()))
        edge = -analyze(table.game, decks=3, seen=seen).bets["either_pair"].ev
        assert painted(table)["edge-either_pair"] == percent(edge)
        play_round(table)
    slow_bets.cache_clear()


def test_a_pending_jackpot_bet_leaves_no_figure_of_the_last_round(monkeypatch):
    game = parse_game(GAMES["ez9"].source.replace("triple_match", "three_alike"))
    table = guest(table_link(Setup.usual(game)))
    priced = painted(table)
    monkeypatch.setattr(pending_odds, "is_slow", lambda _game, bet: bool(bet.progressive))
    slow_bets.cache_clear()
    play_round(table)
    pending = painted(table)
    slow_bets.cache_clear()
    assert (pending["shoe-return"], priced.keys() - pending.keys()) == ("…", set())
    full = analyze(game, jackpot=Fraction(table.live.jackpot, 100)).bets["three_alike"]
    assert pending["full-return"] == percent(1 + full.ev)


def test_the_news_of_a_slow_jackpot_bet_comes_once_it_is_priced(monkeypatch):
    monkeypatch.setattr(pending_odds, "is_slow", lambda _game, bet: bool(bet.progressive))
    slow_bets.cache_clear()
    table = guest("#game=ez9&decks=11&jackpot=90000")
    assert painted(table)["jackpot-news"] == ""
    for tally in panel.tallies_on_view(current_scene(table)):
        list(tally.steps(slow_bets(table.game)))
    assert painted(table)["jackpot-news"].startswith("Triple Match is past 100%")
    slow_bets.cache_clear()


@pytest.mark.parametrize(
    ("link", "stakes", "said"),
    [
        (
            "game=no_commission&limits=100,50000&bankroll=90000&player=Kc,Kd,5s&dealer=3s,3d",
            {"banker": 50_000, "lucky6": 5_000, "banker_pair": 5_000},
            "Banker pays 1 to 2.",
        ),
        ("game=three_card&player=Kc,4d,3s&dealer=2s,3d,Ts", {"main": 20}, "Your 7 beats 5."),
        ("game=three_card&player=2s,3d,Ts&dealer=Kc,4d,3s", {"main": 20}, "Dealer's 7 beats 5."),
    ],
)
def test_a_result_names_the_largest_bet_and_who_won(link, stakes, said):
    table = stake(guest(f"#{link}"), **stakes)
    table.deal()
    text = painted(table)
    assert said in text["cause"] + text["fates"]


def test_three_faces_show_no_score_that_they_did_not_win_by():
    table = stake(guest("#game=three_card&player=Kc,Qd,Js&dealer=4s,5d,Ts"), main=20)
    table.deal()
    text = painted(table)
    shown = [text[name] for name in ("player-score", "player-working", "dealer-score")]
    assert shown == ["★", "Three faces", "9"]


def test_a_round_that_lost_money_is_not_dressed_up_by_a_bet_that_won():
    table = stake(guest("#game=baccarat&player=4c,4d&dealer=5s,4h"), player=100, player_pair=5)
    table.deal()
    paint = draw_scene(current_scene(table), table)
    assert (paint["net", "text"], paint["felt", "data-win"]) == ("Lost $45", None)
