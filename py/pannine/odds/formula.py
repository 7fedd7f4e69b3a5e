"""The published formula for the return of EZ-9's Triple Match."""

from fractions import Fraction

from pannine.odds.figures import percent, plural
from pannine.odds.jackpot import THOUSAND
from pannine.rules.game import Game

# The only figures that are quoted and not counted, apart from those labelled as published.
FORMULA_BASE = Fraction("0.8047")
FORMULA_PER_THOUSAND = Fraction("0.0165")
FORMULA_TERMS = f"{percent(FORMULA_BASE)} + {percent(FORMULA_PER_THOUSAND)} × "

_GAME, _BET = "ez9", "triple_match"


def has_formula(game: Game) -> bool:
    """Whether this is EZ-9, at any pays: the one game with a published jackpot formula."""
    return game.built_in and game.key == _GAME


def has_formula_pays(game: Game) -> bool:
    """Whether Triple Match has the standard pays, which its published formula assumes."""
    return has_formula(game) and game.bet[_BET].rows == game.standard.bet[_BET].rows


def formula_return(jackpot: int) -> Fraction:
    """Triple Match's return by its published formula, with the jackpot at so many cents."""
    return FORMULA_BASE + FORMULA_PER_THOUSAND * Fraction(jackpot, THOUSAND)


def formula_caveat(game: Game, decks: int, cards_gone: int) -> str | None:
    """Why Triple Match's published formula does not apply, or None. In English, for the API."""
    if not has_formula(game):
        return "No formula is published for this game."
    if not has_formula_pays(game):
        reason = "this table has other pays"
    elif decks != game.default_decks:
        reason = f"this shoe has {plural(decks, 'deck')}"
    elif cards_gone:
        reason = f"{cards_gone} card{' is' if cards_gone == 1 else 's are'} gone"
    else:
        return None
    return (
        f"The formula does not apply: it is for a full {game.default_decks}-deck shoe "
        f"at the standard pays, and {reason}."
    )
