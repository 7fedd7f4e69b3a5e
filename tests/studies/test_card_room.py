"""The fee and the bank: evenings, the cost of a round, and a counter's real costs."""

import json
from functools import cache
from itertools import islice
from statistics import mean, stdev

import pytest

from pannine import InputError, analyze_evening
from pannine.cli import main
from pannine.odds.card_count import Count
from pannine.odds.progress import final_result
from pannine.odds.tally import row_nets
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.rules.systems import SystemPlay
from pannine.rules.visit import parse_stakes, spell_stakes
from pannine.studies.counts.finder import Search, find
from pannine.studies.counts.prospects import Habits, prospects
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.evening.exact import exact_endings
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import summarise
from pannine.studies.evening.simulated import simulated_endings
from pannine.studies.scenario import Scenario
from plain_evening import plain_evening
from playing import guest

EZ_BACCARAT = GAMES["ez_baccarat"]
DRAGON_COUNT = Count((0, 0, 0, -1, -1, -1, -1, 2, 2, 0), 4)


@pytest.fixture
def printed(capsys):
    def run(command):
        assert main(command.split()) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("game", "ahead", "broke", "mean"),
    [
        ("ez9", "33.96% 3.74%", "2.56% 28.07%", "−$45.41 −$193.11"),
        ("super_pan9", "42.23% 6.19%", "1.71% 21.54%", "−$18.28 −$170.13"),
    ],
)
def test_a_card_room_game_s_evening_is_given_with_and_without_the_fee(
    printed, game, ahead, broke, mean
):
    command = f"evening {game} --unit 10 --bankroll 300"
    text = printed(f"{command} --rounds 160")
    assert "worked out exactly Measure No fee $1 a hand" in text
    for row in (f"Finish ahead {ahead}", f"Go broke {broke}", f"Average result {mean}"):
        assert row in text
    without, with_fee = (amount[1:] for amount in mean.split())
    assert text.index(f"loses {without}") < text.index(f"lose {with_fee} on average.") < 400
    charged = json.loads(printed(f"{command} --hours 4 --pace 40 --fee 1 --json"))
    assert (charged["exact"], charged["rounds"]) == (True, 160)
    assert f"${-charged['mean']:.2f}" == with_fee
    assert f"Without the fee you finish ahead {float(ahead[:5]):.1f}%" in charged["verdict"]
    assert "every system" not in charged["verdict"]


def test_a_game_that_card_rooms_do_not_deal_has_no_fee_unasked():
    assert analyze_evening("pan9", rounds=5).other_fee is None
    assert analyze_evening("ez9", rounds=5, bankroll=5).other_fee is None  # it could not begin
    assert analyze_evening("ez_baccarat", rounds=5).other_fee.fee == 1


def test_the_cost_of_a_round_the_bank_and_the_meter(printed):
    assert "As a share of the stakes 2.85%" in printed("odds ez9 --stakes main:10")
    text = printed("odds ez9 --stakes main:10 --fee 1")
    assert "Fee $1.00 Cost of a round $1.29 As a share of the stakes 12.85%" in text
    assert "Average jackpot $5,032.67 Jackpots that reach break-even 3.89%" in text
    text = printed("odds ez9 --stakes main:150,triple_match:1 --bank 2")
    assert "Value of banking it $2.28 The bank breaks even at $70.14" in text
    dealt = json.loads(printed("simulate ez9 --rounds 500 --stakes main:10 --fee 1 --json"))
    assert dealt["round_cost"]["exact"] == pytest.approx(1.28514, abs=1e-5)
    assert dealt["round_cost"]["dealt"] == pytest.approx(1 - 10 * dealt["bets"]["main"]["mean"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"hours": 2, "rounds": 9}, "not both"),
        ({"pace": 40}, "give the hours too"),
        ({"hours": 0}, "more than 0"),
        ({"hours": 200}, "12,000 rounds, and the limit is 10,000"),
        ({"fee": "-1"}, "negative"),
        ({"fee": 1, "bankroll": "5.99"}, r"cannot cover one round's \$6"),
    ],
)
def test_an_evening_that_cannot_be_played_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        analyze_evening("ez9", **arguments)


@pytest.mark.parametrize(
    "text", ["banker:1000,tie:5", "Banker = $1,000; TIE: 5", "banker:1 000 tie:5 usd, player:0"]
)
def test_stakes_are_read_in_any_ordinary_spelling(text):
    assert spell_stakes(parse_stakes(EZ_BACCARAT, text)) == "banker:1000,tie:5"
    assert parse_stakes(GAMES["pan9"], "tie:5") == {"ante": 500, "tie": 500}
    assert parse_stakes(EZ_BACCARAT, "None") == {}


@pytest.mark.parametrize("text", ["", "25", "banker", "banker:2", "banker:5,banker:6", "x:5"])
def test_wrong_stakes_are_refused(text):
    with pytest.raises(InputError):
        parse_stakes(EZ_BACCARAT, text)


@pytest.mark.parametrize("fee", [100, 35])
@pytest.mark.parametrize("system", ["flat", "martingale", "1326", "dalembert"])
@pytest.mark.parametrize(("key", "bet"), [("ez9", "main"), ("baccarat", "banker")])
def test_an_evening_with_a_fee_equals_a_plain_chain_of_states(key, bet, system, fee):
    scenario = Scenario.fresh(GAMES[key])
    odds, keys = scenario.odds[bet], {"system": system, "unit": "10", "stop_win": "60"}
    results = [(float(o.probability), int(100 * o.pays), 0, bet) for o in odds.outcomes]
    limits = scenario.game.limits
    nets, endings, staked, _ = plain_evening(
        system, {bet: results}, bet, limits, 1_000, 6_350, 9, stop_win=6_000, fee=fee
    )
    play = SystemPlay.typed(scenario.game, {**keys, "bet": bet, "evening": "9"}, 6_350, fee)
    ours = final_result(exact_endings(Evening.of_system(scenario, play)))
    assert ours.chances == pytest.approx(dict(nets), abs=1e-12)
    assert ours.broke == pytest.approx(endings["broke"], abs=1e-12)
    assert ours.staked["value"] == pytest.approx(staked)
    assert ours.mean["value"] == pytest.approx(sum(net * p for net, p in nets.items()))


def test_simulated_evenings_and_fixed_stakes_pay_the_fee_too():
    scenario = Scenario.of(Setup.usual(GAMES["pan9"])._replace(fee=150))
    evening = Evening.of_stakes(scenario, 5_000, 30)
    exact = summarise(evening, final_result(exact_endings(evening)))
    *_, endings = simulated_endings(evening, "fee", 4_000)
    for key in ("ahead", "broke", "mean", "rounds_played"):
        estimate = summarise(evening, endings)[key]
        assert abs(estimate["value"] - exact[key]["value"]) < estimate["high"] - estimate["low"]
    a_round = sum(scenario.odds[bet].ev * cents for bet, cents in scenario.stakes.items()) - 150
    assert exact["mean"]["value"] == pytest.approx(a_round * exact["rounds_played"]["value"])


# Counting

COUNT = "count ez_baccarat dragon7 --tags 0,0,0,-1,-1,-1,-1,2,2,0 --trigger 4"


def test_a_counter_pays_for_the_stakes_made_in_every_round(printed):
    alone = json.loads(printed(f"{COUNT} --json"))
    assert alone["verdict"].startswith("Can it be beaten? Yes, assuming that you sit out the other")
    assert (alone["hourly"], alone["behind"]) == (pytest.approx(41.3, abs=1.5), None)
    assert alone["n0"] == pytest.approx(60 * (alone["deviation"] / alone["hourly"]) ** 2)
    assert alone["score"] == pytest.approx(1e6 / alone["n0"])
    seated = json.loads(printed(f"{COUNT} --every-round banker:100 --fee 1 --hours 4 --json"))
    assert "No, assuming $100 on Banker in every round and a fee of $1 a hand." in seated["verdict"]
    assert seated["hourly"] == pytest.approx(alone["hourly"] - 60 * (100 * 0.010183 + 1), abs=0.01)
    assert (seated["n0"], seated["score"]) == (None, None)
    assert f"After 4 hours you are behind {seated['behind']:.0%} of the time." in seated["verdict"]


@cache
def dragon_rating():
    search = Search(tags=DRAGON_COUNT.tags, trigger=DRAGON_COUNT.trigger)
    found = final_result(find(Scenario.fresh(EZ_BACCARAT), "dragon7", 14, search, "lab"))
    return found["counts"][0]


@cache
def dealt_shoes(shoes=15_000):
    """Each shoe's rounds: whether the count calls for the bet, and Banker's and its net on $1."""
    scenario = Scenario.fresh(EZ_BACCARAT)
    dealer, last = Dealer(scenario), last_start(scenario, 14)
    nets = {key: row_nets(EZ_BACCARAT.bet[key], 100, 0) for key in ("banker", "dragon7")}
    paid = cache(lambda result: [nets[key][dealer.rows(result)[key]] for key in nets])
    played = []
    for cards in islice(shuffled_shoes(scenario, 14, "trips"), shoes):
        tags = [DRAGON_COUNT.tags[card.points - 1] for card in cards]
        running, gone, rounds = tags[0], dealer.first_start(cards), []
        unseen = len(cards) - 1  # of a burn, only the first card is seen
        for start, result in dealer.deal(cards, last):
            running, unseen, gone = running + sum(tags[gone:start]), unseen - start + gone, start
            rounds.append((running * 52 >= 4 * unseen, *paid(result)))
        played.append(rounds)
    return played


@pytest.mark.parametrize(
    ("banker", "fee", "hours"), [(0, 0, 1), (0, 100, 4), (25, 100, 4), (100, 0, 2), (5, 0, 10)]
)
def test_the_chance_of_being_behind_agrees_with_dealt_trips(banker, fee, hours):
    scenario = Scenario.of(Setup.usual(EZ_BACCARAT)._replace(fee=fee))
    habits = Habits(every_round={"banker": 100 * banker} if banker else {}, hours=100 * hours)
    ours = prospects(scenario, "dragon7", dragon_rating(), habits)
    trips, trip = [], []
    for rounds in dealt_shoes():  # each trip begins at a shuffle
        trip += rounds
        if len(trip) >= 60 * hours:
            trips.append(
                sum(
                    banker * on_banker + bets * 100 * on_dragon - fee * bool(bets or banker)
                    for bets, on_banker, on_dragon in trip[: 60 * hours]
                )
            )
            trip = []
    behind = sum(net < 0 for net in trips) / len(trips)
    assert ours.behind["value"] == pytest.approx(behind, abs=0.005 + 1.5 / len(trips) ** 0.5)


def test_an_evening_with_a_fee_agrees_with_playing_it_through_the_real_table():
    options = {"system": "martingale", "unit": 10, "bankroll": 60, "stop_win": 20, "fee": 2}
    exact = analyze_evening("ez9", rounds=8, **options)
    link = "game=ez9&decks=12&evening=8&" + "&".join(f"{k}={v}" for k, v in options.items())
    nets = []
    for seed in range(600):
        table = guest(f"#{link}&seed={seed}")
        while not table.why_not_deal():
            table.deal()
        nets.append(table.seat.bankroll / 100 - 60)
    error = stdev(nets) / len(nets) ** 0.5
    assert mean(nets) == pytest.approx(exact.mean, abs=3 * error)
    assert exact.other_fee.mean > exact.mean + 5 * error  # so a missing fee would be noticed
    for chance, happened in (
        (exact.reached, [net >= 20 for net in nets]),
        (exact.broke, [60 + net < 7 for net in nets]),
    ):
        assert mean(happened) == pytest.approx(chance, abs=3 * (0.25 / len(nets)) ** 0.5)
