"""A game from whatever a command or a program calls it."""

import os
import tomllib

from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES, game_named

GameLike = Game | str | os.PathLike[str]


def read_game(text: str) -> Game:
    """The game that a file's text describes. Raises `InputError`, naming the key at fault."""
    from pannine.rules import files

    game = files.parse_game(text)
    known = GAMES.get(game.key)
    # A built-in game's file stays that game through whatever changes only its layout.
    if known and repr(tomllib.loads(known.source)) == repr(tomllib.loads(game.source)):
        return known
    return game


def load_game(game: GameLike) -> Game:
    """A built-in game by name, or the game in the file at a path."""
    from pannine.rules.files import MAX_FILE_BYTES

    if isinstance(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"A game must be a name, a path or a Game, not {type(game).__name__}.")
    if isinstance(game, str) and (known := game_named(game)):
        return known
    path = os.fspath(game)
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        return read_game(content.decode())
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: The file is not UTF-8 text. Save it as UTF-8.") from None
    except (FileNotFoundError, ValueError):
        raise InputError(
            f"There is no game called {quote(path)}, and no such file: "
            f"choose one of {', '.join(GAMES)}, or give the path of a game file."
        ) from None
    except OSError as fault:
        raise InputError(f"{quote(path)} cannot be read: {fault.strerror}.") from None
