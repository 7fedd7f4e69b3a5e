"""Finds every message that a player can meet."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from pannine.rules.bets import Bet
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from sitebuild import template
from sitebuild.languages import markup
from sitebuild.project import BUILDER, PACKAGE, ROOT, STATIC

Found = tuple[Path, str | tuple[str, ...]]

# Each function that takes a message, and how many forms of it.
FORMS = {"tr": 1, "translatable": 1, "trn": 2}


def extract() -> Catalog:
    """The template for every catalogue."""
    catalogue = Catalog()
    for path, message in (*_in_page(), *for_scripts(), *_in_games(), *_in_python()):
        entry = catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
        entry.flags.discard("python-format")  # a per cent sign is only a per cent sign
    return catalogue


def for_scripts() -> Iterator[Found]:
    """What static/js shows, with the labels that the build gives it for the site's files."""
    for path in sorted((STATIC / "js").glob("*.js")):
        yield from (
            (path, found[1]) for found in extract_from_file("javascript", path, {"tr": None})
        )
    yield from _calls(BUILDER / "assets.py")


def _in_page() -> Iterator[Found]:
    path = ROOT / "index.html"
    page = template.assemble(path.read_text(encoding="utf-8"))
    return ((path, message) for message in markup.messages(page))


def _in_python() -> Iterator[Found]:
    for path in sorted(PACKAGE.rglob("*.py")):
        yield from _calls(path)


def _in_games() -> Iterator[Found]:
    for key, game in GAMES.items():
        yield from ((PACKAGE / "games" / f"{key}.toml", text) for text in _shown(game) if text)
    path = PACKAGE / "games" / "catalogue" / "side_bets.toml"
    for entry in CATALOGUE.values():
        yield from ((path, text) for text in _shown_of_bet(entry.bet) if text)


def _shown(game: Game) -> Iterator[str]:
    about = game.about
    yield from (game.name, game.player.name, game.dealer.name)
    yield from (about.summary, about.legend, *about.notes, about.credit)
    for bet in game.bets:
        yield from _shown_of_bet(bet)


def _shown_of_bet(bet: Bet) -> Iterator[str]:
    yield from (bet.name, bet.note)
    for row in bet.row.values():
        yield from (row.name, row.label, row.call)


def _calls(path: Path) -> Iterator[Found]:
    """The messages in a Python file. Babel's extractor would take htpy's `h.tr` for one."""
    nodes = ast.walk(ast.parse(path.read_bytes()))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in FORMS:
            forms = (_literals(argument) for argument in call.args[: FORMS[call.func.id]])
            for message in zip(*forms, strict=False):
                yield path, message if len(message) > 1 else message[0]


def _literals(argument: ast.expr) -> list[str]:
    if isinstance(argument, ast.IfExp):
        return _literals(argument.body) + _literals(argument.orelse)
    is_text = isinstance(argument, ast.Constant) and argument.value
    return [ast.literal_eval(argument)] if is_text else []
