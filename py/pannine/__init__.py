"""Pan Nine: the baccarat family, with exact odds. Only the names in `__all__` are public."""

from pannine.odds.lab.counts.report import CountReport, find_count
from pannine.odds.report import Report, analyze
from pannine.rules.errors import InputError

__all__ = ["CountReport", "InputError", "Report", "analyze", "find_count"]
