"""Betting systems: what each stakes next, and when an evening of one is over."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from pannine.rules.bets import Bet, Stakes
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Side, Winner
from pannine.rules.game import MAX_STAKE, Game
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars, parse_money, parse_whole, write_hundredths
from pannine.rules.normalise import as_it_looks, loosely

MAX_ROUNDS = 10_000
USUAL_ROUNDS = 100
MAX_STEPS = 40  # of a person's own progression
FOLLOWING = ("last", "opposite")
# A link's keys for a `SystemPlay`, but for `bankroll`, which any guest table may have.
SYSTEM_KEYS = ("system", "bet", "unit", "follow", "stop_win", "stop_loss", "evening")

Memory = tuple[int, ...]  # all that a system remembers of the rounds so far


class System(NamedTuple):
    """A rule for the stake on one bet, in units. A push changes nothing."""

    key: str  # as in a link
    name: str
    rule: str
    start: Memory
    units: Callable[[Memory], int]
    after: Callable[[Memory, bool], Memory]  # a win, or a loss
    steps: tuple[int, ...] = ()  # of a progression

    @property
    def in_words(self) -> str:
        """The rule, in the player's language."""
        return tr(self.rule, steps=", ".join(map(str, self.steps)))


def _progression(key: str, name: str, rule: str, steps: tuple[int, ...], *, on_win: bool) -> System:
    def after(place: Memory, won: bool) -> Memory:
        return ((place[0] + 1) % len(steps) if won == on_win else 0,)

    return System(key, name, rule, (0,), lambda place: steps[place[0]], after, steps)


@lru_cache(maxsize=64)
def _fibonacci(place: Memory) -> int:
    this, following = 1, 1
    for _ in range(place[0]):
        this, following = following, this + following
        if this > MAX_STAKE:  # every table cuts it, however much larger it is
            break
    return this


_LABOUCHERE = (1, 2, 3, 4)


def _ends(numbers: Memory) -> int:
    return numbers[0] + numbers[-1] if len(numbers) > 1 else numbers[0]


_ON_WINS = translatable(
    "Stake {steps} units, moving on after each win. Start again after a loss, or after the last."
)
_ON_LOSSES = translatable(
    "Stake {steps} units, moving on after each loss. Start again after a win, or after the last."
)
FLAT = _progression(
    "flat", translatable("Flat"), translatable("Stake one unit every round."), (1,), on_win=True
)
MARTINGALE = System(
    "martingale",
    translatable("Martingale"),
    translatable("Start at one unit. Double after a loss, and go back to one after a win."),
    (1,),
    lambda units: units[0],
    lambda units, won: (1 if won else 2 * units[0],),
)
SYSTEMS = {
    system.key: system
    for system in (
        FLAT,
        MARTINGALE,
        _progression("paroli", translatable("Paroli"), _ON_WINS, (1, 2, 4), on_win=True),
        _progression("1326", "1-3-2-6", _ON_WINS, (1, 3, 2, 6), on_win=True),
        System(
            "dalembert",
            translatable("D’Alembert"),
            translatable("Start at one unit. Add one after a loss, and take one off after a win."),
            (1,),
            lambda units: units[0],
            lambda units, won: (max(1, units[0] - 1) if won else units[0] + 1,),
        ),
        System(
            "fibonacci",
            translatable("Fibonacci"),
            translatable(
                "Stake 1, 1, 2, 3, 5… units: one place on after a loss, two back after a win."
            ),
            (0,),
            _fibonacci,
            lambda place, won: (max(0, place[0] - 2) if won else place[0] + 1,),
        ),
        System(
            "labouchere",
            translatable("Labouchère"),
            translatable(
                "Stake the first plus the last of the list 1, 2, 3, 4, in units. A win strikes "
                "both out, and a loss adds the stake to the end. An empty list starts afresh."
            ),
            _LABOUCHERE,
            _ends,
            lambda listed, won: (listed[1:-1] or _LABOUCHERE) if won else (*listed, _ends(listed)),
        ),
    )
}
_OWN = re.compile(r"\s*(win|loss)\s*:(.*)", re.IGNORECASE | re.DOTALL)


def parse_system(text: str) -> System:
    """One of `SYSTEMS`, or a progression that moves on after each `win:1,3,2,6` or `loss:1,2,4`."""
    if own := _OWN.fullmatch(as_it_looks(text)):
        return _own_system(own[1].lower(), parse_steps(own[2]))
    name = re.sub("['’]", "", loosely(text)).replace("è", "e").replace("e\u0300", "e")
    if name not in SYSTEMS:
        raise InputError(
            tr(
                "There is no system called {text}: choose one of {systems}, or write your own "
                "as win:1,3,2,6 or loss:1,2,4.",
                text=quote(text.strip()),
                systems=", ".join(SYSTEMS),
            )
        )
    return SYSTEMS[name]


def parse_steps(text: str) -> tuple[int, ...]:
    """A progression's stakes in units, from `1, 2, 4`, `1 2 4` or `1-2-4`.

    In `1 2,5 6,25` the commas are decimal points, so each word is one stake, and must be whole.
    """
    spaced = re.sub(r"\s[-–]\s|(?<=\d)[-–](?=\d)|[;、､→]|,\s|\s,", " ", as_it_looks(text))
    steps = spaced.strip(", ").split()
    if len(steps) == 1:  # commas alone part the stakes
        if re.search(r",0[0-9]{2}\b", steps[0]):
            raise InputError(
                tr(
                    "{text} is ambiguous: put spaces between the stakes, such as 1 10 1000.",
                    text=quote(text.strip()),
                )
            )
        steps = [step for step in steps[0].split(",") if step]
    if not 1 <= len(steps) <= MAX_STEPS:
        raise InputError(tr("A progression has 1 to {most} stakes, such as 1 2 4.", most=MAX_STEPS))
    return tuple(
        parse_whole(step, tr("Each stake of a progression"), 1, MAX_STAKE) for step in steps
    )


@lru_cache(maxsize=8)
def _own_system(moves_on: str, steps: tuple[int, ...]) -> System:
    key, on_win = f"{moves_on}:{','.join(map(str, steps))}", moves_on == "win"
    rule = _ON_WINS if on_win else _ON_LOSSES
    return _progression(key, translatable("Your progression"), rule, steps, on_win=on_win)


@lru_cache(maxsize=4)
def bets_on_sides(game: Game) -> Mapping[Winner, Bet]:
    """The Player and Banker bets, which are named after the sides; empty unless it has both."""
    found = {
        winner: bet
        for side, winner in ((Side.PLAYER, Winner.PLAYER), (Side.DEALER, Winner.DEALER))
        for bet in reversed(game.bets)
        if not bet.required
        and {loosely(bet.key), loosely(bet.name)} & {side.value, loosely(game.side(side).name)}
    }
    return found if len(set(found.values())) == len(Side) else {}


class Ending(StrEnum):
    """Why an evening ends before its rounds do."""

    REACHED = "reached"
    BROKE = "broke"
    STOPPED = "stopped"


class Position(NamedTuple):
    """Where a system stands between rounds."""

    bet: str  # that its next stake goes on
    memory: Memory


class SystemPlay(NamedTuple):
    """A system at a table, for an evening. Amounts are cents, and a stop of 0 is none."""

    game: Game
    system: System
    bet: str
    unit: int
    bankroll: int
    rounds: int = USUAL_ROUNDS
    follow: str = ""  # or one of FOLLOWING
    stop_win: int = 0
    stop_loss: int = 0
    fee: int = 0  # for each round; it is part of the net result, and never moves the system

    @classmethod
    def typed(
        cls, game: Game, keys: Mapping[str, str], bankroll: int, fee: int = 0
    ) -> "SystemPlay":
        """Read `SYSTEM_KEYS` as a person writes them. An absent or empty one has its default."""
        given = {key: text for key, text in keys.items() if text.strip()}
        bet = game.bet_named(given["bet"]) if "bet" in given else game.headline_bet
        play = cls(
            game,
            parse_system(given.get("system", FLAT.key)),
            bet.key,
            parse_money(given["unit"], tr("The unit")) if "unit" in given else bet.minimum,
            bankroll,
            parse_whole(given.get("evening", str(USUAL_ROUNDS)), tr("Rounds"), 1, MAX_ROUNDS),
            parse_follow(given.get("follow", "")),
            parse_money(given.get("stop_win", "0"), tr("The stop-win")),
            parse_money(given.get("stop_loss", "0"), tr("The stop-loss")),
            fee,
        )
        play.check()
        return play

    def pairs(self) -> dict[str, str]:
        """The link keys that `typed` takes back, and `bankroll`."""
        amounts = {"unit": self.unit, "stop_win": self.stop_win, "stop_loss": self.stop_loss}
        return {
            "system": self.system.key,
            "bet": self.bet,
            **({"follow": self.follow} if self.follow else {}),
            **{key: write_hundredths(cents) for key, cents in amounts.items() if cents},
            "bankroll": write_hundredths(self.bankroll),
            "evening": str(self.rounds),
        }

    def check(self) -> None:
        """Refuse an evening that cannot begin."""
        if self.follow and self.game.bet[self.bet] not in bets_on_sides(self.game).values():
            raise InputError(tr("Only a bet on Player or Banker can follow the last winner."))
        for bet in self.bets:
            if self.unit % DOLLAR or not bet.minimum <= self.unit <= bet.maximum:
                raise InputError(
                    tr(
                        "A unit on {bet} must be whole dollars from {least} to {most}, not {unit}.",
                        bet=tr(bet.name),
                        least=dollars(bet.minimum),
                        most=dollars(bet.maximum),
                        unit=dollars(self.unit),
                    )
                )
        require_bankroll(self.bankroll, self.least(self.bet))

    @property
    def bets(self) -> list[Bet]:
        """The bets that the system's stake can go on."""
        return list(bets_on_sides(self.game).values()) if self.follow else [self.game.bet[self.bet]]

    @property
    def start(self) -> Position:
        """Where the system stands before the first round."""
        return Position(self.bet, self.system.start)

    def others(self, bet: str) -> Stakes:
        """The required bets that go with this one, at their minimum."""
        return {key: cents for key, cents in self.game.least_stakes.items() if key != bet}

    def least(self, bet: str) -> int:
        """The cost of the smallest round, its fee included. With less, the player is broke."""
        return self.game.bet[bet].minimum + sum(self.others(bet).values()) + self.fee

    def wanted(self, position: Position) -> int:
        """The system's stake, cut to the bet's maximum."""
        units = self.system.units(position.memory)
        return min(self.unit * units, self.game.bet[position.bet].maximum)

    def stakes(self, position: Position, net: int) -> Stakes:
        """The next round's stakes, after a net result of `net` so far, fees included."""
        others = self.others(position.bet)
        covered = (self.bankroll + net - self.fee - sum(others.values())) // DOLLAR * DOLLAR
        return {**others, position.bet: min(self.wanted(position), covered)}

    def after(self, position: Position, bet_net: int, winner: Winner) -> Position:
        """The position after a round with this winner, in which the system's bet netted so much."""
        bet, memory = position
        if bet_net:
            memory = self.system.after(memory, bet_net > 0)
        if self.system is MARTINGALE:  # doublings past every limit are all alike
            most = max(bet.maximum for bet in self.bets)
            memory = min(memory, (-(-most // self.unit),))
        if self.follow and winner is not Winner.TIE:
            on_player = (winner is Winner.PLAYER) == (self.follow == "last")
            bet = bets_on_sides(self.game)[Winner.PLAYER if on_player else Winner.DEALER].key
        return Position(bet, memory)

    def ending(self, position: Position, net: int) -> Ending | None:
        """Why the evening is over, if it is. Ask before each round, and after the last."""
        if self.stop_win and net >= self.stop_win:
            return Ending.REACHED
        if self.bankroll + net < self.least(position.bet):
            return Ending.BROKE
        return Ending.STOPPED if self.stop_loss and -net >= self.stop_loss else None


def parse_follow(text: str) -> str:
    """One of `FOLLOWING` from typed text, or "" for a system that stays on its bet."""
    if (follow := loosely(text)) and follow not in FOLLOWING:
        raise InputError(tr("Follow must be last or opposite, not {text}.", text=quote(text)))
    return follow


def require_bankroll(bankroll: int, least: int) -> None:
    """Refuse a bankroll that cannot cover the first round."""
    if bankroll < least:
        raise InputError(
            tr(
                "A bankroll of {bankroll} cannot cover one round's {stakes}.",
                bankroll=dollars(bankroll),
                stakes=dollars(least),
            )
        )
