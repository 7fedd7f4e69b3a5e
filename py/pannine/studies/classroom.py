"""Every student’s result in a class, worked out from their names alone."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, count, islice
from typing import TypedDict

from pannine.modes.lesson import MOST_ROUNDS, Lesson, student_key, student_seed
from pannine.odds.tally import row_nets
from pannine.play.game_state import shuffle
from pannine.rules.bets import Payout
from pannine.rules.cards import Card
from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.normalise import as_it_looks
from pannine.rules.sequence import deal_draws, deal_opening
from pannine.rules.settlement import settle
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe
from pannine.studies.dealing import Dealer, last_start, shuffled_places
from pannine.studies.scenario import Scenario

MOST_STUDENTS = 100
CARRIED_TO = (MOST_ROUNDS, 10_000)  # rounds
_POINTS_A_DECADE = 12
_RANGE = re.compile(r"(\d{1,9})\s*(?:[-–—~到至]|\.\.+|to)\s*(\d{1,9})")
_SEPARATOR = re.compile(r"[\t,;、､]|(?<=\d)[.)] ")
_HEADING = re.compile(
    r"(?:student |full )?names?|students?|nombres?|alumnos?|ho (?:va )?ten|姓名|[学學][生号號]"
)


class ClassResults(TypedDict):
    """Of the students who have been worked out so far."""

    checked_at: list[int]  # numbers of rounds
    nets: dict[str, list[int]]  # in cents on the lesson's bet, by student, at each of `checked_at`


@lru_cache(maxsize=4)
def parse_students(text: str) -> tuple[str, ...]:
    """Names or numbers, one to a line or between commas. `1-30` stands for thirty numbers."""
    students: dict[str, str] = {}
    for entry in list_entries(text):
        for name in _names(entry):
            if (key := student_key(name)) in students:
                raise InputError(
                    tr(
                        "{first} and {second} would be dealt the same cards. Tell them apart.",
                        first=quote(students[key]),
                        second=quote(name),
                    )
                )
            students[key] = name
            if len(students) > MOST_STUDENTS:
                raise InputError(tr("A class has at most {most} students.", most=MOST_STUDENTS))
    return tuple(students.values())


def list_entries(text: str) -> list[str]:
    """What stands between a list's separators, less any heading."""
    lines = filter(str.strip, as_it_looks(text).splitlines())
    rows = [list(filter(None, map(str.strip, _SEPARATOR.split(line)))) for line in lines]
    entries = [" ".join(entry.split()) for row in rows for entry in row]
    # `García, Ana` or `1. Ana` on every line would be taken for two students each.
    if len(rows) > 1 and all(len(row) > 1 for row in rows) and not all(map(_is_numbers, entries)):
        raise InputError(
            tr(
                "Each line has several entries, as in {text}. Keep one to a line: the number or "
                "name that the student will type.",
                text=quote(", ".join(rows[-1])),
            )
        )
    return entries[len(entries) > 1 and bool(_HEADING.fullmatch(student_key(entries[0]))) :]


def _is_numbers(entry: str) -> bool:
    return not re.search(r"[^\d ]", _RANGE.sub("", entry))


def _names(entry: str) -> Iterator[str]:
    for name in _RANGE.sub(r"\1-\2", entry).split() if _is_numbers(entry) else [entry]:
        numbers = _RANGE.fullmatch(name)
        # One that runs backwards, such as 2024-001, is somebody's number.
        if numbers and int(numbers[1]) <= int(numbers[2]):
            yield from map(str, range(int(numbers[1]), int(numbers[2]) + 1))
        else:
            yield name


def class_results(
    setup: Setup, lesson: Lesson, seed: str, students: Sequence[str]
) -> Iterator[ClassResults]:
    """A student more each time, by basic strategy.

    The first hundred rounds are those of the student's own table. The rest come from the
    simulator's quicker shuffle, and once the lesson is over the jackpot stands at its start.
    """
    scenario, bet = Scenario.of(setup), setup.game.bet[lesson.bet]
    dealer, last = Dealer(scenario), last_start(scenario, scenario.cut)
    by_row, by_result = row_nets(bet, bet.minimum, setup.jackpot), dict[int, int]()
    steps = (round(10 ** (step / _POINTS_A_DECADE)) for step in range(4 * _POINTS_A_DECADE))
    checked_at = sorted({*steps, lesson.rounds, *CARRIED_TO})

    def dealt_in_bulk(own_seed: str) -> Iterator[int]:
        for cards in shuffled_places(scenario, scenario.cut, own_seed):
            for result in dealer.play(cards, last)[1]:
                if result not in by_result:
                    by_result[result] = by_row[dealer.rows(result)[bet.key]]
                yield by_result[result]

    nets: dict[str, list[int]] = {}
    for name in students:
        own_seed = student_seed(seed, name)
        at_table = enumerate(islice(_table_rounds(setup, lesson, own_seed), MOST_ROUNDS))
        first = (paid.net if at < lesson.rounds else by_row[paid.row.key] for at, paid in at_table)
        totals = list(islice(accumulate(chain(first, dealt_in_bulk(own_seed))), checked_at[-1]))
        nets = {**nets, name: [totals[rounds - 1] for rounds in checked_at]}
        yield {"checked_at": checked_at, "nets": nets}


def _table_rounds(setup: Setup, lesson: Lesson, seed: str) -> Iterator[Payout]:
    """What a table with this seed pays on the lesson's bet, round after round."""
    game, jackpot, stakes = setup.game, setup.jackpot, lesson.stakes(setup.game)
    for number in count(1):
        live = shuffle(game, setup.decks, seed, number)
        live.burn_cards(game, hands=1)

        def take(_side: object, _place: int, shoe: Shoe = live.shoe) -> Card:
            return shoe.deal()

        while True:
            hands = deal_draws(game, take, *deal_opening(game, take))
            jackpot += game.contribution(stakes)
            payouts = settle(game, stakes, *hands, jackpot)
            jackpot = game.jackpot_after(jackpot, payouts)
            yield next(paid for paid in payouts if paid.bet.key == lesson.bet)
            if setup.shuffles_at(live.shoe.left):
                break
