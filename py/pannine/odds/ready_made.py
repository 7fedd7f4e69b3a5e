"""Rounds compiled ahead of need. The site's build fills this in, so that a table opens sooner."""

from pannine.rules.bets import RowKeys
from pannine.rules.deal import Deal
from pannine.rules.game import Game

NEXT_ROUND: dict[tuple[Deal, tuple[str, ...]], tuple[list[RowKeys], dict[int, int]]] = {}
"""What `PointsEnumerator.next_round_terms` gives for a game and the keys of its bets."""

HIGHER_SCORE_WINS: dict[Game, bool] = {}
"""What `ranking.higher_score_wins` finds for a game."""
