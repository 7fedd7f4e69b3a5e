"""The simulated players: how each one bets. All of them play basic strategy."""

from typing import NamedTuple

from pannine.rules.bets import Bet, Stakes
from pannine.rules.game import Game
from pannine.rules.language import translatable
from pannine.rules.money import DOLLAR
from pannine.rules.systems import FLAT, SYSTEMS, Memory, System


class Habit(NamedTuple):
    """A simulated player's way of betting, which is also its name."""

    key: str
    name: str
    system: System
    unit: int  # in minimum bets
    on_first_main: bool  # where there is a choice, on Player and not on the headline bet
    likes_side_bets: bool = False

    def main_bet(self, game: Game) -> Bet:
        """The bet on which the system's stake goes."""
        headline = game.headline_bet
        return (
            headline if headline in game.main_bets and not self.on_first_main else game.main_bets[0]
        )

    def stakes(self, game: Game, memory: Memory, funds: int) -> Stakes:
        """The next round's stakes, cut to `funds` cents; none if those cannot cover the minimum.

        Every habit also makes any jackpot bet, with what its main bet leaves.
        """
        main = self.main_bet(game)
        stakes = {key: cents for key, cents in game.least_stakes.items() if key != main.key}
        wanted = min(main.minimum * self.unit * self.system.units(memory), main.maximum)
        stakes[main.key] = min(wanted, (funds - sum(stakes.values())) // DOLLAR * DOLLAR)
        if stakes[main.key] < main.minimum:
            return {}
        for bet in game.bets:
            liked = bet.progressive or (self.likes_side_bets and bet not in game.main_bets)
            if liked and bet.key not in stakes and sum(stakes.values()) + bet.minimum <= funds:
                stakes[bet.key] = bet.minimum
        return stakes


def _following(key: str, *, unit: int = 1, on_first_main: bool = False) -> Habit:
    return Habit(key, SYSTEMS[key].name, SYSTEMS[key], unit, on_first_main)


# By seat number. A link must deal the same cards for ever, and who goes broke changes the cards.
HABITS = (
    _following("dalembert", on_first_main=True),
    _following("martingale"),
    Habit(
        "side_bets", translatable("Side bets"), FLAT, 2, on_first_main=False, likes_side_bets=True
    ),
    _following("paroli", on_first_main=True),
    _following("flat", unit=3),
    _following("fibonacci", on_first_main=True),
    _following("1326"),
)
