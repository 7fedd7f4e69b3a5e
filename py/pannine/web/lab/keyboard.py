"""Cards as keyboards really send them: 0 and 1 for a ten and an ace, and Vietnamese Telex.

Telex turns A, A into `â` and A, J into `ạ`. It does so by sending Backspace for the letters so
far and then typing them again, which on the tracker's keys would undo a card.
"""

import re
import unicodedata
from typing import NamedTuple

_DIGITS = str.maketrans("01", "TA")
_TELEX_KEYS = {"\u0302": "a", "\u0323": "j"}  # by the mark that each puts on a letter
_KEYED = re.compile(r"[01][cdhs♣♦♥♠]?|(?=.*[ajqkt])[\dajqkt]+")
_BURST_MILLISECONDS = 50  # no finger is this quick


def _keystrokes(letters: str) -> str:
    marks = sorted(unicodedata.normalize("NFD", letters)[1:])  # the circumflex is typed first
    return unicodedata.normalize("NFD", letters)[0] + "".join(_TELEX_KEYS.get(m, m) for m in marks)


def as_keyed(word: str) -> str:
    """A word of a list of cards, with whatever the tracker's keys take spelled as a rank."""
    keyed = "".join(map(_keystrokes, unicodedata.normalize("NFC", word))).lower()
    return keyed.replace("10", "T").translate(_DIGITS) if _KEYED.fullmatch(keyed) else word


class Keyed(NamedTuple):
    """What one key press means, once an input method's tricks are undone."""

    restores: int = 0  # of the latest Backspaces, which were the input method's and not a person's
    key: str = ""  # in upper case


class Keyboard:
    """Reads the keys of one page in order."""

    def __init__(self) -> None:
        self._letters: list[str] = []  # as the input method believes them to stand
        self._erased: list[tuple[str, float]] = []  # by the latest Backspaces, each with its time
        self._retyped = 0  # letters that the input method has yet to type again

    def backspace(self, time: float) -> None:
        """Note a Backspace, which may be the input method's."""
        self._erased.append((self._letters.pop() if self._letters else "", time))
        self._retyped = 0

    def read(self, key: str, code: str, time: float) -> Keyed:
        """Read any other key. On a layout without Latin letters, a key counts by its place."""
        erased, self._erased = self._erased, []
        self._letters = [*self._letters[-9:], key]
        if self._retyped:
            self._retyped -= 1
            return Keyed()
        marks = set(unicodedata.normalize("NFD", key)[1:])
        accented = bool(marks) and _keystrokes(key)[0] in "aA" and not code.startswith("Digit")
        if erased and (accented or time - erased[-1][1] < _BURST_MILLISECONDS):
            burst = [letter for letter, at in erased if erased[-1][1] - at < _BURST_MILLISECONDS]
            before = set(unicodedata.normalize("NFD", burst[-1])[1:])
            if accented or before:  # or else a mark's key was struck again, which follows as itself
                self._retyped = len(burst) - 1
                added = "".join(_TELEX_KEYS.get(mark, "") for mark in marks - before)
                return Keyed(len(burst), added.upper())
        if code.startswith("Digit") or (code.startswith("Key") and not key.isascii()):
            key = code[-1]
        return Keyed(0, key.upper().translate(_DIGITS))
