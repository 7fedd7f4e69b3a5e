"""The error for input that cannot be honoured."""

_LONGEST_QUOTE = 24


class InputError(ValueError):
    """Input that cannot be honoured. The message is one line and names the cause."""


def quote(text: str) -> str:
    """Someone's text, made short and printable enough to stand in a one-line message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > _LONGEST_QUOTE else f"“{shown}”"
