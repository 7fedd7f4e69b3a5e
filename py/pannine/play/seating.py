"""Who sits at a table: seating people and simulated players, and seeing them off."""

from collections.abc import Sequence

from pannine.play.bank import BankTurn
from pannine.play.habits import HABITS, Habit
from pannine.play.house import MOST_SEATS, NotAllowedError, refuse
from pannine.play.meter import found_jackpot
from pannine.play.names import SIMULATED, parse_name, require_distinct
from pannine.play.seat import Seat
from pannine.play.state import Act, TableState, as_dealt, hands_dealt
from pannine.rules.language import tr
from pannine.rules.setup import Setup


def seat_names(table: TableState) -> tuple[str, ...]:
    """Each seat's name, or `SIMULATED`, as a link lists them."""
    return tuple(SIMULATED if seat.habit else seat.name for seat in table.seats)


def why_too_many(setup: Setup, seats: int) -> str | None:
    """Why a table with this setup cannot have so many seats; None if it can."""
    if seats > MOST_SEATS:
        return tr("A table has at most {most} seats.", most=MOST_SEATS)
    needed = setup.game.deal.most_cards(hands_dealt(setup.game, seats))
    if needed <= setup.full.size:
        return None
    return tr(
        "A round of {seats} seats may need {needed} cards, and this shoe has {size}.",
        seats=seats,
        needed=needed,
        size=setup.full.size,
    )


def why_seats_are_fixed(table: TableState) -> str | None:
    """Why nobody can sit down or get up just now; None if they can."""
    if table.deciding:
        return tr("Finish this hand first.")
    return table.refusal(Act.CHANGE_SEATS)


def add_seats(table: TableState, names: Sequence[str]) -> None:
    """Seat these people, or a simulated player for each `SIMULATED`, in the next empty seats."""
    seats = len(table.seats) + len(names)
    refuse(why_seats_are_fixed(table) or why_too_many(table.setup, seats))
    require_distinct(name for name in (*seat_names(table), *names) if name != SIMULATED)
    if chosen := table.live.chosen:
        hands = hands_dealt(table.game, seats)
        chosen.check(table.game, table.setup.decks, table.live.arranged, hands)
    _sit_down(table, names)


def seat_everyone(table: TableState, names: Sequence[str]) -> None:
    """Replace the seats of a table that has yet to be played, with names from `parse_seats`."""
    table.seats = []
    _sit_down(table, names)
    table.playing = table.first_person


def seat_friend(table: TableState, typed_name: str) -> None:
    """Seat a person in the next empty seat, and make it the seat being played."""
    add_seats(table, [parse_name(typed_name)])
    table.playing = len(table.seats) - 1


def empty_seats(table: TableState) -> int:
    """How many more seats the table's shoe can serve."""
    counts = range(len(table.seats) + 1, MOST_SEATS + 1)
    return sum(not why_too_many(table.setup, seats) for seats in counts)


def fill(table: TableState) -> None:
    """Put a simulated player in every empty seat that the shoe can serve."""
    add_seats(table, [SIMULATED] * max(1, empty_seats(table)))


def remove_seat(table: TableState, number: int) -> None:
    """Empty a seat. Those after it move up, and its bankroll and history go with it."""
    refuse(why_seats_are_fixed(table))
    leaving, played = table.seats[number], table.seat
    if not any(seat.is_played_here and seat is not leaving for seat in table.seats):
        raise NotAllowedError(tr("A table needs at least one person."))
    del table.seats[number]
    table.playing = (
        table.first_person if played is leaving else table.playing - (number < table.playing)
    )
    offered = table.bank_turn.seat
    if number == offered or len(table.seats) == 1:
        table.bank_turn = BankTurn(offered % len(table.seats))
    elif number < offered:
        table.bank_turn = table.bank_turn._replace(seat=offered - 1)
    table.live.shareable = table.live.shareable and not table.live.rounds
    _seats_changed(table)


def rename(table: TableState, number: int, typed_name: str) -> None:
    """Give a person's seat another name."""
    refuse(table.refusal(Act.CHANGE_SEATS))
    name, renamed = parse_name(typed_name), table.seats[number]
    others = [seat.name for seat in table.seats if not seat.habit and seat is not renamed]
    require_distinct([*others, name])
    renamed.name = name


def suit_games_to_seats(table: TableState) -> None:
    """Give each game the dealer's rule for this table and, before any round, its jackpot."""
    seats, unplayed = len(table.seats), not (table.rounds or table.deciding)
    for state in table.games.values():
        game = as_dealt(state.game, seats, every_seat=table.deals_every_seat)
        state.setup = state.setup._replace(game=game)
        if unplayed and not table.jackpot_given:
            found = seats > 1
            state.jackpot = (
                found_jackpot(state.setup, table.seed) if found else game.starting_jackpot
            )


def place_simulated_bets(table: TableState) -> None:
    """Put each simulated player's next stakes on the felt."""
    for seat in table.seats:
        if seat.habit:
            seat.stakes = table.simulated_stakes(seat)


def retire_short_shoe(table: TableState) -> None:
    """Retire the shoe if it could not finish the longest round of all the seats."""
    if table.live.shoe.left < table.game.deal.most_cards(table.most_hands):
        table.retire_shoe()


def next_habit(table: TableState) -> Habit:
    """The habit that goes with the next empty seat or, if another seat has it, the first free."""
    taken = [seat.habit for seat in table.seats]
    return next(habit for habit in (HABITS[len(table.seats)], *HABITS) if habit not in taken)


def _sit_down(table: TableState, names: Sequence[str]) -> None:
    for name in names:
        table.seats.append(_simulated(table) if name == SIMULATED else Seat(table.buy_in, name))
    _seats_changed(table)


def _simulated(table: TableState) -> Seat:
    habit = next_habit(table)
    return Seat(table.buy_in, habit=habit, memory=habit.system.start)


def _seats_changed(table: TableState) -> None:
    table.result_on_view = False
    suit_games_to_seats(table)
    retire_short_shoe(table)
    place_simulated_bets(table)
