"""Rounds compiled ahead of need. The site's build fills this in, so that a table opens sooner."""

from pannine.rules.bets import Outcomes
from pannine.rules.game import Game

NEXT_ROUND: dict[Game, tuple[list[Outcomes], dict[int, int]]] = {}
"""What `points.next_round_terms` gives for a game."""
