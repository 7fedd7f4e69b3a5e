"""From a game file's text to a `Game`, or to the key at fault and the reason."""

import re
from dataclasses import replace

from pannine.rules.card_facts import CARD_FACTS
from pannine.rules.cards import RANKS, Hand, parse_cards
from pannine.rules.conditions import Condition
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Side
from pannine.rules.fields import Field, FileError
from pannine.rules.files.bets import KEY_FORM, BetReader
from pannine.rules.files.syntax import parse_toml, without_private_parts
from pannine.rules.files.wording import MAX_ITEMS, MAX_PROSE, Wording, one_line, option, with_keys
from pannine.rules.game import MAX_DECKS, About, Game, Progressive, SideRules
from pannine.rules.money import DOLLAR
from pannine.rules.pays import WHOLE
from pannine.rules.sequence import dealing_order

FORMAT = 2  # which is written; a file of format 1 is read in just the same way
MAX_FILE_BYTES = 64_000
USUAL_CUT = 26
_LONGEST_LINE = 120

_KEYS = (
    *("format", "key", "name", "ranks", "decks", "cards", "cut", "scoring", "burn", "jackpot"),
    *("shuffle", "player", "dealer", "bets", *About._fields),
)
_GAME_KEY = re.compile(r"\w[\w-]{0,59}")


def parse_game(text: str, *, built_in: bool = False) -> Game:
    """The game that a file's text describes. Raises `InputError`, naming the key at fault."""
    if not isinstance(text, str):
        raise InputError(f"A game file's text must be a str, not {type(text).__name__}.")
    if len(text) > MAX_FILE_BYTES or len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise FileError(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    file, wording = Field(parse_toml(text)), Wording(built_in=built_in)
    if (version := file.get("format")).value not in (1, FORMAT) or type(version.value) is not int:
        version.refuse("must be the number 1 or 2, the formats that this version reads")
    game = _game(with_keys(file, _KEYS), text, wording)
    _check_jackpot(file, game)
    shared = without_private_parts(text)
    return replace(
        game,
        default_cut=_cut(file, game),
        about=_about(file, game, wording),
        built_in=built_in,
        redacted_source="" if built_in or shared == text else shared,
    )


def _game(file: Field, source: str, wording: Wording) -> Game:
    name, ranks = wording.line(file.get("name")), file.get("ranks").parsed(_ranks)
    key = one_line(file.get("key"), re.sub(r"\W+", "_", name.lower()).strip("_") or "game")
    if not _GAME_KEY.fullmatch(key):
        raise file.get("key").error(f"A game's key is {KEY_FORM}.")
    reader = BetReader(ranks, file.get("cards").whole(2, 3), wording)
    player = _side(with_keys(file.get("player", {}), SideRules._fields), "Player", reader)
    dealers_table = with_keys(file.get("dealer", {}), ("name", "draws", "draws_for_all"))
    dealer = _side(dealers_table, "Dealer", reader)
    best = option(file.get("scoring"), ("all", "best"), "all") == "best"
    if best and (player.may_draw or dealer.may_draw):
        raise file.get("scoring").error("A game that scores the best cards has no draws.")
    return Game(
        key=key,
        name=name,
        ranks=ranks,
        default_decks=file.get("decks").whole(1, MAX_DECKS),
        default_cut=USUAL_CUT,
        opening_cards=reader.opening_cards,
        best_cards=best,
        burn=file.get("burn", False).flag(),
        player=player,
        dealer=dealer,
        bets=reader.bets(file.get("bets", {})),
        progressive=_progressive(file.get("jackpot")),
        about=About(),
        source=source,
        every_round=option(file.get("shuffle"), ("cut", "round"), "cut") == "round",
        draws_for_all=_draws_for_all(dealers_table.get("draws_for_all"), reader),
    )


def _ranks(text: str) -> str:
    written = re.sub(r"[\s,]", "", text.upper().replace("10", "T"))
    for rank in written:
        if rank not in RANKS:
            raise InputError(f"{quote(rank)} is not a rank. Choose from {RANKS}.")
        if written.count(rank) > 1:
            raise InputError(f"It has the rank {rank} twice.")
    if not written:
        raise InputError(f"It is empty. Choose from {RANKS}.")
    return "".join(rank for rank in RANKS if rank in written)


def _side(table: Field, usual_name: str, reader: BetReader) -> SideRules:
    written, chooses = table.get("draws"), table.get("chooses", False).flag()
    draws = reader.condition(written) if written else None
    for side, fact in draws.reads if draws else ():
        if fact in CARD_FACTS:
            raise written.error(f"A draw rule can use no card facts ({', '.join(CARD_FACTS)}).")
        if chooses and side != Side.PLAYER:
            raise written.error(
                "With chooses = true the dealer's cards are face down, so it may read only player."
            )
    return SideRules(reader.wording.line(table.get("name"), usual_name), draws, chooses)


def _draws_for_all(written: Field, reader: BetReader) -> Condition | None:
    if not written:
        return None
    rule = reader.condition(written)
    if any(group != Side.DEALER or fact in CARD_FACTS for group, fact in rule.reads):
        written.refuse(
            "serves several hands at once, so it may read only the dealer's points, "
            "as dealer.score <= 5 does"
        )
    return rule


def _progressive(terms: Field) -> Progressive | None:
    if not terms:
        return None
    with_keys(terms, Progressive._fields)
    return Progressive(terms.get("reset").money(), terms.get("contribution").whole(0, 100))


def _check_jackpot(file: Field, game: Game) -> None:
    winners = [bet for bet in game.bets if bet.progressive]
    if winners and not game.progressive:
        raise file.get("jackpot").error(
            f"It is missing, and bets.{winners[0].key} pays it. "
            "Add jackpot = { reset = 2000, contribution = 5 }."
        )
    if game.progressive and not winners:
        raise file.get("jackpot").error('No row has pays = "jackpot", so nobody could win it.')
    shares = {row.pay.share for bet in winners for row in bet.rows if row.pay.jackpot}
    if winners[1:] and (shares != {WHOLE} or any(bet.maximum != DOLLAR for bet in winners)):
        raise file["bets"][winners[1].key].error(
            f"Only one bet of a game may win the jackpot, and bets.{winners[0].key} does. "
            "Several may if each is a $1 bet that wins all of it."
        )


def _cut(file: Field, game: Game) -> int:
    size, longest = game.default_decks * len(game.deck), game.longest_round
    if size < longest:
        raise file["decks"].error(f"A round may need {longest} cards; the shoe has {size}.")
    return file["cut"].whole(longest, size) if "cut" in file else USUAL_CUT


def _about(file: Field, game: Game, wording: Wording) -> About:
    written = file.get("examples", []).items(MAX_ITEMS)
    examples = [item.parsed(lambda text: _example(text, game)) for item in written]
    return About(
        author=wording.line(file.get("author"), "", _LONGEST_LINE),
        client=wording.line(file.get("client"), "", _LONGEST_LINE),
        revision=wording.line(file.get("revision"), "", _LONGEST_LINE),
        place=file.get("place", 0).whole(0, 1_000),
        aliases=wording.lines(file.get("aliases")),
        summary=wording.line(file.get("summary"), "", MAX_PROSE),
        legend=wording.line(file.get("legend"), "", 80),
        notes=wording.lines(file.get("notes"), MAX_PROSE),
        credit=wording.line(file.get("credit"), "", MAX_PROSE),
        headline=option(file.get("headline"), game.bet),
        fee=file.get("fee", 0).money(),
        # An example that a change of the rules has outdated is no reason to refuse the game.
        examples=tuple(hands for hands in examples if _can_deal(game, *hands)),
    )


def _example(text: str, game: Game) -> tuple[Hand, Hand]:
    player, slash, dealer = text.partition("/")
    if not slash:
        raise InputError(f"Write {game.player.name}'s cards, a slash and {game.dealer.name}'s.")
    return parse_cards(player), parse_cards(dealer)


def _can_deal(game: Game, player: Hand, dealer: Hand) -> bool:
    return set(player + dealer) <= set(game.deck) and bool(dealing_order(game, player, dealer))
