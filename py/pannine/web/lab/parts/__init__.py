"""The Lab's parts, in the order of their tabs. Each module declares its own `PART`."""

from pannine.web.lab.parts import (
    classroom,
    counting,
    evening,
    jackpot,
    returns,
    scorecard,
    simulation,
    tracker,
)

PARTS = {
    module.PART.key: module.PART
    for module in (returns, jackpot, evening, simulation, counting, tracker, scorecard, classroom)
}
