"""What the dealer and the coach say."""

from fractions import Fraction

from pannine.odds.figures import small_money
from pannine.rules.cards import Hand, rank_label, total
from pannine.rules.ez9 import EZ9
from pannine.rules.game import Game
from pannine.rules.money import dollars
from pannine.rules.pan9 import basic_action
from pannine.rules.settlement import Payout
from pannine.table.coach import Advice, Decision, other_action
from pannine.table.house import MICRO
from pannine.table.rounds import Round

_DOING = {"draw": "drawing", "stand": "standing"}
_WHY = {
    "side_bets": "your side bets tip it",
    "hand": "these two cards tip it",
    "shoe": "the cards gone from the shoe tip it",
}


def dealer_call(played: Round) -> str:
    """One line that explains a result."""
    main, *sides = played.payouts
    return " ".join([_main_call(played, main), *(_side_call(p) for p in sides if p.returned)])


def _main_call(played: Round, main: Payout) -> str:
    mine, theirs = played.game.score(played.player), played.game.score(played.dealer)
    name, pays = main.bet.name, main.bet.pays(main.row)
    bet = "the Ante" if name == "Ante" else f"the {name.lower()} bet"
    fate = {"push": "pushes", "loses": "loses"}.get(pays, f"pays {pays}")
    cause = {
        "bonus": "-".join(sorted(card.rank for card in played.player)),
        "faces": "Dealer has three faces",
        "six": "Three-card 6",
        "tie": f"Both have {mine}",
        "win": f"Your {mine} beats {theirs}",
        "lose": f"Dealer's {theirs} beats {mine}",
    }[main.row.key]
    return f"{cause}: {bet} {fate}."


def _side_call(payout: Payout) -> str:
    if payout.row.returns is None:
        return f"Jackpot! {dollars(payout.returned)}."
    pays = payout.bet.pays(payout.row)
    return f"{payout.bet.name} {'pushes' if pays == 'push' else f'pays {pays}'}."


def score_working(game: Game, hand: Hand) -> str:
    """The cards that make the score, such as `6 + K + 3`."""
    return _sum_of(tuple(hand[place] for place in game.scoring_cards(hand)))


def _sum_of(cards: Hand) -> str:
    return " + ".join(rank_label(card.rank) for card in cards)


def _cost(advice: Advice) -> str:
    return small_money(Fraction(advice.cost, MICRO))


def hint(advice: Advice) -> str:
    """The coach, before the player chooses."""
    other = other_action(advice.best)
    if not advice.cost:
        return "Drawing and standing are worth exactly the same."
    line = f"{advice.best.capitalize()}: {_DOING[other]} costs {_cost(advice)}."
    return (
        f"{line} Basic strategy would {other}, but {_WHY[advice.reason]}."
        if advice.reason
        else line
    )


def verdict(decision: Decision) -> str:
    """The coach, afterwards."""
    advice, hand = decision.advice, decision.hand
    if advice is None:
        yours = f"{_sum_of(decision.picked)} makes {total(decision.picked)}"
        if decision.grade == "best":
            return f"✓ Right: {yours}."
        return f"✗ {yours}, but {score_working(EZ9, hand)} makes {EZ9.score(hand)}, which plays."
    best, other = _DOING[advice.best], _DOING[other_action(advice.best)]
    if decision.grade == "mistake":
        return f"✗ Basic strategy would {advice.best}: {other} cost {_cost(advice)} on average."
    if decision.grade == "basic":
        return f"✓ Sound basic strategy. Here {best} gains {_cost(advice)}: {_WHY[advice.reason]}."
    if not advice.cost:
        return "✓ Either play was worth exactly the same."
    if decision.chosen != basic_action(hand):
        return f"✓ Best play, {_cost(advice)} better than basic strategy: {_WHY[advice.reason]}."
    return f"✓ Best play: {other} would have cost {_cost(advice)}."
