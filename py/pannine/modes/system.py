"""Watching a betting system play an evening."""

from collections.abc import Mapping
from dataclasses import dataclass

from pannine.modes.scripted import Scripted
from pannine.play.state import Status, TableState
from pannine.rules.bets import Stakes
from pannine.rules.fields import Field
from pannine.rules.language import tr, translatable
from pannine.rules.setup import Setup
from pannine.rules.systems import MAX_ROUNDS, Ending, Position, SystemPlay

_ENDINGS = {
    Ending.REACHED: translatable("The evening is over: the system reached its goal."),
    Ending.BROKE: translatable("The evening is over: the system is broke."),
    Ending.STOPPED: translatable("The evening is over: the system reached its stop-loss."),
}


@dataclass
class WatchedSystem(Scripted):
    """An evening of a system, and how far it has got."""

    key = "system"
    deals_itself = True

    play: SystemPlay
    position: Position

    @classmethod
    def typed(cls, setup: Setup, keys: Mapping[str, str], buy_in: int) -> "WatchedSystem":
        """The start of the evening that a link's keys describe."""
        play = SystemPlay.typed(setup.game, keys, buy_in, setup.fee)
        return cls(play, play.start)

    @classmethod
    def load(cls, saved: Field, table: TableState) -> "WatchedSystem":
        """The mode that `saved` wrote."""
        play = cls.typed(table.setup, cls.saved_pairs(saved), table.buy_in).play
        bet, memory = saved["bet"].choice([bet.key for bet in play.bets]), saved["memory"]
        most = len(play.system.steps) - 1 if play.system.steps else 10**60
        numbers = tuple(number.whole(0, most) for number in memory.items(2 * MAX_ROUNDS))
        if not numbers:
            memory.refuse("is cut short")
        return cls(play, Position(bet, numbers))

    def saved(self) -> dict[str, object]:
        return {
            "keys": self.pairs(),
            "bet": self.position.bet,
            "memory": list(self.position.memory),
        }

    def pairs(self) -> dict[str, str]:
        return self.play.pairs()

    def why_over(self, table: TableState) -> str | None:
        if ending := self.play.ending(self.position, table.seat.totals.net):
            return tr(_ENDINGS[ending])
        return tr("The evening is over.") if table.rounds >= self.play.rounds else None

    def stakes(self, table: TableState) -> Stakes:
        return self.play.stakes(self.position, table.seat.totals.net)

    def after_round(self, table: TableState) -> None:
        net, winner = self.net_on(self.position.bet, table), table.seat.history[-1].winner
        self.position = self.play.after(self.position, net, winner)
        super().after_round(table)

    def status(self, table: TableState) -> Status:
        name = tr(self.play.system.name)
        return self.progress(table, name, self.play.rounds, table.seat.totals.net)
