"""The odds of a described shoe, for programs and the command line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from pannine.links.setups import parse_limits
from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import NEEDS_SUITS, tally_round
from pannine.odds.figures import decimal, nearest, percent
from pannine.odds.formula import FORMULA_TERMS, formula_caveat, formula_return, has_formula
from pannine.odds.jackpot import JackpotOdds, in_thousands
from pannine.odds.tally import BetOdds, Outcome
from pannine.rules.cards import Hand, parse_cards, parse_gone, spell
from pannine.rules.composition import Composition, parse_decks
from pannine.rules.draw_rules import basic_strategy
from pannine.rules.errors import InputError
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.loading import GameLike, load_game
from pannine.rules.money import DOLLAR, MAX_AMOUNT, dollars, parse_money
from pannine.rules.pay_lists import read_pays
from pannine.rules.setup import Setup
from pannine.sheets.display import Block, Displayed
from pannine.sheets.returns import return_sheet
from pannine.sheets.sheet import Sheet

_ROUNDED_TERMS = "The formula’s two terms are rounded, so its last digit can differ from ours."

Dollars = str | int | float | Decimal | Fraction
Cards = str | Iterable[str] | None
Pays = str | Mapping[str, str | int | float] | None


@dataclass(frozen=True, repr=False)
class BetReport(Displayed):
    """One bet. `ev` and `variance` are of the net result per unit staked."""

    name: str
    ev: Fraction
    variance: Fraction
    outcomes: tuple[Outcome, ...]
    _odds: BetOdds = field(compare=False)

    def _blocks(self) -> list[Block]:
        return [return_table(self)]


def return_table(bet: BetReport) -> Sheet:
    """Under the bet's house edge."""
    caption = f"{bet.name}: house edge {percent(-bet.ev, 4)}"
    return return_sheet(bet._odds)._replace(caption=caption)


@dataclass(frozen=True)
class JackpotReport:
    """A progressive bet before the deal. Amounts are dollars; returns are per unit staked."""

    meter: Fraction
    exact_return: Fraction
    formula_return: Fraction | None  # None in a game that has no published formula
    formula_caveat: str | None  # why the formula does not hold for this shoe
    break_even: Fraction | None  # None when the jackpot cannot be dealt


@dataclass(frozen=True, repr=False)
class Report(Displayed):
    """The odds of the next round or, when `hand` is given, of the round that holds it."""

    game: str
    decks: int
    cards_left: int
    hand: str
    bets: Mapping[str, BetReport]
    actions: Mapping[str, Mapping[str, Fraction]]  # for a hand that may draw: ev by action and bet
    jackpot: JackpotReport | None
    withheld: Mapping[str, str] = field(default_factory=dict)  # why a bet is not in `bets`
    _rules: Game | None = field(default=None, compare=False)

    def _blocks(self) -> list[Block]:
        game, hand = self._rules, f", holding {self.hand}" if self.hand else ""
        name = game.name if game else self.game
        blocks: list[Block] = [
            f"{name}: {self.decks}-deck shoe, {self.cards_left:,} cards unseen{hand}",
            strategy_note(game) if game else "",
            *map(return_table, self.bets.values()),
        ]
        if self.actions:
            headings = ["Expected value", *(bet.name for bet in self.bets.values())]
            rows = [
                [action.capitalize(), *(decimal(ev, 9) for ev in values.values())]
                for action, values in self.actions.items()
            ]
            blocks.append(Sheet("", headings, rows))
        if game:
            blocks += [
                f"{game.bet[key].name}: withheld. {why}" for key, why in self.withheld.items()
            ]
            blocks += _jackpot_lines(game, self.jackpot) if self.jackpot else []
        return blocks


def strategy_note(game: Game) -> str:
    """What the odds assume of a player who has the choice."""
    return f"Played by basic strategy. {basic_strategy(game)}" if game.player.chooses else ""


def _jackpot_lines(game: Game, jackpot: JackpotReport) -> list[Block]:
    def money(amount: Fraction) -> str:
        return dollars(nearest(amount * DOLLAR), exact=True)

    name = next(bet.name for bet in game.bets if bet.progressive)
    rows = [("Exact return", percent(jackpot.exact_return, 4))]
    if jackpot.formula_return is not None:
        terms = FORMULA_TERMS + in_thousands(jackpot.meter * DOLLAR)
        rows.append(("Published formula", f"{terms} thousand = {percent(jackpot.formula_return)}"))
    never = jackpot.break_even is None
    even = "none, as it cannot be dealt" if never else money(jackpot.break_even or Fraction())
    rows.append(("Break-even jackpot", even))
    caveat = has_formula(game) and (jackpot.formula_caveat or _ROUNDED_TERMS)
    return [Sheet("", (f"{name}'s jackpot", money(jackpot.meter)), rows), caveat or ""]


def analyze(
    game: GameLike,
    *,
    decks: int | str | None = None,
    seen: Cards = "",
    jackpot: Dollars | None = None,
    hand: Cards = "",
    pays: Pays = None,
) -> Report:
    """Exact odds of a game, given by name, by the path of its file or as a `Game`.

    `seen` lists cards gone from the shoe, and `hand` the player's cards, gone as well.
    `jackpot` is in dollars. A player with a choice follows basic strategy.
    Raises `InputError` for a shoe that cannot exist.
    """
    rules = game_with_pays(game, pays)
    deck_count, cents = parse_decks(rules, decks), read_jackpot(rules, jackpot)
    player, gone = parse_cards(_card_text(hand, "hand")), parse_gone(_card_text(seen, "seen"))
    unseen = Composition.of_shoe(rules, deck_count, gone.cards + player, gone.ranks)
    _check_size(rules, player)
    priced = tally_round(rules, unseen, player).price(rules, cents)
    choosing = rules.player.chooses and len(player) == rules.opening_cards
    choices = tally_choices(rules, unseen, player) if choosing else {}
    line = None if player else JackpotOdds.of(priced)
    return Report(
        game=rules.key,
        decks=deck_count,
        cards_left=unseen.size,
        hand=spell(player),
        bets={key: bet_report(odds) for key, odds in priced.items()},
        actions={
            action.value: {key: odds.ev for key, odds in tally.price(rules, cents).items()}
            for action, tally in choices.items()
        },
        jackpot=_jackpot_report(rules, line, cents, deck_count, gone.size) if line else None,
        withheld={key: NEEDS_SUITS for key in rules.bet if key not in priced},
        _rules=rules,
    )


def bet_report(odds: BetOdds) -> BetReport:
    """The public form of a bet's odds."""
    return BetReport(odds.bet.name, odds.ev, odds.variance, odds.outcomes, odds)


def game_with_pays(game: GameLike, pays: Pays) -> Game:
    """A game as a program names it, with pays as in a link or as `{"bet.row": pay}`."""
    if isinstance(pays, Mapping):
        pays = ",".join(f"{row}:{pay}" for row, pay in pays.items())
    if not isinstance(pays, str | None):
        raise InputError(f"pays must be text or a mapping, not {type(pays).__name__}.")
    return read_pays(load_game(game), pays or "")


def read_jackpot(game: Game, jackpot: Dollars | None) -> int:
    """The jackpot in cents: as given, or else at its start."""
    if jackpot is None:
        return game.starting_jackpot
    if game.progressive is None:
        raise InputError(f"{game.name} has no jackpot.")
    return read_dollars(jackpot, "The jackpot")


def read_dollars(amount: Dollars, what: str) -> int:
    """Cents, from dollars as a program or a person gives them."""
    if isinstance(amount, str):
        return parse_money(amount, what)
    try:
        cents = Fraction(amount) * DOLLAR
    except (ValueError, OverflowError, TypeError):
        raise InputError(f"{what} must be an amount of money, not {amount}.") from None
    if cents < 0:
        raise InputError(f"{what} cannot be negative.")
    if cents > MAX_AMOUNT:
        raise InputError(f"{what} is over the limit of {dollars(MAX_AMOUNT)}.")
    return nearest(cents)


def setup_of(
    game: GameLike,
    *,
    decks: int | str | None = None,
    cut: int | str | None = None,
    pays: Pays = None,
    jackpot: Dollars | None = None,
    limits: str | None = None,
) -> Setup:
    """The table that a command's or a public function's arguments describe.

    A `cut` is dealt to, even in a game that is usually shuffled after every round.
    """
    rules = game_with_pays(game, pays)
    if limits is not None:
        rules = rules.with_limits(*parse_limits(str(limits)))
    setup = Setup.typed(rules, decks, cut, None if cut is None else "cut")
    return setup._replace(jackpot=read_jackpot(rules, jackpot))


def _card_text(cards: Cards, what: str) -> str:
    if isinstance(cards, str | None):
        return cards or ""
    # A mapping's keys alone would drop its counts without a word.
    items: list[object] = [cards]
    if isinstance(cards, Iterable) and not isinstance(cards, Mapping | bytes):
        items = list(cards)
    for item in items:
        if not isinstance(item, str):
            raise InputError(
                f"{what} must be text such as 'Ks 5d', or a list of such, "
                f"not {type(item).__name__}."
            )
    return " ".join(map(str, items))


def _check_size(game: Game, player: Hand) -> None:
    sizes = sorted({game.opening_cards, game.most_cards(Side.PLAYER)})
    if player and len(player) not in sizes:
        raise InputError(
            f"A hand in {game.name} has {' or '.join(map(str, sizes))} cards, not {len(player)}."
        )


def _jackpot_report(
    game: Game, line: JackpotOdds, jackpot: int, decks: int, cards_gone: int
) -> JackpotReport:
    break_even = line.break_even()
    return JackpotReport(
        meter=Fraction(jackpot, DOLLAR),
        exact_return=line.return_at(jackpot),
        formula_return=formula_return(jackpot) if has_formula(game) else None,
        formula_caveat=formula_caveat(game, decks, cards_gone),
        break_even=None if break_even is None else break_even / DOLLAR,
    )
