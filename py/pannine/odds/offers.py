"""Which of the catalogue's side bets a game can deal. The site loads this on demand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from pannine.odds.enumerator import Enumerator, RoundSoFar, TooCostlyError
from pannine.odds.progress import Resumable, Work, finish, stage
from pannine.odds.selection import Rules, enumerators_for
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Bet
from pannine.rules.catalogue import CATALOGUE, cannot_deal, find_entry
from pannine.rules.composition import Composition
from pannine.rules.game import Game

Offers = dict[str, BetOdds]


def offered(game: Game) -> Offers:
    """Those whose every paying row can apply, with their odds from the game's usual full shoe.

    Any that the game already has are among them, as the catalogue has them.
    """
    return _offers(Rules(game, ()), game.default_decks).result()


def offering(game: Game) -> Iterator[float]:
    """The work of `offered`, in short slices with progress."""
    done = 0.0
    for share in _offers(Rules(game, ()), game.default_decks).steps():
        yield (done := max(done, share))


def require_offered(game: Game, keys: Iterable[str]) -> None:
    """Refuse a bet that is not offered, by name. One that the game has is passed over."""
    for entry in (find_entry(key) for key in keys if key not in game.bet):
        bet = entry.bet_in(game)
        if entry.key not in game.bet and not (bet and finish(_pricing(game, [bet]))):
            raise cannot_deal(game, entry)


@lru_cache(maxsize=8)
def _offers(rules: Rules, decks: int) -> Resumable[Offers]:
    """Shared by games that deal alike, whatever their bets."""
    game = replace(rules.game, default_decks=decks)

    def work() -> Work[Offers]:
        bets = []
        for entry in CATALOGUE.values():
            bets.append(entry.bet_in(game))
            yield 0
        return (yield from _pricing(game, [bet for bet in bets if bet]))

    return Resumable(work)


def _pricing(game: Game, bets: list[Bet]) -> Work[Offers]:
    position = RoundSoFar(Composition.of_shoe(game, game.default_decks))
    enumerators: dict[str, Enumerator] = {}
    for enumerator in (yield from stage(enumerators_for(game, bets), 0, 0.1)):
        try:
            yield from stage(enumerator.checking(), 0.1, 0.1)
        except TooCostlyError:
            continue
        enumerators |= dict.fromkeys(enumerator.keys, enumerator)
    tally = Tally(enumerators, lambda enumerator: enumerator.tallying(position))
    yield from stage(tally.steps(), 0.1, 1)
    found = tally.price(replace(game, bets=tuple(bets)), 0)
    return {
        key: odds
        for key, odds in found.items()
        if all(odds.ways[row.key] for row in odds.bet.rows if row.pay.quoted > 0)
    }
