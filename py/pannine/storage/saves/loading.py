"""Reading a save: it is accepted whole, as a table that can be played on, or refused."""

import re
from collections.abc import Callable

from pannine.modes.challenge import Challenge
from pannine.modes.day import Day
from pannine.modes.match import Match
from pannine.modes.training import Training
from pannine.play import house
from pannine.play.bank import BankTurn
from pannine.play.game_state import ChosenHands, GameState
from pannine.play.open_round import OpenRound
from pannine.play.seating import why_too_many
from pannine.play.state import Mode, TableState, as_dealt
from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.settlement import stakes_fault
from pannine.rules.setup import Setup
from pannine.storage.records import parse_object, require_known_version
from pannine.storage.saves import version1, version2, version3
from pannine.storage.saves.game_states import read_game_state, read_retired_shoe
from pannine.storage.saves.saving import VERSION
from pannine.storage.saves.seats import read_seat

_SEED = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff]{1,1000}")  # a link's, with a student's name


def load(text: str) -> Table:
    """The table that `saving.dump` wrote, in this version or an earlier one."""
    return read_table(Field(parse_object(text)))


def read_table(saved: Field) -> Table:
    """The table that `write_table` gave, in this version or an earlier one."""
    if type(version := saved.get("version").value) is int:
        require_known_version(version, VERSION)
    try:
        version = saved["version"].whole(1, VERSION)
        for upgrade in (version1.upgrade, version2.upgrade, version3.upgrade)[version - 1 :]:
            saved = upgrade(saved)
        table = _table(saved)
    except InputError as fault:
        raise InputError(tr("It is damaged: {cause}", cause=fault)) from None
    if version <= 2 and (training := table.mode(Training)):
        training.keep_old_stake(table.games[training.game].game)
    return table


def _table(saved: Field) -> Table:
    seed, given = saved["seed"].text(_SEED), saved["games"].members()
    # A game that is newer than the save starts afresh.
    states = {
        key: read_game_state(given[key], key)
        if key in given
        else GameState.new(Setup.usual(GAMES[key]), seed)
        for key in dict.fromkeys([*GAMES, *given])
    }
    seats, bank = saved["seats"].items(house.MOST_SEATS), saved["bank_turn"]
    table = Table(
        seed=seed,
        games=states,
        game_key=saved["game"].choice(states),
        seats=[],
        buy_in=saved["buy_in"].whole(1, MAX_AMOUNT),
        playing=saved["playing"].whole(0, len(seats) - 1),
        rounds=saved["rounds"].whole(0, MAX_AMOUNT),
        result_on_view=saved["result_on_view"].flag(),
        bank_turn=BankTurn(
            bank["seat"].whole(0, len(seats) - 1), bank["second"].flag(), bank["taken"].flag()
        ),
        jackpot_given=saved["jackpot_given"].flag(),
    )
    table.modes = [
        _mode_loader(key, mode)(mode, table) for key, mode in saved["modes"].members().items()
    ]
    for state in states.values():
        game = as_dealt(state.game, len(seats), every_seat=table.deals_every_seat)
        state.setup = state.setup._replace(game=game)
    games = {key: state.game for key, state in states.items()}
    table.seats = [read_seat(seat, games, table.game) for seat in seats]
    table.retired = [
        read_retired_shoe(shoe, games[shoe["game"].choice(games)])
        for shoe in saved["retired"].items(house.RETIRED_SHOES_CAP)
    ]
    if not table.seat.is_played_here or why_too_many(table.setup, len(seats)):
        saved["seats"].refuse("cannot be played")
    if saved["open_round"]:
        table.open_round = _open_round(saved["open_round"], table)
    _check_seats(table, saved)
    _check_shoes(table, saved)
    return table


def _mode_loader(key: str, saved: Field) -> Callable[[Field, TableState], Mode]:
    # These two come only with a link that has loaded their code.
    if key == "lesson":
        from pannine.modes.lesson import Student

        return Student.load
    if key == "system":
        from pannine.modes.system import WatchedSystem

        return WatchedSystem.load
    loaders: dict[str, Callable[[Field, TableState], Mode]] = {
        mode.key: mode.load for mode in (Day, Challenge, Match, Training)
    }
    if key not in loaders:
        saved.refuse("is not a mode")
    return loaders[key]


def _open_round(saved: Field, table: Table) -> OpenRound:
    """Deal the round again from the shoe's own record of its cards, as far as it had got."""
    game, live, seats = table.game, table.live, range(len(table.seats))
    betting, owners = (
        [n.whole(0, seats[-1]) for n in saved[key].items(len(seats))]
        for key in ("betting", "owners")
    )
    drew = [choice.flag() for choice in saved["drew"].items(len(seats))]
    opening = len(game.deal.opening_order(len(owners)))
    start = saved["start"].whole() if saved["start"] else live.shoe.dealt - opening
    passed = [place for place in live.passed if place >= start]
    stakes = {
        n: table.seats[n].stakes if n in betting else {}
        for n in (seats if table.shares_hands else owners)
    }
    sound = (
        (game.player.chooses or (game.best_cards and not any(drew)))
        and owners == sorted(set(owners))
        and len(drew) < len(owners) <= table.most_hands
        and owners[len(drew)] == table.playing
        and len(live.burn) <= start == live.shoe.dealt - opening - sum(drew) - len(passed)
        and min(passed, default=live.shoe.dealt) >= start + opening
        and not (live.retired or table.result_on_view)
        and not any(stakes_fault(game, staked) for staked in stakes.values() if staked)
    )
    if not sound:
        saved.refuse("names no hand")
    dealt = OpenRound(game, start, stakes, owners, picking=game.best_cards)
    cards = (
        card
        for place, card in enumerate(live.shoe.first_dealt(live.shoe.dealt))
        if place >= start and place not in passed
    )
    dealt.deal_opening(lambda _slot: next(cards))
    for took_a_card in drew:
        if took_a_card:
            dealt.add(dealt.drawing_slot(), next(cards))
        dealt.turn += 1
    return dealt


def _check_seats(table: Table, saved: Field) -> None:
    """Refuse seats whose fields are each sound, but contradict one another."""
    dealt, bank = table.open_round, table.bank_turn
    if bank.taken and not (
        table.bank_offered_to is not None and table.seats[bank.seat].is_played_here
    ):
        saved["bank_turn"].refuse("names no holder")
    for number, (seat, fields) in enumerate(
        zip(table.seats, saved["seats"].items(house.MOST_SEATS), strict=True)
    ):
        totals, in_play = seat.totals, table.cost(dealt.stakes.get(number, {})) if dealt else 0
        if dealt and bank.taken and number == bank.seat:
            in_play += table.setup.bank_fee or 0
        if seat.bankroll + in_play != table.buy_in * (1 + totals.rebuys) + totals.net:
            fields["bankroll"].refuse("does not agree with the totals")
        if seat.habit and not dealt and seat.stakes != table.simulated_stakes(seat):
            fields["stakes"].refuse("are not its habit's")
        numbers = [played.number for played in seat.history]
        in_order = numbers == sorted(set(numbers)) and max(numbers, default=0) <= table.rounds
        # Changing a table's bets clears its history, so there may be fewer lines than rounds.
        alone = len(table.seats) == 1 and totals.rounds == table.rounds
        unbroken = not alone or numbers == [
            *range(table.rounds - len(numbers) + 1, table.rounds + 1)
        ]
        if not (in_order and unbroken and len(numbers) <= totals.rounds <= table.rounds):
            fields["history"].refuse("does not agree with the totals")
    if table.result_on_view and not _ends_with_the_last_round(table):
        saved["result_on_view"].refuse("names no round of this shoe")


def _ends_with_the_last_round(table: Table) -> bool:
    """Whether the table's last round is the last that the shoe in play dealt."""
    results = [played for played in table.results(table.rounds).values() if not played.bank]
    if not results or any(
        played.game is not table.game or played.dealer != results[0].dealer for played in results
    ):
        return False
    hands = results[:1] if table.shares_hands else results
    cards = [*results[0].dealer, *(card for played in hands for card in played.player)]
    shoe, passed = table.live.shoe, set(table.live.passed)
    seen = [card for place, card in enumerate(shoe.first_dealt(shoe.dealt)) if place not in passed]
    enough = shoe.left + len(passed) + len(cards) >= table.game.longest_round
    return enough and sorted(seen[-len(cards) :]) == sorted(cards)


def _check_shoes(table: Table, saved: Field) -> None:
    """Refuse a shoe that could not have dealt its rounds, or could not deal the next."""
    for key, state in table.games.items():
        game, live, in_play = state.game, state.live, key == table.game_key
        out = live.shoe.dealt - table.open_round.start if table.open_round and in_play else 0
        if live.rounds * 2 * game.opening_cards > live.shoe.dealt - len(live.burn) - out:
            saved["games"].refuse("has a shoe with more rounds than its cards allow")
        if not live.retired and live.shoe.left + out < game.deal.most_cards(
            table.most_hands if in_play else 1
        ):
            saved["games"].refuse("has a shoe too short for a round")
        if live.chosen:
            if live.retired or len(live.arranged) != live.shoe.dealt:
                saved["games"].refuse("has chosen cards in a shoe that has moved on")
            _check_chosen(state, live.chosen, table.open_round if in_play else None)


def _check_chosen(state: GameState, chosen: ChosenHands, dealt: OpenRound | None) -> None:
    """Refuse chosen cards that are still to come, if the shoe no longer holds them."""
    game, arranged = state.game, state.live.arranged
    if dealt is None:
        chosen.check(game, state.setup.decks, arranged)
        return
    chosen.check(game, state.setup.decks, arranged[: dealt.start])
    to_come = chosen.dealer[game.opening_cards :]
    if not dealt.turn:
        to_come += chosen.player[game.opening_cards :]
    state.live.shoe.composition().without(to_come)
