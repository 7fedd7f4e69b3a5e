"""The engine equals plain enumeration: of the built-in games, and of seeded random game files."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import sqrt
from random import Random

import pytest

from enumerator import PlainGame, piles, shares
from pannine.odds.decisions import perfect_play, tally_choices
from pannine.odds.enumeration import tally_round
from pannine.play.game_state import GameState
from pannine.play.seat import Seat
from pannine.play.table import Table
from pannine.rules.cards import parse_cards
from pannine.rules.composition import Composition
from pannine.rules.facts import Action
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from pannine.studies.dealing import Dealer, last_start, shuffled_shoes
from pannine.studies.results import round_results
from pannine.studies.scenario import Scenario
from pannine.studies.simulation import simulate
from random_games import holding, random_format_2_game, random_game

EZ9, PAN9, BACCARAT = (GAMES[key] for key in ("ez9", "pan9", "baccarat"))


def random_games(format_1, format_2):
    """So many seeded files of each format."""
    cases = [(random_game, seed) for seed in range(format_1)]
    cases += [(random_format_2_game, seed) for seed in range(1, format_2 + 1)]
    return pytest.mark.parametrize(("make", "seed"), cases)


def chances(game, unseen, *start):
    priced = tally_round(game, unseen, *start).price(game, 0)
    return {key: shares(odds.ways) for key, odds in priced.items()}


def shoe(game, kind):
    """The kinds of card are few, so that the enumerator is quick."""
    random = Random(kind)
    if kind == "nearly empty":
        return holding(random.sample(game.deck[:12] * 2, game.longest_round))
    few = random.sample(game.deck, 6 if game.longest_round == 6 else 4)
    return holding(few * 100 if kind == "100 decks" else random.sample(few * 8, 20))


@pytest.mark.parametrize("kind", ["nearly empty", "worn", "100 decks"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_built_in_game(game, kind):
    cards = shoe(game, kind)
    assert chances(game, cards) == PlainGame(game.source).chances(piles(cards))


def test_every_value_of_card_in_the_largest_shoe():
    cards = Composition.of_shoe(PAN9, 100, parse_cards("Ac 5d 5h 9s"))
    plain = PlainGame(PAN9.source)
    assert chances(PAN9, cards) == plain.chances(piles(cards, lambda card: card.points))


def test_a_shoe_rich_in_triples():
    cards = holding(parse_cards("3d 3d 3d 3d 3h 3h 3s 2c 4c Jc Jc Js Kd"))
    found = chances(EZ9, cards)
    assert found == PlainGame(EZ9.source).chances(piles(cards))
    assert set(found["triple_match"]) == {"jackpot", "colour", "mixed", "lose"}


@random_games(60, 36)
def test_a_random_game_from_each_card_shown(make, seed):
    text, cards = make(seed)
    game, plain = read_game(text), PlainGame(text)
    assert chances(game, cards) == plain.chances(piles(cards))

    player, dealer, _ = Random(seed).choice(list(plain.rounds(piles(cards))))
    opening = game.opening_cards
    starts = [(player[:count], ()) for count in range(1, len(player) + 1)]
    if not game.player.chooses:
        starts += [(player[:opening], dealer[:1]), (player[:1], dealer[:opening])]
    for mine, theirs in starts + [(player, dealer[:count]) for count in range(1, len(dealer) + 1)]:
        unseen = cards.without(mine + theirs)
        assert chances(game, unseen, mine, theirs) == plain.chances(piles(unseen), mine, theirs)
    if game.player.chooses:
        hand = player[:opening]
        unseen = cards.without(hand)
        for action, tally in tally_choices(game, unseen, hand).items():
            found = {key: shares(odds.ways) for key, odds in tally.price(game, 0).items()}
            draws = action is Action.DRAW
            assert found == plain.chances(piles(unseen), hand, draws=lambda _, draws=draws: draws)


def sit_at(game, order):
    """A real table with every bet on the felt, whose shoe holds these cards in this order."""
    setup = Setup.usual(game)._replace(cut=game.longest_round, every_round=False)
    state = GameState.new(setup, "seed")
    stacked = state.live.shoe
    stacked._order, stacked._shuffled = list(order), len(order)
    stacked._counts = list(holding(order).counts)
    table = Table("seed", {game.key: state}, game.key, [Seat(10**9)], 10**9)
    for bet in game.bets:
        table.add_chip(bet.key, bet.minimum)
    return table


def play(table):
    table.deal()
    if table.deciding:
        table.decide(table.game.basic_action(table.hand))
    return table.seat.history[-1]


@random_games(12, 6)
def test_a_random_game_dealt_every_way_through_the_real_table(make, seed):
    text, cards = make(seed)
    game = replace(read_game(text), burn=False)
    rows = {bet.key: Counter() for bet in game.bets}

    def deal_every_way(first, left, chance):
        table = sit_at(game, [*first, *left.elements()])
        played = play(table) if len(first) >= 2 * game.opening_cards else None
        if played and table.live.shoe.dealt == len(first):
            for payout in played.payouts:
                rows[payout.bet.key][payout.row.key] += chance
            return
        for card, count in left.items():
            deal_every_way([*first, card], left - Counter([card]), chance * count / left.total())

    deal_every_way([], Counter(piles(cards)), Fraction(1))
    assert chances(game, cards) == rows


def all_games():
    makers = random_game, random_format_2_game
    return [*GAMES.values(), *(read_game(make(seed)[0]) for make in makers for seed in range(25))]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_the_simulator_deals_a_shoe_as_the_table_does(game):
    scenario = Scenario.fresh(game)
    dealer, shoes = Dealer(scenario), shuffled_shoes(scenario, game.longest_round, "seed")
    cards = list(next(shoes))
    table, by_table = sit_at(game, cards), []
    while not table.live.retired:
        played = play(table)
        start = table.live.shoe.dealt - len(played.player + played.dealer)
        by_table.append((start, {payout.bet.key: payout.row.key for payout in played.payouts}))
    dealt = dealer.deal(cards, last_start(scenario, game.longest_round))
    assert [(start, dealer.rows(result)) for start, result in dealt] == by_table
    assert bool(by_table[0][0]) == game.burn


@random_games(12, 6)
def test_the_simulator_agrees_with_the_exact_odds_of_a_worn_shoe(make, seed):
    text, cards = make(seed)
    scenario, rounds = replace(Scenario.fresh(read_game(text)), unseen=cards), 10_000
    *_, (_, run) = simulate(scenario, rounds, cards.size, "seed")
    for key, odds in scenario.odds.items():
        for line in odds.outcomes:
            spread = sqrt(rounds * line.probability * (1 - line.probability))
            assert abs(run["ways"][key][line.key] - rounds * line.probability) <= 4.5 * spread


@pytest.mark.parametrize("seed", range(3))
def test_perfect_play_takes_the_better_action_with_every_hand(seed):
    cards, plain = holding(Random(seed).sample(PAN9.deck[:24] * 2, 9)), PlainGame(PAN9.source)
    stakes = {"ante": 500, "tie": 300, "dragon": 700}

    def worth(rounds):
        nets = [(sum(p.net for p in settle(PAN9, stakes, a, b, 0)), ways) for a, b, ways in rounds]
        return Fraction(sum(net * ways for net, ways in nets), sum(ways for _, ways in nets))

    @cache
    def better_to_draw(hand):
        left = piles(cards.without(hand))
        draw, stand = (worth(plain.rounds(left, hand, draws=lambda _, d=d: d)) for d in (1, 0))
        return draw > stand

    best = worth(plain.rounds(piles(cards), draws=better_to_draw))
    assert perfect_play(PAN9, cards, stakes, 0)[1].moments(PAN9, stakes, 0)[0] == best
    assert best >= tally_round(PAN9, cards).moments(PAN9, stakes, 0)[0]


@pytest.mark.parametrize(
    ("game", "bets"),
    [(EZ9, ["main", "triple_match"]), (BACCARAT, ["banker", "tie", "banker_pair", "player_bonus"])],
)
def test_a_bet_on_cards_is_counted_jointly_with_the_others_for_risk(game, bets):
    cards = holding(parse_cards("3d 3d 3d 3h 2c 2c 4c Jc Jc Jc Kd"))
    stakes = {key: game.bet[key].minimum for key in bets}
    plain = Counter()
    for player, dealer, ways in PlainGame(game.source).rounds(piles(cards)):
        plain[sum(payout.net for payout in settle(game, stakes, player, dealer, 9_900))] += ways
    results = round_results(Scenario(Setup.usual(game, 8)._replace(jackpot=9_900), cards, stakes))
    assert results == pytest.approx({net: float(p) for net, p in shares(plain).items()})


def test_moments_and_chances_of_one_bet():
    tally = tally_round(EZ9, Composition.of_shoe(EZ9, 12))
    priced = tally.price(EZ9, 500_000)
    for key, odds in priced.items():
        assert tally.moments(EZ9, {key: 100}, 500_000) == (100 * odds.ev, 100**2 * odds.variance)
    triple = priced["triple_match"].chances
    assert triple == (Fraction(155664, 13343760), 0, Fraction(13188096, 13343760))
    # The published rows: two win, two push and one loses.
    published = [0.009584 + 0.393818, 0.036165 + 0.123725, 0.436708]
    assert list(priced["main"].chances) == pytest.approx(published, abs=1e-6)
    assert list(tally.winners().values()) == pytest.approx(
        published[::2] + published[1:2], abs=1e-6
    )


def test_the_worked_example_of_the_docs():
    ways = tally_round(EZ9, holding(parse_cards("Jc Qc Kc 2c 3c 4c"))).price(EZ9, 0)["main"].ways
    orders = {row: 36 * sets // 6 for row, sets in ways.items() if sets}
    assert orders == {"bonus": 6, "win": 54, "lose": 60}
