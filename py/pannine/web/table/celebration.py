"""Marking a win: chips that travel to the bankroll, a figure that counts up, and a vibration."""

import asyncio

from pyscript import window

from pannine.play.chips import chips_for
from pannine.play.scenes import Scene
from pannine.rules.money import dollars
from pannine.web.kit.cards import chip
from pannine.web.kit.screen import Screen
from pannine.web.table.views.talk import size_of_win

# By the size of the win. A round that lost money has no size, whatever one of its bets did.
_CHIPS = {"plain": 3, "big": 7, "huge": 14}
_VIBRATION_MS = {"plain": 25, "big": 70, "huge": 220}
_CHIP_SECONDS = 0.05  # between one chip and the next, at casino pace
_FLIGHT_SECONDS = 0.45


def vibrate(scene: Scene) -> None:
    """Give a short pulse for a win, where the device can and the person has touched the page."""
    size, navigator = size_of_win(scene.result), window.navigator
    if size and hasattr(navigator, "vibrate") and navigator.userActivation.hasBeenActive:
        navigator.vibrate(_VIBRATION_MS[size])


async def carry_winnings(screen: Screen, scene: Scene, before: int, tempo: float) -> float:
    """Send a win's chips to the bankroll, which counts up from `before` cents as they land.

    Returns the seconds that this took, which are none without a win or with reduced motion.
    """
    size = size_of_win(scene.result)
    if not size or scene.replay or window.matchMedia("(prefers-reduced-motion: reduce)").matches:
        return 0
    assert scene.result
    count, gain = _CHIPS[size], scene.seat.bankroll - before
    best = max(scene.result.payouts, key=lambda paid: paid.net, default=None)
    source = screen.element(f"spot-{best.bet.key}" if best else "dealer").getBoundingClientRect()
    start = source if source.width else screen.element("felt").getBoundingClientRect()
    end = screen.element("bankroll").getBoundingClientRect()
    rack = chips_for(scene.game)
    value = max((cents for cents in rack if cents * count <= gain), default=rack[0])
    route = (
        f"left:{start.x + start.width / 2:.0f}px;top:{start.y + start.height / 2:.0f}px;"
        f"--to:{end.x + end.width / 3 - start.x - start.width / 2:.0f}px "
        f"{end.y + end.height / 2 - start.y - start.height / 2:.0f}px"
    )
    chips = "".join(str(chip(value, style=f"--order:{order}")) for order in range(count))
    screen.paint({("flight", "style"): route, ("flight", "html"): chips})
    try:
        screen.paint({("bankroll", "text"): dollars(before, exact=True)})
        await asyncio.sleep(_FLIGHT_SECONDS * tempo)
        for landed in range(1, count + 1):
            screen.paint(
                {("bankroll", "text"): dollars(before + gain * landed // count, exact=True)}
            )
            await asyncio.sleep(_CHIP_SECONDS * tempo)
    finally:
        screen.paint({("flight", "html"): ""})
    return (_FLIGHT_SECONDS + count * _CHIP_SECONDS) * tempo
