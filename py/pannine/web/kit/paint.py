"""What a view asks of the page between renders: values for elements that already exist."""

# By element id and `text`, `html`, a `.property` or an attribute, which None removes.
Paint = dict[tuple[str, str], str | None]

PENDING = "…"  # in place of a figure that is still being calculated


def flag(on: object) -> str:
    """The value of an ARIA state."""
    return "true" if on else "false"


def present(on: object) -> str | None:
    """The value of an attribute such as `hidden`."""
    return "" if on else None


def tone(net: int) -> str:
    """How a result is coloured: `good`, `bad` or `push`."""
    return "good" if net > 0 else "bad" if net < 0 else "push"
