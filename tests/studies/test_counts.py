"""The count finder, against enumeration, plain dealing and the published counts."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, product
from math import comb, log, prod, sqrt
from operator import mul
from random import Random
from statistics import correlation as pearson
from statistics import mean, pstdev

import pytest

import pannine
from pannine.cli import main
from pannine.odds.card_count import Count, parse_tags, parse_trigger
from pannine.odds.progress import final_result
from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.studies.counts.approximation import Approximation, removal_effects
from pannine.studies.counts.candidates import candidates, correlation
from pannine.studies.counts.dealt import rate_by_dealing
from pannine.studies.counts.finder import Search, find
from pannine.studies.counts.prospects import Habits, prospects
from pannine.studies.counts.sampling import Sampler
from pannine.studies.counts.subject import Subject, most_promising_bet
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.intervals import spanning, standard_error_of
from pannine.studies.scenario import PERFECT, Scenario

PAN9, EZ_BACCARAT = GAMES["pan9"], GAMES["ez_baccarat"]
SIMPLE = Count((0, 1, 1, 1, 1, 1, 0, 0, -1, -1), 5)
# Tags, trigger, share of rounds bet, and units per 100 rounds from 35,000 dealt shoes.
PUBLISHED = {
    "dragon7": ((0, 0, 0, -1, -1, -1, -1, 2, 2, 0), 4, 0.092, 0.69),
    "panda8": ((1, 1, -2, -2, -2, -1, -1, -2, 4, 1), 11, 0.046, 0.255),
}


def last(steps):
    *_, final = steps
    return final


def found(scenario, bet, cut, count=None, tries=12_000, seed="test"):
    search = Search(tags=count.tags, trigger=count.trigger) if count else Search(level=1)
    return last(find(scenario, bet, cut, search, seed, tries))[1]


def errors_apart(first, second):
    spread = sqrt(standard_error_of(first) ** 2 + standard_error_of(second) ** 2)
    return abs(first["value"] - second["value"]) / spread


@pytest.mark.parametrize("bet", PUBLISHED)
def test_a_published_count_wins_what_was_published_and_ours_wins_no_less(bet):
    tags, trigger, share, gain = PUBLISHED[bet]
    theirs = pannine.find_count("ez_baccarat", bet, tags=tags, trigger=trigger).count
    assert theirs.gain == pytest.approx(gain, rel=0.05)
    assert theirs.share == pytest.approx(share, rel=0.1)
    ours = pannine.find_count("ez_baccarat", bet, level=max(tags)).count
    assert ours.gain >= theirs.gain
    assert max(map(abs, ours.tags)) <= max(tags)
    assert sum(ours.tags) + 3 * ours.tags[-1] == 0


@pytest.mark.parametrize(
    ("scenario", "bet", "cut", "count"),
    [
        (Scenario.fresh(PAN9, 2), "dragon", 26, SIMPLE),
        (replace(Scenario.fresh(PAN9, 1), strategy=PERFECT), "dragon", 12, SIMPLE),
        (Scenario.fresh(EZ_BACCARAT, 2), "dragon7", 14, Count(*PUBLISHED["dragon7"][:2])),
        (Scenario.fresh(GAMES["ez9"], 2), "main", 12, Count((1, -1, -1, -1, 0, 0, 0, 0, 0, 1), 9)),
    ],
    ids=["pan9", "perfect play", "a burn", "unbalanced, in 36-card decks"],
)
def test_the_fast_rating_agrees_with_dealing_shoes(scenario, bet, cut, count):
    (fast,) = found(scenario, bet, cut, count)["counts"]
    dealt = final_result(rate_by_dealing(scenario, bet, cut, count, "dealt", 2_500))
    assert standard_error_of(dealt["gain"]) < 0.12 * abs(dealt["gain"]["value"])
    assert errors_apart(fast["gain"], dealt["gain"]) < 3
    assert errors_apart(fast["share"], dealt["share"]) < 3


def seen_before_each_round(scenario, cut, seed, shoes):
    dealer = Dealer(scenario)
    for cards in islice(shuffled_shoes(scenario, cut, seed), shoes):
        first = dealer.first_start(cards)
        starts = (start for start, _ in dealer.deal(cards, last_start(scenario, cut)))
        yield [[*cards[: min(first, 1)], *cards[first:start]] for start in starts]


def test_dealing_by_the_count_is_adding_tags_and_asking_for_the_odds():
    scenario, count = Scenario.fresh(EZ_BACCARAT, 1), Count(*PUBLISHED["dragon7"][:2])
    tag = dict(zip("A23456789TJQK", (*count.tags, 0, 0, 0), strict=True))
    rounds = [seen for shoe in seen_before_each_round(scenario, 14, "a", 30) for seen in shoe]
    values = [
        pannine.analyze("ez_baccarat", decks=1, seen=spell(seen)).bets["dragon7"].ev
        for seen in rounds
        if sum(tag[card.rank] for card in seen) / ((52 - len(seen)) / 52) >= 4
    ]
    dealt = final_result(rate_by_dealing(scenario, "dragon7", 14, count, "a", 30))
    assert dealt["share"]["value"] == pytest.approx(len(values) / len(rounds))
    assert dealt["gain"]["value"] == pytest.approx(100 * sum(values) / len(rounds))


@pytest.mark.parametrize(
    ("game", "bet", "decks", "shoes"),
    [
        ("pan9", "dragon", 1, 500),
        ("baccarat", "player_pair", 4, 150),
        ("ez9", "triple_match", 4, 200),
    ],
)
def test_the_perfect_counter_wins_what_pricing_every_dealt_round_gives(game, bet, decks, shoes):
    scenario = Scenario.fresh(GAMES[game], decks)
    gains, rounds = [], 0
    for shoe in seen_before_each_round(scenario, 8, "every round", shoes):
        values = [scenario.without(tuple(seen)).odds[bet].ev for seen in shoe]
        gains.append(float(sum(max(0, value) for value in values)))
        rounds += len(values)
    dealt, error = 100 * sum(gains) / rounds, 100 * pstdev(gains) * sqrt(shoes) / rounds
    fast = found(scenario, bet, 8)["perfect"]["gain"]
    assert error < 0.3 * dealt
    assert abs(fast["value"] - dealt) < 3 * (error + standard_error_of(fast))


def test_the_stated_error_is_the_spread_between_seeds():
    scenario = Scenario.fresh(PAN9)
    runs = [found(scenario, "dragon", 26, SIMPLE, 4_000, str(seed)) for seed in range(16)]
    for gains in ([run["perfect"]["gain"] for run in runs], [r["counts"][0]["gain"] for r in runs]):
        stated = sqrt(mean(standard_error_of(gain) ** 2 for gain in gains))
        assert 0.6 < pstdev(gain["value"] for gain in gains) / stated < 1.5


@pytest.mark.parametrize(("game", "bet"), [("pan9", "dragon"), ("ez_baccarat", "dragon7")])
def test_with_a_shuffle_after_every_round_the_gain_is_nothing(game, bet):
    report = pannine.find_count(game, bet, cut=416, level=1)
    assert (report.count.gain, report.count.share, report.perfect.gain) == (0, 0, 0)
    assert "No, assuming" in report.verdict


def test_the_gain_falls_as_the_cut_gets_shallower_and_each_is_that_cuts_own():
    scenario = Scenario.fresh(PAN9)
    by_cut = dict(found(scenario, "dragon", 26, SIMPLE)["counts"][0]["by_cut"])
    gains = [gain["value"] for gain in by_cut.values()]
    assert gains == sorted(gains, reverse=True)
    assert (
        errors_apart(by_cut[104], found(scenario, "dragon", 104, SIMPLE)["counts"][0]["gain"]) < 3
    )


def test_the_edges_by_true_count_add_up_to_the_gain_and_to_the_house_edge():
    scenario = Scenario.fresh(PAN9)
    (rating,) = found(scenario, "dragon", 26, SIMPLE, 24_000)["counts"]
    rows = [(at, share["value"], edge["value"]) for at, share, edge in rating["by_true_count"]]
    rounds = sum(share for _, share, _ in rows)
    assert rounds == pytest.approx(1, abs=0.06)
    average = sum(share * edge for _, share, edge in rows) / rounds
    assert average == pytest.approx(scenario.odds["dragon"].ev, abs=0.003)
    assert min(at for at, _, edge in rows if edge > 0) == SIMPLE.trigger


def test_weighted_draws_are_sets_of_cards_taken_at_random():
    shoe, wanted = (5, 3, 8), {4: 1, 9: 1, 16: 1}
    draws = Sampler(shoe, -0.1, (0.02, -0.01, 0), wanted).draws(Random(1), 120_000)
    weights, squares = Counter(), Counter()
    for counts, _, weight in draws:
        weights[tuple(counts)] += weight
        squares[tuple(counts)] += weight**2
    for counts in product(*(range(held + 1) for held in shoe)):
        chance = prod(map(comb, shoe, counts)) / comb(16, sum(counts)) * (sum(counts) in wanted)
        assert weights[counts] == pytest.approx(chance, abs=4 * sqrt(squares[counts]) + 0.001)
    assert sum(squares.values()) < 0.03**2


def test_the_approximation_is_exact_for_a_bet_that_reads_two_cards():
    subject = Subject(Scenario.fresh(GAMES["baccarat"], 2), "player_pair")
    guess = Approximation(subject.shoe, subject.value, removal_effects(subject.shoe, subject.value))
    source = Random(2)
    for _ in range(20):
        unseen = [source.randint(0, 8) for _ in range(13)]
        pairs = sum(n * (n - 1) for n in unseen) / (sum(unseen) * (sum(unseen) - 1))
        assert guess(unseen) == pytest.approx(12 * pairs - 1, abs=1e-9)


@pytest.mark.parametrize("key", GAMES)
def test_rounds_begin_where_they_do_in_dealt_shoes(key):
    scenario = Scenario.fresh(GAMES[key], 2)
    dealt = Counter(
        scenario.unseen.size - len(seen)
        for shoe in seen_before_each_round(scenario, 14, "depths", 3_000)
        for seen in shoe
    )
    shares = Subject(scenario, GAMES[key].bets[0].key).depths.shares(14)
    for depth in range(10, 110, 5):
        expected = sum(share for unseen, share in shares.items() if unseen < depth)
        deeper = sum(rounds for unseen, rounds in dealt.items() if unseen < depth)
        assert deeper / dealt.total() == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("seed", range(3))
def test_the_first_candidate_has_the_best_correlation_of_all_balanced_tags(seed):
    deck, source = (4, 4, 4, 0, 4, 4, 12), Random(seed)
    effects = [source.gauss(0, 1) * bool(held) for held in deck]
    effects[-1] -= sum(map(mul, deck, effects)) / deck[-1]
    cards = [kind for kind, held in enumerate(deck) for _ in range(held)]

    def fit(tags):
        return pearson([effects[kind] for kind in cards], [tags[kind] for kind in cards])

    every = product(*(range(-2, 3) if held else (0,) for held in deck))
    best = max(fit(tags) for tags in every if any(tags) and not sum(map(mul, deck, tags)))
    (first,) = candidates(deck, effects, 2, 1)
    assert correlation(deck, effects, first) == pytest.approx(fit(first)) == pytest.approx(best)


def test_the_money_is_what_a_counter_wins_and_loses_at_the_table():
    scenario = replace(Scenario.fresh(PAN9, 1), stakes={"ante": 1_000})
    (rating,) = found(scenario, "dragon", 12, SIMPLE)["counts"]
    money = prospects(scenario, "dragon", rating, Habits(5_000, 100, 0.01))
    pays = {"by9": 15, "by8": 8, "by7": 6, "by6": 4, "by5": 2, "win": 1, "lose": -1}
    dealer, nets = Dealer(scenario), []
    rows = cache(dealer.rows)
    for cards in islice(shuffled_shoes(scenario, 12, "money"), 25_000):
        for start, result in dealer.deal(cards, last_start(scenario, 12)):
            running = sum(SIMPLE.tags[card.points - 1] for card in cards[:start])
            dragon = 5_000 * pays[rows(result)["dragon"]] * (running * 52 >= 5 * (52 - start))
            nets.append(dragon + 1_000 * pays.get(rows(result)["ante"], 0))
    average, deviation = mean(nets), pstdev(nets)
    assert money.deviation["value"] == pytest.approx(10 * deviation, rel=0.04)
    assert abs(money.hourly["value"] / 100 - average) < 3.5 * deviation / sqrt(len(nets))
    hourly = 50 * 100 * rating["gain"]["value"] - 100 * 1_000 * float(scenario.odds["ante"].edge)
    assert money.hourly["value"] == pytest.approx(hourly)
    variance = money.deviation["value"] ** 2
    assert money.bankroll["value"] == pytest.approx(variance * log(100) / (2 * hourly))


def test_raising_a_required_bet_pays_for_its_minimum_on_every_round():
    scenario = Scenario.fresh(GAMES["ez9"])
    rating = found(scenario, "main", 26)["perfect"]
    money = prospects(scenario, "main", rating, Habits(pace=100))
    assert money.hourly["value"] == pytest.approx(
        49_500 * rating["gain"]["value"] - 1425.7, abs=0.1
    )
    assert money.bankroll is None


def test_the_bet_first_offered_is_the_one_worth_counting():
    first = {key: most_promising_bet(game) for key, game in GAMES.items()}
    assert (first["pan9"], first["ez_baccarat"]) == ("dragon", "dragon7")


def test_a_bet_that_no_card_moves_has_no_count():
    game = read_game(
        'format = 1\nname = "F"\nranks = "A23"\ndecks = 2\ncards = 2\n[bets.flat]\nname = "<b>"\n'
        'rows = [{ key = "all", name = "All", when = "player.cards == 2", pays = "push" }]'
    )
    report = pannine.find_count(game, "flat", cut=8)
    assert (report.count, report.perfect.gain) == (None, 0)
    assert "tags have nothing to follow" in report.verdict
    assert "<b>" not in report._repr_html_()


def printed(capsys, arguments):
    assert main(["count", *arguments.split()]) == 0
    return capsys.readouterr().out


def test_the_command_finds_the_dragons_count_and_its_json_has_errors(capsys):
    result = json.loads(printed(capsys, "pan9 Dragon --level 1 --json"))
    assert (tuple(result["tags"]), result["trigger"]) == SIMPLE
    # 5,000 dealt shoes gave 0.21 and 0.24.
    assert result["gain"] == pytest.approx(0.21, abs=0.015)
    assert result["perfect"]["gain"] == pytest.approx(0.24, abs=0.015)
    assert result["gain"] == pytest.approx(100 * result["share"] * result["edge"])
    assert 0 < result["errors"]["gain"] < 0.03 * result["gain"]
    assert "not worth the trouble" in result["verdict"]


def test_the_command_prints_the_figures_of_its_json(capsys):
    arguments = "pan9 tie --decks 1 --pays tie.tie:8 --tags -1,0,0,0,0,-1,-1,-1,0,1 --stake 50"
    text, result = printed(capsys, arguments), json.loads(printed(capsys, f"{arguments} --json"))
    lines = text.splitlines()
    tags = next(line.split() for line in lines if line.startswith(" Level 1"))
    at = next(n for n, line in enumerate(lines) if line.startswith(" Units per 100 rounds "))
    assert lines[at].split()[4] == f"{result['gain']:.3f}"
    low, _, high = lines[at + 1].replace("−", "-").split()[:3]
    assert float(high) - float(low) == pytest.approx(3.92 * result["errors"]["gain"], abs=1e-3)
    assert parse_tags(" ".join(tags[2:12])) == (-1, 0, 0, 0, 0, -1, -1, -1, 0, 1)
    assert max(len(line) for line in text.splitlines() if line.startswith(" ")) <= 80
    assert "$50 a bet" in text


def test_a_bet_on_ranks_gets_the_perfect_counter_and_the_reason(capsys):
    result = json.loads(printed(capsys, "baccarat banker_pair --decks 4 --json"))
    assert (result["tags"], result["gain"], result["levels"]) == (None, None, [])
    assert result["perfect"]["gain"] > 0
    assert "Only by a perfect counter, assuming" in result["verdict"]
    assert "Ten tags do not serve" in result["verdict"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pan9 main", "choose one of ante, tie, dragon"),
        ("pan9 dragon --tags 1,2,3", "needs ten tags"),
        ("pan9 dragon --tags 0,0,0,0,0,0,0,0,0,0", "not 0"),
        ("pan9 dragon --tags 0.5,1,1,1,1,1,0,0,-1,-1", "whole number"),
        ("pan9 dragon --tags 2,1,1,1,1,1,0,0,-1,-1 --level 1", "beyond level 1"),
        ("pan9 dragon --trigger 4", "give its tags too"),
        ("pan9 dragon --level 5", "from 1 to 4"),
        ("pan9 dragon --cut 5", "from 6 to 416"),
        ("pan9 dragon --risk 0", "from 0.1 to 50"),
        ("pan9 dragon --stake 2.50", "whole dollars"),
        ("pan9 dragon --strategy best", "basic, perfect"),
    ],
)
def test_the_command_names_the_cause_of_a_refusal(arguments, cause, capsys):
    assert main(["count", *arguments.split()]) == 2
    refusal = capsys.readouterr()
    assert (refusal.out, refusal.err.count("\n")) == ("", 1)
    assert cause in refusal.err


@pytest.mark.parametrize(
    "text",
    [
        "0,1,1,1,1,1,0,0,-1,-1",
        "(0, +1, +1, +1, +1, +1, 0, 0, \u22121, \u22121)",
        "0 1 1 1 1 1 0 0 \u20131 -1 -1 -1 -1",
        "０，１，１，１，１，１，０，０，－１，－１",
    ],
)
def test_tags_are_read_as_books_and_keyboards_write_them(text):
    assert parse_tags(text) == SIMPLE.tags
    assert parse_trigger(" +5 ") == -parse_trigger("\u22125") == 5


@pytest.mark.parametrize("tags", [5, {"A": 1}, [0.5] * 10, [1] * 9 + [1, 1, 1, -1]])
def test_python_refuses_tags_of_another_shape(tags):
    with pytest.raises(InputError, match="tag"):
        pannine.find_count("pan9", "dragon", tags=tags)


def test_playing_for_the_counted_bet_costs_the_required_one():
    scenario = replace(Scenario.fresh(GAMES["pan9"]), strategy="perfect")
    ante = {
        name: float(replace(scenario, stakes=stakes).odds["ante"].ev)
        for name, stakes in (("waiting", {"ante": 500}), ("betting", {"ante": 500, "tie": 10_000}))
    }
    assert ante["betting"] < ante["waiting"] - 1e-5
    rating = {"gain": spanning(0), "share": spanning(0.25), "square": None}
    money = prospects(scenario, "tie", rating, Habits(pace=100))
    expected = 100 * 500 * (0.75 * ante["waiting"] + 0.25 * ante["betting"])
    assert money.hourly["value"] == pytest.approx(expected)
