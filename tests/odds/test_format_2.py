"""What format 2 adds to the odds: roads, joint results, jackpots in shares, and limits on work."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from enumerator import PlainGame, piles, shares
from pannine.design.examples import Examples
from pannine.design.sentences import in_words
from pannine.odds import mixed, shapes
from pannine.odds.decisions import perfect_play
from pannine.odds.enumeration import check_work, is_slow, preparing, priced, tally_round
from pannine.odds.enumerator import RoundSoFar, TooCostlyError
from pannine.odds.jackpot import JackpotOdds
from pannine.odds.progress import Resumable, finish
from pannine.odds.ranking import higher_score_wins
from pannine.rules.bets import Payout
from pannine.rules.cards import DECK, parse_cards
from pannine.rules.catalogue import add_bets
from pannine.rules.composition import Composition
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.rules.sequence import dealing_order
from pannine.studies.counts.finder import Search, find
from pannine.studies.counts.subject import Subject
from pannine.studies.dealing import Dealer, last_start, shuffled_places
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.removal import effects_of_removal
from pannine.studies.results import round_rows
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import simulate
from random_games import holding, random_format_2_game

BACCARAT = GAMES["baccarat"]
SUITED_SEVEN = "margin < 0 and dealer.drew and dealer.score == 7 and dealer.all.suited"
TOP = 'name = "Test"\nranks = "A23456789TJQK"\ndecks = 8\ncards = 2\n'


def bet(key, *rows, more=""):
    lines = (
        f'{{ key = "r{n}", when = "{when}", pays = "{pay}" }}' for n, (when, pay) in enumerate(rows)
    )
    return f"\n[bets.{key}]\n{more}\nrows = [{', '.join(lines)}]\n"


def baccarat_with(*conditions):
    text = BACCARAT.source
    return read_game(text + bet("new", *((when, "9 to 1") for when in conditions)))


def on_shoe(game, cards):
    return replace(Scenario.fresh(game), unseen=cards)


@pytest.mark.parametrize("seed", range(12))
def test_the_rows_of_all_the_bets_together_and_the_road(seed):
    text, cards = random_format_2_game(seed)
    game, plain, ways = read_game(text), PlainGame(text), Counter()
    marks = Counter()
    for player, dealer, count in plain.rounds(piles(cards)):
        mark = plain.mark(player, dealer)
        assert game.road_mark(player, dealer) == mark
        ways[*plain.rows(player, dealer).values(), mark] += count
        marks[mark] += count
    assert shares(tally_round(game, cards).winners()) == shares(marks)
    assert round_rows(on_shoe(game, cards), list(game.bet)) == pytest.approx(shares(ways))


def choosing_seeds():
    return islice((s for s in range(99) if "chooses" in random_format_2_game(s)[0]), 4)


@pytest.mark.parametrize("seed", list(choosing_seeds()))
def test_perfect_play_is_the_best_chart_and_is_priced_rightly(seed):
    text, cards = random_format_2_game(seed)
    game = read_game(text)
    stakes = dict.fromkeys(game.bet, 500)
    chart, tally = perfect_play(game, cards, stakes, 0)
    plain = PlainGame(text).chances(
        piles(cards), draws=lambda hand: tuple(sorted(card.points for card in hand)) in chart
    )
    assert {key: shares(odds.ways) for key, odds in tally.price(game, 0).items()} == plain
    for points in chart:
        other = tally_round(game, cards, play=chart - {points})
        assert other.moments(game, stakes, 0)[0] <= tally.moments(game, stakes, 0)[0]


def test_the_simulator_agrees_on_full_shoes():
    rows = (SUITED_SEVEN, "both.count('d') >= 3", "both.coloured")
    game = add_bets(baccarat_with(*rows), ["tiger_pair", "player_rabbit", "perfect_pair"])
    *_, (_, run) = simulate(Scenario.fresh(game), 60_000, 26, "full shoes")
    for key, odds in Scenario.fresh(game).odds.items():
        for line in odds.outcomes:
            expected = 60_000 * line.probability
            assert abs(run["ways"][key][line.key] - expected) < 4 * sqrt(expected) + 1


@pytest.mark.parametrize("on_both_sides", [[], ["tiger_pair"]], ids=["looked up", "added up"])
def test_the_simulator_settles_bets_on_each_sides_opening_as_the_rules_do(on_both_sides):
    rows = (
        "player.suited and dealer.matched",
        "dealer.coloured and not player.coloured",
        "dealer.count('h') > player.count('J Q K')",
        "dealer.holds('Kc Qd') or dealer.holds('2c 3d') or player.holds('Ah As')",
    )
    added = ["either_pair", "perfect_pair", *on_both_sides]
    game = add_bets(baccarat_with(*rows), added)
    scenario, came_up = Scenario.fresh(game), set()
    dealer = Dealer(scenario)
    for shoe in islice(shuffled_places(scenario, 26, "each side"), 60):
        for start, result in zip(*dealer.play(shoe, last_start(scenario, 26)), strict=True):
            cards = tuple(DECK[place] for place in shoe[start : start + 4])
            for key in ("new", "banker_pair", *added):
                row = game.row_for(game.bet[key], cards[::2], cards[1::2]).key
                assert dealer.rows(result)[key] == row
                came_up.add((key, row))
    assert came_up >= {("new", row.key) for row in game.bet["new"].rows}


def test_the_simulator_marks_the_road():
    scenario = Scenario.fresh(GAMES["three_card"])
    dealer = Dealer(scenario)
    for shoe in islice(shuffled_places(scenario, 6, "marks"), 100):
        for start, result in zip(*dealer.play(shoe, last_start(scenario, 6)), strict=True):
            cards = tuple(scenario.game.deck[place] for place in shoe[start : start + 6])
            assert dealer.mark(result) is scenario.game.road_mark(cards[::2], cards[1::2])


def test_ranks_gone_withhold_only_what_needs_suits():
    game = add_bets(BACCARAT, ["either_pair", "perfect_pair", "grand_monkey", "player_rabbit"])
    by_rank = priced(game, Composition.of_shoe(game, 1, (), "KK5T"), 0)
    whole = priced(game, Composition.of_shoe(game, 1, parse_cards("Kc Kd 5h Ts")), 0)
    assert whole.keys() - by_rank.keys() == {"perfect_pair", "player_rabbit"}
    assert all(odds.ways == whole[key].ways for key, odds in by_rank.items())


def test_effects_of_removal_tell_faces_from_tens_and_balance():
    scenario = Scenario.fresh(add_bets(BACCARAT, ["grand_monkey", "colour_match"]))
    effects = effects_of_removal(scenario, ["grand_monkey", "colour_match"])
    assert list(effects) == ["grand_monkey", "colour_match"]
    king, ten = parse_cards("Kc Tc")
    assert effects["grand_monkey"][king] < 0 < effects["grand_monkey"][ten]
    assert {sum(by_card.values()) for by_card in effects.values()} == {0}


def test_tags_serve_a_count_of_whole_values_and_not_of_faces():
    nines, faces = (baccarat_with(f"both.count('{named}') >= 2") for named in ("9", "J Q K"))
    assert (nines.by_points(nines.bet["new"]), faces.by_points(faces.bet["new"])) == (True, False)
    found = [
        list(find(Scenario.fresh(game), "new", 14, Search(level=2), "seed", 400))[-1][1]
        for game in (nines, faces)
    ]
    tags = found[0]["counts"][0]["tags"]
    assert tags[8] == min(tags) < 0
    assert not found[1]["counts"]
    assert found[1]["perfect"]["gain"]["value"] == pytest.approx(
        100 * Scenario.fresh(faces).odds["new"].ev, rel=0.2
    )


@pytest.mark.parametrize("game", ["three_card", "catalogue"])
def test_every_row_has_an_example_however_rare(game):
    keys = ["player_rabbit", "grand_monkey", "tiger_pair", "perfect_pair_250", "majestic"]
    game = GAMES.get(game) or add_bets(baccarat_with("both.all.holds('3d 3d Kd Kd 2c 3d')"), keys)
    examples = Examples(game)
    for each in game.bets:
        for row in each.row:
            (hands,) = examples.of_row(each, row, 1)
            assert game.row_for(each, *hands).key == row
            assert dealing_order(game, *hands)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("both.matched", "the first four cards have one rank"),
        ("not dealer.all.suited", "all Banker's cards differ in suit"),
        ("both.all.count('J Q K') == 6", "all the cards dealt include exactly six faces"),
        (
            "player.count('d 9 Ks') > 0",
            "Player's first two cards include at least one diamond, 9 or K♠",
        ),
        (
            "player.count('d 9 Ks') == 1",
            "Player's first two cards include exactly one diamond, 9 or K♠",
        ),
    ],
)
def test_the_new_conditions_in_words(condition, words):
    game = baccarat_with(condition)
    assert in_words(game, game.bet["new"].rows[0].when) == words


def test_whether_the_higher_score_wins():
    assert [key for key, game in GAMES.items() if not higher_score_wins(game)] == ["three_card"]
    for game in (GAMES["super_pan9"], BACCARAT):
        swapped = game.source.replace("margin > 0", "0 > margin").replace(
            "margin < 0", "0 < margin"
        )
        assert not higher_score_wins(read_game(swapped))


# Jackpots


def tiered(reset, contribution, *pays):
    rows = zip(
        ("both.matched", "player.matched and player.suited", "both.suited"), pays, strict=True
    )
    terms = f"jackpot = {{ reset = {reset}, contribution = {contribution} }}\n"
    rows = [*rows, ("dealer.matched", "3 to 1")]
    return read_game(f"format = 2\n{TOP}{terms}" + bet("pot", *rows, more="limits = [5, 5]"))


def test_a_share_ignores_the_stake_and_comes_off_the_jackpot():
    game = tiered(100, 10, "jackpot", "10% of jackpot", "50% of jackpot")
    pot = game.bet["pot"]
    whole, tenth, half, fixed = (Payout.of(pot, row, 500, 15_099) for row in pot.rows[:4])
    assert [paid.returned for paid in (whole, tenth, half, fixed)] == [15_099, 1_509, 7_549, 2_000]
    after = [game.jackpot_after(15_099, [paid]) for paid in (whole, tenth, half, fixed)]
    assert after == [10_000, 13_590, 10_000, 15_099]
    assert game.contribution({"pot": 500}) == 50


def test_the_break_even_of_a_tiered_jackpot():
    game = tiered(100, 10, "jackpot", "10% of jackpot", "1% of jackpot")
    full = Composition.of_shoe(game, 8)
    line = JackpotOdds.of(priced(game, full, 0))
    assert line.return_at(12_345) == 1 + priced(game, full, 12_345)["pot"].ev
    even = int(line.break_even())
    assert priced(game, full, even)["pot"].ev < 0 < priced(game, full, even + 100)["pot"].ev


@pytest.mark.parametrize(
    "game",
    [
        tiered(100, 20, "jackpot", "10% of jackpot", "25% of jackpot"),
        tiered(300, 30, "50% of jackpot", "10% of jackpot", "5% of jackpot"),
        tiered(0, 30, "jackpot", "1% of jackpot", "10% of jackpot"),
    ],
    ids=["with the whole", "shares alone", "no reset"],
)
def test_a_tiered_jackpot_s_long_run_is_that_of_a_simulated_meter(game):
    scenario, pot, random = Scenario.fresh(game), game.bet["pot"], Random(1)
    life, ways = JackpotLife.of(scenario), scenario.odds["pot"].ways
    meter, returns = game.starting_jackpot, []
    for _ in range(30):
        won = 0
        for row in random.choices(pot.rows, [ways[row.key] for row in pot.rows], k=20_000):
            meter += game.progressive.contribution * 5
            if row.pay.jackpot:
                paid = Payout.of(pot, row, 500, meter)
                won, meter = won + paid.returned, game.jackpot_after(meter, [paid])
        returns.append(won / 500 / 20_000)
    error = stdev(returns) / sqrt(len(returns))
    assert not life.exact
    assert life.long_run - life.line.fixed_return == pytest.approx(fmean(returns), abs=4 * error)
    assert error < 0.015 * fmean(returns)


def test_two_jackpot_bets_feed_one_meter_and_either_resets_it():
    text = f"format = 1\n{TOP}jackpot = {{ reset = 100, contribution = 20 }}\n"
    text += bet("nines", ("player.holds('9d 9d')", "jackpot"), more="limits = [1, 1]")
    text += bet("twins", ("player.matched and player.suited", "jackpot"), more="limits = [1, 1]")
    life = JackpotLife.of(Scenario.fresh(read_game(text)))
    twins = Fraction(7, 415)  # which every pair of 9♦ is
    assert life.average_win == 10_000 + 40 / twins
    assert life.long_run == twins / 52 * life.average_win / 100
    assert "every bet that can win" in life.assumption


# Work


def test_a_bet_past_the_limit_is_refused_by_name_before_the_work():
    game = baccarat_with(
        "player.all.count('d') == dealer.all.count('h') and player.suited",
        "both.all.count('c') > 2",
    )
    for refuse in (check_work, lambda game: list(preparing(game))):
        with pytest.raises(TooCostlyError, match=r"bets\.new: .* limit is 12,000,000 steps"):
            refuse(game)


def test_a_slow_bet_waits_while_the_others_are_priced():
    game = baccarat_with("both.all.suited and margin == 0", "both.all.coloured")
    assert [each.key for each in game.bets if is_slow(game, each)] == ["new"]
    tally = tally_round(game, Composition.of_shoe(game, 1))
    assert list(tally.price(game, 0, ["tie"])) == ["tie"]
    assert (tally.ready("tie"), tally.ready("new")) == (True, False)
    assert sum(1 for _ in tally.steps(["new"])) > 100
    assert tally.ready("new")


def test_a_costly_bet_on_points_is_tallied_apart_from_the_rest():
    game = baccarat_with("player.points == dealer.points")
    progress = list(preparing(game))
    assert progress == sorted(progress)
    assert 0.9 < progress[-1] <= 1
    assert [each.key for each in game.bets if is_slow(game, each)] == ["new"]
    assert Scenario.fresh(game).odds["tie"].ways == Scenario.fresh(BACCARAT).odds["tie"].ways


def test_work_that_is_dropped_goes_on_where_it_stopped():
    done = []

    def work():
        for step in range(3):
            done.append(step)
            yield step / 3
        return "result"

    job = Resumable(work)
    next(job.steps())
    assert (job.done, job.result(), job.result(), done) == (False, "result", "result", [0, 1, 2])


def test_the_finder_prices_shoes_that_differ_in_their_suits_rightly():
    game = baccarat_with("dealer.drew and dealer.all.coloured and dealer.all.matched")
    subject = Subject(Scenario.fresh(game), "new")
    for gone in ("7d 7h", "7c 7s", "7d 7s", "7d 7d", "7d 9d", "7d 9c"):
        unseen = Composition.of_shoe(game, 8, parse_cards(gone))
        assert subject.value(unseen.counts) == pytest.approx(priced(game, unseen, 0)["new"].ev)


@pytest.mark.parametrize("pooled_from", [2, 10**9], ids=["pooled", "term by term"])
def test_shoes_with_the_same_points_are_each_tallied_rightly_in_turn(monkeypatch, pooled_from):
    monkeypatch.setattr(shapes, "_WORTH_POOLING", pooled_from)
    game = baccarat_with(SUITED_SEVEN, "player.all.matched", "dealer.suited and margin > 0")
    enumerator = mixed.MixedEnumerator(game.deal, (game.bet["new"],))
    finish(enumerator.checking())
    for others in ("Kd Kd 3d", "Kd Qh 3d", "Ks Ks 3c", "Ks 3c 3c"):
        cards = holding(parse_cards(f"Kd Kd 2d 2d 2c 5d {others}"))
        joint = finish(enumerator.tallying(RoundSoFar(cards)))
        found = shares({row: ways for (row,), ways in joint.items()})
        assert found == PlainGame(game.source).chances(piles(cards))["new"]


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("hand", ["4h 3d 2h", "9c Kc As", "2d Ah 4s"])
def test_a_colour_bet_after_a_draw_even_against_basic_strategy(monkeypatch, hand, compressed):
    if compressed:  # as a slow bet's polynomials are
        monkeypatch.setattr(mixed, "_QUICK_STEPS", 0)
    key = f"colour_{int(compressed)}"
    when = "both.all.coloured or player.all.coloured and margin > 0"
    text = f'{GAMES["pan9"].source}[bets.{key}]\nrows = [{{key="a", when="{when}", pays="9 to 1"}}]'
    game, player = read_game(text), parse_cards(hand)
    left = parse_cards("Ah 2c 3d 3s 5h 6c 7d 8s Kh Qc")
    cards = Composition(tuple(int(card in left) for card in DECK))
    plain = PlainGame(text).chances(piles(cards), player, draws=lambda _: True)
    assert shares(tally_round(game, cards, player).price(game, 0)[key].ways) == plain[key]
    assert ("a" in plain[key]) == (hand != "2d Ah 4s")
