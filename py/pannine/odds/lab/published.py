"""Figures quoted from Michael Shackleford's analyses, to be shown beside ours. None is used."""

from pannine.odds.lab.scenario import Scenario
from pannine.rules.ez9 import EZ9, TRIPLE_MATCH
from pannine.rules.games import GAMES

SOURCE = "Michael Shackleford, wizardofodds.com"

_AVERAGE_JACKPOT = 503_267
# By decks and strategy.
_PAN9_EDGES = {
    (6, "5"): {"ante": "2.05%", "tie": "10.59%", "dragon": "5.59%"},
    (8, "5"): {"ante": "2.05%", "tie": "10.51%", "dragon": "5.57%"},
    (8, "4"): {"ante": "2.07%"},
}


def published_edge(scenario: Scenario, bet: str) -> str | None:
    """The house edge as it was printed, if it was printed for exactly this table."""
    if not _as_published(scenario, bet):
        return None
    if scenario.game.key != EZ9.key:
        return _PAN9_EDGES.get((scenario.decks, scenario.strategy), {}).get(bet)
    if scenario.decks != EZ9.default_decks:
        return None
    if bet == TRIPLE_MATCH.key:
        return "11.232%" if scenario.jackpot == _AVERAGE_JACKPOT else None
    return "2.8514%"


def published_jackpot(scenario: Scenario) -> dict[str, str]:
    """Those of `break_even`, `average_win` and `long_run` that were printed for this table."""
    if scenario.decks != EZ9.default_decks or not _as_published(scenario, TRIPLE_MATCH.key):
        return {}
    figures = {"break_even": "$11,845.27"}
    if scenario.game.progressive == EZ9.progressive:
        figures |= {"average_win": "$5,032.67", "long_run": "88.768%"}
    return figures


def _as_published(scenario: Scenario, bet: str) -> bool:
    return not scenario.cards_gone and scenario.game.bet[bet] == GAMES[scenario.game.key].bet[bet]
