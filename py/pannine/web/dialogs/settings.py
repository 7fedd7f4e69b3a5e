"""The Settings dialog: the shoe, preferences, and moving or resetting the saved game."""

from collections.abc import Callable

import htpy as h
from pyodide.ffi import JsException

from pannine.modes.contest import Contest
from pannine.play.chips import RACK_SIZE
from pannine.play.house import NotAllowedError
from pannine.play.table import Table
from pannine.rules.composition import parse_decks
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.storage.exports import read_export, require_export_size, write_export
from pannine.storage.saves.saving import write_table
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.dialogs.kept_views import standing
from pannine.web.kit.widgets import button
from pannine.web.shell.app import App
from pannine.web.table.views.keys import ACTION_KEYS, spot_keys
from pannine.web.table.views.notices import Notice


class SettingsDialog:
    """The Settings dialog. Each change takes effect at once, or is put back with its cause."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._problem = ""  # of the last change
        self._proposed: Table | None = None
        self._added = ""  # what an import has said of its records
        dom.listen(dom.by_id("settings-dialog"), "change", self._changed)
        # Closing the dialog commits a field, whose refusal would go unread.
        dom.listen(dom.by_id("settings-dialog"), "close", lambda _event: self._tell_problem())

    def press(self, action: str, value: str) -> None:
        """Take one of the dialog's actions."""
        actions: dict[str, Callable[[], object]] = {
            "open": self._open,
            "export": self._export,
            "download-aside": lambda: self._download_set_aside(value),
            "reset": self._ask_to_reset,
            "replace": self._replace_game,
        }
        actions[action]()

    def _open(self) -> None:
        self._fill()
        dom.show_dialog("settings")

    def _export(self) -> None:
        """Download every record, and the guest table on view if it has been played at."""
        app = self._app
        guest = app.session.guest_record
        played = app.table.rounds or app.table.deciding
        text = write_export(app.store, [guest] if guest and played else [])
        dom.download("pannine-save.json", text, "application/json")

    def _download_set_aside(self, number: str) -> None:
        """Download a save that could not be read: the one just found, unless it is numbered."""
        just_found = self._app.session.set_aside
        if number or just_found is None:
            text = self._app.store.unreadable()[int(number or -1)]
        else:
            text = just_found.text
        dom.download("pannine-set-aside.json", text, "application/json")

    def _ask_to_reset(self) -> None:
        """Ask before starting again, which cannot be undone."""
        if self._app.table.mode(Contest):
            question = tr("Play this shoe again? Your first attempt stays, and this one is marked.")
            self._ask(None, question, tr("Start again"))
            return
        question = tr(
            "Start again with {amount}? This table's bankroll, jackpot, history and totals "
            "will be erased.",
            amount=dollars(self._app.table.buy_in),
        )
        self._ask(None, question, tr("Erase and start again"))

    def _replace_game(self) -> None:
        """Go through with the reset or the import that was proposed."""
        app = self._app
        dom.by_id("confirm-dialog").close()
        try:
            if self._proposed:
                app.session.replace_first_table(self._proposed)
            else:
                app.session.reset()
        except (NotAllowedError, InputError) as refusal:
            self._fill("game", f"{self._added if self._proposed else ''} {refusal}".strip())
            app.refuse(str(refusal))
            return
        dom.close_dialogs()
        app.rerender()
        app.router.note_game()
        app.router.note_record()
        app.notify("done", None)
        if self._proposed:
            self._tell_imported(tr("Imported: {game}.", game=_summary(self._proposed)))
        app.stage.announce(
            tr("Your bankroll is now {amount}.", amount=dollars(app.table.seat.bankroll))
        )

    def _tell_imported(self, game: str = "") -> None:
        """Say what an import brought. It says so only as far as the storage has taken it."""
        text = f"{game} {self._added}".strip() or tr("Everything in that file is here already.")
        if not self._app.store.saving:
            text = tr(
                "The file was read, but the browser's storage is blocked or full. "
                "What it brought will be lost when this tab closes."
            )
        self._app.notify("done", Notice(text))

    def _tell_problem(self) -> None:
        if self._problem and not dom.by_id("settings-dialog").open:
            self._app.refuse(self._problem)

    def _ask(self, proposed: Table | None, question: str, answer: str) -> None:
        self._proposed = proposed
        dom.by_id("confirm-question").textContent = question
        dom.by_id("confirm-yes").textContent = answer
        dom.show_dialog("confirm")

    def _changed(self, event: JsObject) -> None:
        field = event.target
        name = dom.or_none(field.getAttribute("data-setting"))
        if name is None:
            return
        if name == "import":
            dom.spawn(self._import(field))
            return
        value = field.checked if field.type == "checkbox" else field.value
        of_shoe = name in {"decks", "cut", "shuffle"}
        if not of_shoe:
            self._app.prefer(name, value)
            self._fill()
            return
        refusal = self._app.attempt(lambda table: _set_shoe(table, name, value))
        self._app.rerender()
        if refusal and name in {"decks", "cut"}:
            kept = getattr(self._app.table.setup, name)
            refusal = tr("{cause} It stays at {value}.", cause=refusal, value=kept)
        self._fill("shoe", refusal or "")
        self._problem = refusal or ""
        self._tell_problem()

    async def _import(self, field: JsObject) -> None:
        if not field.files.length:
            return
        app, file = self._app, field.files.item(0)
        try:
            require_export_size(file.size)
            content = (await file.arrayBuffer()).to_bytes()
            if not await app.load("files"):  # for a guest table's game
                return
            export = read_export(content)
        except (InputError, JsException) as fault:
            cause = fault if isinstance(fault, InputError) else tr("The browser could not read it.")
            self._fill(
                "game", tr("{file} was not imported. {cause}", file=quote(file.name), cause=cause)
            )
            return
        finally:
            field.value = ""
        self._added = _additions(len(export.restore(app.store, app.person)), len(export.unreadable))
        here, table = app.session.first_table(), export.first_table
        if table is None or (
            here and (_unplayed(table) or write_table(here) == write_table(table))
        ):
            dom.close_dialogs()
            app.stage.refresh()
            self._tell_imported()
        elif here and not _unplayed(here):
            question = tr(
                "Replace this game ({this}) with that one ({that})?",
                this=_summary(here),
                that=_summary(table),
            )
            added = self._added if app.store.saving else ""
            self._ask(table, f"{added} {question}".strip(), tr("Replace it"))
        else:
            self._proposed = table
            self._replace_game()

    def _fill(self, section: str = "", problem: str = "") -> None:
        table = self._app.table
        rules, preferences = table.setup, self._app.preferences
        self._problem = ""
        values = {
            "decks": rules.decks,
            "cut": rules.cut,
            "shuffle": "round" if rules.every_round else "cut",
            "pace": preferences.pace,
            "coach": preferences.coach,
        }
        for name, value in values.items():
            dom.by_id(f"set-{name}").value = str(value)
        dom.by_id("set-sound").checked = preferences.sound
        dom.by_id("shoe-heading").textContent = tr("{game} shoe", game=tr(table.game.name))
        dom.by_id("shortcuts").innerHTML = _shortcuts(table.game)
        dom.by_id("set-aside").innerHTML = "".join(
            str(
                button(
                    tr("Download set-aside save {number}", number=number + 1),
                    "settings.download-aside",
                    number,
                )
            )
            for number in range(len(self._app.store.unreadable()))
        )
        for name in ("shoe", "play", "game"):
            dom.by_id(f"{name}-problem").textContent = problem if name == section else ""


def _summary(table: Table) -> str:
    return standing(dollars(table.seat.bankroll), table.rounds)


def _unplayed(table: Table) -> bool:
    return not (table.rounds or table.deciding)


def _additions(added: int, damaged: int) -> str:
    sentences = []
    if added:
        sentences.append(tr("Added to what is kept on this device: {count}.", count=added))
    if damaged:
        sentences.append(tr("Damaged, and set aside in Settings: {count}.", count=damaged))
    return " ".join(sentences)


def _set_shoe(table: Table, name: str, text: str) -> None:
    setup = table.setup
    game, typed = setup.game, {"decks": setup.decks, "cut": setup.cut, "shuffle": setup.shuffle}
    if name == "decks":
        typed["cut"] = min(setup.cut, parse_decks(game, text) * len(game.deck))
    typed[name] = text
    setup = Setup.typed(game, typed["decks"], typed["cut"], str(typed["shuffle"]))
    table.set_shoe(setup.decks, setup.cut, every_round=setup.every_round)


def _shortcuts(game: Game) -> str:
    meanings = {
        "deal": tr("Deal"),
        "draw": tr("Draw"),
        "stand": tr("Stand"),
        "check": tr("Check"),
        "undo": tr("Undo"),
        "double": tr("Double"),
        "clear": tr("Clear"),
        "rebuy": tr("Rebuy"),
        "squeeze": tr("Squeeze"),
        "turn-all": tr("Turn them all"),
        "watch": tr("Watch this hand"),
        "mute": tr("Mute"),
        "open-rules": tr("Rules"),
    }
    keys = [
        (f"1–{RACK_SIZE}", tr("Choose a chip")),
        *(
            (key, tr("Bet on {bet}", bet=tr(game.bet[bet].name)))
            for bet, key in spot_keys(game).items()
        ),
        *((key, meanings[action]) for key, action in ACTION_KEYS.items()),
        ("1–3", tr("Pick a card, in practice")),
        ("← ↑ →", tr("Bend a card")),
        (tr("Space"), tr("Skip ahead, or turn a card")),
        ("Esc", tr("Close")),
    ]
    return str(h.fragment[(h.div[h.dt[h.kbd[key]], h.dd[meaning]] for key, meaning in keys)])
