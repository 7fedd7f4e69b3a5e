"""The Studio: a draft, whether it is a game, and the last figures that were good."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import tomli

from pannine.design.editing import GameFile, Path, line_of, read_path
from pannine.design.solving import parse_edge
from pannine.design.toml_editing import LayoutError
from pannine.odds.tally import BetOdds
from pannine.rules.bets import LOSE
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES, FileError
from pannine.rules.files.syntax import Members
from pannine.rules.game import Game
from pannine.rules.loading import read_game
from pannine.rules.money import parse_money
from pannine.rules.setup import Setup
from pannine.storage.store import Store
from pannine.web.studio import designs, edits, jobs
from pannine.web.studio.draft import Draft, Version
from pannine.web.studio.figures import Figures, counted_alike, dealt_alike
from pannine.web.worker.jobs import JobSteps, request
from pannine.web.worker.progress import Job

# The fields that are no key of the file.
TEXT, TARGET, PIN, METER, SEARCH = "text", "target", "pin", "meter", "search"
BET = "bet"  # in a field's name, it stands for the bet on view


def _unless_at_reset(jackpot: int | None, game: Game | None) -> int | None:
    return None if game and jackpot == game.starting_jackpot else jackpot


class Studio:
    """The open design, its figures and its jobs. It lives as long as the page."""

    def __init__(self, store: Store, first: Setup) -> None:
        """Open the design last used or, if none is kept, one that starts from `first`."""
        self.store = store
        self.draft = designs.last_used(store, first)
        self.game: Game | None = None  # None while the draft has a fault
        self.fault: FileError | None = None
        self.members: Members | None = None  # None while the forms cannot show the draft
        self.figures: Figures | None = None
        self.bet = ""
        self.as_text = False
        self._adding = False
        self.search = ""
        self.message = ""
        self.target = "5"
        self.problems: dict[str, str] = {}  # of the fields that are no key of the file
        self.pinned: set[tuple[str, str]] = set()  # by bet and row
        self.counting: Job | None = None
        self.pricing: Job | None = None  # the catalogue
        self.solving: Job | None = None
        self.reporting: Job | None = None
        self._finding: Job | None = None  # examples
        self._found: dict[str, list[list[str]]] = {}  # where they go
        self._first = first
        self._name = ""  # of the last good game
        self._priced_deal: object = None
        self._read()

    @property
    def setup(self) -> Setup | None:
        """The table that the draft describes; None while it has a fault."""
        if not self.game:
            return None
        setup, jackpot = Setup.usual(self.game), self.draft.jackpot
        changed = self.game.progressive and jackpot is not None
        return setup._replace(jackpot=jackpot or 0) if changed else setup

    @property
    def up_to_date(self) -> bool:
        """Whether the figures were worked out for the draft as it now stands."""
        return bool(self.figures and self.figures.setup == self.setup)

    @property
    def fault_line(self) -> int | None:
        """The line of the text that is at fault."""
        if self.fault and self.fault.key:
            return line_of(self.draft.text, self.fault.key)
        return self.fault.line if self.fault else None

    def path_of(self, name: str) -> Path:
        """The path of the file's key that this field writes."""
        path = read_path(name.partition(":")[0])
        return ("bets", self.bet, *path[1:]) if path[0] == BET else path

    # Which design

    def start_from(self, setup: Setup) -> None:
        """Begin a design from a whole setup. The one that was open stays on the device."""
        self._take(lambda: designs.started(self.store, designs.draft_of(self.store, setup)))

    def open(self, record_id: str) -> None:
        """Open a kept design."""
        self._take(lambda: designs.opened(self.store, record_id))

    def upload(self, name: str, text: str) -> None:
        """Open a file even if it has a fault, so that it can be mended here."""
        text = text.replace("\r\n", "\n")
        if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
            self.message = f"{quote(name)} was not opened: it is not UTF-8 text."
            return
        with suppress(InputError):
            name = read_game(text).name
        self._take(lambda: designs.started(self.store, Draft(self.store, Version(text), name)))

    def _take(self, find: Callable[[], Draft]) -> None:
        left = self.draft
        try:
            draft = find()
        except InputError as refusal:
            self.message = f"It was not opened. {refusal}"
            return
        if not (left.record and draft.record and left.record.id == draft.record.id):
            self._hold(draft)
            if left.record:
                self.message = f"“{left.name}” is kept under My designs."

    def _hold(self, draft: Draft) -> None:
        self.draft, self._name = draft, ""
        self.bet, self.figures, self._adding = "", None, False
        self.pinned, self.problems = set(), {}
        if self.counting and not self.counting.running:
            self.counting = None
        self._read()
        self._drop_solution()

    def follow(self, record_id: str) -> None:
        """Take up what another tab, or the list of designs, has done to a record."""
        held = self.draft.record
        if not held or held.id != record_id:
            return
        record = self.store.get(record_id)
        if record and record.body == held.body:
            self.draft.record = record
            return
        try:
            self.draft, self._name = designs.opened(self.store, record_id), ""
        except InputError:
            self._hold(designs.last_used(self.store, self._first))
            self.message = f"“{held.name}” was deleted."
            return
        self._read()
        self._drop_solution()

    def is_design(self, setup: Setup | None) -> bool:
        """Whether a setup is of this design's game, with whatever pays, shoe or limits."""
        return bool(setup and self.game and setup.game.shared_source == self.game.shared_source)

    def take_changes(self, setup: Setup) -> None:
        """Write in what the Lab has changed of this design, as one change."""
        # The Lab had the design from a link, which carries neither its comments nor its client.
        whole = setup._replace(game=replace(setup.game, source=self.draft.text))
        try:
            file = GameFile.of(whole)
            text = self.draft.text if file.members == tomli.loads(self.draft.text) else file.text
        except LayoutError:
            self.message = "The Lab’s changes cannot be written into a file laid out like this one."
            return
        changed = Version(text, _unless_at_reset(setup.jackpot, setup.game))
        if changed != self.draft.version:
            self.draft.change(changed)
            self.message = "What you changed in the Lab is now in the design."
            self._read()
            self._drop_solution()

    # Changes

    def enter(self, name: str, text: str) -> None:
        """Take in a field's value. A box that is not ticked gives empty text."""
        field, _, detail = name.partition(":")
        text = text.encode(errors="replace").decode()  # a paste can end in half of a character
        self.problems.pop(field, None)
        if field == TARGET:
            self.target = text
        elif field == SEARCH:
            self.search = text
        elif field == PIN:
            (self.pinned.add if text else self.pinned.discard)((self.bet, detail))
        elif field == METER:
            self._enter_meter(text)
        elif field == TEXT and len(text) > MAX_FILE_BYTES:
            self.message = f"That is over the limit of {MAX_FILE_BYTES:,} bytes, and was not kept."
        elif field == TEXT:
            self.draft.change(self.draft.version._replace(text=text), name)
            self._read()
        else:
            self._edit(lambda file: self._enter(file, name, text, detail), name)
        self._drop_solution()

    def _enter(self, file: GameFile, name: str, text: str, detail: str) -> str:
        path = edits.enter(file, self.path_of(name), text, detail)
        return str(path[1]) if path[0] == "bets" else self.bet

    def _enter_meter(self, text: str) -> None:
        try:
            cents = parse_money(text, "The jackpot") if text.strip() else None
        except InputError as fault:
            self.problems[METER] = str(fault)
            return
        self.draft.change(Version(self.draft.text, _unless_at_reset(cents, self.game)), METER)
        self._read()

    def preview_pay(self, name: str, text: str) -> BetOdds | None:
        """A bet's odds with a pay that is being typed, long before the file could be rewritten."""
        path = self.path_of(name)
        if not (self.figures and self.up_to_date and path[2::2] == ("rows", "pays")):
            return None
        odds, place = self.figures.odds(self.bet), int(path[-2])
        rows = list(odds.bet.rows)
        try:
            pay = edits.typed_pay(text, str(rows[place].pay), odds.bet.fixed_stake)
        except InputError:
            return None
        rows[place] = rows[place]._replace(pay=pay)
        return None if pay.jackpot else replace(odds, bet=replace(odds.bet, rows=tuple(rows)))

    def press(self, action: str, value: str) -> None:
        """Do what a button's action names, with the button's value."""
        bet, proposed = self.bet, self.proposals["pays"] if self.proposals else {}
        changes: dict[str, Callable[[GameFile], str | None]] = {
            "add-bet": edits.add_blank_bet,
            "take-bet": lambda file: edits.take_bet(file, bet, CATALOGUE[value]),
            "remove-bet": lambda file: edits.remove_bet(file, bet),
            "add-row": lambda file: edits.add_row(file, bet),
            "raise-row": lambda file: edits.move_row(file, bet, int(value), int(value) - 1),
            "lower-row": lambda file: edits.move_row(file, bet, int(value), int(value) + 1),
            "remove-row": lambda file: edits.move_row(file, bet, int(value), None),
            "use": lambda file: edits.use_pays(file, bet, proposed.get(value, {})),
            "keep": lambda file: edits.keep_pays(file, bet, proposed.get(value)),
            "swap-pays": lambda file: edits.swap_pays(file, bet, int(value)),
            "remove-pays": lambda file: edits.remove_pays(file, bet, int(value)),
        }
        others: dict[str, Callable[[], object]] = {
            "bet": lambda: setattr(self, "bet", value),
            "undo": self.draft.undo,
            "redo": self.draft.redo,
            "view": lambda: setattr(self, "as_text", value == TEXT),
        }
        self._adding, self.search = action == "add-bet", ""
        self.problems.pop(METER, None)
        if action in changes:
            self._edit(changes[action])
        else:
            others[action]()
            self._read()
        if action not in {"use", "keep", "view", "swap-pays", "remove-pays"}:
            self._drop_solution()

    def _edit(self, change: Callable[[GameFile], str | None], field: str = "") -> None:
        """Change the file as one step of undo. `change` may return the key of the bet to show."""
        if self.members is None:  # another tab has broken the file under a form
            return
        file = GameFile(self.draft.text)
        bet = change(file)
        if "jackpot" in self.members:
            edits.restore_limits(file, self.bet, self._past())
        edits.fit_jackpot(file, self._last_jackpot_terms)
        try:
            self.draft.change(self.draft.version._replace(text=file.text), field)
        except LayoutError as refusal:
            self.message = str(refusal)
            return
        self.bet = bet or self.bet
        self._read()

    def _past(self) -> Iterator[Members]:
        """The design as it stands, and then at each earlier step that was a sound file."""
        yield self.members or {}
        for text, _ in reversed(self.draft.earlier):
            with suppress(InputError):
                read_game(text)
                yield tomli.loads(text)

    def _last_jackpot_terms(self) -> Members:
        """The jackpot terms that the design last had, since a file drops them with its jackpot."""
        for text, _ in reversed(self.draft.earlier):
            if "jackpot" in text:
                with suppress(InputError):
                    read_game(text)
                    if terms := tomli.loads(text).get("jackpot"):
                        return dict(terms)
        return dict(edits.NEW_JACKPOT)

    def _read(self) -> None:
        text = self.draft.text
        try:
            if not (self.game and self.game.source == text):
                self.game, self.fault = read_game(text), None
        except FileError as fault:
            self.game, self.fault = None, fault
        # A fault with no key may be nesting, which is no safer to read a second time.
        self.members = None if self.fault and not self.fault.key else edits.formable(text)
        bets = list(self.members.get("bets", ())) if self.members else []
        if bets and self.bet not in bets:
            self.bet = bets[0]
        self.message, self.draft.notice = self.draft.notice or self.message, ""
        if self.reporting and self.reporting.basis != self._basis():
            self.reporting.cancel("outdated")
            self.reporting = None
        if not (setup := self.setup):
            return
        was, self._name = self._name, setup.game.name
        if was:
            self.draft.follow_name(was, self._name)
        figures = self.figures
        if figures and counted_alike(setup.game) == counted_alike(figures.setup.game):
            # Another pay can move the best strategy, which only the worker can say.
            strategy = figures.appraisal["strategy"] if setup == figures.setup else ""
            self.figures = Figures(setup, {**figures.appraisal, "strategy": strategy})

    # Work for the worker

    def _basis(self) -> dict[str, str]:
        return {"source": self.draft.text, "jackpot": str(self.draft.jackpot)}

    def _job(self, work: Callable[..., JobSteps], **arguments: object) -> Job | None:
        if not (setup := self.setup):
            return None
        asked = request(work, source=self.draft.text, jackpot=setup.jackpot, **arguments)
        return Job(work.__name__, asked, self._basis())

    def next_job(self) -> Job | None:
        """The next job that the draft needs; None if there is none, or one is still running."""
        if any(job and job.running for job in (self.counting, self._finding, self.pricing)):
            return None
        return self._next_count() or self._next_examples() or self._next_pricing()

    def _next_count(self) -> Job | None:
        job, setup = self.counting, self.setup
        if not setup:
            return None
        if job and job.basis == self._basis():
            if job.result:
                self._take_count(setup, job.result.value)
            return None
        if self.up_to_date and not setup.game.player.chooses:
            return None
        self.counting = self._job(jobs.appraise)
        return self.counting

    def _take_count(self, setup: Setup, appraisal: jobs.Appraisal) -> None:
        if refusal := appraisal["refusal"]:
            key, _, reason = refusal.partition(": ")
            named = reason and " " not in key
            self.game = None
            self.fault = FileError(reason, key) if named else FileError(refusal, "bets")
        else:
            self.figures = Figures(setup, appraisal)

    def _next_examples(self) -> Job | None:
        if self._finding and self._finding.result:
            self._found |= self._finding.result.value
        self._finding, figures = None, self.figures
        if not (figures and self.up_to_date) or self.bet in figures.appraisal["examples"]:
            return None
        self._found = figures.appraisal["examples"][self.bet] = {}
        rows = [row for row, ways in figures.odds(self.bet).ways.items() if ways and row != LOSE]
        asked = request(jobs.find_examples, source=self.draft.text, bet=self.bet, rows=rows)
        self._finding = Job("examples", asked)
        return self._finding

    def _next_pricing(self) -> Job | None:
        if not (self.offering and self.game) or self._priced_deal == dealt_alike(self.game):
            return None
        self._priced_deal = dealt_alike(self.game)
        self.pricing = Job("pricing", request(jobs.price_catalogue, source=self.game.source))
        return self.pricing

    @property
    def offering(self) -> bool:
        """Whether the catalogue is open, which it is until the bet just added is edited."""
        members = None if self.as_text else self.members
        return bool(self._adding and members and edits.is_blank(members, self.bet))

    @property
    def offers(self) -> dict[str, str] | None:
        """The catalogue's bets that this game can deal, with their edges; None until priced."""
        job, game = self.pricing, self.game
        fits = game and self._priced_deal == dealt_alike(game)
        return dict(job.result.value) if fits and job and job.result else None

    def solve(self) -> Job | None:
        """The job that solves the bet on view; None, with a reason, if there can be none."""
        self._drop_solution()
        try:
            parse_edge(self.target)
        except InputError as fault:
            self.problems[TARGET] = str(fault)
            return None
        if self.game:
            pinned = [row for row in self.game.bet[self.bet].row if (self.bet, row) in self.pinned]
            self.solving = self._job(jobs.propose, bet=self.bet, edge=self.target, pinned=pinned)
        return self.solving

    @property
    def proposals(self) -> jobs.Proposals | None:
        """The solver's answer for the bet on view as it stands."""
        return self.solving.result.value if self.solving and self.solving.result else None

    def _drop_solution(self) -> None:
        if self.solving:
            self.solving.cancel("outdated")
        self.solving = None

    def report(self, today: str) -> Job | None:
        """The job that writes the report."""
        self.reporting = self._job(jobs.report, today=today)
        return self.reporting
