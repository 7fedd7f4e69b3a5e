"""The Lab as a whole: which part and which game are on view, and its link."""

from collections.abc import Callable, Mapping

from pannine.links.setups import game_pairs, read_setup, setup_pairs, write_pairs
from pannine.odds.enumeration import check_work
from pannine.rules.cards import DECK, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.setup import Setup
from pannine.storage.records import Kind, Record
from pannine.storage.store import Store
from pannine.web.lab.fields import describes_table, setup_texts, table_fields
from pannine.web.lab.part import Part
from pannine.web.lab.shoes import TRACKED, TrackedShoe, pairs_of
from pannine.web.lab.study import GameStudy

OWN_GAME = "-"  # stands for a designer's game, or one with bets added, among the games' keys
TRACKER = "tracker"
_SHOE_KEYS = (*TRACKED, "track")
_NAMING_KEYS = frozenset({"game", "file", "bets"})  # the rest of a setup has fields


def named_game(keys: Mapping[str, str]) -> Game:
    """The game of a link, with any bets added, before its fields change anything."""
    return read_setup({key: keys[key] for key in _NAMING_KEYS & keys.keys()}).game


class Lab:
    """It lives as long as the page does. Its actions are `lab.ACTION`, here and in its parts."""

    def __init__(self, parts: Mapping[str, Part], records: Store, setup: Setup) -> None:
        self.parts = parts
        self.records = records
        self.studies: dict[str, GameStudy] = {}
        self._shoes: dict[str, TrackedShoe] = {}
        self.part = next(iter(parts.values()))
        self.next_entry = ""  # the tracker's suit or pairs, for the card or result to come
        self.table_open = False  # the fields that describe it, on a narrow screen
        self.notices: list[str] = []  # about the link that was opened
        self.message = ""  # about the last tool used
        self.linked_part = ""  # that a link with settings opened, until anything else is done
        self._setup_chosen = False  # so the tracker must not leave it for an earlier shoe's
        self.take_setup(setup)

    @property
    def study(self) -> GameStudy:
        """That of the game on view."""
        return self.studies[self.choice]

    @property
    def shoe(self) -> TrackedShoe:
        """That of the game on view."""
        return self._shoes[self.choice]

    def games(self) -> dict[str, Game]:
        """Those that can be chosen: the built-in ones, and the last other game opened."""
        own = self.studies.get(OWN_GAME)
        return {**GAMES, **({OWN_GAME: own.form.standard} if own else {})}

    def tabs(self) -> dict[str, str]:
        """The names of the game's parts, by key. A link may have put another on view."""
        game, parts = self.study.form.standard, self.parts.items()
        return {key: tr(part.tab) for key, part in parts if part.suits(game) or part is self.part}

    # The table under study

    def open_game(self, game: Game) -> None:
        """Move to a game, with whatever was entered for it before."""
        standard = game.standard
        self.choice = standard.key if standard is GAMES.get(standard.key) else OWN_GAME
        earlier = self.studies.get(self.choice)
        if earlier is None or game_pairs(earlier.form.standard) != game_pairs(standard):
            for job in earlier.jobs.values() if earlier else ():
                job.cancel()
            self.studies[self.choice] = GameStudy(standard, self.parts.values())
            self._shoes[self.choice] = TrackedShoe(self.study.form, self.records)

    def take_setup(self, setup: Setup) -> None:
        """Study another part's table. A kept shoe was dealt at its own, so it is put away."""
        self.open_game(setup.game)
        if self.shoe.record and setup_pairs(setup) != setup_pairs(self.study.form.setup):
            self.shoe.begin_anew(*TRACKED)
        self.study.form.enter(setup_texts(setup))
        usual = Setup.usual(setup.game.standard)._replace(jackpot=setup.jackpot)
        self._setup_chosen = self.choice == OWN_GAME or setup_pairs(setup) != setup_pairs(usual)

    def take_shoe(self, setup: Setup, unseen: Composition) -> None:
        """Study the table at which the visitor is playing, as its shoe stands."""
        self.take_setup(setup)
        gone = [card for card in DECK for _ in range(setup.full[card] - unseen[card])]
        self.study.form.enter({"seen": spell(gone)})

    def _standard_table(self) -> None:
        """In the tracker the cards are the shoe, and stay."""
        form, kept = self.study.form, {"seen"} if self.part.key == TRACKER else set()
        form.reset(filter(describes_table, form.typed.keys() - kept))
        self._setup_chosen = False

    # Links and records

    def to_pairs(self) -> dict[str, str]:
        """The keys of a link to what is on view."""
        return {"lab": self.part.key, **self.study.form.to_pairs()}

    @property
    def link(self) -> str:
        """A fragment that opens what is on view."""
        return write_pairs(self.to_pairs())

    def gives_settings(self, keys: Mapping[str, str]) -> bool:
        """Whether a link does more than name a part."""
        return "record" in keys or any(map(self._is_known, keys))

    def follow(self, keys: Mapping[str, str]) -> None:
        """Open a link. One that names only a part leaves all that was entered as it is."""
        self.notices, self.message, self.linked_part = [], "", ""
        part = keys.get("lab", "").lower() or self.part.key
        if part not in self.parts:
            values = {"text": quote(part), "parts": ", ".join(self.parts)}
            self.notices.append(tr("The Lab has no part called {text}: try {parts}.", **values))
            part = self.part.key
        if not self.gives_settings(keys):
            self._open_part(part)
            return
        self.part, self.table_open = self.parts[part], False
        if "record" in keys:
            self._open_record(self.records.get(keys["record"]))
        elif {"lab": part, **self._known(keys)} != self.to_pairs():
            self._follow_fields(keys)
        self.linked_part = part
        if part == TRACKER:
            self.shoe.find_record()
            if keys.get("results") == "":
                self._open_scorecard()

    def _open_scorecard(self) -> None:
        """An empty `results` asks for the scorecard that was last in hand, or else a new one."""
        kept = [self.records.last_used(Kind.SHOE), *self.records.all(Kind.SHOE)]
        if record := next((r for r in kept if r and "results" in pairs_of(r)), None):
            self._open_record(record)
        self.study.form.enter({"track": "results"})

    def _is_known(self, key: str) -> bool:
        if describes_table(key) or key in table_fields(self.study.form.standard):
            return True
        return any(key in part.fields for part in self.parts.values())

    def _known(self, keys: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in keys.items() if self._is_known(key)}

    def _follow_fields(self, keys: Mapping[str, str], *, of_shoe: bool = False) -> None:
        """Keys `of_shoe` leave what has been entered in the other parts."""
        given, self._setup_chosen = self._known(keys), True
        try:
            game = named_game(keys)
            check_work(game)
            self.open_game(game)
            form = self.study.form
            for stranger in sorted(given.keys() - _NAMING_KEYS - {"pays"} - form.typed.keys())[:1]:
                values = {"game": tr(form.standard.name), "key": quote(stranger)}
                self.notices.append(tr("{game} has no use for the link’s {key}.", **values))
            entered = form.to_pairs().items() if of_shoe else {}.items()
            kept = {k: text for k, text in entered if not (describes_table(k) or k in _SHOE_KEYS)}
            form.enter_pairs(given | kept)
        except InputError as error:
            self.notices.append(str(error))

    def _open_part(self, key: str) -> None:
        self.part, self.table_open = self.parts[key], False
        if key != TRACKER:
            return
        self.shoe.find_record()
        if not self.shoe.tracked and (record := self.records.last_used(Kind.SHOE)):
            table = {key: text for key, text in self.to_pairs().items() if describes_table(key)}
            if not self._setup_chosen or table.items() <= pairs_of(record).items():
                self._open_record(record)

    def _open_record(self, record: Record | None) -> None:
        if not (record and record.kind is Kind.SHOE and (pairs := pairs_of(record))):
            self.notices.append(tr("That shoe is not kept on this device."))
            return
        self._follow_fields(pairs, of_shoe=True)
        self.shoe.record = record
        self.shoe.find_record()

    def record_changed(self, record_id: str) -> None:
        """Follow another tab's change to a shoe that is held here. A deleted one stays on view."""
        record = self.records.get(record_id)
        for choice, shoe in self._shoes.items():
            if shoe.record and shoe.record.id == record_id:
                held, shoe.record = shoe.record, record
                on_view = choice == self.choice and self.part.key == TRACKER
                if record and record.body != held.body:
                    if on_view:
                        self._open_record(record)
                    else:
                        self.studies[choice].form.enter(_shoe_texts(record))

    # What a person does

    def edit(self, name: str, text: str) -> None:
        """Take a keystroke in a field."""
        self._act(lambda: self.study.form.edit(name, text))
        self._setup_chosen |= describes_table(name)

    def press(self, action: str, value: str) -> None:
        """Do what a button names, with the button's value."""
        actions: dict[str, Callable[[], object]] = {
            "part": lambda: self._open_part(value),
            "game": lambda: self._choose_game(value),
            "fold": lambda: setattr(self, "table_open", not self.table_open),
            "refill": lambda: self.shoe.begin_anew("seen"),
            "reopen": lambda: self._open_record(self.records.get(value)),
            "standard": self._standard_table,
            "cancel": lambda: self.study.cancel(value),
        }
        if action.startswith("set-"):
            self._act(lambda: self.study.form.enter({action.removeprefix("set-"): value}))
        else:
            self._act(actions.get(action) or (lambda: self.part.actions[action](self, value)))

    def _choose_game(self, key: str) -> None:
        self.open_game(self.games()[key])
        self._setup_chosen, self.next_entry = True, ""
        if not self.part.suits(self.study.form.standard):
            self.part = next(iter(self.parts.values()))
        elif self.part.key == TRACKER:
            self.shoe.find_record()

    def _act(self, change: Callable[[], object]) -> None:
        self.notices, self.message, self.linked_part = [], "", ""
        change()
        if self.part.key == TRACKER and (news := self.shoe.keep()):
            self.notices.append(news)


def _shoe_texts(record: Record) -> dict[str, str]:
    pairs = pairs_of(record)
    return {"seen": pairs.get("seen", "").replace(",", " "), "results": pairs.get("results", "")}
