"""The odds of a described shoe, for programs and the command line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from pannine.links.setups import parse_limits
from pannine.odds.card_room import RoundCost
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
from pannine.rules.visit import least_main_stakes, parse_stakes
from pannine.sheets.display import Block, Displayed
from pannine.sheets.returns import return_sheet
from pannine.sheets.sheet import Sheet, chance
from pannine.studies.jackpot_life import JackpotLife
from pannine.studies.scenario import Scenario

_ROUNDED_TERMS = "The formula’s two terms are rounded, so its last digit can differ from ours."

Dollars = str | int | float | Decimal | Fraction
Cards = str | Iterable[str] | None
Pays = str | Mapping[str, str | int | float] | None


@dataclass(frozen=True, repr=False)
class BetReport(Displayed):
    """One bet's exact odds. `ev` and `variance` are of the net result per unit staked."""

    name: str
    ev: Fraction
    variance: Fraction
    outcomes: tuple[Outcome, ...]
    _odds: BetOdds = field(compare=False)

    def _blocks(self) -> list[Block]:
        return [return_table(self)]


def return_table(bet: BetReport) -> Sheet:
    """A bet's return table, captioned with its house edge."""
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
    mean_meter: Fraction | None = None  # in the long run, with every round dealt from this shoe
    reaches_break_even: float | None = None  # the chance that it does so before it is won


@dataclass(frozen=True)
class CostReport:
    """The expected cost of a round in a card room, and the value of banking it, in dollars."""

    staked: Fraction
    on_stakes: Fraction  # the expected loss
    fee: Fraction
    cost: Fraction  # those two together
    share: Fraction  # the cost, as a share of the stakes
    bank_value: Fraction | None  # of banking the stakes, after the bank's fee; None without one
    bank_break_even: Fraction | None  # the stakes that repay that fee, if any do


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
    round_cost: CostReport | None = None  # where stakes or a fee were given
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
        if self.round_cost:
            blocks.append(_cost_sheet(self.round_cost))
        return blocks


def strategy_note(game: Game) -> str:
    """What the odds assume of a player who has the choice."""
    return f"Played by basic strategy. {basic_strategy(game)}" if game.player.chooses else ""


def _money(amount: Fraction) -> str:
    return dollars(nearest(amount * DOLLAR), exact=True)


def _cost_sheet(cost: CostReport) -> Sheet:
    rows = [
        ("Lost on the stakes", _money(cost.on_stakes)),
        ("Fee", _money(cost.fee)),
        ("Cost of a round", _money(cost.cost)),
        ("As a share of the stakes", percent(cost.share)),
    ]
    if cost.bank_value is not None:
        even = "never" if cost.bank_break_even is None else _money(cost.bank_break_even)
        rows += [
            ("Value of banking it", _money(cost.bank_value)),
            ("The bank breaks even at", even),
        ]
    return Sheet("", ("The average round, staking", _money(cost.staked)), rows)


def _jackpot_lines(game: Game, jackpot: JackpotReport) -> list[Block]:
    name = next(bet.name for bet in game.bets if bet.progressive)
    rows = [("Exact return", percent(jackpot.exact_return, 4))]
    if jackpot.formula_return is not None:
        terms = FORMULA_TERMS + in_thousands(jackpot.meter * DOLLAR)
        rows.append(("Published formula", f"{terms} thousand = {percent(jackpot.formula_return)}"))
    never = jackpot.break_even is None
    even = "none, as it cannot be dealt" if never else _money(jackpot.break_even or Fraction())
    rows.append(("Break-even jackpot", even))
    if jackpot.mean_meter is not None:
        rows.append(("Average jackpot", _money(jackpot.mean_meter)))
    if jackpot.reaches_break_even is not None:
        rows.append(("Jackpots that reach break-even", chance(jackpot.reaches_break_even).text))
    caveat = has_formula(game) and (jackpot.formula_caveat or _ROUNDED_TERMS)
    return [Sheet("", (f"{name}'s jackpot", _money(jackpot.meter)), rows), caveat or ""]


def analyze(
    game: GameLike,
    *,
    decks: int | str | None = None,
    seen: Cards = "",
    jackpot: Dollars | None = None,
    hand: Cards = "",
    pays: Pays = None,
    limits: str | None = None,
    stakes: str | None = None,
    fee: Dollars | None = None,
    bank: Dollars | None = None,
) -> Report:
    """The exact odds of the next round, or of the round that holds a given hand.

    Args:
        game: A built-in game's name, a game file's path, or a `Game`.
        decks: The decks in the full shoe; by default the game's usual number.
        seen: Cards gone from the shoe, such as `"Ks 5d"`, or ranks alone.
        jackpot: The jackpot in dollars; by default its reset.
        hand: The player's cards, which are gone as well. A choice follows basic strategy.
        pays: Other pays, as `"tie.tie:8"` or `{"tie.tie": 8}`.
        limits: Other limits on the main bets, such as `"10,100"`.
        stakes: A round to give the cost of, such as `"main:10"`; by default the least main bet.
        fee: The dollars charged for each hand.
        bank: The dollars that the bank's holder pays, to value banking those stakes.

    Raises:
        InputError: An argument cannot be honoured, such as cards that the shoe never held.

    >>> report = analyze("ez9", stakes="main:10", fee=1)
    >>> f"edge {float(-report.bets['main'].ev):.2%}, cost {float(report.round_cost.share):.2%}"
    'edge 2.85%, cost 12.85%'
    """
    rules = game_with_pays(game, pays, limits)
    deck_count, cents = parse_decks(rules, decks), read_jackpot(rules, jackpot)
    player, gone = parse_cards(_card_text(hand, "hand")), parse_gone(_card_text(seen, "seen"))
    unseen = Composition.of_shoe(rules, deck_count, gone.cards + player, gone.ranks)
    _check_size(rules, player)
    priced = tally_round(rules, unseen, player).price(rules, cents)
    choosing = rules.player.chooses and len(player) == rules.opening_cards
    choices = tally_choices(rules, unseen, player) if choosing else {}
    setup = Setup.usual(rules, deck_count)._replace(jackpot=cents, fee=read_fee(fee))
    costed = any(given is not None for given in (stakes, fee, bank))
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
        jackpot=_jackpot_report(setup, unseen, line) if line else None,
        withheld={key: NEEDS_SUITS for key in rules.bet if key not in priced},
        round_cost=_cost_report(setup, priced, stakes, bank) if costed else None,
        _rules=rules,
    )


def bet_report(odds: BetOdds) -> BetReport:
    """The public form of a bet's odds."""
    return BetReport(odds.bet.name, odds.ev, odds.variance, odds.outcomes, odds)


def game_with_pays(game: GameLike, pays: Pays, limits: str | None = None) -> Game:
    """A game as a program names it, with pays as in a link or as `{"bet.row": pay}`."""
    if isinstance(pays, Mapping):
        pays = ",".join(f"{row}:{pay}" for row, pay in pays.items())
    if not isinstance(pays, str | None):
        raise InputError(f"pays must be text or a mapping, not {type(pays).__name__}.")
    rules = read_pays(load_game(game), pays or "")
    return rules if limits is None else rules.with_limits(*parse_limits(str(limits)))


def read_jackpot(game: Game, jackpot: Dollars | None) -> int:
    """The jackpot in cents: as given, or else at its start."""
    if jackpot is None:
        return game.starting_jackpot
    if game.progressive is None:
        raise InputError(f"{game.name} has no jackpot.")
    return read_dollars(jackpot, "The jackpot")


def read_fee(fee: Dollars | None, what: str = "The fee") -> int:
    """The cents charged for a hand; 0 for None."""
    return 0 if fee is None else read_dollars(fee, what)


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
    fee: Dollars | None = None,
) -> Setup:
    """The table that a command's or a public function's arguments describe.

    A `cut` is dealt to, even in a game that is usually shuffled after every round.
    """
    rules = game_with_pays(game, pays, limits)
    setup = Setup.typed(rules, decks, cut, None if cut is None else "cut")
    return setup._replace(jackpot=read_jackpot(rules, jackpot), fee=read_fee(fee))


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


def _jackpot_report(setup: Setup, unseen: Composition, line: JackpotOdds) -> JackpotReport:
    game, jackpot, break_even = setup.game, setup.jackpot, line.break_even()
    life = JackpotLife.of(Scenario(setup, unseen, game.least_stakes))
    mean = life and life.mean_jackpot
    return JackpotReport(
        meter=Fraction(jackpot, DOLLAR),
        exact_return=line.return_at(jackpot),
        formula_return=formula_return(jackpot) if has_formula(game) else None,
        formula_caveat=formula_caveat(game, setup.decks, setup.full.size - unseen.size),
        break_even=None if break_even is None else break_even / DOLLAR,
        mean_meter=None if mean is None else mean / DOLLAR,
        reaches_break_even=life.chance_to_reach(break_even) if life and break_even else None,
    )


def _cost_report(
    setup: Setup, odds: Mapping[str, BetOdds], written: str | None, bank: Dollars | None
) -> CostReport:
    game = setup.game
    stakes = least_main_stakes(game) if written is None else parse_stakes(game, str(written))
    for key in stakes.keys() - odds.keys():
        raise InputError(f"{game.bet[key].name} cannot be priced. {NEEDS_SUITS}")
    cost, value, break_even = RoundCost.of(odds, stakes, setup.fee), None, None
    if bank is not None:
        bank_fee = read_fee(bank, "The bank's fee")
        # The room keeps the side bets, so a player banks only the main ones.
        main = {bet.key: stakes[bet.key] for bet in game.main_bets if bet.key in stakes}
        covered = RoundCost.of(odds, main, 0)
        value, break_even = covered.bank_value(bank_fee), covered.bank_break_even(bank_fee)
    return CostReport(
        staked=Fraction(cost.staked, DOLLAR),
        on_stakes=cost.on_stakes / DOLLAR,
        fee=Fraction(cost.fee, DOLLAR),
        cost=cost.total / DOLLAR,
        share=cost.share,
        bank_value=None if value is None else value / DOLLAR,
        bank_break_even=None if break_even is None else break_even / DOLLAR,
    )
