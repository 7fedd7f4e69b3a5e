"""The odds of a described shoe, for programs and the command line."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from pannine.odds.counting import count_choices, count_hand, count_round
from pannine.odds.jackpot import JackpotOdds, formula_caveat, formula_return
from pannine.odds.tally import BetOdds, Outcome
from pannine.rules.cards import Hand, parse_cards, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import MAX_DECKS, Game
from pannine.rules.games import find_game
from pannine.rules.money import DOLLAR, MAX_AMOUNT, dollars, parse_money, parse_whole
from pannine.rules.pan9 import basic_action

Dollars = str | int | float | Decimal | Fraction


@dataclass(frozen=True)
class BetReport:
    """One bet. `ev` and `variance` are of the net result per unit staked."""

    name: str
    ev: Fraction
    variance: Fraction
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class JackpotReport:
    """Triple Match before the deal. Amounts are dollars; returns are per unit staked."""

    meter: Fraction
    exact_return: Fraction
    formula_return: Fraction
    formula_caveat: str | None  # why the formula does not hold for this shoe
    break_even: Fraction | None  # None when the jackpot cannot be dealt


@dataclass(frozen=True)
class Report:
    """The odds of the next round or, when `hand` is given, of the round that holds it."""

    game: str
    decks: int
    cards_left: int
    hand: str
    bets: Mapping[str, BetReport]
    actions: Mapping[str, Mapping[str, Fraction]]  # for a hand that may draw: ev by action and bet
    jackpot: JackpotReport | None


def analyze(
    game: str,
    *,
    decks: int | str | None = None,
    seen: str = "",
    jackpot: Dollars | None = None,
    hand: str = "",
) -> Report:
    """Exact odds of `ez9` or `pan9`, the latter played by basic strategy.

    `seen` lists cards gone from the shoe, and `hand` the player's cards, gone as well.
    `jackpot` is the meter in dollars. Raises `InputError` for a shoe that cannot exist.
    """
    rules = find_game(game)
    deck_count = (
        rules.default_decks if decks is None else parse_whole(str(decks), "Decks", 1, MAX_DECKS)
    )
    meter = read_meter(rules, jackpot)
    player = parse_cards(hand)
    gone = parse_cards(seen) + player
    unseen = Composition.of_shoe(rules, deck_count, gone)
    priced, actions = _price(rules, unseen, player, meter)
    line = None if player else JackpotOdds.of(priced)
    return Report(
        game=rules.key,
        decks=deck_count,
        cards_left=unseen.size,
        hand=spell(player),
        bets={
            key: BetReport(odds.bet.name, odds.ev, odds.variance, odds.outcomes)
            for key, odds in priced.items()
        },
        actions={
            action: {key: odds.ev for key, odds in bets.items()} for action, bets in actions.items()
        },
        jackpot=_jackpot_report(line, meter, formula_caveat(rules, deck_count, len(gone)))
        if line
        else None,
    )


def read_meter(game: Game, jackpot: Dollars | None) -> int:
    """The meter in cents: as given, or else at its start."""
    if jackpot is None:
        return game.starting_jackpot
    if game.progressive is None:
        raise InputError(f"{game.name} has no jackpot.")
    if isinstance(jackpot, str):
        return parse_money(jackpot, "The jackpot")
    try:
        cents = Fraction(jackpot) * DOLLAR
    except (ValueError, OverflowError):
        raise InputError(f"The jackpot must be an amount of money, not {jackpot}.") from None
    if cents < 0:
        raise InputError("The jackpot cannot be negative.")
    if cents > MAX_AMOUNT:
        raise InputError(f"The jackpot is over the limit of {dollars(MAX_AMOUNT)}.")
    return round(cents)


def _price(
    game: Game, unseen: Composition, player: Hand, meter: int
) -> tuple[dict[str, BetOdds], dict[str, dict[str, BetOdds]]]:
    if not player:
        return count_round(game, unseen).price(game, meter), {}
    if len(player) == 3:
        return count_hand(game, unseen, player).price(game, meter), {}
    if not (game.offers_draw and len(player) == 2):
        sizes = "2 or 3" if game.offers_draw else "3"
        raise InputError(f"A hand in {game.name} has {sizes} cards, not {len(player)}.")
    actions = {
        action: tally.price(game, meter) for action, tally in count_choices(unseen, player).items()
    }
    return actions[basic_action(player)], actions


def _jackpot_report(line: JackpotOdds, meter: int, caveat: str | None) -> JackpotReport:
    break_even = line.break_even()
    return JackpotReport(
        meter=Fraction(meter, DOLLAR),
        exact_return=line.return_at(meter),
        formula_return=formula_return(meter),
        formula_caveat=caveat,
        break_even=None if break_even is None else break_even / DOLLAR,
    )
