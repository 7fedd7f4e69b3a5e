"""Every student’s result in a class, worked out from their names alone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, count, islice
from typing import TypedDict

from pannine.modes.lesson import MOST_ROUNDS, Lesson, student_seed
from pannine.odds.tally import row_nets
from pannine.play.game_state import shuffle
from pannine.rules.bets import Payout
from pannine.rules.cards import Card
from pannine.rules.sequence import deal_draws, deal_opening
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe
from pannine.studies.dealing import Dealer, last_start, shuffled_places
from pannine.studies.scenario import Scenario

CARRIED_TO = (MOST_ROUNDS, 10_000)  # rounds
_POINTS_A_DECADE = 12


class ClassResults(TypedDict):
    """The results of the students who have been worked out so far."""

    checked_at: list[int]  # numbers of rounds
    nets: dict[str, list[int]]  # in cents on the lesson's bet, by student, at each of `checked_at`


def class_results(
    setup: Setup, lesson: Lesson, seed: str, students: Sequence[str]
) -> Iterator[ClassResults]:
    """Yield the class's results by basic strategy, with one more student each time.

    The first hundred rounds are those of the student's own table. The rest come from the
    simulator's quicker shuffle, and once the lesson is over the jackpot stands at its start.
    """
    scenario, bet = Scenario.of(setup), setup.game.bet[lesson.bet]
    dealer, last = Dealer(scenario), last_start(scenario, scenario.cut)
    by_row, by_result = row_nets(bet, bet.minimum, setup.jackpot), dict[int, int]()
    steps = (round(10 ** (step / _POINTS_A_DECADE)) for step in range(4 * _POINTS_A_DECADE))
    checked_at = sorted({*steps, lesson.rounds, *CARRIED_TO})

    def dealt_in_bulk(own_seed: str) -> Iterator[int]:
        for cards in shuffled_places(scenario, scenario.cut, own_seed):
            for result in dealer.play(cards, last)[1]:
                if result not in by_result:
                    by_result[result] = by_row[dealer.rows(result)[bet.key]]
                yield by_result[result]

    nets: dict[str, list[int]] = {}
    for name in students:
        own_seed = student_seed(seed, name)
        at_table = enumerate(islice(_table_rounds(setup, lesson, own_seed), MOST_ROUNDS))
        first = (paid.net if at < lesson.rounds else by_row[paid.row.key] for at, paid in at_table)
        totals = list(islice(accumulate(chain(first, dealt_in_bulk(own_seed))), checked_at[-1]))
        nets = {**nets, name: [totals[rounds - 1] for rounds in checked_at]}
        yield {"checked_at": checked_at, "nets": nets}


def _table_rounds(setup: Setup, lesson: Lesson, seed: str) -> Iterator[Payout]:
    """What a table with this seed pays on the lesson's bet, round after round."""
    game, jackpot, stakes = setup.game, setup.jackpot, lesson.stakes(setup.game)
    for number in count(1):
        live = shuffle(game, setup.decks, seed, number)
        live.burn_cards(game, hands=1)

        def take(_side: object, _place: int, shoe: Shoe = live.shoe) -> Card:
            return shoe.deal()

        while True:
            hands = deal_draws(game, take, *deal_opening(game, take))
            jackpot += game.contribution(stakes)
            payouts = settle(game, stakes, *hands, jackpot)
            jackpot = game.jackpot_after(jackpot, payouts)
            yield next(paid for paid in payouts if paid.bet.key == lesson.bet)
            if setup.shuffles_at(live.shoe.left):
                break
