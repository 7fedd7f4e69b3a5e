"""The markup that the build writes into index.html, so the table paints before Python starts."""

from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.web.pages.rules import rules_without_python
from pannine.web.views import controls, felt, guide, panel, roads


def fragments() -> dict[str, str]:
    """By the NAME of each `<!--view:NAME-->`."""
    return {
        "game": OPENING_GAME.key,
        "name": tr(OPENING_GAME.name),
        "sign": guide.lesson(OPENING_GAME),
        "printing": felt.printing(OPENING_GAME),
        "chips": str(controls.chip_rack()),
        "panel": panel.skeleton(OPENING_GAME),
        "roads": str(roads.scoreboard()),
        "rules": str(rules_without_python(list(GAMES.values()))),
    }
