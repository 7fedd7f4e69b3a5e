"""Choosing each bet's tallier from what its rows read. Nothing else asks which that is."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from pannine.odds.one_side import OneSideTallier, side_read
from pannine.odds.points import QUICK_PAIRS, QUICK_SIZE, PointsTallier
from pannine.odds.road import road_of
from pannine.odds.slices import Resumable, Work, stage
from pannine.odds.tallier import Tallier
from pannine.rules.bets import Bet
from pannine.rules.game import Game

Talliers = Mapping[str, Tallier]  # by the key of each bet, and of the road


class Rules:
    """Some bets of a game, equal to any others that differ only in pays, limits or words."""

    def __init__(self, game: Game, bets: Sequence[Bet]) -> None:
        self.game, self.bets = game, tuple(bets)
        rows = [(bet.key, row.key, row.when and row.when.tree) for bet in bets for row in bet.rows]
        self._key = (game.deal, *rows)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._key == other._key


def tallier_for(game: Game, bets: Sequence[Bet]) -> Tallier:
    """One that tallies these bets together. A changed pay keeps it, and what it has compiled."""
    return _tallier(Rules(game, bets))


def points_tallier(game: Game, bets: Sequence[Bet]) -> PointsTallier:
    """`tallier_for`, where no bet reads a card fact."""
    return _points_tallier(Rules(game, bets))


@lru_cache(maxsize=64)
def _points_tallier(rules: Rules) -> PointsTallier:
    return PointsTallier(rules.game, rules.bets)


@lru_cache(maxsize=64)
def _tallier(rules: Rules) -> Tallier:
    game, bets = rules.game, rules.bets
    facts = [fact for bet in bets for fact in bet.card_facts]
    if not facts:
        return _points_tallier(rules)
    if len(bets) == 1 and side_read(bets[0]):
        return OneSideTallier(game, bets)
    # A first round at most tables needs neither of these.
    from pannine.odds.both_sides import BothSidesTallier
    from pannine.odds.mixed import MixedTallier

    by_likeness = all(b.settled_by_openings for b in bets) and not any(f.value for f in facts)
    return (BothSidesTallier if by_likeness else MixedTallier)(game, bets)


@lru_cache(maxsize=32)
def talliers_of(game: Game) -> Resumable[Talliers]:
    """Its work is to size up every bet's, and it raises `TooCostlyError` past a limit."""
    return _talliers_of(Rules(game, (*game.bets, road_of(game))))


@lru_cache(maxsize=16)
def _talliers_of(rules: Rules) -> Resumable[Talliers]:
    game = rules.game

    def work() -> Work[Talliers]:
        talliers = yield from stage(talliers_for(game, rules.bets), 0, 0.5)
        for done, tallier in enumerate(talliers):
            share = 0.5 + 0.5 * done / len(talliers)
            yield from stage(tallier.checking(), share, share + 0.5 / len(talliers))
        return {key: tallier for tallier in talliers for key in tallier.keys}

    return Resumable(work)


def talliers_for(game: Game, bets: Sequence[Bet]) -> Work[list[Tallier]]:
    """As few as are quick. Each bet that reads a card fact has its own."""
    shared = yield from _sharing(game, [bet for bet in bets if not bet.card_facts])
    return shared + [tallier_for(game, [bet]) for bet in bets if bet.card_facts]


def _sharing(game: Game, bets: list[Bet]) -> Work[list[Tallier]]:
    """Bets on points share a polynomial while that is quick. Past that, their costs multiply."""
    together = points_tallier(game, bets)
    if len(bets) <= 1 or together.ready_made:
        return [together] if bets else []
    most = QUICK_PAIRS
    if (pairs := (yield from together.pairs())) > most:
        # Whatever the draw rules tell apart, each bet alone would have to as well.
        most = max(most, 2 * (yield from points_tallier(game, ()).pairs()))
    if pairs <= most and (yield from together.fits(QUICK_SIZE)):
        return [together]
    costly = []
    for bet in bets:
        if (yield from points_tallier(game, [bet]).pairs()) > most:
            costly.append(bet)  # noqa: PERF401 - a comprehension cannot yield
    groups = [[bet for bet in bets if bet not in costly], *([bet] for bet in costly)]
    talliers = []
    for group in groups if costly else (bets[: len(bets) // 2], bets[len(bets) // 2 :]):
        talliers += yield from _sharing(game, group)
    return talliers
