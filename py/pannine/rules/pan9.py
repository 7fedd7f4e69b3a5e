"""Pan N9ne: two cards each, a free choice of a third, and the Ante, Tie and Dragon bets."""

from pannine.rules.cards import RANKS, Hand, total
from pannine.rules.game import LOSES, PUSHES, Bet, Game, Row, to_one
from pannine.rules.money import DOLLAR

DEALER_DRAWS_TO = 5
BASIC_DRAWS_TO = 5
_DRAGON_PAYS = {9: 15, 8: 8, 7: 6, 6: 4, 5: 2}

ANTE = Bet(
    "ante",
    "Ante",
    5 * DOLLAR,
    500 * DOLLAR,
    (
        Row("win", "Player wins", to_one(1), "Higher score"),
        Row("six", "Player wins with a three-card 6", PUSHES, "3-card 6 win"),
        Row("tie", "Equal scores", PUSHES, "Equal scores"),
        Row("lose", "Dealer wins", LOSES),
    ),
)
TIE = Bet(
    "tie",
    "Tie",
    DOLLAR,
    100 * DOLLAR,
    (Row("tie", "Equal scores", to_one(7), "Equal scores"), Row("lose", "No tie", LOSES)),
)
DRAGON = Bet(
    "dragon",
    "Dragon",
    DOLLAR,
    100 * DOLLAR,
    (
        *(
            Row(f"by{margin}", f"Player wins by {margin}", to_one(pay), f"Win by {margin}")
            for margin, pay in _DRAGON_PAYS.items()
        ),
        Row("lose", f"No win by {min(_DRAGON_PAYS)}+", LOSES),
    ),
)


def score_outcomes(player: int, dealer: int, *, drew: bool) -> tuple[str, str, str]:
    """The rows of Ante, Tie and Dragon, from the final scores and whether the player drew."""
    margin = player - dealer
    if margin > 0:
        ante = "six" if drew and player == 6 else "win"
    else:
        ante = "tie" if margin == 0 else "lose"
    dragon = f"by{margin}" if margin in _DRAGON_PAYS else "lose"
    return ante, "tie" if margin == 0 else "lose", dragon


def basic_strategy_draws(hand: Hand) -> bool:
    """Whether basic strategy draws to these two cards."""
    return total(hand) <= BASIC_DRAWS_TO


def basic_action(hand: Hand) -> str:
    """What basic strategy does with these two cards."""
    return "draw" if basic_strategy_draws(hand) else "stand"


def _outcomes(player: Hand, dealer: Hand) -> tuple[str, ...]:
    return score_outcomes(total(player), total(dealer), drew=len(player) == 3)


PAN9 = Game(
    key="pan9",
    name="Pan N9ne",
    ranks=RANKS,
    default_decks=8,
    bets=(ANTE, TIE, DRAGON),
    opening_cards=2,
    offers_draw=True,
    scoring_cards=lambda hand: tuple(range(len(hand))),
    score=total,
    dealer_draws=lambda hand: len(hand) == 2 and total(hand) <= DEALER_DRAWS_TO,
    outcomes=_outcomes,
)
