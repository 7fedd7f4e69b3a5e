"""Links: what travels in the fragment, read as people and chat apps pass it on."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from pannine.rules.cards import Card, spell
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.games import GAMES
from pannine.rules.money import MAX_AMOUNT, parse_hundredths, plain, write_hundredths
from pannine.table.house import DEFAULT_CUT
from pannine.table.rounds import Round
from pannine.table.seat import Policy, RetiredShoe

MAX_LINK = 40_000  # characters: room to list every card of the largest shoe, percent-encoded

# Trackers are appended with "?" as well as "&", HTML mail escapes the "&", and some apps encode it.
_BETWEEN_PAIRS = re.compile(r"&(?:amp;)*|[?#]|%26(?=\w+=)")
# What prose and chat markup leave at a link's end. It is matched against the reversed text.
_TRAILING = re.compile(r"""[\s.,;:!?)\]}>"'*_~`|/\\”’»…。、」）\u200b-\u200f\u2060]*""")
_ENCODINGS = 3  # each redirect that a link passes through may encode it again
_PAY = re.compile(r"(\w+)\.(\w+):(.+)")


def split_pairs(fragment: str) -> list[tuple[str, str]]:
    """The fragment's keys, in lower case, each with its decoded value."""
    if len(fragment) > MAX_LINK:
        raise InputError(f"The link is too long: the limit is {MAX_LINK:,} characters.")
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


def spell_pays(game: Game) -> str:
    """The pays that differ from the standard game's, such as `tie.tie:8`."""
    standard = GAMES[game.key]
    return ",".join(
        f"{bet.key}.{row.key}:{write_hundredths(bet.quoted_pay(row))}"
        for bet in game.bets
        for row in bet.rows
        if row != standard.bet[bet.key].row[row.key]
    )


def read_pays(game: Game, text: str) -> Game:
    """`game` with the pays that `spell_pays` wrote."""
    pays = {}
    for entry in text.lower().replace(",", " ").split():
        if not (match := _PAY.fullmatch(entry)):
            raise InputError(f"{quote(entry)} is not a pay: write bet.row:pay, such as tie.tie:8.")
        pays[match[1], match[2]] = parse_hundredths(match[3], "A pay")
    return game.with_pays(pays) if pays else game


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
    pairs = _setting_pairs(game, Policy(decks, cut or DEFAULT_CUT, every_round), jackpot)
    return write_pairs({**pairs, "seen": spell(seen, ",")} if seen else pairs)


def hand_link(played: Round) -> str:
    """A guest table whose first round has this round's cards."""
    game = played.game
    before = played.jackpot - game.contribution(played.stakes)
    pairs = _setting_pairs(game, Policy(played.decks), before)
    hands = {"player": spell(played.player, ","), "dealer": spell(played.dealer, ",")}
    return write_pairs(pairs | hands)


def shoe_link(game: Game, shoe: RetiredShoe) -> str:
    """A guest table that deals this shoe, with its result as the one to beat."""
    pairs = _setting_pairs(game, Policy(shoe.decks, shoe.cut), None)
    return write_pairs(pairs | {"shoe": shoe.key, "rounds": shoe.rounds, "beat": plain(shoe.net)})


def _setting_pairs(game: Game, policy: Policy, jackpot: int | None) -> dict[str, object]:
    pairs: dict[str, object] = {"game": game.key, "decks": policy.decks}
    if policy.cut != DEFAULT_CUT:
        pairs["cut"] = policy.cut
    if policy.every_round:
        pairs["shuffle"] = "round"
    if pays := spell_pays(game):
        pairs["pays"] = pays
    if terms := game.progressive:
        if terms != GAMES[game.key].progressive:
            pairs |= {"reset": plain(terms.reset), "contribution": terms.contribution}
        if jackpot is not None and jackpot != terms.reset:
            pairs["jackpot"] = plain(min(jackpot, MAX_AMOUNT))
    return pairs
