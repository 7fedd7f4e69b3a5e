"""What a lesson and a watched system have in common: their link places the bets."""

from pannine.play.state import Act, Mode, Status, TableState
from pannine.rules.bets import Stakes
from pannine.rules.fields import Field
from pannine.rules.language import tr


class Scripted(Mode):
    """A mode that places the bets of a table's one seat, for a set number of rounds."""

    def pairs(self) -> dict[str, str]:
        """The keys of a link that starts this mode."""
        raise NotImplementedError

    def why_over(self, table: TableState) -> str | None:
        """Why there is no round to bet on; None if there is one."""
        raise NotImplementedError

    def stakes(self, table: TableState) -> Stakes:
        """The stakes of the next round."""
        raise NotImplementedError

    def place_bets(self, table: TableState) -> None:
        """Put the next round's bets on the felt, if there is to be one."""
        if not self.why_over(table):
            table.seat.stakes = self.stakes(table)

    def refusal(self, table: TableState, act: Act) -> str | None:
        if act is Act.DEAL:
            return self.why_over(table)
        if act in {Act.COACH, Act.DEPART}:
            return None
        return tr("This table's link sets its game, its shoe and its bets.")

    def after_round(self, table: TableState) -> None:
        self.place_bets(table)

    @staticmethod
    def saved_pairs(saved: Field) -> dict[str, str]:
        """The link keys that a saved mode holds under `keys`."""
        return {key: value.text() for key, value in saved["keys"].members().items()}

    @staticmethod
    def net_on(bet: str, table: TableState) -> int:
        """What one bet won or lost in the round just paid, in cents."""
        return sum(paid.net for paid in table.seat.history[-1].payouts if paid.bet.key == bet)

    @staticmethod
    def progress(table: TableState, name: str, rounds: int, net: int) -> Status:
        """The banner's line for a script of so many rounds, with its result so far."""
        played = {"name": name, "played": table.rounds, "rounds": rounds}
        return Status("", tr("{name}: {played} of {rounds} rounds.", **played), net)
