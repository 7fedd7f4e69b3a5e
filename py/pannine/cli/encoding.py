"""Output that stays readable in an encoding without our signs, such as a Windows code page."""

import codecs
import io
import sys

_HANDLER = "pannine.plain"
_PLAIN = {
    **dict(zip("♣♦♥♠", "cdhs", strict=True)),
    **dict.fromkeys("−–—─━", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\u00a0\u202f", " "),
    "×": "x",
    "÷": "/",
    "±": "+/-",
    "…": "...",
    "≥": ">=",
    "≤": "<=",
    "≈": "~",
    "·": ".",
}


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char) or ascii(char)[1:-1] for char in missing), error.end


def spell_missing_signs_plainly() -> None:
    """A minus sign becomes a hyphen, a suit its letter, and anything else its escape."""
    codecs.register_error(_HANDLER, _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)
