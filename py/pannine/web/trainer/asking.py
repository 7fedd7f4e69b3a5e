"""The pages of the trainer's dialog: questions, their verdicts, and the speed drill."""

from collections.abc import Sequence
from fractions import Fraction

import htpy as h

from pannine.odds.card_count import Count, signed, write_true_count
from pannine.odds.figures import decimal
from pannine.rules.cards import Hand
from pannine.rules.language import tr
from pannine.web.kit.cards import hand_of_faces, hand_of_indices
from pannine.web.kit.widgets import button, segmented
from pannine.web.trainer.questions import PACES, CountNow, Drill


def frame() -> str:
    """The markup of the trainer's dialog, with nothing in it yet."""
    return str(
        h.dialog("#trainer-dialog.small", aria_labelledby="trainer-title")[
            h.form(".dialog-head", method="dialog")[
                h.h2("#trainer-title"), h.button(".close", aria_label=tr("Close"))
            ],
            h.div("#trainer-body.dialog-body"),
        ]
    )


def _question(label: str, lead: h.Node) -> h.Element:
    """A question with its own keypad, since a phone's keypad for numbers has no minus sign."""

    def key(value: str, text: str, name: str | None = None) -> h.Element:
        return button(text, "trainer.key", value, data_repeat=True, aria_label=name)

    return h.form("#trainer-question")[
        h.div(".trainer-lead")[
            lead,
            h.label(".field")[
                h.span[label],
                h.input(
                    "#trainer-answer",
                    inputmode="none",
                    autocomplete="off",
                    autofocus=True,
                    aria_describedby="trainer-problem",
                ),
            ],
            h.p("#trainer-problem.problem", role="alert"),
        ],
        h.div(".trainer-keys")[
            (key(digit, digit) for digit in "123456789"),
            key("sign", "±", tr("Change the sign")),
            key("0", "0"),
            key("erase", "←", tr("Erase")),
            h.button(".button.primary")[tr("Answer")],
        ],
    ]


def running_question(hands: Sequence[Hand]) -> h.Element:
    """Ask for the running count. The dialog hides the felt, so it repeats the cards there."""
    lead = (
        any(hands) and h.p(".trainer-felt")[h.span[tr("On the felt:")], map(hand_of_indices, hands)]
    )
    return _question(tr("What is the running count?"), lead)


def true_question(now: CountNow, answer: Fraction) -> h.Element:
    """Ask for the true count, giving the running count so that one slip is not marked twice."""
    lead = [
        running_verdict(now.running, answer),
        h.p[tr("Decks unseen: {decks}.", decks=decimal(now.decks_unseen, 1))],
    ]
    return _question(tr("What is the true count?"), lead)


def _verdict(text: str, *, right: bool) -> h.Element:
    look = "right" if right else "wrong"
    return h.p(".trainer-verdict", data_verdict=look, id="trainer-verdict")[text]


def running_verdict(running: int, answer: Fraction) -> h.Element:
    """The mark for a running count, which is right only if it is exact."""
    if answer == running:
        return _verdict(
            tr("Right: the running count is {count}.", count=signed(running)), right=True
        )
    return _verdict(tr("No: the running count is {count}.", count=signed(running)), right=False)


def true_verdict(now: CountNow, answer: Fraction) -> h.Node:
    """The mark for a true count, with the division that gives the right one."""
    true, right = write_true_count(now.true), now.accepts_true(answer)
    said = tr("No: the true count is {count}.", count=true)
    if right:
        said = tr("Right: the true count is {count}.", count=true)
    working = tr(
        "That is a running count of {running} over {decks} decks.",
        running=signed(now.running),
        decks=decimal(now.decks_unseen, 1),
    )
    return [_verdict(said, right=right), h.p[working], _onward(tr("Back to the table"), "close")]


def _onward(label: str, action: str) -> h.Element:
    return button(
        label,
        f"trainer.{action}",
        primary=True,
        id="trainer-next",
        aria_describedby="trainer-verdict",
    )


def _choices(label: str, action: str, options: dict[str, str], chosen: str) -> h.Element:
    return h.div(".field")[h.span[label], segmented(label, f"trainer.{action}", options, chosen)]


def drill_choices(*, rounds: bool, pace: float) -> h.Node:
    """The choices before a speed drill: what is flashed, and how fast."""
    flashes = {"cards": tr("Single cards"), "rounds": tr("Whole rounds")}
    paces = {f"{seconds:g}": f"{seconds:g}" for seconds in PACES}
    return [
        h.p[tr("Start from 0 and add the tag of every card that is flashed.")],
        _choices(tr("Flash"), "flash", flashes, "rounds" if rounds else "cards"),
        _choices(tr("Seconds a card"), "pace", paces, f"{pace:g}"),
        button(tr("Start"), "trainer.start", primary=True, id="trainer-next"),
    ]


def drill_stage() -> h.Node:
    """The place in which a drill's cards are flashed."""
    return [
        h.div("#trainer-flash.trainer-flash", aria_live="assertive"),
        button(tr("Stop"), "trainer.drill", id="trainer-next"),
    ]


def flash(drill: Drill, place: int) -> str:
    """One flash of a drill. Its progress bar tells a card from a second that is just like it."""
    done = h.progress(value=place + 1, max=len(drill.flashes), aria_hidden="true")
    return str(h.fragment[map(hand_of_faces, drill.flashes[place]), done])


def drill_question() -> h.Element:
    """Ask for the running count after a drill's last flash."""
    return _question(tr("What is the running count?"), None)


def drill_verdict(drill: Drill, count: Count, answer: Fraction) -> h.Node:
    """The mark for a drill, with every card and its tag so that a slip can be found."""
    cards = (
        h.li[hand_of_indices([card]), h.small[signed(count.tag(card.rank))]]
        for card in drill.cards()
    )
    return [
        running_verdict(drill.running(count), answer),
        h.ol(".trainer-review")[cards],
        _onward(tr("Another drill"), "drill"),
    ]
