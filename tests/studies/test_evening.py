from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import islice, permutations, product
from random import Random

import pytest

from pannine.links.setups import table_link
from pannine.rules.cards import parse_cards
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.rules.sequence import deal_draws, deal_opening
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from pannine.rules.systems import SYSTEMS, SystemPlay, parse_system
from pannine.studies.evening import model as plans
from pannine.studies.evening.comparison import compare
from pannine.studies.evening.exact import exact_endings
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import PERCENTILES, forecast, summarise
from pannine.studies.evening.simulated import simulated_endings
from pannine.studies.results import TooCostlyError
from pannine.studies.scenario import Scenario
from plain_evening import first_state, next_state, plain_evening, units
from playing import guest

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]

SMALL_SHOES = {EZ9: "3d 3d 3d 3h Ks Qs Jc", PAN9: "Ac 2d 4h 5s 9c Kd Th"}


def exactly(plan):
    *_, last = exact_endings(plan)
    return last.result


def small_shoe(game):
    cards = parse_cards(SMALL_SHOES[game])
    counts = Counter(card.place for card in cards)
    unseen = Composition(tuple(counts[place] for place in range(52)))
    return replace(Scenario.fresh(game), unseen=unseen), cards


def one_round_by_dealing_every_order(scenario, cards):
    game, nets = scenario.game, Counter()
    for order in permutations(cards, 6):
        take = partial(lambda cards, *_: next(cards), iter(order))
        player, dealer = deal_draws(game, take, *deal_opening(game, take))
        payouts = settle(game, scenario.stakes, player, dealer, scenario.jackpot)
        nets[sum(paid.net for paid in payouts)] += 1
    return {net: Fraction(ways, nets.total()) for net, ways in nets.items()}


@pytest.mark.parametrize("game", [EZ9, PAN9], ids=lambda game: game.key)
@pytest.mark.parametrize(("bankroll", "rounds"), [(100_000, 1), (100_000, 3), (1_400, 4), (700, 3)])
def test_short_evenings_equal_brute_force(game, bankroll, rounds):
    scenario, cards = small_shoe(game)
    one_round = one_round_by_dealing_every_order(scenario, cards)
    stake, ends = sum(scenario.stakes.values()), Counter()
    for evening in product(one_round, repeat=rounds):
        money, chance = bankroll, 1
        for net in evening:
            chance *= one_round[net]
            money += net if money >= stake else 0
        ends[money - bankroll] += chance

    plan = Evening.of_stakes(scenario, bankroll, rounds)
    assert exactly(plan).chances == pytest.approx(dict(ends), abs=1e-14)
    outlook = summarise(plan, exactly(plan))
    expected = {
        "ahead": sum(chance for net, chance in ends.items() if net > 0),
        "level": ends[0],
        "behind": sum(chance for net, chance in ends.items() if net < 0),
        "broke": sum(chance for net, chance in ends.items() if bankroll + net < stake),
        "mean": sum(net * chance for net, chance in ends.items()),
    }
    assert {key: outlook[key]["value"] for key in expected} == pytest.approx(expected, rel=1e-9)
    for rank, found in zip(PERCENTILES, outlook["percentiles"], strict=True):
        reached = (n for n in ends if 100 * sum(c for m, c in ends.items() if m <= n) >= rank)
        assert found["value"] == min(reached)


def test_simulated_evenings_agree_with_the_exact_ones():
    plan = Evening.of_stakes(Scenario.fresh(PAN9), 5_000, 40)
    exact = summarise(plan, exactly(plan))
    *_, endings = islice(simulated_endings(plan, "evening"), 4)
    simulated = summarise(plan, endings)
    assert (exact["evenings"], simulated["evenings"]) == (0, 9_375)
    assert_near(simulated, exact)


def assert_near(simulated, exact):
    for key in ("ahead", "broke", "reached", "stopped", "mean", "staked", "rounds_played"):
        # The whole width of a 95% interval is about four standard errors.
        width = simulated[key]["high"] - simulated[key]["low"]
        assert abs(simulated[key]["value"] - exact[key]["value"]) < width


def test_an_estimate_stands_in_for_an_exact_answer_and_replaces_one_that_costs_too_much():
    plan = Evening.of_stakes(Scenario.fresh(EZ9), 100_000, 100)
    first, *_, last = (found for _, found in forecast(plan, "seed") if found)
    assert (first.exact_to_come, first.endings.evenings, last.endings.evenings) == (True, 400, 0)
    *_, (_, last) = forecast(plan, "seed", 500, budget=1_000)
    assert (last.exact_to_come, last.endings.evenings) == (False, 500)


def test_bets_with_too_many_results_to_tally_together_are_dealt(monkeypatch):
    def refuse(*_):
        raise TooCostlyError(PAN9.bets[0], "too many")

    scenario = Scenario.fresh(PAN9)
    exact = summarise(plan := Evening.of_stakes(scenario, 2_000, 10), exactly(plan))
    monkeypatch.setattr(plans, "round_rows", refuse)
    monkeypatch.setattr(plans, "_DEALT_ROUNDS", 20_000)
    *_, (_, found) = compare(Evening.of_stakes(scenario, 2_000, 10), "seed")
    assert found["outlook"]["evenings"] == 2_000
    assert_near(found["outlook"], exact)


def test_the_histogram_parts_winners_from_the_rest_and_omits_only_the_tails():
    plan = Evening.of_stakes(Scenario.fresh(EZ9), 100_000, 20)
    outlook = summarise(plan, exactly(plan))
    assert not any(above < 0 < up_to for above, up_to, _ in outlook["bins"])
    assert 0.998 <= sum(chance for *_, chance in outlook["bins"]) < 1


def test_a_bankroll_must_cover_one_round():
    with pytest.raises(InputError, match=r"\$6\.99 cannot cover one round's \$7"):
        Evening.of_stakes(Scenario.fresh(PAN9), 699, 10)


# Betting systems

OWN_SYSTEMS = ["win:2,1,5", "loss:1,3,3,9"]
HALF_BACK = """format = 1
name = "Half"
ranks = "A23456789TJQK"
decks = 1
cards = 2
[bets.b]
name = "B"
limits = [2, 40]
rows = [
  { key = "w", name = "W", when = "margin > 1", pays = "6 to 5" },
  { key = "h", name = "H", when = "margin >= 0", pays = "0.5 for 1" },
]"""
SYSTEM_TABLES = [
    (GAMES["baccarat"], "banker", ""),
    (GAMES["baccarat"], "player", "last"),
    (GAMES["ez_baccarat"], "banker", "opposite"),
    (GAMES["baccarat"].with_limits(1_000, 4_000), "tie", ""),
    (EZ9, "main", ""),
    (EZ9, "triple_match", ""),
    (PAN9, "tie", ""),
    (read_game(HALF_BACK), "b", ""),
]
SEVEN_CARDS = {"ez9": "3d 3d 3d 3h Ks Qs Jc"}


@cache
def rounds_by_dealing(game):
    """A shoe of seven cards, and the finished hands of each order that it can be dealt in."""
    cards = parse_cards(SEVEN_CARDS.get(game.key, "Ac 2d 4h 3s 9c Kd 7h"))
    counts, hands = Counter(card.place for card in cards), Counter()
    for order in permutations(cards, game.longest_round):
        take = partial(lambda cards, *_: next(cards), iter(order))
        hands[deal_draws(game, take, *deal_opening(game, take))] += 1
    unseen = Composition(tuple(counts[place] for place in range(52)))
    return replace(Scenario.fresh(game), unseen=unseen), hands


@cache
def plain_results(game, bet, follow):
    _, hands = rounds_by_dealing(game)
    results = {}
    for side in ("player", "banker") if follow else (bet,):
        found, stakes = Counter(), {**game.least_stakes, side: 100}
        for (player, dealer), ways in hands.items():
            nets = {
                p.bet.key: p.net
                for p in settle(game, stakes, player, dealer, game.starting_jackpot)
            }
            order = {"last": 1, "opposite": -1}.get(follow, 0) * (
                game.score(player) - game.score(dealer)
            )
            following = side if not order else "player" if order > 0 else "banker"
            found[nets.pop(side), sum(nets.values()), following] += ways / hands.total()
        results[side] = [(chance, *result) for result, chance in found.items()]
    return results


def random_play(source, system, game, bet, follow, most_rounds):
    spot = game.bet[bet]
    unit = min(spot.maximum, spot.minimum + 100 * source.randrange(4))
    amounts = {
        "unit": unit,
        "stop_win": source.choice([0, source.randrange(1, 6 * unit)]),
        "stop_loss": source.choice([0, 0, source.randrange(1, 9 * unit)]),
    }
    keys = {key: f"{cents / 100:.2f}" for key, cents in amounts.items()}
    keys |= {"system": system, "bet": bet, "follow": follow}
    keys["evening"] = str(source.randint(most_rounds // 2, most_rounds))
    return SystemPlay.typed(game, keys, 1_000 + source.randrange(12 * unit))


@pytest.mark.parametrize("system", [*SYSTEMS, *OWN_SYSTEMS])
def test_every_system_equals_a_plain_chain_of_states(system):
    source = Random(system)
    for game, bet, follow in SYSTEM_TABLES * 2:
        play, spot = random_play(source, system, game, bet, follow, 7), game.bet[bet]
        nets, endings, staked, _ = plain_evening(
            system,
            plain_results(game, bet, follow),
            bet,
            (spot.minimum, spot.maximum),
            play.unit,
            play.bankroll,
            play.rounds,
            others=sum(cents for key, cents in game.least_stakes.items() if key != bet),
            stop_win=play.stop_win,
            stop_loss=play.stop_loss,
        )
        plan = Evening.of_system(rounds_by_dealing(game)[0], play)
        found = exactly(plan)
        assert sum(abs(found.chances.get(n, 0) - nets[n]) for n in {*nets, *found.chances}) < 1e-10
        mean = sum(net * chance for net, chance in nets.items())
        expected = {key: endings[key] for key in ("reached", "broke", "stopped")}
        expected |= {"mean": mean, "staked": staked}
        outlook = summarise(plan, found)
        assert {key: outlook[key]["value"] for key in expected} == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("system", [*SYSTEMS, *OWN_SYSTEMS])
def test_no_system_changes_the_edge_or_beats_the_bound_on_reaching_a_goal(system):
    source = Random(system)
    for key, bet in (("baccarat", "banker"), ("baccarat", "player_bonus"), ("ez9", "main")):
        scenario = Scenario.fresh(GAMES[key])
        play = random_play(source, system, GAMES[key], bet, "", 10)
        play = play._replace(stop_win=play.stop_win or 3 * play.unit)
        plan = Evening.of_system(scenario, play)
        endings = exactly(plan)
        mean = sum(net * chance for net, chance in endings.chances.items())
        assert mean == pytest.approx(float(scenario.odds[bet].ev) * endings.staked["value"])
        reached = summarise(plan, endings)["reached"]["value"]
        assert 0 < reached <= play.bankroll / (play.bankroll + play.stop_win)


@pytest.mark.parametrize("system", [*SYSTEMS, *OWN_SYSTEMS])
def test_a_system_at_the_real_table_ends_where_its_chain_does_on_the_same_rounds(system):
    source = Random(system)
    for game, bet, follow in SYSTEM_TABLES[1:3] + SYSTEM_TABLES[6:7]:
        play = random_play(source, system, game, bet, follow, 12)
        table = guest(table_link(Setup.usual(game, 1), seed=system, **play.pairs()))
        while not table.why_not_deal():
            table.deal()
            if table.deciding:
                table.decide(game.basic_action(table.hand))
        state, side, net = first_state(system), bet, 0
        for played in table.seat.history:
            others = sum(cents for key, cents in game.least_stakes.items() if key != side)
            most = min(game.bet[side].maximum, (play.bankroll + net - others) // 100 * 100)
            assert played.stakes[side] == min(play.unit * units(system, state), most)
            (own,) = (paid.net for paid in played.payouts if paid.bet.key == side)
            state, net = next_state(system, state, own > 0) if own else state, net + played.net
            if follow and played.winner != "T":
                side = "player" if (played.winner == "P") == (follow == "last") else "banker"
        plan = Evening.of_system(Scenario.fresh(game, 1), play)
        assert table.seat.history
        assert exactly(plan).chances[net] > 0


def test_a_simulated_system_agrees_with_the_exact_one():
    keys = {
        "system": "fibonacci",
        "follow": "last",
        "stop_win": "30",
        "stop_loss": "55",
        "evening": "25",
    }
    game = GAMES["ez_baccarat"]
    plan = Evening.of_system(Scenario.fresh(game), SystemPlay.typed(game, keys, 7_000))
    assert_near(
        summarise(plan, list(simulated_endings(plan, "s", 5_000))[-1]),
        summarise(plan, exactly(plan)),
    )


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("D’Alembert", "dalembert"),
        ("Labouchère", "labouchere"),
        ("1-3-2-6", "1326"),
        ("Loss: 1 - 2 - 4", "loss:1,2,4"),
        ("win：１、３、２", "win:1,3,2"),
    ],
)
def test_a_system_is_known_by_any_spelling(typed, key):
    assert parse_system(typed).key == key


@pytest.mark.parametrize("limit", ["_MOST_HELD", "_MOST_ENDINGS"])
def test_an_evening_that_would_outgrow_its_memory_is_simulated(monkeypatch, limit):
    plan = Evening.of_stakes(Scenario.fresh(PAN9), 5_000, 10)
    expected = summarise(plan, exactly(plan))
    monkeypatch.setattr(f"pannine.studies.evening.exact.{limit}", 20)
    *_, (_, last) = forecast(plan, "seed", 2_000)
    assert last.endings.evenings == 2_000
    assert_near(summarise(plan, last.endings), expected)
