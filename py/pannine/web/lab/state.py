"""The Lab as a whole: which part and which game are on view, and its link."""

from collections.abc import Callable, Mapping

from pannine.rules.cards import DECK, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES, find_game
from pannine.rules.money import write_hundredths
from pannine.table.links import table_link, write_pairs
from pannine.web.lab.desk import Desk
from pannine.web.lab.form import pay_texts

TABS = {
    "returns": "Returns",
    "jackpot": "Jackpot",
    "counting": "Counting",
    "evening": "Evening",
    "simulation": "Simulation",
}


class Lab:
    """It lives as long as the page does."""

    def __init__(self, game_key: str) -> None:
        self.desks = {key: Desk(game) for key, game in GAMES.items()}
        self.game_key = game_key
        self.part = "returns"
        self.suit = ""  # of the card that a press on a rank removes; empty for any
        self.settings_open = False  # on a narrow screen
        self.notices: list[str] = []

    @property
    def desk(self) -> Desk:
        """That of the game on view."""
        return self.desks[self.game_key]

    def to_pairs(self) -> dict[str, str]:
        """The keys of a link to what is on view."""
        desk = self.desk
        bet = {} if desk.bet == desk.scenario.game.main_bet.key else {"bet": desk.bet}
        return {"lab": self.part, **desk.form.to_pairs(), **bet}

    @property
    def link(self) -> str:
        """A fragment that opens what is on view."""
        return write_pairs(self.to_pairs())

    @property
    def table_link(self) -> str:
        """A fragment that opens the table under study as a guest table."""
        scenario, seen, _, numbers = self.desk.form.settings
        cut = min(numbers["cut"], scenario.decks * len(scenario.game.deck))
        return table_link(
            scenario.game, decks=scenario.decks, jackpot=scenario.jackpot, cut=cut, seen=seen
        )

    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. One that names only a part leaves all that was entered as it is."""
        self.notices = []
        part = keys.get("lab", "").lower() or self.part
        if part in TABS:
            self._open_part(part)
        else:
            self.notices.append(f"The Lab has no part called {quote(part)}: try {', '.join(TABS)}.")
        known = {"game", "pays", "bet"}.union(*(desk.form.typed for desk in self.desks.values()))
        settings = {key: text for key, text in keys.items() if key in known}
        if settings and {"lab": self.part, **settings} != self.to_pairs():
            try:
                self._follow_settings(settings)
            except InputError as error:
                self.notices.append(str(error))

    def _open_part(self, part: str) -> None:
        self.part, self.settings_open = part, False

    def _follow_settings(self, keys: Mapping[str, str]) -> None:
        game = find_game(keys.get("game", "ez9"))
        self.game_key = game.key
        bet = keys.get("bet", game.main_bet.key).lower()
        if bet in game.bet:
            self.desk.bet = bet
        else:
            self.notices.append(f"{game.name} has no bet called {quote(bet)}.")
        if strangers := keys.keys() - {"game", "pays", "bet", *self.desk.form.typed}:
            self.notices.append(f"{game.name} has no use for the link’s {quote(min(strangers))}.")
        self.desk.form.enter_pairs(keys)

    def press(self, action: str, value: str) -> None:
        """Do what a button's `data-lab` names, with the button's value."""
        desk, form = self.desk, self.desk.form
        actions: dict[str, Callable[[], object]] = {
            "part": lambda: self._open_part(value),
            "game": lambda: setattr(self, "game_key", value),
            "suit": lambda: setattr(self, "suit", value),
            "fold": lambda: setattr(self, "settings_open", not self.settings_open),
            "bet": lambda: setattr(desk, "bet", value),
            "strategy": lambda: form.enter({"strategy": value}),
            "remove": lambda: form.remove_card(value, self.suit),
            "put-back": form.put_back_card,
            "refill": lambda: form.enter({"seen": ""}),
            "standard": desk.reset_table,
            "cancel": lambda: desk.cancel(self.part),
        }
        actions[action]()

    def take_shoe(self, game: Game, decks: int, unseen: Composition, jackpot: int) -> None:
        """Study the table at which the visitor is playing, as its shoe stands."""
        self.game_key = game.key
        full = Composition.of_shoe(game, decks)
        gone = [card for card in DECK for _ in range(full[card] - unseen[card])]
        texts = {"decks": str(decks), "seen": spell(gone), **pay_texts(game)}
        if terms := game.progressive:
            texts["jackpot"] = write_hundredths(jackpot)
            texts["reset"] = write_hundredths(terms.reset)
            texts["contribution"] = str(terms.contribution)
        self.desk.form.enter(texts)
