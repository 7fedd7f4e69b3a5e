"""Choosing each bet's enumerator from what its rows read. Nothing else asks which that is."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from pannine.odds.enumerator import Enumerator
from pannine.odds.one_side import OneSideEnumerator, side_read
from pannine.odds.points import QUICK_PAIRS, QUICK_SIZE, PointsEnumerator
from pannine.odds.progress import Resumable, Work, stage
from pannine.odds.road import road_of
from pannine.rules.bets import Bet
from pannine.rules.deal import Deal
from pannine.rules.game import Game

Enumerators = Mapping[str, Enumerator]  # by the key of each bet, and of the road


class TallyKey:
    """All that a tally depends on: a deal and some bets' conditions, but no pay, limit or name."""

    def __init__(self, deal: Deal, bets: Sequence[Bet]) -> None:
        self.deal, self.bets = deal, tuple(bets)
        rows = [(bet.key, row.key, row.when) for bet in bets for row in bet.rows]
        self._key = (deal, *rows)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TallyKey) and self._key == other._key


def enumerator_for(deal: Deal, bets: Sequence[Bet]) -> Enumerator:
    """The enumerator of these bets together. A changed pay keeps it, and its work."""
    return _enumerator(TallyKey(deal, bets))


def points_enumerator(deal: Deal, bets: Sequence[Bet]) -> PointsEnumerator:
    """The enumerator of these bets together, none of which reads a card fact."""
    return _points_enumerator(TallyKey(deal, bets))


@lru_cache(maxsize=64)
def _points_enumerator(key: TallyKey) -> PointsEnumerator:
    return PointsEnumerator(key.deal, key.bets)


@lru_cache(maxsize=64)
def _enumerator(key: TallyKey) -> Enumerator:
    deal, bets = key.deal, key.bets
    facts = [fact for bet in bets for fact in bet.card_facts]
    if not facts:
        return _points_enumerator(key)
    if len(bets) == 1 and side_read(bets[0]):
        return OneSideEnumerator(deal, bets)
    # A first round at most tables needs neither of these.
    from pannine.odds.both_sides import BothSidesEnumerator
    from pannine.odds.mixed import MixedEnumerator

    by_likeness = all(b.settled_by_openings for b in bets) and not any(f.value for f in facts)
    return (BothSidesEnumerator if by_likeness else MixedEnumerator)(deal, bets)


@lru_cache(maxsize=32)
def enumerators_of(game: Game) -> Resumable[Enumerators]:
    """Each bet's enumerator, once its cost is checked. That may raise `TooCostlyError`."""
    return _enumerators_of(TallyKey(game.deal, (*game.bets, road_of(game))))


@lru_cache(maxsize=16)
def _enumerators_of(key: TallyKey) -> Resumable[Enumerators]:
    deal = key.deal

    def work() -> Work[Enumerators]:
        enumerators = yield from stage(enumerators_for(deal, key.bets), 0, 0.5)
        for done, enumerator in enumerate(enumerators):
            share = 0.5 + 0.5 * done / len(enumerators)
            yield from stage(enumerator.checking(), share, share + 0.5 / len(enumerators))
        return {bet: enumerator for enumerator in enumerators for bet in enumerator.keys}

    return Resumable(work)


def enumerators_for(deal: Deal, bets: Sequence[Bet]) -> Work[list[Enumerator]]:
    """Enumerators for these bets: one for each with a card fact, and few for the rest."""
    shared = yield from _sharing(deal, [bet for bet in bets if not bet.card_facts])
    return shared + [enumerator_for(deal, [bet]) for bet in bets if bet.card_facts]


def _sharing(deal: Deal, bets: list[Bet]) -> Work[list[Enumerator]]:
    """Enumerators for bets on points, which share a polynomial while that stays quick."""
    together = points_enumerator(deal, bets)
    if len(bets) <= 1 or together.ready_made:
        return [together] if bets else []
    most = QUICK_PAIRS
    if (pairs := (yield from together.pairs())) > most:
        # Whatever the draw rules tell apart, each bet alone would have to as well.
        most = max(most, 2 * (yield from points_enumerator(deal, ()).pairs()))
    if pairs <= most and (yield from together.fits(QUICK_SIZE)):
        return [together]
    costly = []
    for bet in bets:
        if (yield from points_enumerator(deal, [bet]).pairs()) > most:
            costly.append(bet)  # noqa: PERF401 - a comprehension cannot yield
    groups = [[bet for bet in bets if bet not in costly], *([bet] for bet in costly)]
    enumerators = []
    for group in groups if costly else (bets[: len(bets) // 2], bets[len(bets) // 2 :]):
        enumerators += yield from _sharing(deal, group)
    return enumerators
