"""EZ-9: three cards each, scored by the best two or three, with the Triple Match progressive."""

from collections.abc import Sequence

from pannine.rules.cards import CARDS, RED_SUITS, Hand
from pannine.rules.game import LOSES, PUSHES, Bet, Game, Progressive, Row, for_one, to_one
from pannine.rules.money import DOLLAR

JACKPOT_CARD = CARDS["3d"]
# A single card never plays.
GROUPS = ((0, 1), (0, 2), (1, 2), (0, 1, 2))
# Stands for the dealer's score when it is three faces, which is no score to compare.
THREE_FACES = 10

MAIN = Bet(
    "main",
    "Main",
    5 * DOLLAR,
    500 * DOLLAR,
    (
        Row("bonus", "Player 2-3-4 or 3-3-3", to_one(3, 2), "2-3-4 or 3-3-3"),
        Row("win", "Player wins", to_one(1), "Higher score"),
        Row("faces", "Dealer three faces", PUSHES, "Dealer 3 faces"),
        Row("tie", "Equal scores", PUSHES, "Equal scores"),
        Row("lose", "Dealer wins", LOSES),
    ),
)
TRIPLE_MATCH = Bet(
    "triple_match",
    "Triple Match",
    DOLLAR,
    DOLLAR,
    (
        Row("jackpot", "3-3-3 of diamonds", None, "3♦ 3♦ 3♦"),
        Row("suited", "Three of a kind, one suit", for_one(250), "One suit"),
        Row("colour", "Three of a kind, one colour", for_one(100), "One colour"),
        Row("mixed", "Other three of a kind", for_one(50), "Any triple"),
        Row("lose", "No three of a kind", LOSES),
    ),
    quoted_for_one=True,
)


def best_score(points: Sequence[int]) -> int:
    """The score of three cards, from their points."""
    a, b, c = points
    return max((a + b) % 10, (a + c) % 10, (b + c) % 10, (a + b + c) % 10)


def is_bonus(points: Sequence[int]) -> bool:
    """Whether the player's points are 2-3-4 or 3-3-3."""
    return sorted(points) in ([2, 3, 4], [3, 3, 3])


def dealer_result(points: Sequence[int]) -> int:
    """The dealer's score, or THREE_FACES. The deck has no tens, so only faces count 0."""
    return best_score(points) if any(points) else THREE_FACES


def main_outcome(player_score: int, dealer: int, *, bonus: bool) -> str:
    """The main bet's row, given `dealer_result`."""
    if bonus:
        return "bonus"
    if dealer == THREE_FACES:
        return "faces"
    if player_score == dealer:
        return "tie"
    return "win" if player_score > dealer else "lose"


def triple_outcome(player: Hand) -> str:
    """Triple Match's row."""
    a, b, c = player
    if not a.rank == b.rank == c.rank:
        return "lose"
    if a.suit == b.suit == c.suit:
        return "jackpot" if a == JACKPOT_CARD else "suited"
    return "colour" if len({card.suit in RED_SUITS for card in player}) == 1 else "mixed"


def _scoring_cards(hand: Hand) -> tuple[int, ...]:
    return max(GROUPS, key=lambda group: sum(hand[place].points for place in group) % 10)


def _score(hand: Hand) -> int:
    return best_score([card.points for card in hand])


def _outcomes(player: Hand, dealer: Hand) -> tuple[str, ...]:
    points = [card.points for card in player]
    against = dealer_result([card.points for card in dealer])
    return main_outcome(best_score(points), against, bonus=is_bonus(points)), triple_outcome(player)


EZ9 = Game(
    key="ez9",
    name="EZ-9",
    ranks="A23456JQK",
    default_decks=12,
    bets=(MAIN, TRIPLE_MATCH),
    opening_cards=3,
    offers_draw=False,
    scoring_cards=_scoring_cards,
    score=_score,
    dealer_draws=lambda _hand: False,
    outcomes=_outcomes,
    progressive=Progressive(reset=2_000 * DOLLAR, contribution=5),
)
