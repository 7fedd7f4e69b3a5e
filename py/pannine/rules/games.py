"""The games by name."""

import re

from pannine.rules.errors import InputError, quote
from pannine.rules.ez9 import EZ9
from pannine.rules.game import Game
from pannine.rules.pan9 import PAN9

GAMES = {game.key: game for game in (EZ9, PAN9)}
_SPELLINGS = {**GAMES, "pann9ne": PAN9, "pannine": PAN9}


def find_game(name: str) -> Game:
    """The game called `ez9` or `pan9`, or by its printed name, in any letter case."""
    game = _SPELLINGS.get(re.sub(r"[\s_-]", "", name).lower())
    if game is None:
        raise InputError(f"There is no game called {quote(name)}: choose {' or '.join(GAMES)}.")
    return game
