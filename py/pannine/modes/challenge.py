"""Play my shoe: a friend's result to beat, in the same shoe."""

from dataclasses import dataclass

from pannine.modes.contest import Contest, Place, Result, load_contest, rank
from pannine.play.game_state import ROAD_CAP
from pannine.play.state import Act, Status, TableState
from pannine.rules.fields import Field
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars


@dataclass
class Challenge(Contest):
    """A result to beat in the table's first shoe of `game`, which ends after at most `rounds`."""

    key = "challenge"

    game: str
    rounds: int
    to_beat: int
    result: int | None = None  # once that shoe is retired

    @classmethod
    def load(cls, saved: Field, table: TableState) -> "Challenge":
        """The mode that `saved` wrote."""
        return cls(
            saved["game"].choice(table.games),
            saved["rounds"].whole(1, ROAD_CAP),
            saved["to_beat"].signed(),
            saved["result"].signed() if saved["result"] else None,
            **load_contest(saved),
        )

    def saved(self) -> dict[str, object]:
        return vars(self) | super().saved()

    def is_over(self, _table: TableState) -> bool:
        return self.result is not None

    def own_results(self, table: TableState) -> list[Result]:
        net = table.games[self.game].live.net if self.result is None else self.result
        return [Result(table.seat.name, net, self.attempt)]

    def standings(self, table: TableState) -> list[Place]:
        return rank(self.own_results(table), [Result("", self.to_beat), *self.rivals])

    def refusal(self, table: TableState, act: Act) -> str | None:
        if act is Act.CHANGE_SEATS and self.result is None:
            return tr("This shoe is a challenge: play it out before changing it.")
        if act in {Act.CHANGE_SHOE, Act.DEAL_SEVERAL} and self._is_running(table):
            return tr("This shoe is a challenge: play it out before changing it.")
        return None

    def after_round(self, table: TableState) -> None:
        if self._is_running(table) and table.live.rounds >= self.rounds:
            table.retire_shoe()

    def shoe_retired(self, table: TableState) -> None:
        if self._is_running(table):
            self.result = table.live.net

    def status(self, table: TableState) -> Status:
        return Status(tr("Guest table."), self._line(table))

    def _is_running(self, table: TableState) -> bool:
        return self.result is None and self.game == table.game_key

    def _line(self, table: TableState) -> str:
        theirs = signed_dollars(self.to_beat)
        if self.result is None:
            live = table.games[self.game].live
            return tr(
                "To beat: {theirs}. You: {yours} after {played} of {rounds} rounds.",
                theirs=theirs,
                yours=signed_dollars(live.net),
                played=live.rounds,
                rounds=self.rounds,
            )
        margin = self.result - self.to_beat
        values = {
            "yours": signed_dollars(self.result),
            "theirs": theirs,
            "margin": dollars(abs(margin)),
        }
        if margin > 0:
            return tr("Your {yours} against {theirs}: you won by {margin}.", **values)
        if margin < 0:
            return tr("Your {yours} against {theirs}: you lost by {margin}.", **values)
        return tr("Your {yours} against {theirs}: a draw.", **values)
