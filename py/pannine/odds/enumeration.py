"""The exact odds of a round, or of the rest of one, for any game and shoe."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pannine.odds.enumerator import Combination, Joint, Play, RoundSoFar
from pannine.odds.points import every_run
from pannine.odds.progress import finish, stage
from pannine.odds.selection import enumerator_for, enumerators_of
from pannine.odds.tally import BetOdds, Tally
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand
from pannine.rules.composition import Composition, require_cards
from pannine.rules.errors import InputError
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable

__all__ = [
    "NEEDS_SUITS",
    "Combination",
    "check_work",
    "combination",
    "is_slow",
    "preparing",
    "priced",
    "tally_round",
    "tally_together",
]

NEEDS_SUITS = translatable(
    "It depends on suits, and some of the cards gone were given by rank alone."
)
_CHECKING = 0.2  # of the preparing


@lru_cache(maxsize=32)
def tally_round(
    game: Game, unseen: Composition, player: Hand = (), dealer: Hand = (), play: Play = None
) -> Tally:
    """Every way that a round can go on from the cards on view, which are not among `unseen`.

    Opening cards may be on view in any order, and a drawn card once its side's opening is. A player
    with the choice follows `play`; without one, basic strategy until the dealer shows a card.
    """
    cards = game.opening_cards
    require_cards(unseen, game.longest_round - len(player) - len(dealer))
    if game.player.chooses and dealer and play is None and len(player) == cards:
        play = Action.STAND
    position, enumerators = RoundSoFar(unseen, player, dealer, play), enumerators_of(game).result()
    if max(len(player), len(dealer)) > cards and not every_run(game.deal, position):
        raise InputError(f"The rules of {game.name} cannot deal that hand from this shoe.")
    if unseen.ranks_gone:
        enumerators = {
            key: enumerator
            for key, enumerator in enumerators.items()
            if not enumerator.needs_suits or enumerator.is_settled(position)
        }
    return Tally(enumerators, lambda enumerator: enumerator.tallying(position))


def tally_together(
    game: Game, unseen: Composition, bets: Sequence[Bet], play: Play = None
) -> Joint:
    """The next round, by the rows of these bets jointly. Raises `TooCostlyError` past a limit."""
    enumerator = enumerator_for(game.deal, bets)
    if enumerator.needs_suits and unseen.ranks_gone:
        name = next(bet.name for bet in bets if bet.needs_suits)
        raise InputError(
            tr("{bet} cannot be priced. {reason}", bet=tr(name), reason=tr(NEEDS_SUITS))
        )
    finish(enumerator.checking())
    return finish(enumerator.tallying(RoundSoFar(unseen, play=play)))


@lru_cache(maxsize=6)
def priced(game: Game, cards: Composition, jackpot: int) -> dict[str, BetOdds]:
    """Each bet's odds for a round dealt from these cards."""
    return tally_round(game, cards).price(game, jackpot)


def check_work(game: Game) -> None:
    """Refuse a game with a bet that is past a limit on the work, before any of it is done."""
    enumerators_of(game).result()


def preparing(game: Game) -> Iterator[float]:
    """Check a game's bets and compile its next round, yielding the share that is done."""
    done = 0.0
    for share in stage(enumerators_of(game).steps(), 0, _CHECKING):
        yield (done := max(done, share))
    for share in tally_round(game, Composition.of_shoe(game, game.default_decks)).steps():
        yield (done := max(done, _CHECKING + (1 - _CHECKING) * share))


def is_slow(game: Game, bet: Bet) -> bool:
    """Whether pricing a bet may take more than a few frames, and so belongs in `Tally.steps`."""
    return enumerators_of(game).result()[bet.key].slow


def combination(game: Game, bet: Bet) -> Combination:
    """What one of the combinations in a bet's return table is."""
    return enumerators_of(game).result()[bet.key].combination
