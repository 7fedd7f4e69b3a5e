"""The simulator and `pannine simulate`."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

import pannine
from pannine.cli import main
from pannine.odds.progress import final_result
from pannine.play.table import Table
from pannine.rules.cards import parse_cards
from pannine.rules.games import GAMES
from pannine.rules.shoe import Shoe
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.intervals import Z95, Ratio, proportion
from pannine.studies.scenario import PERFECT, Scenario
from pannine.studies.simulation import errors_off, simulate

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]


def last(reports):
    *_, final = reports
    return final


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(("decks", "cut"), [(1, 8), (2, 26), (12, 26), (1, 36)])
def test_the_simulator_and_the_table_settle_the_same_cards_alike(game, decks, cut):
    scenario = Scenario.fresh(game, decks)
    table = Table.new(f"same cards {cut}", game.key)
    table.set_shoe(decks, cut)
    for bet, cents in scenario.stakes.items():
        table.add_chip(bet, cents)
    for _ in range(3):
        at_the_table = []
        while not (at_the_table and table.live.retired):
            table.deal()
            if table.deciding:
                table.decide(game.basic_action(table.hand))
            at_the_table.append(
                {paid.bet.key: paid.row.key for paid in table.seat.history[-1].payouts}
            )
        shoe = Shoe(game, decks, table.live.shoe.key)
        cards = [shoe.deal() for _ in range(shoe.left)]
        dealer = Dealer(scenario)
        simulated = dealer.deal(cards, last_start(scenario, cut))
        assert [dealer.rows(result) for _, result in simulated] == at_the_table
        table.seat.bankroll = 100_000


@pytest.mark.parametrize(
    "scenario",
    [
        *map(Scenario.fresh, GAMES.values()),
        replace(Scenario.fresh(PAN9), strategy="4"),
        replace(Scenario.fresh(PAN9), strategy=PERFECT, stakes={"ante": 500, "dragon": 10_000}),
    ],
    ids=[*GAMES, "draw to 4", "perfect"],
)
def test_seeded_simulations_land_within_four_standard_errors(scenario):
    run = final_result(simulate(scenario, 250_000, 26, "four errors"))
    for key, odds in scenario.odds.items():
        assert sum(run["ways"][key].values()) == 250_000
        assert abs(errors_off(odds, run["means"][key][-1], 250_000)) < 4
        for line in odds.outcomes:
            expected = 250_000 * line.probability
            assert abs(run["ways"][key][line.key] - expected) < 4 * sqrt(expected) + 1


def test_a_run_counts_each_row_as_often_as_it_was_dealt():
    scenario, rounds = Scenario.fresh(GAMES["baccarat"]), 3_000
    dealer, shoes = Dealer(scenario), shuffled_shoes(scenario, 26, "counted")
    results = (result for s in shoes for _, result in dealer.deal(s, last_start(scenario, 26)))
    dealt = Counter(
        row for result in islice(results, rounds) for row in dealer.rows(result).items()
    )
    ways = final_result(simulate(scenario, rounds, 26, "counted"))["ways"]
    assert Counter({(key, row): n for key in ways for row, n in ways[key].items()}) == dealt


def test_a_longer_run_of_one_seed_begins_with_the_shorter():
    fresh = Scenario.fresh(PAN9)
    short, long = (
        final_result(simulate(fresh, rounds, 26, "monday")) for rounds in (1_000, 10_000)
    )
    assert short["checked_at"][-1] == 1_000
    assert long["means"]["ante"][long["checked_at"].index(1_000)] == short["means"]["ante"][-1]
    assert final_result(simulate(fresh, 1_000, 26, "tuesday"))["ways"] != short["ways"]


def test_the_shuffle_is_uniform_by_position_and_keeps_the_removed_cards_out():
    kept = parse_cards("Ac 2c 3c 4c 5c 6c Jc Qc")
    scenario = Scenario.fresh(EZ9, 1).without(tuple(set(EZ9.deck) - set(kept)))
    shoes = islice(shuffled_shoes(scenario, 8, "uniform"), 16_000)
    seen = Counter(pair for cards in shoes for pair in enumerate(cards[:6]))
    assert {card for _, card in seen} == set(kept)
    # 42 degrees of freedom: 90 is passed about once in 40,000 times.
    assert sum((times - 2_000) ** 2 / 2_000 for times in seen.values()) < 90


def test_the_ratio_interval_covers_the_truth_19_times_in_20_though_rounds_go_together():
    random, covered = Random(1), 0
    for _ in range(600):
        ratio = Ratio()
        for _ in range(100):
            rounds = random.randint(5, 15)
            ratio.add(rounds * (random.random() < 0.4), rounds)
        covered += ratio.estimate()["low"] <= 0.4 <= ratio.estimate()["high"]
    assert 0.92 < covered / 600 < 0.98


def test_with_equal_shoes_the_ratio_interval_is_that_of_a_mean():
    totals, ratio = [3, 9, 4, 0, 7], Ratio()
    for total in totals:
        ratio.add(total, 1)
    assert ratio.estimate()["high"] == pytest.approx(mean(totals) + Z95 * stdev(totals) / sqrt(5))


def test_an_event_never_seen_keeps_an_upper_bound():
    assert proportion(0, 1_000)["high"] == pytest.approx(Z95**2 / (1_000 + Z95**2))


def test_the_command_prints_json_that_one_seed_repeats(capsys):
    command = ["simulate", "EZ-9", "--rounds", "2,000", "--seed", "monday", "--json"]
    assert main(command) == 0
    printed = capsys.readouterr()
    assert (main(command), capsys.readouterr().out, printed.err) == (0, printed.out, "")
    for key, exact in pannine.analyze("ez9").bets.items():
        bet = json.loads(printed.out)["bets"][key]
        assert bet["standard_error"] == pytest.approx(sqrt(exact.variance / 2_000))
        assert abs(bet["mean"] - exact.ev) < 4 * bet["standard_error"]


def test_the_command_prints_a_table_and_its_seed_as_typed(capsys):
    assert main(["simulate", "pan9", "--rounds", "1", "--decks", "6", "--seed", "[red]:cat:"]) == 0
    printed = capsys.readouterr().out
    assert "Seed: [red]:cat:" in printed
    assert "\u221210.5884%" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pan9 --rounds 0", "from 1 to 10,000,000"),
        ("pan9 --rounds 10000001", "from 1 to 10,000,000"),
        ("pan9 --rounds 5 --decks 101", "from 1 to 100"),
        ("pan9 --rounds 5 --cut 5", "from 6 to 416"),
        ("pan9 --rounds 5 --jackpot 5000", "has no jackpot"),
        ("pan9 --rounds 5 --seed \udcff", "ordinary text"),
        ("poker --rounds 5", "no game called"),
    ],
)
def test_the_command_names_the_cause_of_a_refusal(arguments, cause, capsys):
    assert main(["simulate", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
