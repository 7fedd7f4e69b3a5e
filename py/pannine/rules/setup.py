"""A table's setup: the one value that every part hands to the next."""

from typing import NamedTuple

from pannine.rules.composition import Composition, parse_decks, require_cards
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import parse_whole
from pannine.rules.pay_lists import spell_pays


class Setup(NamedTuple):
    """A game and how it is dealt. The game carries its own pays, limits and side bets."""

    game: Game
    decks: int
    cut: int
    every_round: bool  # it is shuffled after every round, and not at the cut card
    jackpot: int  # in cents; 0 in a game without one
    fee: int = 0  # the cents that each seat pays for a hand on which it bets
    bank_fee: int | None = None  # the cents that the bank's holder pays; None if it never rotates

    @classmethod
    def usual(cls, game: Game, decks: int | None = None) -> "Setup":
        """The setup that the game's file gives, with other decks if they are given."""
        decks = decks or game.default_decks
        return cls(game, decks, game.cut_for(decks), game.every_round, game.starting_jackpot)

    @classmethod
    def typed(
        cls, game: Game, decks: object = None, cut: object = None, shuffle: str | None = None
    ) -> "Setup":
        """A setup from a person's text, where None is the usual. Refuses what cannot be dealt."""
        setup = cls.usual(game, parse_decks(game, decks))
        if shuffle not in {None, "cut", "round"}:
            raise InputError(tr("Shuffle must be cut or round, not {text}.", text=quote(shuffle)))
        require_cards(setup.full, game.longest_round)
        if cut is not None:
            deepest, size = game.longest_round, setup.full.size
            setup = setup._replace(cut=parse_whole(str(cut), tr("The cut"), deepest, size))
        return setup._replace(every_round=shuffle == "round") if shuffle else setup

    @property
    def shuffle(self) -> str:
        """When the shoe is shuffled, as links write it: `round` or `cut`."""
        return "round" if self.every_round else "cut"

    @property
    def full(self) -> Composition:
        """The cards of the full shoe."""
        return Composition.of_shoe(self.game, self.decks)

    def same_table(self, other: "Setup") -> bool:
        """Whether the two differ in nothing but how the jackpot stands.

        A game is the same as its `for_several_hands`, since the seats choose between those.
        """

        def terms(game: Game) -> object:
            return game.shared_source, game.added, game.limits, game.progressive, spell_pays(game)

        same_game = terms(self.game) == terms(other.game)
        return same_game and self._replace(game=other.game, jackpot=other.jackpot) == other

    def check(self) -> None:
        """Refuse a shoe that could not be dealt."""
        self.typed(self.game, self.decks, self.cut)

    def shuffles_at(self, cards_left: int) -> bool:
        """Whether a round that leaves this many cards is the shoe's last."""
        return self.every_round or cards_left < self.cut
