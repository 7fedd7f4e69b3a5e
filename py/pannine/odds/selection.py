"""Choosing each bet's enumerator from what its rows read. Nothing else asks which that is."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from pannine.odds.enumerator import Enumerator
from pannine.odds.one_side import OneSideEnumerator, side_read
from pannine.odds.points import QUICK_PAIRS, QUICK_SIZE, PointsEnumerator
from pannine.odds.progress import Resumable, Work, stage
from pannine.odds.road import road_of
from pannine.rules.bets import Bet
from pannine.rules.game import Game

Enumerators = Mapping[str, Enumerator]  # by the key of each bet, and of the road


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


def enumerator_for(game: Game, bets: Sequence[Bet]) -> Enumerator:
    """One that tallies these bets together. A changed pay keeps it, and what it has compiled."""
    return _enumerator(Rules(game, bets))


def points_enumerator(game: Game, bets: Sequence[Bet]) -> PointsEnumerator:
    """`enumerator_for`, where no bet reads a card fact."""
    return _points_enumerator(Rules(game, bets))


@lru_cache(maxsize=64)
def _points_enumerator(rules: Rules) -> PointsEnumerator:
    return PointsEnumerator(rules.game, rules.bets)


@lru_cache(maxsize=64)
def _enumerator(rules: Rules) -> Enumerator:
    game, bets = rules.game, rules.bets
    facts = [fact for bet in bets for fact in bet.card_facts]
    if not facts:
        return _points_enumerator(rules)
    if len(bets) == 1 and side_read(bets[0]):
        return OneSideEnumerator(game, bets)
    # A first round at most tables needs neither of these.
    from pannine.odds.both_sides import BothSidesEnumerator
    from pannine.odds.mixed import MixedEnumerator

    by_likeness = all(b.settled_by_openings for b in bets) and not any(f.value for f in facts)
    return (BothSidesEnumerator if by_likeness else MixedEnumerator)(game, bets)


@lru_cache(maxsize=32)
def enumerators_of(game: Game) -> Resumable[Enumerators]:
    """Its work is to size up every bet's, and it raises `TooCostlyError` past a limit."""
    return _enumerators_of(Rules(game, (*game.bets, road_of(game))))


@lru_cache(maxsize=16)
def _enumerators_of(rules: Rules) -> Resumable[Enumerators]:
    game = rules.game

    def work() -> Work[Enumerators]:
        enumerators = yield from stage(enumerators_for(game, rules.bets), 0, 0.5)
        for done, enumerator in enumerate(enumerators):
            share = 0.5 + 0.5 * done / len(enumerators)
            yield from stage(enumerator.checking(), share, share + 0.5 / len(enumerators))
        return {key: enumerator for enumerator in enumerators for key in enumerator.keys}

    return Resumable(work)


def enumerators_for(game: Game, bets: Sequence[Bet]) -> Work[list[Enumerator]]:
    """As few as are quick. Each bet that reads a card fact has its own."""
    shared = yield from _sharing(game, [bet for bet in bets if not bet.card_facts])
    return shared + [enumerator_for(game, [bet]) for bet in bets if bet.card_facts]


def _sharing(game: Game, bets: list[Bet]) -> Work[list[Enumerator]]:
    """Bets on points share a polynomial while that is quick. Past that, their costs multiply."""
    together = points_enumerator(game, bets)
    if len(bets) <= 1 or together.ready_made:
        return [together] if bets else []
    most = QUICK_PAIRS
    if (pairs := (yield from together.pairs())) > most:
        # Whatever the draw rules tell apart, each bet alone would have to as well.
        most = max(most, 2 * (yield from points_enumerator(game, ()).pairs()))
    if pairs <= most and (yield from together.fits(QUICK_SIZE)):
        return [together]
    costly = []
    for bet in bets:
        if (yield from points_enumerator(game, [bet]).pairs()) > most:
            costly.append(bet)  # noqa: PERF401 - a comprehension cannot yield
    groups = [[bet for bet in bets if bet not in costly], *([bet] for bet in costly)]
    enumerators = []
    for group in groups if costly else (bets[: len(bets) // 2], bets[len(bets) // 2 :]):
        enumerators += yield from _sharing(game, group)
    return enumerators
