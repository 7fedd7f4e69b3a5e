"""What the Lab's parts share: the table under study, with its shoe and its class."""

from collections.abc import Mapping

from pannine.links.setups import game_pairs, read_setup, setup_pairs
from pannine.odds.enumeration import check_work
from pannine.rules.cards import DECK, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.setup import Setup
from pannine.storage.store import Store
from pannine.web.lab.classes import KeptClass
from pannine.web.lab.fields import LabFields, describes_table, setup_texts, table_fields
from pannine.web.lab.shoes import TRACKED, TrackedShoe
from pannine.web.lab.study import GameStudy, JobSpec

OWN_GAME = "-"  # stands for a designer's game, or one with bets added, among the games' keys
_NAMING_KEYS = frozenset({"game", "file", "bets"})  # the rest of a setup has fields


def named_game(keys: Mapping[str, str]) -> Game:
    """The game of a link, with any bets added, before its fields change anything."""
    return read_setup({key: keys[key] for key in _NAMING_KEYS & keys.keys()}).game


class LabState:
    """Everything that has been entered in the Lab, for each game that has been opened."""

    def __init__(
        self, fields: LabFields, jobs: Mapping[str, JobSpec], store: Store, setup: Setup
    ) -> None:
        self.store = store
        self.studies: dict[str, GameStudy] = {}
        self.shoes: dict[str, TrackedShoe] = {}
        self.classes: dict[str, KeptClass] = {}
        self.next_entry = ""  # the suit or the pairs chosen for the card or result to come
        self.unfolded: set[str] = set()  # the names of the folding sections that are open
        self.notices: list[str] = []  # about the link that was opened, or the last change
        self.message = ""  # about the last tool used
        self.linked_part = ""  # that a link with settings opened, until anything else is done
        self.setup_chosen = False  # if so, an earlier shoe does not reopen at another table
        self._fields, self._jobs = fields, jobs
        self.take_setup(setup)

    @property
    def study(self) -> GameStudy:
        """The form and the jobs of the game on view."""
        return self.studies[self.choice]

    @property
    def shoe(self) -> TrackedShoe:
        """The cards and results recorded for the game on view."""
        return self.shoes[self.choice]

    @property
    def kept_class(self) -> KeptClass:
        """The class that plays the game on view."""
        return self.classes[self.choice]

    def games(self) -> dict[str, Game]:
        """The games that can be chosen: the built-in ones, and the last other game opened."""
        own = self.studies.get(OWN_GAME)
        return {**GAMES, **({OWN_GAME: own.form.standard} if own else {})}

    def open_game(self, game: Game) -> None:
        """Move to a game, with whatever was entered for it before."""
        standard = game.for_one_hand.standard
        self.choice = standard.key if standard is GAMES.get(standard.key) else OWN_GAME
        earlier = self.studies.get(self.choice)
        if earlier is None or game_pairs(earlier.form.standard) != game_pairs(standard):
            for job in earlier.jobs.values() if earlier else ():
                job.cancel()
            self.studies[self.choice] = GameStudy(standard, self._fields, self._jobs)
            self.shoes[self.choice] = TrackedShoe(self.study.form, self.store)
            self.classes[self.choice] = KeptClass(self.study.form, self.store)

    def take_setup(self, setup: Setup) -> None:
        """Study this table. A kept shoe that was dealt at another is put away."""
        self.open_game(setup.game)
        if self.shoe.record and setup_pairs(setup) != setup_pairs(self.study.form.setup):
            self.shoe.begin_anew(*TRACKED)
        self.study.form.enter(setup_texts(setup))
        usual = Setup.usual(setup.game.standard)._replace(jackpot=setup.jackpot)
        self.setup_chosen = self.choice == OWN_GAME or setup_pairs(setup) != setup_pairs(usual)

    def take_shoe(self, setup: Setup, unseen: Composition) -> None:
        """Study the table at which the visitor is playing, as its shoe stands."""
        self.take_setup(setup)
        gone = [card for card in DECK for _ in range(setup.full[card] - unseen[card])]
        self.study.form.enter({"seen": spell(gone)})

    def known_keys(self, keys: Mapping[str, str]) -> dict[str, str]:
        """Those of a link's keys that the Lab reads."""
        fields = {*table_fields(self.study.form.standard), *self._fields}
        return {key: text for key, text in keys.items() if describes_table(key) or key in fields}

    def enter_link(self, keys: Mapping[str, str], *, keep_others: bool = False) -> bool:
        """Set a game's fields afresh from a link's keys, and say whether that could be done.

        With `keep_others`, what has been entered stays, but for the table and the shoe.
        """
        given, self.setup_chosen = self.known_keys(keys), True
        try:
            game = named_game(keys)
            check_work(game)
            self.open_game(game)
            form = self.study.form
            for stranger in sorted(given.keys() - _NAMING_KEYS - {"pays"} - form.typed.keys())[:1]:
                values = {"game": tr(form.standard.name), "key": quote(stranger)}
                self.notices.append(tr("{game} has no use for the link’s {key}.", **values))
            entered = form.to_pairs() if keep_others else {}
            others = {k: v for k, v in entered.items() if not (describes_table(k) or k in TRACKED)}
            form.enter_pairs(given | others)
        except InputError as error:
            self.notices.append(str(error))
            return False
        return True
