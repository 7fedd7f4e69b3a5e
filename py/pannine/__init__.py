"""Pan Nine: the baccarat family, with exact odds. Only the names in `__all__` are public."""

from pannine.odds.report import Report, analyze
from pannine.rules.errors import InputError

__all__ = ["InputError", "Report", "analyze"]
