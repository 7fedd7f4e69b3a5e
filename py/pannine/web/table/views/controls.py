"""The rail: bankroll, chips and buttons."""

from functools import lru_cache

import htpy as h

from pannine.play.chips import chips_for
from pannine.play.scenes import Scene, Step
from pannine.play.table import Table
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.web.kit.cards import chip, chip_face
from pannine.web.kit.paint import Paint, flag, present

_PLAYS = (
    *("draw", "stand", "check", "deal", "deal-free"),
    *("rebuy", "turn-all", "day-result", "autoplay"),
)


@lru_cache(maxsize=4)
def chip_rack(game: Game) -> str:
    """A button for each chip."""
    return "".join(
        str(
            h.button(
                f"#chip-{cents}.rack-chip",
                data_action="chip",
                data_value=cents,
                aria_label=tr("{amount} chip", amount=dollars(cents)),
                aria_pressed="false",
                aria_keyshortcuts=key,
            )[chip(cents), h.b[f"${chip_face(cents)}"], h.kbd(aria_hidden="true")[key]]
        )
        for key, cents in enumerate(chips_for(game), 1)
    )


def _plays(scene: Scene, table: Table, *, turning: bool) -> set[str]:
    """The large buttons on view."""
    game, betting = table.game, scene.step is Step.BETTING
    if turning:
        return {"turn-all"}
    if betting and table.day_is_over:
        return {"day-result"}
    if table.plan and "system" in table.plan.pairs():
        return {"autoplay"}
    broke = betting and table.broke
    plays = {"rebuy"} if broke else set()
    plays |= set() if broke and game.required_bets else {"deal"}  # a free round needs no money
    plays |= {"deal-free"} if table.deals_free_rounds and not broke else set()
    plays |= {"draw", "stand"} if game.player.chooses else set()
    picks = game.best_cards and (table.preferences.practice or scene.practice)
    return plays | ({"check"} if picks else set())


def paint_controls(scene: Scene, table: Table, *, turning: bool) -> Paint:
    """`table` is ahead of the cards while they move, so it is consulted only at rest."""
    at_rest = scene.state != "dealing"
    betting = scene.step is Step.BETTING
    preferences, plays = table.preferences, _plays(scene, table, turning=turning)
    can_decide = at_rest and not table.why_not_decide()
    staked = sum(scene.stakes.values())
    paint: Paint = {
        ("bankroll", "text"): dollars(scene.bankroll, exact=True),
        ("total-bet", "text"): dollars(staked),
        ("deal", "aria-disabled"): flag(not at_rest or table.why_not_deal()),
        ("deal-note", "text"): _deal_note(scene, staked),
        ("deal-free", "aria-disabled"): flag(not betting),
        ("autoplay", "aria-disabled"): flag(betting and table.plan and table.why_not_deal()),
        ("draw", "aria-disabled"): flag(not can_decide),
        ("stand", "aria-disabled"): flag(not can_decide),
        ("check", "aria-disabled"): flag(scene.step is not Step.DECIDING),
        ("undo", "aria-disabled"): flag(not (betting and table.seat.undo)),
        ("double", "aria-disabled"): flag(not (betting and table.seat.stakes)),
        ("clear", "aria-disabled"): flag(not betting),
        ("sound", "aria-pressed"): flag(not preferences.sound),
        ("squeeze", "aria-pressed"): flag(preferences.squeeze),
    }
    for play in _PLAYS:
        paint[play, "hidden"] = present(play not in plays)
    for cents in chips_for(table.game):
        paint[f"chip-{cents}", "aria-pressed"] = flag(cents == table.chip)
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
