"""Pan Nine: the baccarat family, with exact odds. Only the names in `__all__` are public."""

from pannine.design.report import write_report
from pannine.design.solving import Solution, solve
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.loading import load_game, read_game
from pannine.sheets.counts import CountReport, find_count
from pannine.sheets.evening import EveningReport, analyze_evening
from pannine.sheets.odds import Report, analyze

__all__ = [
    "CountReport",
    "EveningReport",
    "Game",
    "InputError",
    "Report",
    "Solution",
    "analyze",
    "analyze_evening",
    "find_count",
    "load_game",
    "read_game",
    "solve",
    "write_report",
]
