"""English that the Lab's pages, commands and reports share."""

from collections.abc import Sequence


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
