"""Links: what travels in the fragment, read as people and chat apps pass it on."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from pannine.odds.counting import count_round
from pannine.rules.cards import Card, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.game import Game
from pannine.rules.games import OPENING_GAME, find_game
from pannine.rules.language import tr
from pannine.rules.money import MAX_AMOUNT, plain
from pannine.rules.pay_lists import spell_pays
from pannine.table.rounds import Round
from pannine.table.seat import RetiredShoe, ShoeRules

FILE = "file"  # the key that carries a designer's game
MAX_LINK = 40_000  # characters: room to list every card of the largest shoe, percent-encoded

# Trackers are appended with "?" as well as "&", HTML mail escapes the "&", and some apps encode it.
_ESCAPE = r"(?:(?:amp|(?:#|%(?:25)*23)(?:0*38|x0*26))(?:;|%(?:25)*3b))"
_BETWEEN_PAIRS = re.compile(
    rf"&{_ESCAPE}*|[?#]|%26{_ESCAPE}{{0,5}}(?=\w+=)|(?:\\|%5c)u0026(?=\w+=)", re.IGNORECASE
)
# What prose and chat markup leave at a link's end. It is matched against the reversed text.
_TRAILING = re.compile(r"""[\s.,;:!?)\]}>"'*_~`|/\\”’»…。、」）\u200b-\u200f\u2060]*""")
_ENCODINGS = 3  # each redirect that a link passes through may encode it again


def split_pairs(fragment: str) -> list[tuple[str, str]]:
    """The fragment's keys, in lower case, each with its decoded value."""
    if len(fragment) > MAX_LINK:
        raise InputError(
            tr("The link is too long: the limit is {most} characters.", most=f"{MAX_LINK:,}")
        )
    pieces = _BETWEEN_PAIRS.split(fragment)
    for _ in range(_ENCODINGS):
        # A piece with no "=" may be a link that was encoded whole, separators and all.
        pieces = [
            part
            for piece in pieces
            for part in ([piece] if "=" in piece else _BETWEEN_PAIRS.split(unquote(piece)))
        ]
    pairs = (piece.split("=", 1) for piece in pieces if "=" in piece)
    return [(_decoded(key).lstrip("#/!").lower(), _decoded(value)) for key, value in pairs]


def _decoded(text: str) -> str:
    text = text.replace("+", " ")
    for _ in range(_ENCODINGS):
        text = unquote(text)
    return _TRAILING.sub("", text[::-1], count=1)[::-1].lstrip()


def read_pairs(fragment: str) -> dict[str, str]:
    """`split_pairs` as a mapping; of a repeated key, the last value."""
    return dict(split_pairs(fragment))


def write_pairs(pairs: Mapping[str, object]) -> str:
    """A fragment, with its `#`."""
    return "#" + "&".join(f"{k}={percent_encode(str(v), safe=',:')}" for k, v in pairs.items())


def game_pairs(game: Game) -> dict[str, str]:
    """The keys that name a built-in game, or carry a designer's."""
    if game.built_in:
        return {"game": game.key}
    from pannine.rules.files.packing import pack

    return {FILE: pack(game.source)}


def linked_game(keys: Mapping[str, str]) -> Game:
    """The game that a link's keys name or carry. In the page, `FILE` needs the "files" bundle."""
    if FILE not in keys:
        return find_game(keys.get("game", OPENING_GAME.key))
    from pannine.rules.files.packing import unpack
    from pannine.rules.loading import read_game

    game = read_game(unpack(keys[FILE]))
    # A game too intricate to count is refused now, and not once its table is on view.
    count_round(game, Composition.of_shoe(game, game.default_decks))
    return game


def table_link(
    game: Game,
    *,
    decks: int,
    jackpot: int | None = None,
    cut: int | None = None,
    every_round: bool = False,
    seen: Sequence[Card] = (),
) -> str:
    """A guest table with these settings and cards of its own."""
    pairs = _setting_pairs(game, ShoeRules(decks, cut or game.cut_for(decks), every_round), jackpot)
    return write_pairs({**pairs, "seen": spell(seen, ",")} if seen else pairs)


def hand_link(played: Round) -> str:
    """A guest table whose first round has this round's cards."""
    game = played.game
    before = played.jackpot - game.contribution(played.stakes)
    pairs = _setting_pairs(game, ShoeRules.usual(game, played.decks), before)
    hands = {"player": spell(played.player, ","), "dealer": spell(played.dealer, ",")}
    return write_pairs(pairs | hands)


def shoe_link(game: Game, shoe: RetiredShoe) -> str:
    """A guest table that deals this shoe, with its result as the one to beat."""
    pairs = _setting_pairs(game, ShoeRules(shoe.decks, shoe.cut), shoe.jackpot)
    return write_pairs(pairs | {"shoe": shoe.key, "rounds": shoe.rounds, "beat": plain(shoe.net)})


def _setting_pairs(game: Game, rules: ShoeRules, jackpot: int | None) -> dict[str, object]:
    pairs: dict[str, object] = {**game_pairs(game), "decks": rules.decks}
    if rules.cut != game.cut_for(rules.decks):
        pairs["cut"] = rules.cut
    if rules.every_round:
        pairs["shuffle"] = "round"
    if pays := spell_pays(game):
        pairs["pays"] = pays
    if terms := game.progressive:
        if terms != game.standard.progressive:
            pairs |= {"reset": plain(terms.reset), "contribution": terms.contribution}
        if jackpot is not None and jackpot != terms.reset:
            pairs["jackpot"] = plain(min(jackpot, MAX_AMOUNT))
    return pairs
