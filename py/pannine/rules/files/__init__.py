"""Reading a game file; docs/game-files.md describes the format. The site loads this on demand."""

from pannine.rules.fields import FileError
from pannine.rules.files.reading import MAX_FILE_BYTES, parse_game

__all__ = ["MAX_FILE_BYTES", "FileError", "parse_game"]
