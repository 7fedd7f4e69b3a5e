"""The trainer's strip beside the felt, its marks and its results."""

from fractions import Fraction

import htpy as h

from pannine.modes.training import BetMark, Counted, Training
from pannine.odds.card_count import signed, tag_groups, write_true_count
from pannine.odds.figures import percent, small_money
from pannine.play.house import MICRO
from pannine.play.scenes import Scene
from pannine.play.table import Table
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import dollars
from pannine.web.kit.cards import suits_as_text
from pannine.web.kit.paint import Paint, flag
from pannine.web.kit.widgets import button

_MARKS_SHOWN = 8


def skeleton() -> str:
    """The markup of the trainer's strip, with a place for results on a wide screen."""
    return str(
        h.fragment[
            h.h2[tr("Count trainer")],
            h.p("#trainer-line", role="status", data_testid="trainer-line"),
            h.div(".trainer-tools")[
                button(tr("Tags"), "trainer.tags", id="trainer-tags"),
                button(tr("Ask me"), "trainer.ask"),
                button(tr("Drill"), "trainer.drill"),
                button(tr("Results"), "trainer.results"),
            ],
            h.div("#trainer-more"),
        ]
    )


def paint_strip(scene: Scene, table: Table, training: Training) -> Paint:
    """What the trainer has to say about the round on the felt."""
    text, look = _line(scene, table, training)
    return {
        ("trainer-line", "text"): text,
        ("trainer-line", "data-verdict"): look,
        ("trainer-tags", "aria-pressed"): flag(training.show_tags),
    }


def paint_tags(scene: Scene, training: Training | None) -> Paint:
    """Put its tag on each face-up card, or take the tags off."""
    count = training.counted.system if training and training.show_tags else None
    paint: Paint = {}
    for side in Side:
        cards = scene.cards(side)
        for place in range(scene.game.most_cards(side)):
            card = cards[place] if place < len(cards) else None
            tag = signed(count.tag(card.rank)) if count and card else None
            paint[f"{side}-place-{place}", "data-tag"] = tag
    return paint


def _line(scene: Scene, table: Table, training: Training) -> tuple[str, str | None]:
    game, live, rounds = scene.game, table.live, training.totals.rounds
    if not (rounds and (table.deciding or table.result_on_view)):
        return rule(game, training.counted), None
    marks = [mark for mark in training.marks if mark.round == rounds]
    marks.sort(key=lambda mark: (not mark.mistake, mark.bet != training.counted.bet))
    sentences = [mark_sentence(game, training, marks[0])] if marks else []
    # What the count cannot do without comes first: a small screen may cut the rest short.
    if scene.last_round and scene.state == "betting":
        sentences.insert(0, tr("A new shoe is next: start again from 0."))
    elif live.burn and live.rounds + table.deciding == 1:
        sentences.insert(
            0,
            tr("The burn card was {card}: count it too.", card=suits_as_text(live.burn[0].symbol)),
        )
    if not marks:
        sentences.append(tr("Right: the count called for no bet."))
    return " ".join(sentences), "wrong" if marks and marks[0].mistake else "right"


def rule(game: Game, counted: Counted) -> str:
    """A sentence that says when the count calls for its bet."""
    bet = game.bet[counted.bet]
    values = {"bet": tr(bet.name), "trigger": signed(counted.trigger)}
    if bet.required:
        return tr("Raise {bet} when the true count is {trigger} or more.", **values)
    return tr("Bet {bet} when the true count is {trigger} or more.", **values)


def _expected(millionths: int, *, signed: bool = False) -> str:
    return small_money(Fraction(millionths, MICRO), signed=signed)


def mark_sentence(game: Game, training: Training, mark: BetMark) -> str:
    """A bet against the count and against the exact edge, and what a mistake cost."""
    values = {
        "bet": tr(game.bet[mark.bet].name),
        "true": write_true_count(mark.true(game, training.counted.trigger)),
        "edge": percent(Fraction(mark.value, MICRO), signed=True),
    }
    if not mark.mistake:
        return tr("Right: {bet} at a true count of {true}. Your exact edge was {edge}.", **values)
    if mark.bet != training.counted.bet:
        said = tr("{bet} is not the bet being counted. Your exact edge was {edge}.", **values)
    elif mark.made:
        said = tr(
            "Too soon: {bet} at a true count of {true}. Your exact edge was {edge}.", **values
        )
    else:
        said = tr("Missed: {bet} at a true count of {true}. Your exact edge was {edge}.", **values)
    money = {"amount": _expected(abs(mark.cost)), "stake": dollars(mark.stake)}
    if mark.cost < 0:
        return f"{said} {tr('By luck that saved {amount} on {stake}.', **money)}"
    return f"{said} {tr('That cost {amount} on {stake}.', **money)}"


def pocket_card(game: Game, counted: Counted) -> h.Element:
    """A card with a count's tags and its rule for betting."""
    groups = tag_groups(game, counted.system)
    return h.div(".pocket-card")[
        h.p[h.b[tr(game.bet[counted.bet].name)]],
        h.dl[(h.div[h.dt[tag], " ", h.dd[ranks], " "] for tag, ranks in groups)],
        h.p[
            rule(game, counted),
            " ",
            tr("The true count is the running count divided by the decks unseen."),
            " ",
            tr("The shoe shows them."),
        ],
    ]


def totals(game: Game, training: Training) -> h.Element:
    """Accuracy so far. Money is what the exact odds say to expect, whatever the cards did."""
    so_far = training.totals

    def of(right: int, asked: int) -> str:
        return tr("{right} of {asked}", right=f"{right:,}", asked=f"{asked:,}")

    rows = {
        "running": (tr("Running counts right"), of(so_far.running_right, so_far.questions)),
        "true": (tr("True counts right"), of(so_far.true_right, so_far.questions)),
        "drills": (tr("Drills right"), of(so_far.drills_right, so_far.drills)),
        "made": (
            tr("Bets made when called for"),
            of(so_far.bets_right, so_far.bets_right + so_far.bets_missed),
        ),
        "needless": (tr("Bets not called for"), f"{so_far.bets_needless:,}"),
        "cost": (tr("Cost of mistakes"), _expected(so_far.cost)),
        "won": (tr("Your side bets were worth"), _expected(so_far.won, signed=True)),
        "possible": (
            tr("A perfect counter's, at {stake} each", stake=dollars(training.stake(game))),
            _expected(so_far.possible, signed=True),
        ),
    }
    return h.dl(".trainer-totals")[
        (
            h.div[h.dt[label], h.dd(data_testid=f"trainer-{key}")[value]]
            for key, (label, value) in rows.items()
        )
    ]


def results(game: Game, training: Training, *, guest: bool) -> h.Node:
    """The count, the accuracy, the last marks, and the way out."""
    marks = [
        h.li(data_verdict="wrong" if mark.mistake else "right")[
            h.b[tr("Round {number}.", number=f"{mark.round:,}")],
            " ",
            mark_sentence(game, training, mark),
        ]
        for mark in reversed(training.marks[-_MARKS_SHOWN:])
    ]
    leave: h.Node = button(tr("Stop training"), "trainer.stop")
    if guest:
        leave = [
            h.p(".note")[tr("A guest table is kept only while this tab is open.")],
            button(tr("Train at my own table"), "trainer.own-table"),
        ]
    return [
        pocket_card(game, training.counted),
        totals(game, training),
        h.p(".note")[tr("Amounts are what the exact odds expect, whatever the cards then did.")],
        marks and h.ul(".trainer-marks")[marks],
        leave,
    ]
