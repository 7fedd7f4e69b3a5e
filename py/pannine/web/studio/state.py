"""The Studio: a draft, whether it is a game, and the last figures that were good."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tomlkit.exceptions import TOMLKitError

from pannine.design.editing import GameFile, Path, line_of, read_path
from pannine.design.solving import parse_edge
from pannine.odds.tally import BetOdds
from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES, FileError
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.table.save_slot import Store
from pannine.web.studio import edits, jobs
from pannine.web.studio.draft import Draft
from pannine.web.worker.jobs import request
from pannine.web.worker.progress import Job

TEXT, TARGET, PIN = "text", "target", "pin"  # the fields that are no key of the file
BET = "bet"  # in a field's name, it stands for the bet on view


class Figures(NamedTuple):
    """A game and what the worker counted for it, or for one that differed only in pays or words."""

    game: Game
    appraisal: jobs.Appraisal

    def odds(self, bet: str) -> BetOdds:
        """At the game's pays, and its jackpot's starting amount."""
        game = self.game
        return BetOdds(game.bet[bet], self.appraisal["ways"][bet], game.starting_jackpot)


def _counted_alike(game: Game) -> object:
    rows = [(bet.key, row.key, row.when) for bet in game.bets for row in bet.rows]
    deal = game.ranks, game.default_decks, game.opening_cards, game.best_cards
    return deal, game.player[1:], game.dealer[1:], rows


class Studio:
    """It lives as long as the page does."""

    def __init__(self, store: Store, first_game: Game) -> None:
        self.draft = Draft(store)
        self.game: Game | None = None  # None while the draft has a fault
        self.fault: FileError | None = None
        self.members: edits.Members | None = None  # None while the forms cannot show the draft
        self.figures: Figures | None = None
        self.bet = ""
        self.as_text = False
        self.message = ""
        self.target = "5"
        self.target_problem = ""
        self.pinned: set[tuple[str, str]] = set()  # by bet and row
        self.counting: Job | None = None
        self.solving: Job | None = None
        self.reporting: Job | None = None
        self._file: GameFile | None = None
        if not self.draft.text:
            self.start_from(first_game)
        self._read()

    @property
    def up_to_date(self) -> bool:
        """Whether the figures are the draft's."""
        return bool(self.figures and self.figures.game is self.game)

    @property
    def fault_line(self) -> int | None:
        """The line of the text that is at fault."""
        if self.fault and self.fault.key:
            with suppress(TOMLKitError):
                return line_of(self.draft.text, self.fault.key)
        return self.fault.line if self.fault else None

    def path_of(self, name: str) -> Path:
        """The key that a field writes."""
        path = read_path(name.partition(":")[0])
        return ("bets", self.bet, *path[1:]) if path[0] == BET else path

    # Changes

    def start_from(self, game: Game) -> None:
        """Begin again from a game, with any pays that it was given. It can be undone."""
        file = GameFile.of(game)
        if game.built_in:
            file.disown(game)
        self._replace(file.text)

    def upload(self, name: str, content: bytes) -> None:
        """Open a file even if it has a fault, so that it can be mended here."""
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            self.message = f"{quote(name)} was not opened: it is not UTF-8 text."
            return
        self._replace(text.replace("\r\n", "\n"))
        self.as_text = self.as_text or self.members is None
        self.message = f"Opened {quote(name)}. Undo brings back what was here."

    def _replace(self, text: str) -> None:
        self.bet, self.pinned = "", set()
        self._drop_solution()
        self.draft.change(text)
        self._read()

    def enter(self, name: str, text: str) -> None:
        """Take in a field's value. A box that is not ticked gives empty text."""
        field, _, detail = name.partition(":")
        if field == TARGET:
            self.target, self.target_problem = text, ""
        elif field == PIN:
            (self.pinned.add if text else self.pinned.discard)((self.bet, detail))
        elif field == TEXT and len(text) > MAX_FILE_BYTES:
            self.message = f"That is over the limit of {MAX_FILE_BYTES:,} bytes, and was not kept."
        elif field == TEXT:
            self.draft.change(text, name)
            self._read()
        else:
            self._edit(lambda file: self._enter(file, name, text, detail), name)
        self._drop_solution()

    def _enter(self, file: GameFile, name: str, text: str, detail: str) -> None:
        path = edits.enter(file, self.path_of(name), text, detail)
        if path[0] == "bets":
            self.bet = str(path[1])

    def preview_pay(self, name: str, text: str) -> BetOdds | None:
        """A bet's odds with a pay that is being typed, long before the file could be rewritten."""
        path = self.path_of(name)
        if not (self.figures and self.up_to_date and path[-1] == "pays"):
            return None
        odds, place = self.figures.odds(self.bet), int(path[-2])
        rows = list(odds.bet.rows)
        try:
            pay = edits.typed_pay(text, str(rows[place].pay))
        except InputError:
            return None
        rows[place] = rows[place]._replace(pay=pay)
        return None if pay.jackpot else replace(odds, bet=replace(odds.bet, rows=tuple(rows)))

    def press(self, action: str, value: str) -> None:
        """Do what a button's `data-studio` names, with the button's value."""
        bet = self.bet
        changes: dict[str, Callable[[GameFile], object]] = {
            "add-bet": lambda file: setattr(self, "bet", edits.add_bet(file)),
            "remove-bet": lambda file: edits.remove_bet(file, bet),
            "add-row": lambda file: edits.add_row(file, bet),
            "raise-row": lambda file: edits.move_row(file, bet, int(value), int(value) - 1),
            "lower-row": lambda file: edits.move_row(file, bet, int(value), int(value) + 1),
            "remove-row": lambda file: edits.move_row(file, bet, int(value), None),
            "use": lambda file: edits.use_pays(file, bet, self._proposed(int(value))),
        }
        others: dict[str, Callable[[], object]] = {
            "bet": lambda: setattr(self, "bet", value),
            "undo": self.draft.undo,
            "redo": self.draft.redo,
            "start": lambda: self.start_from(GAMES[value]),
            "view": lambda: setattr(self, "as_text", value == TEXT),
        }
        if action in changes:
            self._edit(changes[action])
        else:
            others[action]()
            self._read()
        if action not in {"use", "view"}:
            self._drop_solution()

    def _proposed(self, place: int) -> dict[str, str]:
        proposals = self.proposals
        return proposals["tables"][place]["pays"] if proposals else {}

    def _edit(self, change: Callable[[GameFile], object], field: str = "") -> None:
        try:
            file, self._file = self._file, None
            if file is None or file.text != self.draft.text:
                file = GameFile(self.draft.text)
            change(file)
        except TOMLKitError:
            self.message = "The forms cannot change a file laid out like this one. Edit its text."
            return
        self._file = file
        self.draft.change(file.text, field)
        self._read()

    def _read(self) -> None:
        text = self.draft.text
        if not (self.game and self.game.source == text):
            try:
                self.game, self.fault = read_game(text), None
            except FileError as fault:
                self.game, self.fault = None, fault
            if self.reporting:
                self.reporting.cancel("outdated")
            self.reporting = None
        # A fault with no key may be nesting, which is no safer to read a second time.
        self.members = None if self.fault and not self.fault.key else edits.formable(text)
        bets = list(self.members.get("bets", ())) if self.members else []
        if bets and self.bet not in bets:
            self.bet = bets[0]
        game, figures = self.game, self.figures
        if game and figures and _counted_alike(game) == _counted_alike(figures.game):
            # Another pay can move the best strategy, which only the worker can say.
            kept = game.source == figures.game.source
            strategy = figures.appraisal["strategy"] if kept else ""
            self.figures = Figures(game, {**figures.appraisal, "strategy": strategy})

    # Work for the worker

    def next_count(self) -> Job | None:
        """The job that the draft needs now. One that is running is left to finish first."""
        job, game = self.counting, self.game
        if job and job.running:
            return None
        if job and job.result and game and job.basis["source"] == game.source:
            self._take_count(game, job.result.value)
        if not self.game or not game or (job and job.basis["source"] == game.source):
            return None
        if self.up_to_date and not game.player.chooses:
            return None
        source = game.source
        self.counting = Job(request(jobs.appraise, source=source), {"source": source})
        return self.counting

    def _take_count(self, game: Game, appraisal: jobs.Appraisal) -> None:
        if appraisal["refusal"]:
            key, _, reason = appraisal["refusal"].partition(": ")
            self.game, self.fault = None, FileError(reason, key)
        else:
            self.figures = Figures(game, appraisal)

    def solve(self) -> Job | None:
        """The job that solves the bet on view; None, with a reason, if there can be none."""
        self._drop_solution()
        try:
            parse_edge(self.target)
        except InputError as fault:
            self.target_problem = str(fault)
            return None
        if self.game:
            pinned = [row for row in self.game.bet[self.bet].row if (self.bet, row) in self.pinned]
            wanted = {"source": self.game.source, "bet": self.bet, "edge": self.target}
            self.solving = Job(request(jobs.propose, **wanted, pinned=pinned))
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
        if self.game:
            self.reporting = Job(request(jobs.report, source=self.game.source, today=today))
        return self.reporting
