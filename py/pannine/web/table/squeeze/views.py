"""The squeeze's markup."""

import htpy as h

from pannine.odds.figures import percent
from pannine.play.outs import Fate, outs
from pannine.play.scenes import Scene, Step, face_up
from pannine.play.sums import score_mark
from pannine.rules.cards import rank_label
from pannine.rules.facts import Side
from pannine.rules.language import tr, translatable
from pannine.web.kit.cards import hand_of_indices

_FATES = {
    Fate.WIN: translatable("Win"),
    Fate.PUSH: translatable("Push"),
    Fate.LOSE: translatable("Lose"),
    Fate.GOES_ON: translatable("Another card"),
}


def frame() -> str:
    """The squeeze's markup. Its card is a back, and a flap that gets a face only once bent."""
    return str(
        h.fragment[
            h.p("#squeeze-seen.squeeze-seen"),
            h.div(".squeeze-room")[
                h.button(
                    "#squeezed.squeezed",
                    data_repeat=True,
                    aria_label=tr("Turn the card"),
                    aria_describedby="outs",
                )[
                    h.span("#reverse.card.reverse", data_card="back"),
                    h.span("#flap.card.flap")[h.b, h.b],
                ]
            ],
            h.div("#outs.outs", data_testid="outs"),
        ]
    )


def cards_so_far(scene: Scene) -> str:
    """Both hands in a line, since the card being squeezed covers them."""
    game = scene.game

    def hand(side: Side) -> h.Element:
        cards = scene.cards(side)
        scored = len(face_up(cards)) >= game.opening_cards and not scene.practice
        score = scored and h.b(".score")[score_mark(game, side, face_up(cards))]
        return h.span(class_=str(side))[tr(game.side(side).name), hand_of_indices(cards), score]

    return str(h.fragment[(hand(side) for side in Side if scene.cards(side))])


def prospects(scene: Scene) -> str:
    """Before the last card, which ranks win, push and lose. Until then, how to squeeze."""
    fates = outs(scene) if scene.step is Step.SQUEEZE else {}
    if not fates:
        how = tr("Drag from an edge to bend the card, or use the arrow keys. Press it to turn it.")
        return str(h.p[how])
    rows = (
        h.tr(data_fate=str(fate))[
            h.th(scope="row")[tr(_FATES[fate])],
            h.td[" ".join(map(rank_label, ranks)) or "–"],
            h.td[percent(chance)],
        ]
        for fate, (ranks, chance) in fates.items()
    )
    caption = tr("What this card does to {bet}", bet=tr(scene.followed_bet.name))
    return str(h.table[h.caption[caption], h.tbody[rows]])
