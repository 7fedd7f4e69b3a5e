"""The built-in games by name."""

from pannine.rules.built_in import BUILT_IN
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.normalise import loosely

GAMES = {game.key: game for game in BUILT_IN}
OPENING_GAME = BUILT_IN[0]
_SPELLINGS = {
    loosely(name): game for game in BUILT_IN for name in (game.key, game.name, *game.about.aliases)
}


def game_named(name: str) -> Game | None:
    """A built-in game, by its key or its printed name, in any letter case."""
    return _SPELLINGS.get(loosely(name))


def find_game(name: str) -> Game:
    """A built-in game by its key or name. Raises `InputError` if there is none."""
    game = game_named(name)
    if game is None:
        raise InputError(
            tr(
                "There is no game called {name}: choose one of {games}.",
                name=quote(name),
                games=", ".join(GAMES),
            )
        )
    return game
