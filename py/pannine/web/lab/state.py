"""The Lab as a whole: which part and which game are on view, and its link."""

from collections.abc import Callable, Mapping

from pannine.odds.enumeration import tally_round
from pannine.rules.cards import DECK, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.money import write_hundredths
from pannine.table.links import linked_game, write_pairs
from pannine.web.lab.fields import default_texts, pay_texts
from pannine.web.lab.study import GameStudy

TABS = {
    "returns": "Returns",
    "jackpot": "Jackpot",
    "counting": "Counting",
    "tracker": "Tracker",
    "evening": "Evening",
    "simulation": "Simulation",
}
OWN_GAME = "-"  # stands for a designer's game among the built-in games' keys
_LINK_KEYS = frozenset({"game", "file", "pays"})


class Lab:
    """It lives as long as the page does."""

    def __init__(self, game: Game) -> None:
        self.studies: dict[str, GameStudy] = {}
        self.open_game(game)
        self.part = "returns"
        self.suit = ""  # of the card that a press on a rank removes; empty for its rank alone
        self.table_open = False  # the fields that describe it, on a narrow screen
        self.notices: list[str] = []  # about the link that was opened
        self.message = ""  # about the last tool used

    @property
    def study(self) -> GameStudy:
        """That of the game on view."""
        return self.studies[self.choice]

    def games(self) -> dict[str, Game]:
        """Those that can be chosen: the built-in ones, and the last designer's game opened."""
        own = self.studies.get(OWN_GAME)
        return {**GAMES, **({OWN_GAME: own.form.standard} if own else {})}

    def open_game(self, game: Game) -> None:
        """Move to a game, with whatever was entered for it before."""
        standard = game.standard
        self.choice = standard.key if standard.built_in else OWN_GAME
        earlier = self.studies.get(self.choice)
        if earlier is None or earlier.form.standard.source != standard.source:
            for job in earlier.jobs.values() if earlier else ():
                job.cancel()
            self.studies[self.choice] = GameStudy(standard)

    def to_pairs(self) -> dict[str, str]:
        """The keys of a link to what is on view."""
        return {"lab": self.part, **self.study.form.to_pairs()}

    @property
    def link(self) -> str:
        """A fragment that opens what is on view."""
        return write_pairs(self.to_pairs())

    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. One that names only a part leaves all that was entered as it is."""
        self.notices, self.message = [], ""
        part = keys.get("lab", "").lower() or self.part
        if part in TABS:
            self._open_part(part)
        else:
            self.notices.append(f"The Lab has no part called {quote(part)}: try {', '.join(TABS)}.")
        given = {key: text for key, text in keys.items() if _is_known(key)}
        if given and {"lab": self.part, **given} != self.to_pairs():
            try:
                self._follow_fields(given)
            except InputError as error:
                self.notices.append(str(error))

    def _open_part(self, part: str) -> None:
        self.part, self.table_open = part, False

    def _follow_fields(self, keys: Mapping[str, str]) -> None:
        game = linked_game(keys)
        tally_round(game, Composition.of_shoe(game, game.default_decks))  # it may be too intricate
        self.open_game(game)
        form = self.study.form
        if strangers := keys.keys() - _LINK_KEYS - form.typed.keys():
            name = form.standard.name
            self.notices.append(f"{name} has no use for the link’s {quote(min(strangers))}.")
        form.enter_pairs(keys)

    def press(self, action: str, value: str) -> None:
        """Do what a button's `data-lab` names, with the button's value."""
        study, form = self.study, self.study.form
        actions: dict[str, Callable[[], object]] = {
            "part": lambda: self._open_part(value),
            "game": lambda: self.open_game(self.games()[value]),
            "suit": lambda: setattr(self, "suit", value),
            "fold": lambda: setattr(self, "table_open", not self.table_open),
            "bet": lambda: form.enter({"bet": value}),
            "level": lambda: form.enter({"level": value}),
            "strategy": lambda: form.enter({"strategy": value}),
            "own-count": lambda: form.enter({"tags": "", "trigger": ""}),
            "remove": lambda: form.remove_card(value, self.suit if self.asks_suits else ""),
            "put-back": form.put_back_card,
            "refill": form.put_back_all,
            "standard": study.reset_table,
            "cancel": lambda: study.cancel(value),
            "stop": lambda: study.cancel("counting"),
        }
        actions[action]()

    @property
    def asks_suits(self) -> bool:
        """Whether any bet of the game on view depends on suits."""
        return any(bet.needs_suits for bet in self.study.form.standard.bets)

    def take_shoe(self, game: Game, decks: int, unseen: Composition, jackpot: int) -> None:
        """Study the table at which the visitor is playing, as its shoe stands."""
        self.open_game(game)
        full = Composition.of_shoe(game, decks)
        gone = [card for card in DECK for _ in range(full[card] - unseen[card])]
        texts = {"decks": str(decks), "seen": spell(gone), **pay_texts(game)}
        if terms := game.progressive:
            texts["jackpot"] = write_hundredths(jackpot)
            texts["reset"] = write_hundredths(terms.reset)
            texts["contribution"] = str(terms.contribution)
        self.study.form.enter(texts)


def _is_known(key: str) -> bool:
    if key in _LINK_KEYS or key.startswith(("pay.", "stake.")):
        return True
    return any(key in default_texts(game) for game in GAMES.values())
