"""Example rounds for each row, found by search so that the rarest row has them too."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from random import Random

from pannine.odds.card_bets import named_hands
from pannine.odds.decisions import openings
from pannine.odds.kinds import Kind, Opening, kinds_of
from pannine.rules.bets import Bet, RowKeys
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.facts import Points, Side, Winner, points_of
from pannine.rules.game import Game
from pannine.rules.sequence import deal_draws, deal_opening

Hands = tuple[Hand, Hand]

_TRIES = 12  # for each example that is wanted
_RANDOM_OPENINGS = 60


class Examples:
    """The same rounds every time, by basic strategy and from the game's usual shoe."""

    def __init__(self, game: Game) -> None:
        self._game, self._random = game, Random(0)
        self._worth = {v: [card for card in game.deck if card.points == v] for v in game.values}
        self._by_outcomes: dict[RowKeys, list[tuple[list[Points], Points, list[Points], Points]]]
        self._by_outcomes = defaultdict(list)
        kinds = kinds_of(game)
        alike: dict[Side, dict[Opening, list[Points]]] = {side: defaultdict(list) for side in Side}
        for side, points in product(Side, openings(game)):
            alike[side][kinds.opening(side, points)].append(points)

        def finishes(opening: Opening, *, draws: bool) -> list[tuple[Points, Kind]]:
            drawn = zip(game.values, opening.after, strict=False)
            return [((value,), kind) for value, kind in drawn] if draws else [((), opening.kind)]

        for (mine, my_points), (theirs, their_points) in product(
            *(a.items() for a in alike.values())
        ):
            for card, kind in finishes(
                mine, draws=kinds.draws(Side.PLAYER, mine.kind, theirs.kind)
            ):
                draws = kinds.draws(Side.DEALER, kind, theirs.kind)
                for more, other in finishes(theirs, draws=draws):
                    ending = my_points, card, their_points, more
                    self._by_outcomes[kinds.outcomes(kind, other)].append(ending)

    def of_row(self, bet: Bet, row: str, wanted: int) -> list[Hands]:
        """Up to so many different rounds that a row settles."""
        game = self._game
        tries = (
            self._on_cards(bet)
            if bet.card_side
            else self._on_points(game.point_bets.index(bet), row, wanted)
        )
        found: list[Hands] = []
        for hands in tries:
            if hands not in found and game.row_for(bet, *hands).key == row and self._in_shoe(hands):
                found.append(hands)
            if len(found) == wanted:
                break
        return found

    def with_mark(self, mark: Winner) -> Hands | None:
        """A round with this mark on the roads, if there can be one; an ordinary one if it can."""
        game = self._game

        def ordinary(hands: Hands) -> bool:
            marked = any(game.row_for(bet, *hands).mark for bet in game.bets)
            return not marked and game.winner(*map(points_of, hands)) is mark

        dealt = (self._deal(None, ()) for _ in range(_RANDOM_OPENINGS))
        tries = chain(filter(ordinary, dealt), self._on_points(-1, mark, 1))
        return next(filter(self._in_shoe, tries), None)

    def _on_points(self, position: int, outcome: str, wanted: int) -> Iterator[Hands]:
        choice = self._random.choice
        groups = [found for rows, found in self._by_outcomes.items() if rows[position] == outcome]
        # The larger groups are the more ordinary rounds.
        for group in (
            self._random.choices(groups, list(map(len, groups)), k=_TRIES * wanted)
            if groups
            else ()
        ):
            mine, card, theirs, more = choice(group)
            yield self._cards(choice(mine) + card), self._cards(choice(theirs) + more)

    def _cards(self, points: Points) -> Hand:
        return tuple(self._random.choice(self._worth[value]) for value in points)

    def _on_cards(self, bet: Bet) -> Iterator[Hands]:
        game, random = self._game, self._random
        hands = sorted(named_hands(bet))
        for _ in range(_RANDOM_OPENINGS):
            first = random.choice(game.deck)
            same_rank = [card for card in game.deck if card.rank == first.rank]
            same_suit = [card for card in game.deck if card.suit == first.suit]
            for pile in (list(game.deck), same_rank, same_suit, [first]):
                hands.append(tuple(random.choices(pile, k=game.opening_cards)))
        return (self._deal(bet.card_side, hand) for hand in hands)

    def _deal(self, holder: Side | None, opening: Hand) -> Hands:
        """A random round, in which one side may have a given opening."""

        def take(side: Side, place: int) -> Card:
            given = side is holder and place < len(opening)
            return opening[place] if given else self._random.choice(self._game.deck)

        return deal_draws(self._game, take, *deal_opening(self._game, take))

    def _in_shoe(self, hands: Hands) -> bool:
        try:
            Composition.of_shoe(self._game, self._game.default_decks, hands[0] + hands[1])
        except InputError:
            return False
        return True
