"""Wording that the Lab's pages, commands and reports share."""

from collections.abc import Sequence

from pannine.rules.language import tr


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return tr("{items} and {last}", items=tr(", ").join(items[:-1]), last=items[-1])
