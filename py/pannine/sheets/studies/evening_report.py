"""An evening of a betting system, for programs and the command line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pannine.play.house import BUY_IN
from pannine.rules.loading import GameLike
from pannine.rules.money import DOLLAR, write_hundredths
from pannine.rules.systems import FLAT, USUAL_ROUNDS, SystemPlay
from pannine.sheets.counts import Measured, measured
from pannine.sheets.display import Block, Displayed
from pannine.sheets.odds import Dollars, Pays, read_dollars, setup_of, strategy_note
from pannine.sheets.studies import evening as sheets
from pannine.studies.evening.comparison import Comparison, compare
from pannine.studies.evening.outlook import PERCENTILES, Outlook
from pannine.studies.evening.plan import Plan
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
    rounds: int | str = USUAL_ROUNDS,
    stop_win: Dollars | None = None,
    stop_loss: Dollars | None = None,
    decks: int | str | None = None,
    pays: Pays = None,
    jackpot: Dollars | None = None,
    limits: str | None = None,
    seed: str = "lab",
    progress: Callable[[float], object] | None = None,
) -> EveningReport:
    """An evening of a betting system on one bet: exactly where that is affordable, else simulated.

    `system` is a name such as `martingale`, or a progression such as `loss:1,2,4`. `follow` is
    `last` or `opposite`. It may take some seconds, and calls `progress` with the share done.
    Raises `InputError` for anything that it cannot honour.
    """
    setup = setup_of(game, decks=decks, pays=pays, jackpot=jackpot, limits=limits)
    keys = {"bet": bet, "system": system, "follow": follow, "evening": rounds}
    amounts = {
        "unit": (unit, "The unit"),
        "stop_win": (stop_win, "The stop-win"),
        "stop_loss": (stop_loss, "The stop-loss"),
    }
    for key, (amount, what) in amounts.items():
        keys[key] = None if amount is None else write_hundredths(read_dollars(amount, what))
    given = {key: str(value) for key, value in keys.items() if value is not None}
    play = SystemPlay.typed(setup.game, given, read_dollars(bankroll, "The bankroll"))
    for done, better in compare(Plan.of_system(Scenario.of(setup), play), seed):
        if better:
            found = better
        if progress:
            progress(done)
    return _report(play, found)


def _report(play: SystemPlay, found: Comparison) -> EveningReport:
    outlook: Outlook = found["outlook"]
    flat = found["flat"] and _report(
        play._replace(system=FLAT), {**found, "outlook": found["flat"], "flat": None}
    )

    def chance(estimate: Estimate) -> Measured:
        """Wilson's interval is lopsided near 0 and 1, so the error comes from its whole width."""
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
        verdict=f"{sheets.verdict(play, outlook)[0]} {sheets.caveat(found)}".strip(),
        _shown=(
            sheets.evening_sheet(found, play),
            sheets.percentiles_sheet(found, play),
            sheets.rule_of(play),
            strategy_note(play.game),
        ),
    )
