"""The sum that makes a score."""

from pannine.rules.cards import Hand
from pannine.rules.game import Game
from pannine.rules.language import tr

_BASE = 10


def score_sum(game: Game, hand: Hand) -> str:
    """In points, such as `7 + 9 = 16, so 6`. It says so when a card is left out."""
    counted = [hand[place] for place in game.scoring_cards(hand)]
    points = sum(card.points for card in counted)
    working = f"{' + '.join(str(card.points) for card in counted)} = {points}"
    if points >= _BASE:
        working = tr("{sum}, so {score}", sum=working, score=points % _BASE)
    return tr("Best two: {sum}", sum=working) if len(counted) < len(hand) else working
