"""The page of one seat: empty, a person's, or a simulated player's."""

import htpy as h

from pannine.play import seating
from pannine.play.habits import Habit
from pannine.play.scenes import current_scene, face_up
from pannine.play.seat import Seat
from pannine.play.table import Table
from pannine.rules.game import Game
from pannine.rules.language import tr, trn
from pannine.rules.money import DOLLAR, dollars, signed_dollars
from pannine.web.dialogs.split import Tile, tiles
from pannine.web.kit.cards import hand_of_faces
from pannine.web.kit.chart import Axis, Line, chart
from pannine.web.kit.forms import FormFields
from pannine.web.kit.widgets import button, note

_FIELDS = FormFields("seat")


def empty_seat_page(table: Table) -> h.Node:
    """The ways to fill the next empty seat."""
    if reason := seating.why_seats_are_fixed(table) or seating.why_too_many(
        table.setup, len(table.seats) + 1
    ):
        return h.p[reason]
    habit = seating.next_habit(table)
    return [
        _name_form(tr("A friend's name"), "", tr("Seat a friend"), primary=True),
        note(
            tr(
                "Friends pass this device round. Each has their own bankroll of {amount}.",
                amount=dollars(table.buy_in),
            )
        ),
        h.h3[tr("Or a simulated player")],
        h.p[h.b[tr(habit.name)], ". ", _habit_words(habit, table.game)],
        h.div(".buttons")[
            button(tr("Seat a simulated player"), "seat.simulate"),
            seating.empty_seats(table) > 1 and button(tr("Fill the table"), "seat.fill"),
        ],
        bool(table.rounds) and note(tr("Filling opens a new table, and leaves this one as it is.")),
    ]


def seat_page(table: Table, number: int) -> h.Node:
    """A seat's hand, how its money has gone, and what can be done with it."""
    seat, fixed = table.seats[number], seating.why_seats_are_fixed(table)
    hand = face_up(current_scene(table).seats[number].cards) if len(table.seats) > 1 else ()
    if seat.absent:
        return [
            hand and hand_of_faces(hand),
            h.p[tr("{name} plays this seat on their own device.", name=seat.label)],
        ]
    people = sum(other.is_played_here for other in table.seats)
    return [
        seat.habit and h.p[h.b[tr("Simulated.")], " ", _habit_words(seat.habit, table.game)],
        h.div(".seat-lead")[hand and hand_of_faces(hand), tiles(_money(table, seat))],
        h.div(".buttons")[
            not seat.habit and button(tr("Leave the table"), "seat.leave", primary=True),
            not seat.habit and button(tr("Rare hands"), "seat.rare"),
            not fixed
            and bool(seating.empty_seats(table))
            and button(tr("Add a seat"), "seat.empty"),
            not fixed and seat.habit and button(tr("Empty this seat"), "seat.remove"),
            not (fixed or seat.habit)
            and people > 1
            and button(tr("Empty this seat"), "seat.ask-to-remove"),
        ],
        _fortune(seat),
        not (fixed or seat.habit) and _name_form(tr("Name"), seat.name, tr("Rename")),
    ]


def removal_page(seat: Seat) -> h.Node:
    """The question before a person's seat is emptied, which cannot be undone."""
    return [
        h.p[
            tr("The bankroll and history of {name} at this table will be erased.", name=seat.label)
        ],
        h.div(".buttons")[
            button(tr("Cancel"), "seat.back"),
            button(tr("Empty this seat"), "seat.remove", primary=True),
        ],
    ]


def _name_form(label: str, name: str, submit: str, *, primary: bool = False) -> h.Element:
    return h.form("#seat-form.seat-form")[
        _FIELDS.text("name", label, name, ""),
        h.button(class_=["button", {"primary": primary}])[submit],
    ]


def _habit_words(habit: Habit, game: Game) -> str:
    bet = habit.main_bet(game)
    unit = min(bet.minimum * habit.unit, bet.maximum)
    sentences = [
        habit.system.in_words,
        tr("A unit is {amount} on {bet}.", amount=dollars(unit), bet=tr(bet.name)),
    ]
    if habit.likes_side_bets:
        sentences.append(tr("It adds every side bet at its minimum."))
    elif game.progressive:
        sentences.append(tr("It adds the jackpot bet."))
    return " ".join(sentences)


def _money(table: Table, seat: Seat) -> list[Tile]:
    totals = seat.totals if seat.habit else seat.sitting_totals
    rounds = trn("in {n} round", "in {n} rounds", totals.rounds)
    name = tr("Last sitting") if seat.sitting.over and not seat.habit else tr("Since sitting down")
    broke = tr("broke, and sitting out") if seat.habit and table.is_broke(seat) else ""
    return [
        Tile(tr("Bankroll"), dollars(seat.bankroll), broke),
        Tile(name, signed_dollars(totals.net), rounds),
    ]


def _fortune(seat: Seat) -> h.Node:
    if len(seat.history) < 2:
        return None
    first = seat.history[0]
    points = [(first.number - 1, (first.bankroll - first.net) / DOLLAR)]
    points += [(played.number, played.bankroll / DOLLAR) for played in seat.history]
    return chart(
        tr("Bankroll, round by round"),
        Axis(tr("Rounds"), "{:,.0f}".format, smallest_step=1),
        Axis(tr("Bankroll"), lambda amount: dollars(round(amount * DOLLAR)), smallest_step=1),
        lines=[Line(seat.label, points)],
    )
