"""Figures that a built-in game's file quotes from analysts, to show beside ours. None is used."""

from pannine.odds.decisions import score_chart
from pannine.rules.bets import Published
from pannine.studies.scenario import Scenario

ANALYSTS = ("Michael Shackleford", "Eliot Jacobson")


def published_edge(scenario: Scenario, bet: str) -> str | None:
    """The house edge as it was printed, if it was printed for exactly this table."""
    return _published(scenario, bet).get("edge")


def published_jackpot(scenario: Scenario) -> dict[str, str]:
    """Those of `break_even`, `average_win` and `long_run` that were printed for this table."""
    game = scenario.game
    bet = next((bet.key for bet in game.bets if bet.progressive), None)
    names = ["break_even"]
    if game.progressive == game.standard.progressive:
        names += ["average_win", "long_run"]
    figures = _published(scenario, bet) if bet else {}
    return {name: figures[name] for name in names if name in figures}


def _published(scenario: Scenario, key: str) -> dict[str, str]:
    """A designer's copy of a file keeps its figures, and they may no longer be that game's."""
    game = scenario.game
    bet = game.bet[key]
    if not game.built_in or scenario.cards_gone or bet.rows != game.standard.bet[key].rows:
        return {}
    entries = (entry for entry in bet.published if _is_for(scenario, entry))
    return {name: figure for entry in entries for name, figure in entry.figures}


def _is_for(scenario: Scenario, entry: Published) -> bool:
    chart = None if entry.draws_to is None else score_chart(scenario.game, entry.draws_to)
    return (
        entry.decks == scenario.decks
        and entry.jackpot in {None, scenario.jackpot}
        and not scenario.plays_perfectly
        and scenario.draw_chart == chart
    )
