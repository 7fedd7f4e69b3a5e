"""The costliest round, against dealing every round there is from a tiny shoe."""

from itertools import permutations, product
from random import Random

import pytest

from pannine import read_game
from pannine.design import costliest
from pannine.design.costliest import costliest_round
from pannine.rules.facts import Side, points_of
from pannine.rules.games import GAMES
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from random_games import random_format_2_game

CONDITIONS = (
    *("margin > 0", "margin == 0", "dealer.score == 3", "player.drew", "not dealer.drew"),
    *("player.matched", "not player.matched", "dealer.all.suited", "both.coloured", "both.matched"),
    *("not dealer.coloured", "both.all.count('K') == 4", "player.all.count('d') >= 2"),
    *("player.holds('3d Kd')", "dealer.count('h') > player.count('3')", "player.all.matched"),
)


def tiny_game(seed):
    random = Random(seed)

    def row(number):
        when = " and ".join(random.sample(CONDITIONS, 2))
        return f'{{ key = "r{number}", when = "{when}", pays = "{random.randint(1, 40)} to 1" }}'

    bets = "".join(f"bets.b{n}.rows = [{row(1)}, {row(2)}]\n" for n in range(4))
    return read_game(
        f'format = 2\nname = "Tiny"\nranks = "3K"\ndecks = 1\ncards = 2\n{bets}'
        f'player.draws = "player.score <= 3"\ndealer.draws = "dealer.score < player.score"\n'
    )


def cost(game, player, dealer):
    stakes = {bet.key: bet.maximum for bet in game.bets}
    return sum(payout.net for payout in settle(game, stakes, player, dealer, 0))


def every_round(game):
    rounds = set()
    for cards in permutations(game.deck, 6):
        player, dealer, rest = tuple(sorted(cards[:2])), tuple(sorted(cards[2:4])), iter(cards[4:])
        if game.draws(Side.PLAYER, points_of(player), points_of(dealer)):
            player += (next(rest),)
        if game.draws(Side.DEALER, points_of(player), points_of(dealer)):
            dealer += (next(rest),)
        rounds.add((player, dealer))
    return rounds


@pytest.fixture(scope="module")
def rounds():
    return every_round(tiny_game(0))


@pytest.mark.parametrize("seed", range(12))
def test_no_round_costs_more(seed, rounds):
    game = tiny_game(seed)
    hands, found, bound = costliest_round(Setup.usual(game))
    assert found == bound == cost(game, *hands) == max(cost(game, *other) for other in rounds)
    assert (*(tuple(sorted(hand[:2])) + hand[2:] for hand in hands),) in rounds


@pytest.mark.parametrize("budget", [10, 150])
def test_a_search_that_is_cut_short_gives_a_true_bound(budget, rounds, monkeypatch):
    monkeypatch.setattr(costliest, "_MOST_BOUNDS", budget)
    games = [tiny_game(seed) for seed in range(3)]
    found = [costliest_round(Setup.usual(game)) for game in games]
    assert any(result.cost < result.bound for result in found)
    for game, result in zip(games, found, strict=True):
        assert result.bound >= max(cost(game, *hands) for hands in rounds)


@pytest.mark.parametrize("seed", range(20))
def test_bounds_shared_between_rounds_are_those_of_each_round_alone(seed):
    game = read_game(random_format_2_game(seed)[0]) if seed % 2 else tiny_game(seed)
    search = costliest._Search(Setup.usual(game))
    pairs = list(product(*map(search._alike_hands, Side)))
    for one, other in Random(seed).sample(pairs, min(len(pairs), 2_000)):
        assert search._bound_on_points(one, other) == search._bound(one.hands[-1], other.hands[-1])


def test_baccarat_s_is_a_win_by_nine_with_two_pairs():
    # Player's $500 wins what Banker's loses. Both pairs pay 11, one bonus 30; the other two lose.
    assert costliest_round(Setup.usual(GAMES["baccarat"])).cost == 100 * (1100 + 1100 + 3000 - 200)
