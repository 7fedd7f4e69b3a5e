"""The games that come with Pan Nine. The site's build ships them already parsed."""

from pathlib import Path

from pannine.rules.files import parse_game
from pannine.rules.game import Game

_FOLDER = Path(__file__).parents[1] / "games"

BUILT_IN: list[Game] = sorted(
    (parse_game(path.read_text("utf-8"), built_in=True) for path in _FOLDER.glob("*.toml")),
    key=lambda game: game.about.place,
)
