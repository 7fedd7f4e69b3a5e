"""The Settings dialog: the shoe, preferences, and moving or resetting the saved game."""

from collections.abc import Callable

from pyodide.ffi import JsException

from pannine.odds.figures import plural
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_DECKS
from pannine.rules.money import dollars, parse_whole
from pannine.table.house import BUY_IN, DEEPEST_CUT, NotAllowedError
from pannine.table.loading import load_file, require_save_size
from pannine.table.saving import dump
from pannine.table.table import Table
from pannine.web import dom
from pannine.web.app import App
from pannine.web.dom import JsObject


class Settings:
    """Each change takes effect at once, or is put back with its cause."""

    def __init__(self, app: App, on_new_game: Callable[[], None]) -> None:
        self._app = app
        self._on_new_game = on_new_game
        self._proposed: Table | None = None
        dom.listen(dom.by_id("settings-dialog"), "change", self._changed)

    def open(self) -> None:
        """Show the dialog."""
        self._fill()
        dom.show_dialog("settings")

    def export(self) -> None:
        """Download the game."""
        name = "pannine-guest-table.json" if self._app.session.invitation else "pannine-save.json"
        dom.download(name, dump(self._app.table), "application/json")

    def download_set_aside(self, number: str = "") -> None:
        """Download a save that could not be read: the one just found, unless numbered."""
        keeper = self._app.session.keeper
        just_found = keeper.unreadable[0] if keeper.unreadable else ""
        text = keeper.set_aside()[int(number)] if number else just_found
        dom.download("pannine-set-aside.json", text, "application/json")

    def ask_to_reset(self) -> None:
        """Starting again cannot be undone, so ask."""
        self._ask(
            None,
            f"Start again with {dollars(BUY_IN)}? This table's bankroll, jackpot, history and "
            "totals will be erased.",
            "Erase and start again",
        )

    def replace_game(self) -> None:
        """Go through with the reset or the import that was proposed."""
        dom.by_id("confirm-dialog").close()
        try:
            self._app.session.replace(self._proposed)
        except NotAllowedError as refusal:
            self._fill("game", str(refusal))
            self._app.refuse(str(refusal))
            return
        dom.close_dialogs()
        self._app.redraw()
        self._on_new_game()
        self._app.stage.announce(f"Your bankroll is now {dollars(self._app.table.bankroll)}.")

    def _ask(self, proposed: Table | None, question: str, answer: str) -> None:
        self._proposed = proposed
        dom.by_id("confirm-question").textContent = question
        dom.by_id("confirm-yes").textContent = answer
        dom.show_dialog("confirm")

    def _changed(self, event: JsObject) -> None:
        field = event.target
        name = field.dataset.setting
        if name == "import":
            dom.spawn(self._import(field))
            return
        value = field.checked if field.type == "checkbox" else field.value
        of_shoe = name in {"decks", "cut", "shuffle"}
        change = _set_shoe if of_shoe else set_preference
        refusal = self._app.attempt(lambda table: change(table, name, value))
        self._app.redraw()
        self._fill("shoe" if of_shoe else "play", refusal or "")

    async def _import(self, field: JsObject) -> None:
        if not field.files.length:
            return
        file = field.files.item(0)
        try:
            require_save_size(file.size)
            table = load_file((await file.arrayBuffer()).to_bytes())
        except (InputError, JsException) as fault:
            cause = fault if isinstance(fault, InputError) else "The browser could not read it."
            self._fill("game", f"{quote(file.name)} was not imported. {cause}")
            return
        finally:
            field.value = ""
        self._proposed, here = table, self._app.table
        if here.totals.rounds:
            question = f"Replace this game ({_summary(here)}) with that one ({_summary(table)})?"
            self._ask(table, question, "Replace it")
        else:
            self.replace_game()

    def _fill(self, section: str = "", problem: str = "") -> None:
        session, table = self._app.session, self._app.table
        policy, preferences = table.seat.policy, table.preferences
        values = {
            "decks": policy.decks,
            "cut": policy.cut,
            "shuffle": "round" if policy.every_round else "cut",
            "pace": preferences.pace,
            "coach": preferences.coach,
        }
        for name, value in values.items():
            dom.by_id(f"set-{name}").value = str(value)
        dom.by_id("set-sound").checked = preferences.sound
        dom.by_id("set-practice").checked = preferences.practice
        dom.by_id("shoe-heading").textContent = f"{table.game.name} shoe"
        dom.by_id("import-field").hidden = bool(session.invitation)
        dom.by_id("set-aside").innerHTML = "".join(
            f'<button class="button" data-action="download-aside" data-value="{number}">'
            f"Download set-aside save {number + 1}</button>"
            for number in range(len(session.keeper.set_aside()))
        )
        for name in ("shoe", "play", "game"):
            dom.by_id(f"{name}-problem").textContent = problem if name == section else ""


def _summary(table: Table) -> str:
    return f"{dollars(table.bankroll)} after {plural(table.totals.rounds, 'round')}"


def set_preference(table: Table, name: str, value: object) -> None:
    """Change one of the player's preferences."""
    table.preferences = table.preferences._replace(**{name: value})  # type: ignore[arg-type]


def _set_shoe(table: Table, name: str, text: str) -> None:
    policy, deck = table.seat.policy, len(table.game.deck)
    if name == "decks":
        decks = parse_whole(text, "Decks", 1, MAX_DECKS)
        policy = policy._replace(decks=decks, cut=min(policy.cut, decks * deck))
    elif name == "cut":
        policy = policy._replace(cut=parse_whole(text, "The cut", DEEPEST_CUT, policy.decks * deck))
    else:
        policy = policy._replace(every_round=text == "round")
    table.set_policy(policy)
