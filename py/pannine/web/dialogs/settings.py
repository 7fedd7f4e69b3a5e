"""The Settings dialog: the shoe, preferences, and moving or resetting the saved game."""

import htpy as h
from pyodide.ffi import JsException

from pannine.rules.composition import parse_decks
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars
from pannine.rules.setup import Setup
from pannine.table.house import BUY_IN, CHIPS, NotAllowedError
from pannine.table.loading import load_file, require_save_size
from pannine.table.saving import dump
from pannine.table.table import Table
from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject
from pannine.web.shell.app import App
from pannine.web.table.views.keys import ACTION_KEYS, spot_keys
from pannine.web.table.views.notices import Notice


class SettingsDialog:
    """Each change takes effect at once, or is put back with its cause."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._problem = ""  # of the last change
        self._proposed: Table | None = None
        dom.listen(dom.by_id("settings-dialog"), "change", self._changed)
        # Closing the dialog commits a field, whose refusal would go unread.
        dom.listen(dom.by_id("settings-dialog"), "close", lambda _event: self._tell_problem())

    def open(self) -> None:
        """Show the dialog."""
        self._fill()
        dom.show_dialog("settings")

    def export(self) -> None:
        """Download the game."""
        name = "pannine-guest-table.json" if self._app.session.guest_link else "pannine-save.json"
        dom.download(name, dump(self._app.table), "application/json")

    def download_set_aside(self, number: str = "") -> None:
        """Download a save that could not be read: the one just found, unless numbered."""
        slot = self._app.session.slot
        just_found = slot.unreadable[0] if slot.unreadable else ""
        text = slot.set_aside()[int(number)] if number else just_found
        dom.download("pannine-set-aside.json", text, "application/json")

    def ask_to_reset(self) -> None:
        """Starting again cannot be undone, so ask."""
        self._ask(
            None,
            tr(
                "Start again with {amount}? This table's bankroll, jackpot, history and totals "
                "will be erased.",
                amount=dollars(BUY_IN),
            ),
            tr("Erase and start again"),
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
        self._app.rerender()
        self._app.on_new_game()
        table = self._app.table
        done = Notice(tr("Imported: {game}.", game=_summary(table))) if self._proposed else None
        self._app.notify("import", done)
        self._app.stage.announce(
            tr("Your bankroll is now {amount}.", amount=dollars(table.bankroll))
        )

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
        change = _set_shoe if of_shoe else Table.prefer
        refusal = self._app.attempt(lambda table: change(table, name, value))
        self._app.rerender()
        if refusal and name in {"decks", "cut"}:
            kept = getattr(self._app.table.seat.setup, name)
            refusal = tr("{cause} It stays at {value}.", cause=refusal, value=kept)
        self._fill("shoe" if of_shoe else "play", refusal or "")
        self._problem = refusal or ""
        self._tell_problem()

    async def _import(self, field: JsObject) -> None:
        if not field.files.length:
            return
        file = field.files.item(0)
        try:
            require_save_size(file.size)
            table = load_file((await file.arrayBuffer()).to_bytes())
        except (InputError, JsException) as fault:
            cause = fault if isinstance(fault, InputError) else tr("The browser could not read it.")
            self._fill(
                "game", tr("{file} was not imported. {cause}", file=quote(file.name), cause=cause)
            )
            return
        finally:
            field.value = ""
        self._proposed, here = table, self._app.table
        if here.totals.rounds or table.altered_games:
            self._ask(table, _import_question(here, table), tr("Replace it"))
        else:
            self.replace_game()

    def _fill(self, section: str = "", problem: str = "") -> None:
        session, table = self._app.session, self._app.table
        rules, preferences = table.seat.setup, table.preferences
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
        dom.by_id("set-practice").checked = preferences.practice
        dom.by_id("shoe-heading").textContent = tr("{game} shoe", game=tr(table.game.name))
        dom.by_id("shortcuts").innerHTML = _shortcuts(table.game)
        dom.by_id("import-field").hidden = bool(session.guest_link)
        dom.by_id("set-aside").innerHTML = "".join(
            str(
                h.button(".button", data_action="download-aside", data_value=str(number))[
                    tr("Download set-aside save {number}", number=number + 1)
                ]
            )
            for number in range(len(session.slot.set_aside()))
        )
        for name in ("shoe", "play", "game"):
            dom.by_id(f"{name}-problem").textContent = problem if name == section else ""


def _summary(table: Table) -> str:
    amount = dollars(table.bankroll)
    return trn(
        "{amount} after {n} round", "{amount} after {n} rounds", table.totals.rounds, amount=amount
    )


def _import_question(here: Table, other: Table) -> str:
    question = tr(
        "Replace this game ({this}) with that one ({that})?",
        this=_summary(here),
        that=_summary(other),
    )
    if not other.altered_games:
        return question
    warning = tr(
        "That one is a guest table's, with altered pays or jackpot terms in {games}. "
        "They would stay at your own table until you reset it.",
        games=", ".join(tr(game.name) for game in other.altered_games),
    )
    return f"{question} {warning}"


def _set_shoe(table: Table, name: str, text: str) -> None:
    setup = table.seat.setup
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
        (f"1–{len(CHIPS)}", tr("Choose a chip")),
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
