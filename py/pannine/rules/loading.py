"""A game from whatever a command or a program calls it."""

import os

from pannine.rules.errors import InputError, quote
from pannine.rules.files import MAX_FILE_BYTES, parse_game
from pannine.rules.files.syntax import parse_toml
from pannine.rules.game import Game
from pannine.rules.games import GAMES, game_named

GameLike = Game | str | os.PathLike[str]


def read_game(text: str) -> Game:
    """The game that a game file's text describes.

    Raises:
        InputError: The text is no valid game. The message names the key or the line at fault.

    >>> text = load_game("pan9").source.replace("Pan N9ne", "My game")
    >>> read_game(text).name
    'My game'
    """
    game = parse_game(text)
    known = GAMES.get(game.key)
    return known if known and _is_copy(game, known) else game


def _is_copy(game: Game, built_in: Game) -> bool:
    """Whether two files differ only in layout, or as a copy from an earlier version does."""
    members, original = parse_toml(game.source), parse_toml(built_in.source)
    del members["format"], original["format"]
    if "fee" not in members:
        original.pop("fee", None)
    return repr(members) == repr(original)


def load_game(game: GameLike) -> Game:
    """A built-in game by its name, or the game in a file.

    Args:
        game: A key or name such as `"ez9"` or `"Pan N9ne"`, the path of a UTF-8 game file, or a
            `Game`, which is returned as it is.

    Raises:
        InputError: There is no such game or file, or the file is no valid game.

    >>> load_game("EZ-9").key
    'ez9'
    """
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
