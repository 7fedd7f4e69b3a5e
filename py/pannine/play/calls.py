"""What the dealer and the coach say."""

from fractions import Fraction

from pannine.odds.figures import small_money
from pannine.odds.ranking import higher_score_wins
from pannine.play.coach import Advice, Decision, Grade, Reason
from pannine.play.house import MICRO
from pannine.play.rounds import Round
from pannine.play.sums import score_mark
from pannine.rules.bets import Payout
from pannine.rules.cards import Hand, rank_label, total
from pannine.rules.draw_rules import draw_reason
from pannine.rules.facts import Action, Side
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars, signed_dollars
from pannine.rules.settlement import settle

_MOST_TOLD = 2  # bets that paid or pushed; the result's dialog has them all
_RARE_PAY = 20  # to 1
_HINTS = {
    Action.DRAW: translatable("Draw: on average it does {amount} better than standing."),
    Action.STAND: translatable("Stand: on average it does {amount} better than drawing."),
}
_BASIC_WOULD = {
    Action.DRAW: translatable("Basic strategy would draw."),
    Action.STAND: translatable("Basic strategy would stand."),
}
_WHY = {
    Reason.NONE: "",
    Reason.SIDE_BETS: translatable("Your side bets tip it."),
    Reason.HAND: translatable("These particular cards tip it."),
    Reason.SHOE: translatable("The cards gone from the shoe tip it."),
}
# By the best action.
_VERDICTS = {
    Grade.BEST: {
        Action.DRAW: translatable("✓ Best play: drawing does {amount} better on average."),
        Action.STAND: translatable("✓ Best play: standing does {amount} better on average."),
    },
    Grade.BASIC: {
        Action.DRAW: translatable(
            "✓ Sound basic strategy, though here drawing does {amount} better."
        ),
        Action.STAND: translatable(
            "✓ Sound basic strategy, though here standing does {amount} better."
        ),
    },
    Grade.MISTAKE: {
        Action.DRAW: translatable(
            "✗ Basic strategy would draw, which does {amount} better on average."
        ),
        Action.STAND: translatable(
            "✗ Basic strategy would stand, which does {amount} better on average."
        ),
    },
}


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def dealer_call(played: Round) -> str:
    """A line that explains a result."""
    return _sentences(cause(played), fates(played))


def fates(played: Round) -> str:
    """What became of the bets and the fee, as far as that explains the round's one number."""
    if not played.wagered:
        return _unstaked(played)
    fee = tr("Fee {amount}.", amount=dollars(played.fee)) if played.fee else ""
    if played.bank:
        amounts = {"covered": dollars(played.bank.covered), "net": signed_dollars(played.bank.net)}
        return _sentences(tr("The bank covered {covered}: {net}.", **amounts), fee)
    return _sentences(tr("Jackpot!") if played.won_jackpot else _fates_of_bets(played), fee)


def _fates_of_bets(played: Round) -> str:
    """The largest bet is always told of, and then those that paid the most."""
    largest = max(played.payouts, key=lambda paid: paid.stake)
    by_weight = sorted(played.payouts, key=lambda paid: (paid is not largest, -paid.net))
    told = [paid for paid in by_weight if paid.returned][:_MOST_TOLD]
    lost = [paid for paid in by_weight if not paid.returned]
    # A side bet that has lost goes without saying, unless it is why the round made nothing.
    weighty = [paid for paid in lost if paid.bet in played.game.main_bets or paid is largest]
    blamed = lost if played.net <= 0 else weighty
    if len(blamed) > 1:
        rest = tr("{count} bets lose.", count=len(lost)) if told else tr("Every bet loses.")
        return _sentences(*map(_fate, told), rest)
    return _sentences(*(_fate(paid) for paid in played.payouts if paid in told + blamed))


def _unstaked(played: Round) -> str:
    """For a round that was only watched, the rare bet that it would have paid, if any."""
    game = played.game
    least = {bet.key: bet.minimum for bet in game.bets}
    payouts = settle(game, least, played.player, played.dealer, played.jackpot)
    best = max(payouts, key=lambda paid: paid.net / paid.stake)
    if best.net < _RARE_PAY * best.stake:
        return ""
    return tr("That is {bet}: {pay}.", bet=tr(best.bet.name), pay=best.row.pay.words)


def commission(payout: Payout) -> int:
    """The cents taken from a win that is quoted as "1 to 1 less" something."""
    taken = payout.stake - payout.net
    return taken if not payout.row.pay.for_one and 0 < 10 * taken <= payout.stake else 0


def cause(played: Round) -> str:
    """A sentence that says who won a round, and how."""
    game = played.game
    if played.bank and game.required_bets:
        return tr("Your hand is {score}.", score=score_mark(game, Side.DEALER, played.dealer))
    for bet in game.bets:
        has_calls = any(row.call for row in bet.rows)
        if has_calls and (call := game.row_for(bet, played.player, played.dealer).call):
            ranks = sorted(played.player, key=lambda card: card.place)
            return tr(call).replace("{cards}", "-".join(rank_label(card.rank) for card in ranks))
    mine, theirs = game.score(played.player), game.score(played.dealer)
    scores = {"high": max(mine, theirs), "low": min(mine, theirs)}
    if mine == theirs:
        return tr("Both have {score}.", score=mine)
    if not (higher_score_wins(game) or _won_by_the_higher_score(played)):
        sides = {"player": tr(game.player.name), "dealer": tr(game.dealer.name)}
        return tr("{player} {mine}, {dealer} {theirs}.", mine=mine, theirs=theirs, **sides)
    if mine > theirs and game.required_bets:
        return tr("Your {high} beats {low}.", **scores)
    side = game.player if mine > theirs else game.dealer
    return tr("{side}'s {high} beats {low}.", side=tr(side.name), **scores)


def _won_by_the_higher_score(played: Round) -> bool:
    """Whether the required bet went as the scores did, in a game where it does not always."""
    game = played.game
    if not game.required_bets:
        return False
    back = game.row_for(game.required_bets[0], played.player, played.dealer).pay.cents_back(0)
    margin = game.score(played.player) - game.score(played.dealer)
    return (back - DOLLAR) * margin > 0


def _fate(payout: Payout) -> str:
    name, pay = tr(payout.bet.name), payout.row.pay
    if not payout.returned:
        return tr("{bet} loses.", bet=name)
    if not payout.net:
        return tr("{bet} pushes.", bet=name)
    if taken := commission(payout):
        return tr("{bet} pays 1 to 1, less {amount} commission.", bet=name, amount=dollars(taken))
    return tr("{bet} pays {pay}.", bet=name, pay=pay.words)


def draw_reasons(played: Round) -> str:
    """Why each side did or did not draw, where the rules decide."""
    return _sentences(*(draw_reason(played.game, s, played.player, played.dealer) for s in Side))


def score_working(game: Game, hand: Hand) -> str:
    """The cards that make the score, such as `6 + K + 3`."""
    return _sum_of(tuple(hand[place] for place in game.scoring_cards(hand)))


def _sum_of(cards: Hand) -> str:
    return " + ".join(rank_label(card.rank) for card in cards)


def _amount(advice: Advice) -> str:
    return small_money(Fraction(advice.cost, MICRO))


def hint(advice: Advice) -> str:
    """What the coach says before the player chooses."""
    if not advice.cost:
        return tr("Drawing and standing are worth exactly the same.")
    departure = tr(_BASIC_WOULD[advice.best.other]) if advice.reason else ""
    return _sentences(
        tr(_HINTS[advice.best], amount=_amount(advice)), departure, tr(_WHY[advice.reason])
    )


def verdict(decision: Decision) -> str:
    """What the coach says of a decision once it is made."""
    advice, game, hand = decision.advice, decision.game, decision.hand
    if advice is None:
        yours = {"cards": _sum_of(decision.picked), "score": total(decision.picked)}
        if decision.grade is Grade.BEST:
            return tr("✓ Right: {cards} makes {score}.", **yours)
        return tr(
            "✗ {cards} makes {score}, but {best_cards} makes {best_score}, which plays.",
            best_cards=score_working(game, hand),
            best_score=game.score(hand),
            **yours,
        )
    if not advice.cost:
        return tr("✓ Either play was worth exactly the same.")
    line = tr(_VERDICTS[decision.grade][advice.best], amount=_amount(advice))
    return _sentences(line, tr(_WHY[advice.reason]))
