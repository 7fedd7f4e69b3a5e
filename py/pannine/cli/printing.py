"""What the commands' printed reports have in common."""

from rich import box
from rich.console import Console
from rich.table import Table

from pannine.rules.draw_rules import basic_strategy
from pannine.rules.game import Game


def begin_report(game: Game, title: str, *, least_width: int) -> Console:
    """A console that has printed the title. Below `least_width`, a table would drop digits."""
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = max(console.width, least_width)
    console.print(title, style="bold")
    if game.player.chooses:
        console.print(f"Played by basic strategy. {basic_strategy(game)}", soft_wrap=True)
    return console


def figures_table(first: str, *figures: str) -> Table:
    """A column of names, then columns of figures."""
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False)
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
