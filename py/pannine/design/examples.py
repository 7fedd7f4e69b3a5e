"""Example rounds for each row, found by search so that the rarest row has them too."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from pannine.odds.decisions import openings
from pannine.odds.kinds import HandKind, Kinds
from pannine.odds.patterns import Patterns
from pannine.odds.road import road_of
from pannine.odds.spans import Span
from pannine.rules.bets import Bet
from pannine.rules.card_facts import GROUPS, card_fact
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.conditions import Node
from pannine.rules.errors import InputError
from pannine.rules.facts import Points, Side, Winner
from pannine.rules.game import Game
from pannine.rules.sequence import deal_draws, deal_opening

Hands = tuple[Hand, Hand]
Rounds = tuple[list[Points], list[Points]]  # any of the player's hands may meet any of the dealer's

_TRIES = (
    12  # for each example that is wanted, and a hundred times as many where suits or ranks matter
)
_RANDOM_ROUNDS = 60


class Examples:
    """Finds example rounds: always the same ones, by basic strategy and from the usual shoe."""

    def __init__(self, game: Game) -> None:
        self._game, self._random = game, Random(0)
        self._worth = {v: [card for card in game.deck if card.points == v] for v in game.values}
        self._rounds = cache(self._rounds_by_row)

    def of_row(self, bet: Bet, row: str, wanted: int) -> list[Hands]:
        """Up to `wanted` different rounds that this row settles."""
        found: list[Hands] = []
        for hands in self._tries(bet, row, _TRIES * wanted * (100 if bet.card_facts else 1)):
            settles = self._game.row_for(bet, *hands).key == row
            if settles and hands not in found and self._in_shoe(hands):
                found.append(hands)
            if len(found) == wanted:
                break
        return found

    def with_mark(self, mark: Winner) -> Hands | None:
        """A round with this mark on the roads, if there can be one; an ordinary one if it can."""
        game = self._game

        def ordinary(hands: Hands) -> bool:
            marked = any(game.row_for(bet, *hands).mark for bet in game.marking_bets)
            return not marked and game.road_mark(*hands) is mark and self._in_shoe(hands)

        found = next(filter(ordinary, (self._deal() for _ in range(_RANDOM_ROUNDS))), None)
        return found or next(iter(self.of_row(road_of(game), mark, 1)), None)

    def _rounds_by_row(self, bet: Bet) -> dict[str, list[Rounds]]:
        """For each of a bet's rows, the points of the rounds in which it may apply."""
        game, kinds, patterns = self._game, Kinds(self._game.deal, [bet]), Patterns([bet])
        spans = [Span(game.deal, fact) for fact in patterns.facts]
        alike: dict[
            Side, dict[tuple[HandKind, HandKind, bool, tuple[object, ...]], list[Points]]
        ] = {}
        for side in Side:
            alike[side] = defaultdict(list)
            draws = zip(game.values if game.side(side).may_draw else ())
            for points, drawn in product(openings(game), [(), *draws]):
                hand = points + drawn
                traces = tuple(span.trace(side, hand) for span in spans)
                key = kinds.kind(side, points), kinds.kind(side, hand), bool(drawn), traces
                alike[side][key].append(hand)

        @cache
        def rows(mine: HandKind, theirs: HandKind, *traces: tuple[object, ...]) -> set[str]:
            hands = kinds.example[mine], kinds.example[theirs]
            readings = tuple(read(*hands) for read in patterns.readings)
            return patterns.possible_rows(readings, tuple(map(Span.of, spans, *traces)))

        found = defaultdict(list)
        for (opening, final, drew, traces), my_hands in alike[Side.PLAYER].items():
            for (facing, other, also_drew, more), their_hands in alike[Side.DEALER].items():
                if drew == kinds.draws(Side.PLAYER, opening, facing) and also_drew == kinds.draws(
                    Side.DEALER, final, facing
                ):
                    for row in rows(final, other, traces, more):
                        found[row].append((my_hands, their_hands))
        return found

    def _tries(self, bet: Bet, row: str, most: int) -> Iterator[Hands]:
        random, rounds = self._random, self._rounds(bet).get(row, [])
        for _ in range(most if rounds else 0):
            points = [random.choice(hands) for hands in random.choice(rounds)]
            options = [[self._worth[value] for value in hand] for hand in points]
            # Chance seldom makes a card fact true, so some are made so.
            for fact in random.sample(bet.card_facts, random.randint(0, len(bet.card_facts))):
                self._narrow(options, fact)
            mine, theirs = (tuple(map(random.choice, hand)) for hand in options)
            yield mine, theirs

    def _narrow(self, options: list[list[list[Card]]], fact: Node) -> None:
        """Lean the cards that may stand in each place of a fact's group towards one value of it."""
        random, (sides, with_drawn) = self._random, GROUPS[fact.group]
        places = [
            cards_at
            for side, hand in zip(Side, options, strict=True)
            for cards_at in product(
                [hand], range(len(hand) if with_drawn else self._game.opening_cards)
            )
            if side in sides
        ]
        hand, place = random.choice(places)
        like, wanted, chance = random.choice(hand[place]), list(fact.value or ()), random.random()
        for hand, place in random.sample(places, len(places)):
            if fact.name == "holds":
                cards = [card for card in wanted if card in hand[place]][:1]
                wanted = [*(Counter(wanted) - Counter(cards)).elements()]
            elif fact.name == "count":
                named = random.random() < 2 * chance - 0.5
                cards = [card for card in hand[place] if (card in wanted) == named]
            else:
                cards = [card for card in hand[place] if card_fact(fact.name, (), (card, like))]
            hand[place] = cards or hand[place]

    def _deal(self) -> Hands:
        """A random round."""

        def take(_side: Side, _place: int) -> Card:
            return self._random.choice(self._game.deck)

        return deal_draws(self._game, take, *deal_opening(self._game, take))

    def _in_shoe(self, hands: Hands) -> bool:
        try:
            Composition.of_shoe(self._game, self._game.default_decks, hands[0] + hands[1])
        except InputError:
            return False
        return True
