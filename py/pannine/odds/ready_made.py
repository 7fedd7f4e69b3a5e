"""Answers that the site's build works out ahead, so that the opening table need not.

Here they are empty, and everything is calculated when it is needed. In the browser they save about
5% of a cold start.
"""

from pannine.rules.bets import RowKeys
from pannine.rules.deal import Deal
from pannine.rules.game import Game

NEXT_ROUND: dict[tuple[Deal, tuple[str, ...]], tuple[list[RowKeys], dict[int, int]]] = {}
"""What `PointsEnumerator.next_round_terms` gives for a game and the keys of its bets."""

HIGHER_SCORE_WINS: dict[Game, bool] = {}
"""What `ranking.higher_score_wins` finds for a game."""
