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
    deal: list[tuple[str, str, str | None]] = []
    undeal: list[tuple[str, str, str | None]] = []
    for side, hand in zip(Side, hands, strict=True):
        deal.append((f"{side}-score", "html", str(game.score(hand))))
        undeal.append((f"{side}-score", "html", ""))
        for place, card in enumerate(hand):
            shown = {"role": "img", "aria-label": card.name, "data-card": str(card), "hidden": None}
            deal += [(f"{side}-{place}", name, value) for name, value in shown.items()]
            undeal += [
                (f"{side}-{place}", name, "" if name == "hidden" else None) for name in shown
            ]
    art = cards.stylesheet(map(str, hands[0] + hands[1])).decode()
    return json.dumps({"deal": deal, "undeal": undeal, "art": art}, separators=(",", ":")).encode()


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
