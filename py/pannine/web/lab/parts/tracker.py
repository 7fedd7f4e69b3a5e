"""The card tracker: every bet's exact edge through a recorded shoe, at one press a card."""

from fractions import Fraction

import htpy as h

from pannine.odds.card_count import Count, signed, true_count, write_true_count
from pannine.odds.figures import percent
from pannine.rules.cards import CARDS, SUIT_SYMBOLS, rank_label
from pannine.rules.facts import Winner
from pannine.rules.language import tr, translatable, trn
from pannine.sheets.sheet import Sheet, SheetCell, number, share, whole
from pannine.studies.scenario import Scenario
from pannine.web.kit.widgets import button, note, segmented
from pannine.web.lab.keyboard import Keyboard
from pannine.web.lab.navigation import Lab
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.parts import shoe_tools
from pannine.web.lab.parts.counting import count_in_view, counted_bet
from pannine.web.lab.parts.returns import favours_player
from pannine.web.lab.shoes import SHOE_FIELDS, TRACKER
from pannine.web.lab.state import LabState
from pannine.web.lab.study import GameStudy
from pannine.web.lab.widgets import cards_entry, withheld

_LAST_CARDS = 8
_SUIT_NAMES = {
    "c": translatable("clubs"),
    "d": translatable("diamonds"),
    "h": translatable("hearts"),
    "s": translatable("spades"),
}


def view(lab: LabState) -> h.Node:
    """The edges, the count and the keys. All above the keys keeps its size, so no key moves."""
    study = lab.study
    scenario, count = study.scenario, count_in_view(study)
    return [
        h.div(".lab-tracker")[
            h.div(".lab-standing")[_sign(scenario), _edges(scenario), _count(study, count)],
            h.div(".lab-pad")[
                _last_cards(study),
                _keypad(lab, count),
                _asks_suits(lab) and _suits(lab),
                shoe_tools.kept_shoe(lab, "seen"),
            ],
        ],
        withheld(scenario),
        cards_entry(study.form, tr("The cards so far: type or paste them here")),
        h.p(".plain-truth")[
            tr(
                "This is for studying a shoe that you have recorded. Using a device to track "
                "cards at a live table is illegal in many places."
            )
        ],
        note(
            tr(
                "Keys: A or 1, 2 to 9, 0 or T, J, Q and K; Backspace undoes. Leave out cards that "
                "were burned unseen. The count is the one under “Find a count”."
            )
        ),
    ]


def sheets(lab: LabState) -> list[Sheet]:
    """The edges and the cards left, as the shoe stands."""
    scenario = lab.study.scenario
    edges: list[list[SheetCell]] = [[o.bet.name, share(o.edge)] for o in scenario.odds.values()]
    left: list[list[SheetCell]] = [
        [rank_label(rank), whole(scenario.unseen.by_rank[rank])] for rank in scenario.game.ranks
    ]
    found = [
        Sheet("Next round", ["Bet", "House edge"], edges),
        Sheet("Unseen", ["Rank", "Cards"], left),
    ]
    if count := count_in_view(lab.study):
        running, true = _counts(scenario, count)
        rows: list[list[SheetCell]] = [["Running", whole(running)], ["True", number(true, 2)]]
        found.append(Sheet(f"Count {' '.join(map(str, count.tags))}", ["Count", "Value"], rows))
    return found


class ShoeKeys:
    """The tracker's and the scorecard's keyboard: a key for each entry, and Backspace to undo."""

    def __init__(self) -> None:
        self._keyboard = Keyboard()
        self._undone: list[str] = []  # the field's text before each of the latest Backspaces

    def press(self, lab: Lab, key: str, code: str, time: float) -> bool:
        """Act on a key, and say whether it was one of these."""
        field = SHOE_FIELDS[lab.part.key]
        if key == "Backspace":
            self._keyboard.backspace(time)
            self._undone.append(lab.study.form.typed[field])
            lab.press("undo", "")
            return True
        if len(key) != 1:
            return False
        restores, meant = self._keyboard.read(key, code, time)
        if restores:
            lab.press(f"set-{field}", self._undone[-restores])
        self._undone = []
        known = tuple(Winner) if field == "results" else tuple(lab.study.scenario.game.ranks)
        if field == "results" and key.isdigit():  # 0 is a ten, and never a tie
            return False
        if meant in known:
            lab.press("result" if field == "results" else "remove", meant)
        return meant in known or bool(restores)


def _asks_suits(lab: LabState) -> bool:
    return any(bet.needs_suits for bet in lab.study.form.standard.bets)


def _remove(lab: LabState, rank: str) -> None:
    suit = lab.next_entry if lab.next_entry in SUIT_SYMBOLS and _asks_suits(lab) else ""
    lab.shoe.remove_card(rank, suit)


def _sign(scenario: Scenario) -> h.Element:
    good = [odds for odds in scenario.odds.values() if odds.ev > 0]
    text = tr("No bet favours the player.")
    if len(good) == 1:
        text = favours_player(good[0])
    elif good:
        text = trn("{n} bet favours the player.", "{n} bets favour the player.", len(good))
    elif len(scenario.odds) < len(scenario.game.bets):
        text = tr("No priced bet favours the player.")
    look = {"lab-sign": True, "favours": bool(good)}
    return h.p(class_=look, role="status", data_testid="lab-answer")[text]


def _edges(scenario: Scenario) -> h.Element:
    def cell(key: str) -> h.Element:
        odds = scenario.odds.get(key)
        return h.div(class_={"favours": bool(odds and odds.ev > 0)})[
            h.dt[tr(scenario.game.bet[key].name)],
            h.dd(data_testid=f"lab-edge-{key}")[percent(odds.edge) if odds else tr("needs suits")],
        ]

    return h.div[
        h.small[tr("House edge, next round")], h.dl(".lab-tiles")[map(cell, scenario.game.bet)]
    ]


def _counts(scenario: Scenario, count: Count) -> tuple[int, Fraction]:
    running = count.running(scenario.setup.full, scenario.unseen)
    return running, true_count(scenario.game, running, scenario.unseen.size)


def _count(study: GameStudy, count: Count | None) -> h.Element:
    scenario = study.scenario
    name = tr(scenario.game.bet[counted_bet(study)].name)
    if count is None:
        finding = study.running("counting")
        return h.p(".lab-kept")[
            tr("Finding a count for {bet}…" if finding else "No count for {bet}.", bet=name)
        ]
    running, true = _counts(scenario, count)
    due = true >= count.trigger
    return h.p(class_=["lab-kept", {"favours": due}])[
        h.span[tr("Running"), " ", h.b(data_testid="lab-running")[signed(running)]],
        " ",
        h.span[tr("True"), " ", h.b(data_testid="lab-true")[write_true_count(true)]],
        " ",
        h.span[
            tr("Bet {bet}" if due else "{bet} at {count}", bet=name, count=signed(count.trigger))
        ],
    ]


def _last_cards(study: GameStudy) -> h.Element:
    seen, problem = study.form.inputs.seen, study.form.problems.get("seen")
    last = [
        CARDS[card].symbol if card in CARDS else rank_label(card) for card in seen[-_LAST_CARDS:]
    ]
    number_seen = h.span(data_testid="tracker-seen")[str(len(seen))]
    if problem:
        return h.p(".lab-last.problem")[problem, h.span(hidden=True)[number_seen]]
    unseen = study.scenario.unseen.size
    line = trn("{seen} seen, {n} card unseen", "{seen} seen, {n} cards unseen", unseen, seen="\0")
    before, _, after = line.partition("\0")
    return h.p(".lab-last")[h.span[before, number_seen, after], " ", h.b[" ".join(last)]]


def _keypad(lab: LabState, count: Count | None) -> h.Element:
    form, unseen = lab.study.form, lab.study.scenario.unseen

    def key(rank: str) -> h.Element:
        left = unseen.by_rank[rank]
        return button(
            [
                h.b[rank_label(rank)],
                " ",
                h.small[f"{left:,}"],
                count and h.i[signed(count.tag(rank))],
            ],
            "lab.remove",
            rank,
            id=f"lab-rank-{rank}",
            class_=None if left else "spent",
            aria_label=tr("Remove {rank} {left} left", rank=rank_label(rank), left=f"{left:,}"),
            data_repeat=True,
        )

    return h.div(".lab-ranks")[
        map(key, dict.fromkeys(card.rank for card in form.standard.deck)),
        shoe_tools.undo_and_new(lab, "seen"),
    ]


def _suits(lab: LabState) -> h.Element:
    suits: dict[str, h.Node] = {"": tr("Rank alone")}
    for suit, symbol in SUIT_SYMBOLS.items():
        suits[suit] = h.span(role="img", aria_label=tr(_SUIT_NAMES[suit]))[symbol]
    chosen = lab.next_entry if lab.next_entry in suits else ""
    return segmented(tr("Suit of the next card"), "lab.suit", suits, chosen)


PART = LabPart(
    TRACKER,
    Tab.COUNTING,
    translatable("Track the cards"),
    translatable("Where does this shoe stand?"),
    view,
    sheets,
    actions={
        "remove": _remove,
        "suit": lambda lab, suit: setattr(lab, "next_entry", suit),
        "undo": lambda lab, _: lab.shoe.undo("seen"),
        "new-shoe": shoe_tools.new_shoe,
    },
    starts=lambda _lab: ("counting",),
)
