"""The rail: bankroll, chips and buttons, and the dealer's and the coach's lines."""

import htpy as h

from pannine.rules.money import dollars, signed_dollars
from pannine.table import calls
from pannine.table.coach import advise
from pannine.table.house import CHIPS
from pannine.table.scenes import Scene, face_up
from pannine.table.table import Table
from pannine.web.views.paint import Paint, flag, present


def chip_rack() -> h.Fragment:
    """A button for each chip."""
    return h.fragment[
        (
            h.button(
                f"#chip-{chip}.rack-chip",
                data_action="chip",
                data_value=chip,
                aria_label=f"{dollars(chip)} chip",
                aria_pressed="false",
                aria_keyshortcuts=key,
            )[h.i(".chip", data_chip=chip), h.b[dollars(chip)], h.kbd(aria_hidden="true")[key]]
            for key, chip in enumerate(CHIPS, 1)
        )
    ]


def paint_controls(scene: Scene, table: Table) -> Paint:
    """`table` is ahead of the cards while they move, so it is consulted only at rest."""
    at_rest = scene.state != "dealing"
    betting = scene.state == "betting"
    game, preferences = table.game, table.preferences
    broke = betting and table.broke
    can_decide = at_rest and not table.why_not_decide()
    paint: Paint = {
        ("bankroll", "text"): dollars(scene.bankroll, exact=True),
        ("total-bet", "text"): dollars(sum(table.seat.stakes.values())),
        ("deal", "aria-disabled"): flag(not at_rest or table.why_not_deal()),
        ("deal", "hidden"): present(broke),
        ("rebuy", "hidden"): present(not broke),
        ("check", "hidden"): present(
            game.offers_draw or not (preferences.practice or scene.practice)
        ),
        ("check", "aria-disabled"): flag(scene.state != "deciding"),
        ("undo", "aria-disabled"): flag(not (betting and table.seat.undo)),
        ("double", "aria-disabled"): flag(not (betting and table.seat.stakes)),
        ("clear", "aria-disabled"): flag(not betting),
        ("sound", "aria-pressed"): flag(not preferences.sound),
        ("call", "text"): _call(scene, table),
        ("coach", "text"): _coaching(scene, table),
    }
    for action in ("draw", "stand"):
        paint[action, "hidden"] = present(not game.offers_draw)
        paint[action, "aria-disabled"] = flag(not can_decide)
    for chip in CHIPS:
        paint[f"chip-{chip}", "aria-pressed"] = flag(chip == preferences.chip)
    for key in table.seats:
        paint[f"game-{key}", "aria-pressed"] = flag(key == game.key)
    return paint


def _call(scene: Scene, table: Table) -> str:
    if scene.result:
        return calls.dealer_call(scene.result)
    if scene.step == "betting":
        if not scene.stakes and not table.broke:
            return f"Place your bet: press the {scene.game.main_bet.name} spot."
        return table.why_not_deal() or "Ready when you are: press Deal."
    if scene.step == "deciding":
        if scene.practice:
            return "Pick the cards that make your best score, then press Check."
        return f"You have {scene.game.score(face_up(scene.player))}. Draw or stand?"
    if len(scene.dealer) >= scene.game.opening_cards and not scene.practice:
        return f"You have {scene.game.score(face_up(scene.player))}."
    return "Shuffling a new shoe…" if scene.step == "shuffle" else "No more bets."


def _coaching(scene: Scene, table: Table) -> str:
    if scene.replay_of:
        return "A replay: nothing is staked. Press any button to go back to the table."
    mode, review = table.preferences.coach, table.review
    if scene.result and review and (mode != "off" or review.advice is None):
        return calls.verdict(review)
    if scene.step != "deciding" or scene.practice or mode == "off":
        return ""
    if mode == "quiz":
        return "Coach: choose first, and I will mark it."
    hand, decks = face_up(scene.player), table.seat.policy.decks
    return "Coach · " + calls.hint(advise(scene.game, decks, scene.unseen, hand, scene.stakes))


def announcement(scene: Scene, table: Table) -> str:
    """What a screen reader says once the table is at rest."""
    said = [f"Replay of round {scene.replay_of}."] if scene.replay_of else []
    for who, cards in (("You have", scene.player), ("Dealer has", scene.dealer)):
        if hand := face_up(cards):
            said.append(f"{who} {', '.join(card.name for card in hand)}.")
    said += [_call(scene, table), _coaching(scene, table)]
    if scene.result and not scene.replay_of:
        said.append(f"Net {signed_dollars(scene.result.net)}. Bankroll {dollars(scene.bankroll)}.")
    return " ".join(filter(None, said))


def stakes_announcement(table: Table) -> str:
    """What a screen reader says when the chips change."""
    stakes = table.seat.stakes
    bets = [
        f"{bet.name} {dollars(stakes[bet.key])}" for bet in table.game.bets if bet.key in stakes
    ]
    return f"Bets: {', '.join(bets) or 'none'}."
