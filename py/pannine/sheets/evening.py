"""An evening of a betting system, for programs and the command line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pannine.odds.progress import final_result
from pannine.play.house import BUY_IN
from pannine.rules.errors import InputError
from pannine.rules.loading import GameLike
from pannine.rules.money import DOLLAR, write_hundredths
from pannine.rules.systems import FLAT, MAX_ROUNDS, SystemPlay
from pannine.rules.visit import USUAL_PACE, parse_hours, parse_pace, rounds_in
from pannine.sheets.counts import Measured, measured
from pannine.sheets.display import Block, Displayed
from pannine.sheets.odds import Dollars, Pays, read_dollars, setup_of, strategy_note
from pannine.sheets.studies import evening as sheets
from pannine.studies.evening.comparison import Comparison, compare
from pannine.studies.evening.model import Evening
from pannine.studies.evening.outlook import PERCENTILES, Outlook
from pannine.studies.intervals import Z95, Estimate
from pannine.studies.scenario import Scenario


@dataclass(frozen=True, repr=False)
class EveningReport(Displayed):
    """How an evening ends. Money is dollars, and each figure is a float with a standard `error`."""

    game: str
    bet: str
    system: str
    exact: bool  # or else simulated
    ahead: Measured  # this and the next three are chances
    reached: Measured
    broke: Measured
    stopped: Measured
    mean: Measured  # net result
    staked: Measured  # mean total
    rounds_played: Measured
    percentiles: Mapping[int, float]  # of the net result
    flat: "EveningReport | None"  # the same evening of flat betting, unless this is that
    verdict: str
    rounds: int = 0  # the most that are played
    fee: float = 0  # for each round
    fees_paid: float = 0  # on average; `mean` is after them
    # The same evening with no fee if it has one, and else with the fee that card rooms charge.
    other_fee: "EveningReport | None" = None
    _shown: tuple[Block, ...] = field(default=(), compare=False)

    def _blocks(self) -> list[Block]:
        return [self.verdict, *self._shown]


def analyze_evening(
    game: GameLike,
    *,
    bet: str | None = None,
    system: str = FLAT.key,
    follow: str | None = None,
    unit: Dollars | None = None,
    bankroll: Dollars = BUY_IN // DOLLAR,
    rounds: int | str | None = None,
    hours: float | str | None = None,
    pace: int | str | None = None,
    fee: Dollars | None = None,
    stop_win: Dollars | None = None,
    stop_loss: Dollars | None = None,
    decks: int | str | None = None,
    pays: Pays = None,
    jackpot: Dollars | None = None,
    limits: str | None = None,
    seed: str = "lab",
    progress: Callable[[float], object] | None = None,
) -> EveningReport:
    """How an evening of a betting system ends: exactly where that is affordable, else simulated.

    Args:
        game: A built-in game's name, a game file's path, or a `Game`.
        bet: The bet that the system stakes on; by default the game's headline bet.
        system: A name such as `"martingale"`, or a progression such as `"loss:1,2,4"`.
        follow: `"last"` to bet on the last winner, or `"opposite"` to bet against it.
        unit: The system's first stake in dollars; by default the bet's minimum.
        bankroll: The dollars brought.
        rounds: The most rounds to play; by default 100.
        hours: The length of the evening, in place of `rounds`.
        pace: Rounds an hour, with `hours`; by default 60.
        fee: The dollars charged for each hand.
        stop_win: Stop once this many dollars ahead.
        stop_loss: Stop once this many dollars behind.
        decks: As `analyze` takes it, and so are `pays` and `jackpot`.
        limits: Other limits on the main bets, such as `"10,100"`.
        seed: Fixes an answer that has to be simulated.
        progress: Called now and then with the share of the work that is done.

    Raises:
        InputError: An argument cannot be honoured, or the bankroll cannot cover one round.

    >>> night = analyze_evening("ez9", unit=10, bankroll=300, rounds=160, fee=1)
    >>> f"{night.broke:.2%} go broke, and {night.other_fee.broke:.2%} without the fee"
    '28.07% go broke, and 2.56% without the fee'
    """
    setup = setup_of(game, decks=decks, pays=pays, jackpot=jackpot, limits=limits, fee=fee)
    keys = {"bet": bet, "system": system, "follow": follow, "evening": _rounds(rounds, hours, pace)}
    amounts = {
        "unit": (unit, "The unit"),
        "stop_win": (stop_win, "The stop-win"),
        "stop_loss": (stop_loss, "The stop-loss"),
    }
    for key, (amount, what) in amounts.items():
        keys[key] = None if amount is None else write_hundredths(read_dollars(amount, what))
    given = {key: str(value) for key, value in keys.items() if value is not None}
    play = SystemPlay.typed(setup.game, given, read_dollars(bankroll, "The bankroll"), setup.fee)
    evening = Evening.of_system(Scenario.of(setup), play)
    return _report(play, final_result(compare(evening, seed), progress))


def _rounds(rounds: int | str | None, hours: object, pace: object) -> int | str | None:
    if hours is None:
        if pace is not None:
            raise InputError("A pace says how many rounds an hour holds: give the hours too.")
        return rounds
    if rounds is not None:
        raise InputError("Give the rounds or the hours, not both.")
    an_hour = USUAL_PACE if pace is None else parse_pace(str(pace))
    return rounds_in(parse_hours(str(hours)), an_hour, MAX_ROUNDS)


def _alone(found: Comparison, outlook: Outlook) -> Comparison:
    return {**found, "outlook": outlook, "flat": None, "other_fee": None}


def _report(play: SystemPlay, found: Comparison) -> EveningReport:
    outlook: Outlook = found["outlook"]
    flat = found["flat"] and _report(play._replace(system=FLAT), _alone(found, found["flat"]))
    other = found["other_fee"]
    other_fee = other and _report(play._replace(fee=other["fee"]), _alone(found, other))
    verdicts = sheets.verdict(play, outlook)[0], sheets.fee_verdict(found, play)[0]

    def chance(estimate: Estimate) -> Measured:
        # Wilson's interval is lopsided near 0 and 1, so the error comes from its whole width.
        number = measured(estimate)
        number.error = (estimate["high"] - estimate["low"]) / (2 * Z95)
        return number

    percentiles = (estimate["value"] / DOLLAR for estimate in outlook["percentiles"])
    return EveningReport(
        game=play.game.key,
        bet=play.bet,
        system=play.system.key,
        exact=not outlook["evenings"],
        ahead=chance(outlook["ahead"]),
        reached=chance(outlook["reached"]),
        broke=chance(outlook["broke"]),
        stopped=chance(outlook["stopped"]),
        mean=measured(outlook["mean"], DOLLAR),
        staked=measured(outlook["staked"], DOLLAR),
        rounds_played=measured(outlook["rounds_played"]),
        percentiles=dict(zip(PERCENTILES, percentiles, strict=True)),
        flat=flat,
        verdict=" ".join(filter(None, [*verdicts, sheets.caveat(found)])),
        rounds=play.rounds,
        fee=play.fee / DOLLAR,
        fees_paid=play.fee * outlook["rounds_played"]["value"] / DOLLAR,
        other_fee=other_fee,
        _shown=(
            sheets.evening_sheet(found, play),
            sheets.percentiles_sheet(found, play),
            sheets.rule_of(play),
            strategy_note(play.game),
        ),
    )
