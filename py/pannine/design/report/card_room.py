"""What the game costs a player in a card room."""

from pannine.odds.figures import percent
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.sheets import card_room
from pannine.sheets.display import Block


def verdict(setup: Setup) -> str:
    """What the fee does to the cost of a round, for a game or a table that has one."""
    if not (fee := card_room.room_fee(setup)):
        return ""
    stake, cost = next(iter(card_room.round_costs(setup).items()))
    return (
        f"With a card room’s fee of {dollars(fee)} a hand, a round of {dollars(stake)} on "
        f"{setup.game.headline_bet.name} costs {percent(cost.share)} of its stakes."
    )


def section(setup: Setup) -> list[Block]:
    """The cost of an evening and the worth of the bank; empty where there is no fee."""
    if not (fee := card_room.room_fee(setup)):
        return []
    return [
        (
            f"A card room charges each seat that bets {dollars(fee)} a hand, and never returns it. "
            "These costs are exact, from a full shoe, for a player whose money lasts."
        ),
        card_room.evening_costs(setup),
        card_room.bank_advice(setup),
    ]
