"""Links: what travels in the fragment, read as people and chat apps pass it on."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote as percent_encode
from urllib.parse import unquote

from pannine.play.game_state import RetiredShoe
from pannine.play.names import SIMULATED, spell_seats
from pannine.play.rounds import Round
from pannine.rules.cards import Card, spell
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game, Progressive
from pannine.rules.games import OPENING_GAME, find_game
from pannine.rules.language import tr
from pannine.rules.money import (
    DOLLAR,
    MAX_AMOUNT,
    parse_money,
    parse_whole,
    plain,
    write_hundredths,
)
from pannine.rules.normalise import as_it_looks
from pannine.rules.pay_lists import read_pays, spell_pays
from pannine.rules.setup import Setup

FILE = "file"  # the key that carries a designer's game
_ALTERING_KEYS = ("bets", "limits", "pays", "reset", "contribution")
SETUP_KEYS = frozenset(
    {"game", FILE, "decks", "cut", "shuffle", "jackpot", "fee", "bank", *_ALTERING_KEYS}
)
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
    named = ((_decoded(key).lstrip("#/!").lower(), value) for key, value in pairs)
    return [
        (key, _decoded_seats(value) if key == "seats" else _decoded(value)) for key, value in named
    ]


def _unquoted(text: str) -> str:
    text = text.replace("+", " ")
    for _ in range(_ENCODINGS):
        text = unquote(text)
    return text


def _decoded(text: str) -> str:
    return _without_trailing(_unquoted(text)).lstrip()


def _without_trailing(text: str) -> str:
    return _TRAILING.sub("", text[::-1], count=1)[::-1]


def _decoded_seats(text: str) -> str:
    """Decode a link's `seats`, dropping trailing punctuation but not a simulated player's `*`."""
    whole = _unquoted(text).strip()
    kept = _without_trailing(whole)
    simulated = re.match(r"(?:[\s.]*(?:^|[,;、])\s*\*)*", whole[len(kept) :] if kept else whole)
    rest = simulated[0] if simulated else ""
    return kept + ("" if kept and rest.startswith("*") else rest)


def read_pairs(fragment: str) -> dict[str, str]:
    """The fragment's keys and values as a mapping. A repeated key has its last value."""
    return dict(split_pairs(fragment))


def write_pairs(pairs: Mapping[str, object]) -> str:
    """The fragment, with its `#`, that holds these keys and values."""
    return "#" + "&".join(f"{k}={percent_encode(str(v), safe=',:')}" for k, v in pairs.items())


def game_pairs(game: Game) -> dict[str, str]:
    """The keys that name a built-in game, or carry a designer's, and any side bets added."""
    added = {"bets": ",".join(game.added)} if game.added else {}
    if game.built_in:
        return {"game": game.key, **added}
    from pannine.rules.files.packing import pack

    return {FILE: pack(game.shared_source), **added}


def setup_pairs(setup: Setup) -> dict[str, str]:
    """The keys of a link that gives this setup. Those that would say the usual are left out."""
    game, usual = setup.game, Setup.usual(setup.game, setup.decks)
    pairs = {**game_pairs(game), "decks": str(setup.decks)}
    if game.limits != game.standard.limits:
        pairs["limits"] = ",".join(map(write_hundredths, game.limits))
    if setup.cut != usual.cut:
        pairs["cut"] = str(setup.cut)
    if setup.every_round != usual.every_round:
        pairs["shuffle"] = setup.shuffle
    if pays := spell_pays(game):
        pairs["pays"] = pays
    if terms := game.progressive:
        if terms != game.standard.progressive:
            pairs |= {"reset": plain(terms.reset), "contribution": str(terms.contribution)}
        if setup.jackpot != terms.reset:
            pairs["jackpot"] = plain(min(setup.jackpot, MAX_AMOUNT))
    if setup.fee:
        pairs["fee"] = write_hundredths(setup.fee)
    if setup.bank_fee is not None:
        pairs["bank"] = write_hundredths(setup.bank_fee)
    return pairs


def read_setup(keys: Mapping[str, str]) -> Setup:
    """The setup that a link's keys describe. Keys that are no part of a setup are ignored.

    In the page, see `needs_files`; and a designer's game may still be refused by `preparing`.
    """
    game = _altered_game(linked_game(keys), *(keys.get(key) for key in _ALTERING_KEYS))
    setup = Setup.typed(game, keys.get("decks"), keys.get("cut"), keys.get("shuffle"))
    if "fee" in keys:
        setup = setup._replace(fee=parse_money(keys["fee"], tr("The fee")))
    if "bank" in keys:
        setup = setup._replace(bank_fee=parse_money(keys["bank"], tr("The bank's fee")))
    if "jackpot" not in keys:
        return setup
    jackpot = parse_money(keys["jackpot"], tr("The jackpot"))
    return setup._replace(jackpot=jackpot) if game.progressive else setup


def needs_files(keys: Mapping[str, str]) -> bool:
    """Whether the page must load the "files" bundle before it reads these keys."""
    return not keys.keys().isdisjoint({FILE, "bets", "system", "class"})


def linked_game(keys: Mapping[str, str]) -> Game:
    """The game that a link's keys name or carry, as its file has it."""
    if FILE in keys:
        return _carried_game(keys[FILE])
    return find_game(keys.get("game", OPENING_GAME.key))


# Odds are cached by game, so the same keys must give the very same object.
@lru_cache(maxsize=4)
def _carried_game(packed: str) -> Game:
    from pannine.rules.files.packing import unpack
    from pannine.rules.loading import read_game

    return read_game(unpack(packed))


@lru_cache(maxsize=16)
def _altered_game(
    game: Game,
    bets: str | None,
    limits: str | None,
    pays: str | None,
    reset: str | None,
    contribution: str | None,
) -> Game:
    if bets:
        from pannine.odds.offers import require_offered
        from pannine.rules.catalogue import add_bets

        keys = re.findall(r"[^\s,;、]+", as_it_looks(bets))
        base, game = game, add_bets(game, keys)
        require_offered(base, keys)
    if limits is not None:
        game = game.with_limits(*parse_limits(limits))
    game = read_pays(game, pays or "")
    if reset is None and contribution is None:
        return game
    terms = game.progressive or Progressive(0, 0)
    if reset is not None:
        terms = terms._replace(reset=parse_money(reset, tr("The jackpot's reset")))
    if contribution is not None:
        what, percent = tr("The jackpot's contribution"), contribution.removesuffix("%")
        terms = terms._replace(contribution=parse_whole(percent, what, 0, DOLLAR))
    return game.with_progressive(terms)


def parse_limits(text: str) -> tuple[int, int]:
    """The minimum and maximum in cents, from text such as `100,10000` or `$100-$10,000`."""
    plainly = as_it_looks(text)
    amounts = re.split(r"[-–;:]|\bto\b|,\s|,(?=\$)", plainly)
    amounts = amounts if len(amounts) > 1 else plainly.split(",")
    if len(amounts) != 2:
        raise InputError(
            tr("Limits are two amounts, such as 100,10000, not {text}.", text=quote(text))
        )
    return parse_money(amounts[0], tr("The minimum")), parse_money(amounts[1], tr("The maximum"))


def table_link(setup: Setup, seen: Sequence[Card] = (), **more: object) -> str:
    """The fragment of a guest table with this setup, these cards gone, and any `more` keys."""
    rest = {"seen": spell(seen, ","), **more}
    return write_pairs(setup_pairs(setup) | {key: value for key, value in rest.items() if value})


def hand_link(played: Round) -> str:
    """The fragment of a guest table whose first round has this round's cards."""
    game = played.game
    setup = Setup.usual(game, played.decks)
    setup = setup._replace(jackpot=played.jackpot - game.contribution(played.stakes))
    # A second seat brings the dealer's rule for several hands.
    seats = "" if game is game.for_one_hand else spell_seats(("", SIMULATED))
    return table_link(
        setup, seats=seats, player=spell(played.player, ","), dealer=spell(played.dealer, ",")
    )


def shoe_link(game: Game, shoe: RetiredShoe, fee: int = 0) -> str:
    """The fragment of a guest table that deals this shoe, with its result as the one to beat."""
    jackpot = game.starting_jackpot if shoe.jackpot is None else shoe.jackpot
    setup = Setup(game, shoe.decks, shoe.cut, game.every_round and shoe.rounds == 1, jackpot, fee)
    return table_link(setup, shoe=shoe.key, rounds=shoe.rounds, beat=plain(shoe.net))
