"""The keyboard's shortcuts."""

from functools import lru_cache
from string import ascii_uppercase

from pannine.rules.game import Game

ACTION_KEYS = {
    "D": "deal",
    "H": "draw",
    "S": "stand",
    "K": "check",
    "U": "undo",
    "X": "double",
    "C": "clear",
    "R": "rebuy",
    "Q": "squeeze",
    "A": "turn-all",
    "W": "watch",
    "M": "mute",
    "?": "open-rules",
}


@lru_cache(maxsize=2)
def spot_keys(game: Game) -> dict[str, str]:
    """Each bet's shortcut: B for a required one, or else the first free letter of its key."""
    keys: dict[str, str] = {}
    for bet in game.bets:
        wanted = ("B" if bet.required else "") + bet.key.upper() + ascii_uppercase
        taken = {*ACTION_KEYS, *keys.values()}
        if free := [key for key in wanted if key in ascii_uppercase and key not in taken]:
            keys[bet.key] = free[0]
    return keys


def key_name(key: str, code: str) -> str:
    """The shortcut meant by a key that types `key` and sits where a US keyboard has `code`."""
    if key == "?" or (len(key) == 1 and key.isascii() and key.isalnum()):
        return key.upper()
    if code.startswith("Digit"):  # AZERTY's top row types accents
        return code[-1]
    if code.startswith("Key") and not (len(key) == 1 and key.isascii()):  # another alphabet
        return code[-1]
    return key
