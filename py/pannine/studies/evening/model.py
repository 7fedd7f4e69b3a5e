"""An evening as a Markov chain: what is staked in each position, and what can follow."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from pannine.odds.enumeration import NEEDS_SUITS
from pannine.odds.tally import row_nets
from pannine.rules.bets import RowKeys, Stakes
from pannine.rules.errors import InputError
from pannine.rules.facts import Winner
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR
from pannine.rules.systems import Position, SystemPlay, require_bankroll
from pannine.studies.dealing import Dealer, shuffled_places
from pannine.studies.evening.distribution import Distribution
from pannine.studies.intervals import Estimate
from pannine.studies.results import TooCostlyError, round_rows
from pannine.studies.scenario import Scenario

_NO_GOAL = 10**30  # cents
_DEALT_ROUNDS = 200_000


class RoundResult(NamedTuple):
    """One way for a round to go. Amounts are net results in cents."""

    chance: float
    per_dollar: int  # of the stake that a system moves
    fixed: int  # of the stakes that never change, less the fee
    winner: Winner = Winner.TIE  # where the system follows it

    @property
    def idle(self) -> bool:
        """Whether it leaves everything as it was."""
        return not (self.per_dollar or self.fixed) and self.winner is Winner.TIE


class Turn(NamedTuple):
    """The round that is played from a position."""

    wanted: int  # whole dollars for the system to stake, before they are cut to the bankroll
    broke_below: int  # a net result
    floor: int  # the worst net result from which it is played
    results: Sequence[RoundResult]
    bounds: Sequence[float]  # between the results' cumulative chances
    following: Sequence[Position]  # each result
    mean_per_dollar: float


class Endings(NamedTuple):
    """How evenings end. Amounts are cents."""

    chances: Distribution
    broke: float
    stopped: float
    mean: Estimate
    staked: Estimate
    rounds_played: Estimate
    evenings: int  # simulated; 0 when exact


@dataclass(frozen=True, eq=False)
class Evening:
    """An evening's bankroll and length, and every way that a round can go. Amounts are cents."""

    bankroll: int
    rounds: int
    fixed_stake: int  # of the bets that never change
    results: Mapping[str, Sequence[RoundResult]]  # by the bet that the system's stake is on
    step: int  # the stake to which a histogram's bins are fitted
    fixed_mean: float  # a round's expected result on the bets that never change, less the fee
    mean_per_dollar: Mapping[str, float]  # that of each dollar that the system stakes, by bet
    play: SystemPlay | None
    # Where the bets have too many results together to tally: rounds that were dealt instead,
    # each as the random number that picks its result.
    dealt: Sequence[float]
    usual_fee: int  # what card rooms charge for a hand of this game, if they deal it
    fee: int = 0  # what each round of this evening is charged

    @classmethod
    def of_stakes(cls, scenario: Scenario, bankroll: int, rounds: int) -> "Evening":
        """The scenario's stakes and fee every round. With less than those, the player is broke."""
        require_playable(scenario, scenario.stakes, bankroll)
        return cls._of(scenario, scenario.stakes, bankroll, rounds, None).with_fee(
            scenario.setup.fee
        )

    @classmethod
    def of_system(cls, scenario: Scenario, play: SystemPlay) -> "Evening":
        """A system at its own fee, on the scenario's shoe. Perfect play suits its first stakes."""
        first = play.stakes(play.start, 0)
        require_playable(scenario, first, play.bankroll, play.fee)
        bet = play.game.bet[play.bet]
        # No system can move a bet of one size, and a jackpot is not paid by the dollar.
        fixed = first if bet.minimum == bet.maximum and not play.follow else play.others(bet.key)
        evening = cls._of(replace(scenario, stakes=first), fixed, play.bankroll, play.rounds, play)
        return evening.with_fee(play.fee)

    @classmethod
    def _of(
        cls, scenario: Scenario, fixed: Stakes, bankroll: int, rounds: int, play: SystemPlay | None
    ) -> "Evening":
        bets = [bet.key for bet in play.bets] if play else [""]
        stakes = {**{key: DOLLAR for key in bets if key}, **fixed}
        nets = [
            row_nets(scenario.game.bet[k], cents, scenario.jackpot) for k, cents in stakes.items()
        ]

        def result(bet: str, rows: RowKeys, chance: float) -> RoundResult:
            paid = {key: by_row[row] for key, by_row, row in zip(stakes, nets, rows, strict=False)}
            per_dollar = paid[bet] if bet and bet not in fixed else 0
            winner = Winner(rows[-1]) if play and play.follow else Winner.TIE
            return RoundResult(chance, per_dollar, sum(paid[key] for key in fixed), winner)

        dealt: list[float] = []
        try:
            chances = round_rows(scenario, list(stakes))
        except TooCostlyError:
            chances, dealt = _dealt_rounds(scenario, list(stakes))
        results = {bet: [result(bet, *pair) for pair in chances.items()] for bet in bets}
        means = {key: float(scenario.odds[key].ev) * cents for key, cents in stakes.items()}
        return cls(
            bankroll,
            rounds,
            sum(fixed.values()),
            results if dealt else {bet: _grouped(each) for bet, each in results.items()},
            play.unit if play else max(fixed.values()),
            sum(means[key] for key in fixed),
            {bet: means[bet] if bet and bet not in fixed else 0 for bet in bets},
            play,
            dealt,
            scenario.game.about.fee,
        )

    def with_fee(self, fee: int) -> "Evening":
        """The same evening with another fee for each round."""
        more = fee - self.fee
        results = {
            bet: [result._replace(fixed=result.fixed - more) for result in each]
            for bet, each in self.results.items()
        }
        play = self.play and self.play._replace(fee=fee)
        return replace(self, fee=fee, results=results, fixed_mean=self.fixed_mean - more, play=play)

    @property
    def fixed_outlay(self) -> int:
        """What each round takes from the bankroll before the system's stake."""
        return self.fixed_stake + self.fee

    @property
    def can_begin(self) -> bool:
        """Whether the bankroll covers the first round."""
        return self.turn(self.start).broke_below <= 0

    @property
    def start(self) -> Position:
        """The system's position before the first round."""
        return self.play.start if self.play else Position("", ())

    @property
    def goal(self) -> int:
        """The net result from which the evening is over."""
        return (self.play and self.play.stop_win) or _NO_GOAL

    @lru_cache(maxsize=20_000)  # noqa: B019 - it holds the latest evenings only
    def turn(self, position: Position) -> Turn:
        """The round played from a position. Labouchère has too many to list them beforehand."""
        results, play = self.results[position.bet], self.play
        wanted, least, following = 0, self.fixed_outlay, [position] * len(results)
        if play and (least := play.least(position.bet)) > self.fixed_outlay:
            wanted = play.wanted(position) // DOLLAR
            following = [play.after(position, r.per_dollar, r.winner) for r in results]
        broke_below = least - self.bankroll
        floor = max(broke_below, 1 - play.stop_loss) if play and play.stop_loss else broke_below
        bounds = list(accumulate(result.chance for result in results))[:-1]
        mean = self.mean_per_dollar[position.bet]
        return Turn(wanted, broke_below, floor, results, bounds, following, mean)


def require_playable(
    scenario: Scenario, stakes: Stakes, bankroll: int, fee: int | None = None
) -> None:
    """Refuse an evening that cannot begin with these stakes, or cannot be priced.

    The `fee` is the scenario's, unless another is given.
    """
    if not stakes:
        raise InputError(tr("An evening needs a stake on at least one bet."))
    require_bankroll(bankroll, sum(stakes.values()) + (scenario.setup.fee if fee is None else fee))
    for key in sorted(stakes.keys() - scenario.odds.keys()):
        name = tr(scenario.game.bet[key].name)
        raise InputError(tr("{bet} cannot be priced. {reason}", bet=name, reason=tr(NEEDS_SUITS)))


def _grouped(results: Sequence[RoundResult]) -> list[RoundResult]:
    """The results from the worst, with equal ones merged."""
    chances: dict[tuple[int, int, Winner], float] = defaultdict(float)
    for chance, per_dollar, fixed, winner in results:
        chances[per_dollar, fixed, winner] += chance
    return [RoundResult(chance, *result) for result, chance in sorted(chances.items())]


def _dealt_rounds(
    scenario: Scenario, keys: Sequence[str]
) -> tuple[dict[RowKeys, float], list[float]]:
    """The share of each result among first rounds from the shoe, and `Evening.dealt`."""
    dealer, shoes = Dealer(scenario), shuffled_places(scenario, scenario.unseen.size, "evening")

    @cache
    def rows_of(result: int) -> RowKeys:
        return (*map(dealer.rows(result).__getitem__, keys), dealer.mark(result))

    rounds = [rows_of(dealer.play(cards, 0)[1][0]) for cards in islice(shoes, _DEALT_ROUNDS)]
    shares = {rows: times / len(rounds) for rows, times in Counter(rounds).items()}
    ends = dict(zip(shares, accumulate(shares.values()), strict=True))
    return shares, [ends[rows] - shares[rows] / 2 for rows in rounds]
