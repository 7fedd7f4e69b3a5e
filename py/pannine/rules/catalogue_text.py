"""The catalogue's file. The site ships the text itself in place of this module."""

from pathlib import Path

TEXT = (Path(__file__).parents[1] / "games" / "catalogue" / "side_bets.toml").read_text("utf-8")
