"""The rail: bankroll, chips and buttons."""

import htpy as h

from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.table.house import CHIPS
from pannine.table.scenes import Scene, Step
from pannine.table.table import Table
from pannine.web.kit.paint import Paint, flag, present


def chip_rack() -> h.Fragment:
    """A button for each chip."""
    return h.fragment[
        (
            h.button(
                f"#chip-{chip}.rack-chip",
                data_action="chip",
                data_value=chip,
                aria_label=tr("{amount} chip", amount=dollars(chip)),
                aria_pressed="false",
                aria_keyshortcuts=key,
            )[h.i(".chip", data_chip=chip), h.b[dollars(chip)], h.kbd(aria_hidden="true")[key]]
            for key, chip in enumerate(CHIPS, 1)
        )
    ]


def paint_controls(scene: Scene, table: Table, *, turning: bool) -> Paint:
    """`table` is ahead of the cards while they move, so it is consulted only at rest."""
    at_rest = scene.state != "dealing"
    betting = scene.step is Step.BETTING
    game, preferences = table.game, table.preferences
    if turning:
        plays = {"turn-all"}
    elif betting and table.day_is_over:
        plays = {"day-result"}
    else:
        broke = betting and table.broke
        plays = {"rebuy"} if broke else set()
        plays |= set() if broke and game.required_bets else {"deal"}  # a free round needs no money
        plays |= {"draw", "stand"} if game.player.chooses else set()
        picks = game.best_cards and (preferences.practice or scene.practice)
        plays |= {"check"} if picks else set()
    can_decide = at_rest and not table.why_not_decide()
    staked = sum(scene.stakes.values())
    paint: Paint = {
        ("bankroll", "text"): dollars(scene.bankroll, exact=True),
        ("total-bet", "text"): dollars(staked),
        ("deal", "aria-disabled"): flag(not at_rest or table.why_not_deal()),
        ("deal-note", "text"): _deal_note(scene, staked),
        ("draw", "aria-disabled"): flag(not can_decide),
        ("stand", "aria-disabled"): flag(not can_decide),
        ("check", "aria-disabled"): flag(scene.step is not Step.DECIDING),
        ("undo", "aria-disabled"): flag(not (betting and table.seat.undo)),
        ("double", "aria-disabled"): flag(not (betting and table.seat.stakes)),
        ("clear", "aria-disabled"): flag(not betting),
        ("sound", "aria-pressed"): flag(not preferences.sound),
        ("squeeze", "aria-pressed"): flag(preferences.squeeze),
    }
    for play in ("draw", "stand", "check", "deal", "rebuy", "turn-all", "day-result"):
        paint[play, "hidden"] = present(play not in plays)
    for chip in CHIPS:
        paint[f"chip-{chip}", "aria-pressed"] = flag(chip == preferences.chip)
    return paint


def _deal_note(scene: Scene, staked: int) -> str:
    if scene.step is not Step.BETTING or scene.replay:
        return ""
    if not staked:
        return "" if scene.game.required_bets else tr("a free round")
    if scene.result and scene.result.stakes == scene.stakes:
        return tr("{amount} again", amount=dollars(staked))
    return dollars(staked)


def stakes_announcement(table: Table) -> str:
    """What a screen reader says when the chips change."""
    stakes = table.seat.stakes
    bets = [f"{tr(table.game.bet[key].name)} {dollars(cents)}" for key, cents in stakes.items()]
    return tr("Bets: {bets}.", bets=", ".join(bets)) if bets else tr("Bets: none.")
