"""The hand that an embedded table shows until it is pressed, with the art of only those cards."""

import json
from itertools import count

from pannine.rules.cards import Hand
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import translatable
from pannine.rules.sequence import deal_draws, deal_opening
from pannine.rules.shoe import Shoe, shoe_key
from pannine.web.kit.cards import paint_hand
from pannine.web.kit.paint import Paint
from sitebuild.art import cards
from sitebuild.assets import Asset

_COURTS = "JQK"  # one court card's art is as large as ten others'
_GOOD_SCORE = 8


def sample_assets() -> dict[str, Asset]:
    """A sample for each built-in game, by the name that static/js/embed.js asks for."""
    return {
        f"sample/{key}": Asset(
            f"sample-{key}.json", _sample(game), "application/json", translatable("The card art")
        )
        for key, game in GAMES.items()
    }


def _sample(game: Game) -> bytes:
    """JSON with the cards' art, the slots that deal them, and those that clear the felt again."""
    hands = _winning_round(game)
    deal: Paint = {}
    undeal: Paint = {}
    for side, hand in zip(Side, hands, strict=True):
        deal |= paint_hand(side, len(hand), hand)
        undeal |= paint_hand(side, len(hand), ())
        deal[f"{side}-score", "text"] = str(game.score(hand))
        undeal[f"{side}-score", "text"] = ""
    art = cards.stylesheet(map(str, hands[0] + hands[1])).decode()
    sample = {"deal": _slots(deal), "undeal": _slots(undeal), "art": art}
    return json.dumps(sample, separators=(",", ":")).encode()


def _slots(paint: Paint) -> list[tuple[str, str, str | None]]:
    return [(element, name, value) for (element, name), value in paint.items()]


def _winning_round(game: Game) -> tuple[Hand, Hand]:
    """The first round of a numbered shoe that the player wins well, with no court card."""
    for number in count(1):
        player, dealer = _first_round(game, number)
        score = game.score(player)
        plain = not any(card.rank in _COURTS for card in player + dealer)
        if plain and score >= _GOOD_SCORE and score > game.score(dealer):
            break
    return player, dealer


def _first_round(game: Game, number: int) -> tuple[Hand, Hand]:
    shoe = Shoe(game, game.default_decks, shoe_key("sample", game, number))
    player, dealer = deal_opening(game, lambda _side, _place: shoe.deal())
    action = game.basic_action(player) if game.player.chooses else None
    return deal_draws(game, lambda _side, _place: shoe.deal(), player, dealer, action)
