"""What stands in the cards' place while there are none."""

import htpy as h

from pannine.rules.language import tr
from pannine.table.scenes import Scene, Step
from pannine.table.table import Table
from pannine.web.kit.cards import card_face
from pannine.web.table.views.guide import lesson

_SHUFFLED_CARDS = 6


def sign(scene: Scene, table: Table) -> str:
    """The shuffle, the burn, a shared hand's invitation, or the lesson. Else nothing."""
    if scene.step is Step.SHUFFLE:
        return str(h.div(".ritual")[_backs(_SHUFFLED_CARDS)])
    if scene.step is Step.BURN and (shown := scene.burn[0]):
        return str(h.div(".ritual")[card_face(shown), _backs(len(scene.burn) - 1)])
    if scene.step is not Step.BETTING or scene.player:
        return ""
    if table.has_hand_to_watch:
        return str(
            h.fragment[
                h.button(".button.primary", data_action="watch", aria_keyshortcuts="W")[
                    tr("Watch this hand")
                ],
                h.p[tr("Watching stakes nothing. To play it, bet and press Deal.")],
            ]
        )
    return lesson(scene.game) if table.guided else ""


def _backs(count: int) -> list[h.Element]:
    return [h.span(".card", data_card="back")] * count
