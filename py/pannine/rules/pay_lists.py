"""Changed pays as one line of text, as links, saves and `--pays` carry them."""

import re

from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import write_hundredths
from pannine.rules.normalise import as_it_looks
from pannine.rules.pays import parse_pay

MAX_PAY_LIST = 20_000
# A pay may hold commas, colons and spaces, so the list is cut where the next name begins.
_NAME = re.compile(r"(?:\A|(?<=[\s,;]))([a-z][\w-]*)\.([\w-]+)\s*[:=]")


def spell_pays(game: Game) -> str:
    """The pays that differ from those of the game's file, as `bet.row:8,bet.row:1.50`."""
    if game.changed_from is None:
        return ""
    return ",".join(
        f"{bet.key}.{row.key}:{write_hundredths(row.pay.quoted)}"
        for bet in game.bets
        for row in bet.row.values()
        if row != game.standard.bet[bet.key].row[row.key]
    )


def read_pays(game: Game, text: str) -> Game:
    """The game with other pays, from text such as `bet.row:8` or `bet.row:6 to 5`."""
    if len(text) > MAX_PAY_LIST:
        raise InputError(
            tr("The list of pays is longer than {most} characters.", most=f"{MAX_PAY_LIST:,}")
        )
    stray, *entries = _NAME.split(as_it_looks(text).lower())
    if stray := stray.strip(" ,;"):
        row = next((f"{b.key}.{r.key}" for b in game.bets for r in b.rows if r.editable), "a.b")
        raise InputError(
            tr(
                "{text} is not a pay: write bet.row:pay, such as {example}.",
                text=quote(stray),
                example=f"{row}:2",
            )
        )
    pays = {}
    for bet, row, written in zip(entries[::3], entries[1::3], entries[2::3], strict=True):
        like, stake = game.editable_row(bet, row).pay, game.bet[bet].fixed_stake
        pays[bet, row] = parse_pay(written.strip().rstrip(" ,;"), like=like, stake=stake).quoted
    return game.with_pays(pays) if pays else game
