"""Going through a recorded shoe, one press a card."""

from fractions import Fraction

import htpy as h

from pannine.odds.card_count import Count, signed, true_count, write_true_count
from pannine.odds.figures import percent, plural
from pannine.rules.cards import CARDS, SUIT_SYMBOLS, rank_label
from pannine.rules.composition import Composition
from pannine.studies.scenario import Scenario
from pannine.web.kit.paint import flag
from pannine.web.lab.sheets import Sheet, SheetCell, number, share, whole
from pannine.web.lab.state import Lab
from pannine.web.lab.study import GameStudy
from pannine.web.lab.widgets import cards_entry, choices, note, withheld

QUESTION = "Where does this shoe stand?"
UNASKED: tuple[str, ...] = ("counting",)

_LAST_CARDS = 8
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_OTHER_KEYS = {"0": "T", "1": "A"}


def view(lab: Lab) -> h.Node:
    """Everything above the keypad keeps its size, so that no key moves under a finger."""
    study = lab.study
    scenario, count = study.scenario, study.count_in_view()
    return [
        h.div(".lab-tracker")[
            h.div(".lab-standing")[_sign(scenario), _edges(scenario), _count(study, count)],
            h.div(".lab-pad")[
                _last_cards(study), _keypad(lab, count), lab.asks_suits and _suits(lab)
            ],
        ],
        withheld(scenario),
        cards_entry(study.form, "The cards so far: type or paste them here"),
        h.p(".plain-truth")[
            "This is for studying a shoe that you have recorded. Using a device to track cards at "
            "a live table is illegal in many places."
        ],
        note(
            "Keys: A, 2 to 9, 0 or T, J, Q and K; Backspace undoes. Leave out cards that were "
            "burned unseen. The count is the one on view under Counting."
        ),
    ]


def sheets(lab: Lab) -> list[Sheet]:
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
    if count := lab.study.count_in_view():
        running, true = _counts(scenario, count)
        rows: list[list[SheetCell]] = [["Running", whole(running)], ["True", number(true, 2)]]
        found.append(Sheet(f"Count {' '.join(map(str, count.tags))}", ["Count", "Value"], rows))
    return found


def shortcut(lab: Lab, key: str, code: str) -> tuple[str, str] | None:
    """The press that a key stands for. On another layout, a key counts by its place."""
    if key == "Backspace":
        return "put-back", ""
    if code.startswith("Digit") or (code.startswith("Key") and not key.isascii()):
        key = code[-1]
    rank = _OTHER_KEYS.get(key, key.upper())
    return ("remove", rank) if len(rank) == 1 and rank in lab.study.scenario.game.ranks else None


def _sign(scenario: Scenario) -> h.Element:
    good = [odds for odds in scenario.odds.values() if odds.ev > 0]
    text = "No bet favours the player."
    if len(good) == 1:
        text = f"{good[0].bet.name} favours the player by {percent(good[0].ev)}."
    elif good:
        text = f"{len(good)} bets favour the player."
    elif len(scenario.odds) < len(scenario.game.bets):
        text = "No priced bet favours the player."
    look = {"lab-sign": True, "favours": bool(good)}
    return h.p(class_=look, role="status", data_testid="lab-answer")[text]


def _edges(scenario: Scenario) -> h.Element:
    def cell(key: str) -> h.Element:
        odds = scenario.odds.get(key)
        return h.div(class_={"favours": bool(odds and odds.ev > 0)})[
            h.dt[scenario.game.bet[key].name],
            h.dd(data_testid=f"lab-edge-{key}")[percent(odds.edge) if odds else "needs suits"],
        ]

    return h.div[
        h.small["House edge, next round"], h.dl(".lab-tiles")[map(cell, scenario.game.bet)]
    ]


def _counts(scenario: Scenario, count: Count) -> tuple[int, Fraction]:
    running = count.running(Composition.of_shoe(scenario.game, scenario.decks), scenario.unseen)
    return running, true_count(scenario.game, running, scenario.unseen.size)


def _count(study: GameStudy, count: Count | None) -> h.Element:
    scenario = study.scenario
    name = scenario.game.bet[study.counted_bet].name
    if count is None:
        text = (
            f"Finding a count for {name}…" if study.running("counting") else f"No count for {name}."
        )
        return h.p(".lab-kept")[text]
    running, true = _counts(scenario, count)
    return h.p(class_=["lab-kept", {"favours": true >= count.trigger}])[
        h.span["Running ", h.b(data_testid="lab-running")[signed(running)]],
        " ",
        h.span["True ", h.b(data_testid="lab-true")[write_true_count(true)]],
        " ",
        h.span[f"Bet {name}" if true >= count.trigger else f"{name} at {signed(count.trigger)}"],
    ]


def _last_cards(study: GameStudy) -> h.Element:
    seen, problem = study.form.inputs.seen, study.form.problems.get("seen")
    last = [
        CARDS[card].symbol if card in CARDS else rank_label(card) for card in seen[-_LAST_CARDS:]
    ]
    if problem:
        return h.p(".lab-last.problem")[problem]
    return h.p(".lab-last")[
        h.span[f"{len(seen):,} seen, {plural(study.scenario.unseen.size, 'card')} unseen"],
        " ",
        h.b[" ".join(last)],
    ]


def _keypad(lab: Lab, count: Count | None) -> h.Element:
    form, unseen = lab.study.form, lab.study.scenario.unseen

    def key(rank: str) -> h.Element:
        left = unseen.by_rank[rank]
        return h.button(
            id=f"lab-rank-{rank}",
            type="button",
            data_lab="remove",
            data_repeat=True,
            value=rank,
            class_={"spent": not left},
        )[
            h.span(".visually-hidden")["Remove "],
            h.b[rank_label(rank)],
            " ",
            h.small[f"{left:,}", h.span(".visually-hidden")[" left"]],
            count and h.i(aria_hidden="true")[signed(count.tag(rank))],
        ]

    def tool(label: str, action: str, *, usable: bool, **more: bool) -> h.Element:
        off = flag(not usable)
        return h.button(".tool", type="button", data_lab=action, aria_disabled=off, **more)[label]

    return h.div(".lab-ranks")[
        map(key, dict.fromkeys(card.rank for card in form.standard.deck)),
        tool("Undo", "put-back", usable=form.can_put_back, data_repeat=True),
        tool("New shoe", "refill", usable=bool(form.typed["seen"])),
    ]


def _suits(lab: Lab) -> h.Element:
    suits: dict[str, h.Node] = {"": "Rank alone"}
    for suit, symbol in SUIT_SYMBOLS.items():
        suits[suit] = h.span(role="img", aria_label=_SUIT_NAMES[suit])[symbol]
    return choices("Suit of the next card", "suit", suits, lab.suit)
