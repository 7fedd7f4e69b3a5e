"""The rail: bankroll, chips and buttons."""

from functools import lru_cache

import htpy as h

from pannine.play.chips import chips_for
from pannine.play.preferences import Preferences
from pannine.play.scenes import Scene, Step
from pannine.play.seat import Seat
from pannine.play.state import Act
from pannine.play.table import Table
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.cards import chip, chip_face
from pannine.web.kit.paint import Paint, flag, present, tone

_PLAYS = (
    *("draw", "stand", "check", "deal", "deal-free", "take-bank", "pass-bank"),
    *("rebuy", "turn-all", "prompt", "autoplay"),
)


@lru_cache(maxsize=4)
def chip_rack(game: Game) -> str:
    """The markup of the rack: a button for each of the game's chips."""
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


def _plays(scene: Scene, table: Table, preferences: Preferences, *, turning: bool) -> set[str]:
    """The large buttons on view."""
    game, betting = table.game, scene.step is Step.BETTING
    if turning:
        return {"turn-all"}
    if betting and table.prompt and table.refusal(Act.DEAL):
        return {"prompt"}
    if table.deals_itself:
        return {"autoplay"}
    if betting and table.bank_offered_to == table.playing and not scene.seat.broke:
        return {"deal", "pass-bank" if table.bank_turn.taken else "take-bank"}
    if betting and scene.seat.broke and not table.refusal(Act.REBUY):
        # A free round needs no money, and others can play on.
        return {"rebuy"} if game.required_bets and table.why_not_deal() else {"rebuy", "deal"}
    plays = {"deal", "deal-free"} if table.deals_free_rounds else {"deal"}
    if game.player.chooses:
        plays |= {"draw", "stand"}
    if game.best_cards and (preferences.practice or scene.practice):
        plays.add("check")
    return plays


def paint_controls(scene: Scene, table: Table, preferences: Preferences, *, turning: bool) -> Paint:
    """The rail. `table` is ahead of the cards while they move, so it is consulted only at rest."""
    at_rest, betting = scene.state != "dealing", scene.step is Step.BETTING
    plays, prompt = _plays(scene, table, preferences, turning=turning), table.prompt
    staked, people = sum(scene.stakes.values()), sum(seat.kind == "person" for seat in scene.seats)
    paint: Paint = {
        ("purse", "text"): scene.seat.label if people > 1 else tr("Bankroll"),
        ("bankroll", "text"): dollars(scene.seat.bankroll, exact=True),
        ("total-bet", "text"): dollars(staked),
        ("deal", "aria-disabled"): flag(not at_rest or table.why_not_deal()),
        ("deal-note", "text"): _deal_note(scene, table, staked),
        ("deal-free", "aria-disabled"): flag(not betting),
        ("autoplay", "aria-disabled"): flag(betting and table.refusal(Act.DEAL)),
        ("check", "aria-disabled"): flag(scene.step is not Step.DECIDING),
        ("prompt", "data-action"): prompt and prompt.action,
        ("prompt", "text"): prompt.label if prompt else "",
        ("undo", "aria-disabled"): flag(not (betting and table.seat.undo)),
        ("double", "aria-disabled"): flag(not (betting and scene.stakes)),
        ("clear", "aria-disabled"): flag(not betting),
        ("sound", "aria-pressed"): flag(not preferences.sound),
        ("squeeze", "aria-pressed"): flag(preferences.squeeze),
        ("practice", "aria-pressed"): flag(preferences.practice),
        ("practice", "hidden"): present(not scene.game.best_cards),
    }
    if at_rest:
        paint |= _paint_sitting(table.seat)
    for action in Action:
        paint[action, "aria-disabled"] = flag(not at_rest or table.why_not_decide(action))
    for play in _PLAYS:
        paint[play, "hidden"] = present(play not in plays)
    for cents in chips_for(table.game):
        paint[f"chip-{cents}", "aria-pressed"] = flag(cents == preferences.chip_for(table.game))
    return paint


def _paint_sitting(seat: Seat) -> Paint:
    """How far up or down the player is since sitting down."""
    start = seat.sitting.start
    net, shown = (
        seat.totals.net - start.net,
        seat.totals.rounds > start.rounds and not seat.sitting.over,
    )
    return {
        ("sitting", "text"): signed_dollars(net) if shown else "",
        ("sitting", "data-tone"): tone(net),
    }


def _deal_note(scene: Scene, table: Table, staked: int) -> str:
    if scene.step is not Step.BETTING or scene.replay:
        return ""
    if table.bank_turn.taken and table.bank_turn.seat == table.playing:
        return tr("as the bank")
    if not scene.seat.staked:
        if table.deals_every_seat or any(seat.staked for seat in scene.seats):
            return tr("and sit out")
        return "" if scene.game.required_bets else tr("a free round")
    if scene.fee:
        return tr("{amount} + {fee} fee", amount=dollars(staked), fee=dollars(scene.fee))
    if scene.result and scene.result.stakes == scene.stakes:
        return tr("{amount} again", amount=dollars(staked))
    return dollars(staked)


def stakes_announcement(table: Table) -> str:
    """What a screen reader says when the chips change."""
    stakes = table.seat.stakes
    bets = [f"{tr(table.game.bet[key].name)} {dollars(cents)}" for key, cents in stakes.items()]
    return tr("Bets: {bets}.", bets=", ".join(bets)) if bets else tr("Bets: none.")
