"""The Lab's parts, in the order of their tabs. Each module declares its own `PART`."""

from pannine.web.lab.parts import counting, evening, jackpot, returns, simulation, tracker

PARTS = {
    module.PART.key: module.PART
    for module in (returns, jackpot, counting, tracker, evening, simulation)
}
