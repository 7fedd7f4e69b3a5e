"""The markup that the build writes into index.html, so the table paints before Python starts."""

import json
from html import escape

from pannine.play.preferences import Preferences
from pannine.rules.game import Game
from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.web.dialogs.games import games_page
from pannine.web.dialogs.rules import rules_without_python
from pannine.web.table.views import controls, felt, guide, panel, roads, seats, signs


def fragments() -> dict[str, str]:
    """The markup for each `<!--view:NAME-->` of index.html, by its NAME."""
    previews = {
        "chip": Preferences().chip,
        "shuffle": signs.shuffle(),
        "games": list(map(_preview, GAMES.values())),
    }
    return {
        "game": OPENING_GAME.key,
        "layout": felt.layout(OPENING_GAME),
        "name": tr(OPENING_GAME.name),
        "sign": guide.lesson(OPENING_GAME),
        "printing": felt.printing(OPENING_GAME),
        "chips": controls.chip_rack(OPENING_GAME),
        "seats": seats.seat_row(),
        "panel": panel.skeleton(OPENING_GAME),
        "roads": str(roads.scoreboard(OPENING_GAME)),
        "rules": str(rules_without_python(list(GAMES.values()))),
        "roads-layout": roads.layout(OPENING_GAME),
        "games": str(games_page(GAMES.values())),
        "previews": json.dumps(previews, ensure_ascii=False).replace("</", "<\\/"),
    }


def _preview(game: Game) -> dict[str, object]:
    """What static/js/early-bets.js needs to show a game's felt and take chips on it."""
    return {
        "key": game.key,
        "limits": {bet.key: (bet.minimum, bet.maximum) for bet in game.bets},
        "required": [bet.key for bet in game.required_bets],
        "paint": [
            ("page", "data-game", game.key),
            ("page", "data-roads", roads.layout(game)),
            ("felt", "data-cloth", game.about.place),
            ("felt", "data-layout", felt.layout(game)),
            ("felt", "data-own-hand", "" if game.required_bets else None),
            ("practice", "hidden", None if game.best_cards else ""),
            ("meter", "hidden", None if game.progressive else ""),
            ("game-name", "html", escape(tr(game.name))),
            ("road-name-B", "html", escape(tr(game.dealer.name))),
            ("sign", "html", guide.lesson(game)),
            ("printing", "html", felt.printing(game)),
            ("odds-body", "html", panel.skeleton(game)),
        ],
    }
