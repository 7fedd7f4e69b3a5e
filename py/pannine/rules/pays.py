"""What a row pays, as a casino says it and as people write it."""

import re
from fractions import Fraction
from typing import NamedTuple

from pannine.rules.errors import InputError, quote
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, has_currency, parse_hundredths, parse_money, plain
from pannine.rules.normalise import as_it_looks

MAX_PAY = 1_000_000 * DOLLAR
WHOLE = 100  # per cent
_MOST_COMMISSION = 10  # per cent
_RATIO = re.compile(r"(.+?)\s*(-?to-?|-?for-?|[:/∶⁄])\s*(.+)")
_SHARE = re.compile(r"(.+?) ?% ?(?:of )?(?:the )?jackpot")


class Pay(NamedTuple):
    """What a row pays: fixed odds, or a share of the jackpot."""

    returns: int | None  # cents back from $1 staked; None is the jackpot, or a share of it
    for_one: bool = False  # quoted "for 1", which keeps the stake, and not "to 1"
    share: int = 0  # of the jackpot, per cent
    stake: int = 1  # the fixed stake, in dollars, that wins the share

    @property
    def jackpot(self) -> bool:
        """Whether it is the jackpot, or a share of it."""
        return self.returns is None

    def prize(self, jackpot: int) -> int:
        """The cents that this pay takes from a jackpot of so many, rounded down."""
        return jackpot * self.share // WHOLE

    def cents_back(self, jackpot: int) -> int | Fraction:
        """What each $1 staked brings back with the jackpot at so many cents."""
        if self.returns is not None:
            return self.returns
        return self.prize(jackpot) if self.stake == 1 else Fraction(self.prize(jackpot), self.stake)

    @property
    def quoted(self) -> int:
        """The N of "N to 1" or "N for 1", in hundredths."""
        return (self.returns or 0) - (0 if self.for_one else DOLLAR)

    def requoted(self, hundredths: int) -> "Pay":
        """This pay with another N, in hundredths. "For 1" stays "for 1"."""
        if not 0 <= hundredths <= MAX_PAY:
            raise InputError(tr("A pay must be from 0 to {most}.", most=f"{MAX_PAY // DOLLAR:,}"))
        return self._replace(returns=hundredths + (0 if self.for_one else DOLLAR))

    def __str__(self) -> str:
        """The pay in English, as a game file, the JSON and a CSV have it."""
        if self.returns is None:
            return "jackpot" if self.share == WHOLE else f"{self.share}% of jackpot"
        if self.returns in {0, DOLLAR}:
            return "push" if self.returns else "loses"
        win, stake = self._ratio()
        return f"{win} {'for' if self.for_one else 'to'} {stake}"

    @property
    def words(self) -> str:
        """The pay as the felt prints it, in the player's language."""
        if self.returns is None:
            whole = self.share == WHOLE
            return tr("jackpot") if whole else tr("{share}% of jackpot", share=self.share)
        if self.returns in {0, DOLLAR}:
            return tr("push") if self.returns else tr("loses")
        win, stake = self._ratio()
        if self.for_one:
            return tr("{win} for 1", win=win)
        if 0 < (commission := DOLLAR - self.quoted) <= _MOST_COMMISSION:
            return tr("1 to 1 less {commission}%", commission=commission)
        return tr("{win} to {stake}", win=win, stake=stake)

    def _ratio(self) -> tuple[str, int]:
        ratio = Fraction(self.quoted, DOLLAR)
        if not self.for_one and ratio.denominator <= 20 and (ratio < 2 or ratio.denominator == 2):
            return str(ratio.numerator), ratio.denominator
        return plain(self.quoted).rstrip("0").rstrip("."), 1


LOSES = Pay(0)
PUSHES = Pay(DOLLAR)
JACKPOT = Pay(None, for_one=True, share=WHOLE)


def parse_pay(text: str, what: str = "", like: Pay | None = None, stake: int | None = None) -> Pay:
    """A pay from `3 to 2`, `6:5`, `3/2`, `50 for 1`, `push`, `jackpot` or `10% of jackpot`.

    To change a row's pay, give it as `like`: the result keeps its form, and N alone will do. So
    will an amount such as `$1,000`, on a bet whose fixed `stake` is given in cents.
    """
    what = what or tr("A pay")
    written = " ".join(as_it_looks(text).lower().split())
    if written == "jackpot" and like is None:
        return JACKPOT
    if (share := _SHARE.fullmatch(written)) and like is None:
        if not (re.fullmatch("[0-9]{1,3}", share[1]) and 1 <= int(share[1]) <= WHOLE):
            raise InputError(
                f"A share of the jackpot is a whole percentage from 1 to {WHOLE}, "
                f"not {quote(share[1])}."
            )
        return JACKPOT._replace(share=int(share[1]))
    if written == "push":
        pay = PUSHES
    elif match := _RATIO.fullmatch(written):
        pay = _ratio_pay(match, what, like)
    elif like and has_currency(written):
        return like.requoted(_prize_on(stake, written, what))
    elif like:
        return like.requoted(parse_hundredths(text, what))
    elif has_currency(written):
        raise _amount_for_odds(what, text)
    else:
        raise InputError(
            f"{what} must be written as “3 to 2”, “50 for 1”, “push” or “jackpot”, "
            f"not {quote(text)}."
        )
    return like.requoted(pay._replace(for_one=like.for_one).quoted) if like else pay


def _prize_on(stake: int | None, text: str, what: str) -> int:
    """The N, in hundredths, of a prize in dollars."""
    prize, values = parse_money(text, what), {"what": what, "text": quote(text)}
    if stake is None:
        raise _amount_for_odds(what, text)
    if prize * DOLLAR % stake:
        raise InputError(tr("{what} {text} does not pay whole cents on a $1 bet.", **values))
    return prize * DOLLAR // stake


def _amount_for_odds(what: str, text: str) -> InputError:
    return InputError(
        tr(
            "{what} {text} is an amount of money, where odds are needed, such as 200 to 1.",
            what=what,
            text=quote(text.strip()),
        )
    )


def _ratio_pay(match: re.Match[str], what: str, like: Pay | None) -> Pay:
    win, stake = (parse_hundredths(match[side], what) for side in (1, 3))
    word, shown = match[2].strip("-"), quote(match[0])
    if like and like.for_one and word not in {"to", "for"}:
        raise InputError(
            tr(
                "{what} {text} is ambiguous: this row is paid “for 1”, so write “for” or “to”.",
                what=what,
                text=shown,
            )
        )
    if not stake or win * DOLLAR % stake:
        raise InputError(
            tr("{what} {text} does not pay whole cents on a $1 bet.", what=what, text=shown)
        )
    return Pay(0, for_one=word == "for").requoted(win * DOLLAR // stake)
