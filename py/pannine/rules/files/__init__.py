"""Reading a game file; docs/game-files.md describes the format. The site loads this on demand."""

from pannine.rules.files.reading import MAX_FILE_BYTES, parse_game
from pannine.rules.files.sections import FileError

__all__ = ["MAX_FILE_BYTES", "FileError", "parse_game"]
