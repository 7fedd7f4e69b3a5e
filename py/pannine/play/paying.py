"""Paying a round's seats in order, and working out what each could have expected."""

from math import sqrt

from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import tally_round
from pannine.play.bank import Cover
from pannine.play.correlation import correlation_of
from pannine.play.house import MICRO
from pannine.play.open_round import OpenRound
from pannine.play.rounds import Banked, Round
from pannine.play.state import TableState
from pannine.play.totals import Expectation
from pannine.rules.composition import Composition
from pannine.rules.sequence import action_taken
from pannine.rules.settlement import settle


def pay(table: TableState, dealt: OpenRound, before: Composition) -> None:
    """Pay every seat of a finished round, whose bets were placed on the unseen cards `before`.

    Each winner of the jackpot is paid from what the one before left.
    """
    game, state = dealt.game, table.games[table.game_key]
    holder = table.bank_turn.seat if table.bank_turn.taken else None
    covered = table.bank_cover() if holder is not None else None
    fed = sum(map(game.contribution, dealt.stakes.values())) if game.progressive else 0
    jackpot_before, paid = state.jackpot - fed, {}

    def finished(number: int, returned: int, fee: int, bank: Banked | None = None) -> Round:
        return Round(
            number=table.rounds,
            game=game,
            decks=state.setup.decks,
            stakes=dealt.stakes.get(number, {}),
            player=dealt.hand_of(number),
            dealer=dealt.dealer,
            jackpot=state.jackpot,
            bankroll=table.seats[number].bankroll + returned,
            fee=fee,
            bank=bank,
        )

    for number, stakes in dealt.stakes.items():
        if number == holder:
            continue
        seat = table.seats[number]
        paid[number] = settle(game, stakes, dealt.hand_of(number), dealt.dealer, state.jackpot)
        returned = sum([payout.returned for payout in paid[number]])
        played = finished(number, returned, state.setup.fee if stakes else 0)
        vars(played)["payouts"] = paid[number]  # so that the round is not settled a second time
        if played.won_jackpot:
            state.jackpot = game.jackpot_after(state.jackpot, paid[number])
        tracked = seat.is_played_here
        expected = _of_stakes(table, dealt, number, before, jackpot_before) if tracked else None
        seat.note_round(played, expected)

    if holder is not None and covered is not None:
        net = -sum(
            payout.net
            for number, stakes in covered.stakes.items()
            for payout in paid[number]
            if payout.bet.key in stakes
        )
        banked = Banked(covered.total, covered.at_risk, net)
        played = finished(holder, net, state.setup.bank_fee or 0, banked)
        table.seats[holder].note_round(played, _of_bank(table, covered, before))


def _of_stakes(
    table: TableState, dealt: OpenRound, seat: int, before: Composition, jackpot: int
) -> Expectation:
    game, stakes, hand = dealt.game, dealt.stakes[seat], dealt.hand_of(seat)
    mean, variance = tally_round(game, before).moments(game, stakes, jackpot)
    action, opening = action_taken(game, hand), hand[: game.opening_cards]
    if not stakes or action is None or action is game.basic_action(opening):
        return Expectation(round(mean * MICRO), 0, round(variance))
    # A departure from basic strategy swaps this hand's share of the mean and variance for its own.
    shown_burn = () if table.live.rounds else table.live.burn[:1]
    unseen = before.without(shown_burn + dealt.seen_at_turn(dealt.hand_number(seat)))
    choices = tally_choices(game, unseen, opening)
    own_mean, own_variance = choices[action].moments(game, stakes, jackpot)
    basic_mean, basic_variance = choices[action.other].moments(game, stakes, jackpot)
    return Expectation(
        round(mean * MICRO),
        round((own_mean - basic_mean) * MICRO),
        max(0, round(variance + own_variance - basic_variance)),
    )


def _of_bank(table: TableState, covered: Cover, before: Composition) -> Expectation:
    """The covered seats all face the holder's one hand, so their results are correlated."""
    game, tally = table.game, tally_round(table.game, before)
    if table.shares_hands:
        variance = float(tally.moments(game, covered.together, 0)[1])
    else:
        spreads = [sqrt(tally.moments(game, stakes, 0)[1]) for stakes in covered.stakes.values()]
        apart = sum(spread**2 for spread in spreads)
        correlation = correlation_of(game, table.setup.decks).value
        variance = apart + correlation * (sum(spreads) ** 2 - apart)
    return Expectation(
        round(covered.cost(game, before).on_stakes * MICRO), 0, max(0, round(variance))
    )
