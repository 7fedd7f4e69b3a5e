"""Reading a save's `training`."""

from collections.abc import Mapping

from pannine.modes.training import MARKS_CAP, BetMark, Counted, Training, TrainingTotals
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.game import Game

_SIGNED = {"cost", "won"}


def load_training(saved: Field, games: Mapping[str, Game]) -> Training:
    """The inverse of `Training.saved`."""
    game, text = games[saved["game"].choice(games)], saved["counted"].text()
    try:
        counted = Counted.parse(game, text)
    except InputError:
        saved["counted"].refuse("is not a count")
    totals = {
        name: saved["totals"][name].signed() if name in _SIGNED else saved["totals"][name].whole()
        for name in vars(TrainingTotals())
    }
    return Training(
        game=game.key,
        counted=counted,
        active=saved["active"].flag(),
        show_tags=saved["show_tags"].flag(),
        ask_at=saved["ask_at"].whole(),
        usual_stake=saved["usual_stake"].whole(),
        totals=TrainingTotals(**totals),
        marks=[_mark(mark, game) for mark in saved["marks"].items(MARKS_CAP)],
    )


def _mark(saved: Field, game: Game) -> BetMark:
    return BetMark(
        round=saved["round"].whole(1),
        bet=saved["bet"].choice(game.bet),
        stake=saved["stake"].whole(),
        made=saved["made"].flag(),
        called_for=saved["called_for"].flag(),
        running=saved["running"].signed(),
        unseen=saved["unseen"].whole(1),
        value=saved["value"].signed(),
    )
