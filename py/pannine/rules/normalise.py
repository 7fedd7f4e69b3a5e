"""Typed or pasted text, without what keyboards, phones and editors slip into it."""

# Zero-width and direction marks, emoji selectors and the byte-order mark.
_INVISIBLE = (*range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_FULL_STOPS = dict.fromkeys(map(ord, "。｡"), ord("."))  # what a Chinese keyboard gives for a point
_AS_IT_LOOKS: dict[int, int | None] = {**_FULL_WIDTH, **_FULL_STOPS, **dict.fromkeys(_INVISIBLE)}


def as_it_looks(text: str) -> str:
    """The text with its full-width characters as ASCII, and without invisible ones."""
    return text if text.isascii() else text.translate(_AS_IT_LOOKS)


def loosely(name: str) -> str:
    """A name without its letter case, spaces, hyphens and underscores."""
    return "".join(as_it_looks(name).lower().replace("-", " ").replace("_", " ").split())
