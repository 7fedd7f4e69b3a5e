"""The fields of a betting system, which an evening and the scorecard share."""

from collections.abc import Mapping

import htpy as h

from pannine.play.house import BUY_IN
from pannine.rules.bets import Bet
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR
from pannine.rules.normalise import loosely
from pannine.rules.systems import (
    FLAT,
    SYSTEMS,
    SystemPlay,
    bets_on_sides,
    parse_follow,
    parse_steps,
    parse_system,
    require_bankroll,
)
from pannine.web.lab.fields import Inputs, LabField, WordField, blaming, money_field
from pannine.web.lab.form import Form
from pannine.web.lab.widgets import entry, menu

_OWN = {"win": translatable("Mine, on wins"), "loss": translatable("Mine, on losses")}
_USUAL_STEPS = "1,2,4"


def _read_system(text: str) -> str:
    return loosely(text) if loosely(text) in {"", *_OWN} else parse_system(text).key


FIELDS: dict[str, LabField] = {
    "system": WordField(translatable("System"), _read_system),
    "steps": WordField(
        translatable("Stakes, in units"),
        lambda text: text.strip() and ",".join(map(str, parse_steps(text))),
    ),
    "unit": money_field(translatable("Unit")),
    "follow": WordField(translatable("Side"), parse_follow),
    "stop_win": money_field(translatable("Stop-win")),
    "stop_loss": money_field(translatable("Stop-loss")),
    "bankroll": money_field(translatable("Bankroll"), BUY_IN),
}


def system_play(inputs: Inputs, rounds: int) -> SystemPlay:
    """The system that the fields name, or else flat. Raises a `FieldError` if it cannot begin."""
    (scenario, numbers, words), game = inputs, inputs.scenario.game
    key, _, steps = (words["system"] or FLAT.key).partition(":")
    system = parse_system(
        f"{key}:{words['steps'] or steps or _USUAL_STEPS}" if key in _OWN else key
    )
    bet = game.bet.get(words["bet"], game.headline_bet)
    play = SystemPlay(
        scenario.game,
        system,
        bet.key,
        numbers["unit"] or bet.minimum,
        numbers["bankroll"],
        rounds,
        words["follow"],
        numbers["stop_win"],
        numbers["stop_loss"],
        scenario.setup.fee,
    )
    with blaming("bankroll"):
        require_bankroll(play.bankroll, play.least(bet.key))
    with blaming("unit"):
        play._replace(follow="").check()
    with blaming("follow"):
        play.check()
    return play


def system_menu(form: Form, problems: Mapping[str, str]) -> h.Element:
    """The choice of system. Flat betting is no system at all, unless a link has named it."""
    key = form.inputs.words["system"].partition(":")[0]
    options = {"": tr(FLAT.name)} if key != FLAT.key else {FLAT.key: tr(FLAT.name)}
    options |= {other: tr(system.name) for other, system in SYSTEMS.items() if system is not FLAT}
    options |= {other: tr(name) for other, name in _OWN.items()}
    return menu(form, "system", problems, options, key)


def side_and_stops(
    form: Form, problems: Mapping[str, str], bets: Mapping[str, str], chosen: Bet
) -> h.Node:
    """The fields for when to stop and, if both sides are among `bets`, for moving between them."""
    sides = bets_on_sides(form.setup.game).values()
    can_follow = chosen in sides and all(side.key in bets for side in sides)
    following = {"": tr("Stay on it"), "last": tr("Last winner"), "opposite": tr("Last loser")}
    return [
        bool(can_follow or form.typed["follow"])
        and menu(form, "follow", problems, following, form.inputs.words["follow"]),
        entry(form, "stop_win", problems, tr("none")),
        entry(form, "stop_loss", problems, tr("none")),
    ]


def entries(
    form: Form, problems: Mapping[str, str], bets: Mapping[str, str], bet: str = ""
) -> h.Node:
    """All the fields of a system on one bet. `bets` has the names of those on offer, by key."""
    words, game = form.inputs.words, form.setup.game
    key, _, steps = words["system"].partition(":")
    chosen = game.bet.get(bet or words["bet"], game.headline_bet)
    return [
        system_menu(form, problems),
        key in _OWN and entry(form, "steps", problems, (steps or _USUAL_STEPS).replace(",", " ")),
        menu(form, "bet", problems, bets, chosen.key),
        entry(form, "unit", problems, str(chosen.minimum // DOLLAR)),
        entry(form, "bankroll", problems),
        side_and_stops(form, problems, bets, chosen),
    ]
