"""The markup that the build writes into index.html, so the table paints before Python starts."""

from pannine.rules.ez9 import EZ9
from pannine.web.views import controls, felt, panel
from pannine.web.views.rules_page import rules_pages


def fragments() -> dict[str, str]:
    """By the NAME of each `<!--view:NAME-->`."""
    return {
        "hands": str(felt.hands()),
        "printing": felt.printing(EZ9),
        "limits": felt.limits(EZ9.main_bet),
        "chips": str(controls.chip_rack()),
        "panel": panel.skeleton(EZ9),
        "rules": str(rules_pages()),
    }
