"""What stands in the cards' place while there are none."""

import htpy as h

from pannine.play.scenes import Scene, Step
from pannine.play.table import Table
from pannine.rules.language import tr
from pannine.web.kit.cards import card_face
from pannine.web.kit.widgets import button
from pannine.web.table.views.guide import lesson, lesson_list

_SHUFFLED_CARDS = 6


def sign(scene: Scene, table: Table, *, guided: bool) -> str:
    """The markup of the shuffle, the burn, a shared hand's invitation or the lesson, if any."""
    if scene.step is Step.SHUFFLE:
        return shuffle()
    if scene.step is Step.BURN and (shown := scene.burn[0]):
        return str(h.div(".ritual")[card_face(shown), _backs(len(scene.burn) - 1)])
    if scene.step is not Step.BETTING or scene.dealer:
        return ""
    if table.has_hand_to_watch:
        return str(
            h.fragment[
                guided and lesson_list(scene.game),
                button(tr("Watch this hand"), "watch", primary=True, aria_keyshortcuts="W"),
                not guided and h.p[tr("Watching stakes nothing. To play it, bet and press Deal.")],
            ]
        )
    return lesson(scene.game) if guided else ""


def shuffle() -> str:
    """The markup of cards being shuffled."""
    return str(h.div(".ritual")[_backs(_SHUFFLED_CARDS)])


def _backs(count: int) -> list[h.Element]:
    return [h.span(".card", data_card="back")] * count
