"""Which of the catalogue's side bets a game can deal. The site loads this on demand."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pannine.odds.enumerator import Enumerator, RoundSoFar, TooCostlyError
from pannine.odds.progress import Resumable, Work, finish, stage
from pannine.odds.selection import enumerators_for
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Bet
from pannine.rules.cards import DECK
from pannine.rules.catalogue import CATALOGUE, cannot_deal, find_entry
from pannine.rules.composition import Composition
from pannine.rules.deal import Deal
from pannine.rules.game import Game

Offers = dict[str, BetOdds]


def offered(game: Game) -> Offers:
    """The catalogue's bets whose every paying row can apply, with their odds from a full shoe.

    Any that the game already has are among them, as the catalogue has them.
    """
    return _offers(game.deal, game.default_decks).result()


def offering(game: Game) -> Iterator[float]:
    """The work of `offered`, in short slices with progress."""
    done = 0.0
    for share in _offers(game.deal, game.default_decks).steps():
        yield (done := max(done, share))


def require_offered(game: Game, keys: Iterable[str]) -> None:
    """Refuse a bet that is not offered, by name. One that the game has is passed over."""
    for entry in (find_entry(key) for key in keys if key not in game.bet):
        bet = entry.bet_in(game.deal)
        if entry.key not in game.bet and not (
            bet and finish(_pricing(game.deal, game.default_decks, [bet]))
        ):
            raise cannot_deal(game, entry)


@lru_cache(maxsize=8)
def _offers(deal: Deal, decks: int) -> Resumable[Offers]:
    def work() -> Work[Offers]:
        bets = []
        for entry in CATALOGUE.values():
            bets.append(entry.bet_in(deal))
            yield 0
        return (yield from _pricing(deal, decks, [bet for bet in bets if bet]))

    return Resumable(work)


def _pricing(deal: Deal, decks: int, bets: list[Bet]) -> Work[Offers]:
    position = RoundSoFar(Composition(tuple(decks if card in deal.deck else 0 for card in DECK)))
    enumerators: dict[str, Enumerator] = {}
    for enumerator in (yield from stage(enumerators_for(deal, bets), 0, 0.1)):
        try:
            yield from stage(enumerator.checking(), 0.1, 0.1)
        except TooCostlyError:
            continue
        enumerators |= dict.fromkeys(enumerator.keys, enumerator)
    tally = Tally(enumerators, lambda enumerator: enumerator.tallying(position))
    yield from stage(tally.steps(), 0.1, 1)
    priced = (tally.odds_of(bet, jackpot=0) for bet in bets if bet.key in tally)
    return {
        odds.bet.key: odds
        for odds in priced
        if all(odds.ways[row.key] for row in odds.bet.rows if row.pay.quoted > 0)
    }
