"""Reading a saved seat: its player, chips, totals, decisions and history."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pannine.play import house
from pannine.play.coach import Accuracy, Advice, Decision, Grade, Reason
from pannine.play.habits import HABITS
from pannine.play.names import parse_name
from pannine.play.rarity import HeldHand
from pannine.play.rounds import Banked, Round
from pannine.play.seat import Chips, Seat, Sitting
from pannine.play.totals import CurvePoint, Totals
from pannine.rules.bets import Stakes
from pannine.rules.cards import parse_cards
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Action
from pannine.rules.fields import Field
from pannine.rules.game import Game
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.sequence import dealing_order
from pannine.rules.settlement import stakes_fault
from pannine.storage.saves.game_states import read_points

Games = Mapping[str, Game]

_PICK = re.compile("012?|[01]2")
_NUMBER = "[0-9]{1,40}"
_LINE = re.compile(
    rf"(?P<number>{_NUMBER}) \S+ (?P<decks>{_NUMBER}) (?P<stakes>[0-9]{{1,8}}(?:,[0-9]{{1,8}})*) "
    rf"(?P<player>\w+) (?P<dealer>\w+) (?P<jackpot>{_NUMBER}) (?P<bankroll>{_NUMBER})"
    rf"(?P<for_all> for-all)?(?: fee=(?P<fee>{_NUMBER}))?"
    rf"(?: bank=(?P<bank>{_NUMBER},{_NUMBER},-?{_NUMBER}))?"
)
_MOST_STEPS = 1_000  # of a system's memory: no bankroll lasts through so many losses


def read_seat(saved: Field, games: Games, game: Game) -> Seat:
    """A seat at a table that has these games, of which `game` is being played."""
    left = saved["other_chips"].members()
    if not left.keys() <= games.keys():
        saved["other_chips"].refuse("names an unknown game")
    name, sitting = saved["name"].text(), saved["sitting"]
    stakes, undo = _chips(saved, game)
    seat = Seat(
        bankroll=saved["bankroll"].whole(),
        name=name and parse_name(name),
        absent=saved["absent"].flag(),
        stakes=stakes,
        undo=undo,
        other_chips={key: _chips(chips, games[key]) for key, chips in left.items()},
        history=[_round(line.text(), games) for line in saved["history"].items(house.HISTORY_CAP)],
        totals=_totals(saved["totals"]),
        accuracy=_accuracy(saved, games),
        review=_decision(saved["review"], games) if saved["review"] else None,
        sitting=Sitting(
            _totals(sitting["start"]),
            HeldHand.load(sitting["best"]) if sitting["best"] else None,
            sitting["over"].flag(),
        ),
    )
    if min(seat.sitting_totals.rounds, seat.sitting_totals.variance) < 0:
        sitting.refuse("began after the last round")
    if habit := saved["habit"]:
        habits = {known.key: known for known in HABITS}
        seat.habit = habits[habit["key"].choice(habits)]
        steps = seat.habit.system.steps
        most = len(steps) - 1 if steps else 2**_MOST_STEPS
        seat.memory = tuple(number.whole(0, most) for number in habit["memory"].items(1))
        if not seat.memory:
            habit["memory"].refuse("is empty")
    return seat


def _chips(saved: Field, game: Game) -> Chips:
    undo = [_stakes(stakes, game) for stakes in saved["undo"].items(house.UNDO_CAP)]
    return Chips(_stakes(saved["stakes"], game), undo)


def _round(line: str, games: Games) -> Round:
    game = games.get(line.partition(" ")[2].partition(" ")[0])
    if game is None:
        raise InputError(f"{quote(line)} is not a round.")
    return _round_of(game.for_one_hand, line)


# A tab that follows another's play reads the whole history again after every press.
@lru_cache(maxsize=house.MOST_SEATS * (house.HISTORY_CAP + 1))
def _round_of(game: Game, line: str) -> Round:
    """Read `Round.line`, refusing a round that the rules could not have dealt."""
    match = _LINE.fullmatch(line)
    if not match or match["stakes"].count(",") + 1 != len(game.bets):
        raise InputError(f"{quote(line)} is not a round.")
    game = (match["for_all"] and game.for_several_hands) or game
    amounts = zip(game.bet, map(int, match["stakes"].split(",")), strict=True)
    stakes = {bet: cents for bet, cents in amounts if cents}
    player, dealer, decks = (
        parse_cards(match["player"]),
        parse_cards(match["dealer"]),
        int(match["decks"]),
    )
    Composition.of_shoe(game, decks, player + dealer)
    if (stakes and stakes_fault(game, stakes)) or not dealing_order(game, player, dealer):
        raise InputError(f"Round {match['number']} is not one that {game.name} can deal.")
    money = (int(match["jackpot"]), int(match["bankroll"]), int(match["fee"] or 0))
    bank = Banked(*map(int, match["bank"].split(","))) if match["bank"] else None
    return Round(int(match["number"]), game, decks, stakes, player, dealer, *money, bank)


def _stakes(saved: Field, game: Game) -> Stakes:
    stakes = {bet: cents.whole() for bet, cents in saved.members().items()}
    if stakes_fault(game, stakes, complete=False):
        saved.refuse("breaks the table's limits")
    return stakes


def _decision(saved: Field, games: Games) -> Decision:
    game, hand, given = games[saved["game"].choice(games)], saved["hand"].cards(), saved["advice"]
    if len(hand) != game.opening_cards or any(card.rank not in game.ranks for card in hand):
        saved["hand"].refuse(f"is not a hand of {game.name}")
    if not (game.player.chooses if given else game.best_cards):
        saved.refuse(f"is not a decision of {game.name}")
    stakes = _stakes(saved["stakes"], game)
    if not given:
        places = tuple(map(int, saved["chosen"].text(_PICK)))
        if places[-1] >= len(hand):
            saved["chosen"].refuse("is not one of its choices")
        return Decision(game, hand, stakes, places, None)
    best = Action(given["best"].choice(tuple(Action)))
    reason = Reason(given["reason"].choice(tuple(Reason)))
    if bool(reason) == (best is game.basic_action(hand)):
        given["reason"].refuse("does not agree with basic strategy")
    chosen = Action(saved["chosen"].choice(tuple(Action)))
    return Decision(game, hand, stakes, chosen, Advice(best, given["cost"].whole(), reason))


def _accuracy(saved: Field, games: Games) -> Accuracy:
    counted = saved["grades"].members()
    if not counted.keys() <= games.keys():
        saved["grades"].refuse("names an unknown game")
    return Accuracy(
        {key: {grade: counts[grade].whole() for grade in Grade} for key, counts in counted.items()},
        [_decision(mistake, games) for mistake in saved["mistakes"].items(house.MISTAKES_CAP)],
    )


def _totals(saved: Field) -> Totals:
    curve = [CurvePoint(*point) for point in read_points(saved["curve"], len(CurvePoint._fields))]
    if any(point.variance < 0 for point in curve):
        saved["curve"].refuse("has a negative variance")
    return Totals(
        rounds=saved["rounds"].whole(0, MAX_AMOUNT),
        staked=saved["staked"].whole(),
        net=saved["net"].signed(),
        rebuys=saved["rebuys"].whole(),
        fees=saved["fees"].whole(),
        edge=saved["edge"].signed(),
        decisions=saved["decisions"].signed(),
        bank=saved["bank"].signed(),
        bank_rounds=saved["bank_rounds"].whole(),
        bank_at_risk=saved["bank_at_risk"].whole(),
        variance=saved["variance"].whole(),
        regret=saved["regret"].whole(),
        best_case=saved["best_case"].signed(),
        curve=curve,
    )
