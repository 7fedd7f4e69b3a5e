"""From a game file's text to a `Game`, or to the key at fault and the reason."""

import re
import tomllib
from dataclasses import replace
from typing import Any

from pannine.rules.card_facts import CARD_FACTS
from pannine.rules.cards import RANKS, Hand, parse_cards
from pannine.rules.conditions import Condition
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Side
from pannine.rules.files.bets import KEY_FORM, read_bets
from pannine.rules.files.conditions import Dialect, parse_condition
from pannine.rules.files.sections import MAX_PROSE, FileError, Section
from pannine.rules.game import MAX_DECKS, About, Game, Progressive, SideRules
from pannine.rules.language import Verbatim
from pannine.rules.sequence import dealing_order

FORMATS = (1, 2)
MAX_FILE_BYTES = 64_000
MAX_NESTING = 8
USUAL_CUT = 26
_LONGEST_LINE = 120

_KEYS = (
    *("format", "key", "name", "ranks", "decks", "cards", "cut", "scoring", "burn", "jackpot"),
    *("shuffle", "player", "dealer", "bets", *About._fields),
)
_GAME_KEY = re.compile(r"\w[\w-]{0,59}")
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*''',
    re.DOTALL,
)
_TOKEN = re.compile(_TEXT_OR_COMMENT.pattern + r"|[][{},\n]|[^][{},\s\"'#]+", re.DOTALL)


def parse_game(text: str, *, built_in: bool = False) -> Game:
    """The game that a file's text describes. Raises `InputError`, naming the key at fault."""
    if not isinstance(text, str):
        raise InputError(f"A game file's text must be a str, not {type(text).__name__}.")
    if len(text) > MAX_FILE_BYTES or len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise FileError(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    members = _parse(text)
    if (version := members.get("format")) not in FORMATS or type(version) is not int:
        raise FileError(
            "It must be the number 1 or 2, the formats that this version reads.", "format"
        )
    file = Section(members, "", _KEYS, str if built_in else Verbatim)
    game = _game(file, text, version)
    _check_jackpot(file, game, version)
    return replace(game, default_cut=_cut(file, game), about=_about(file, game), built_in=built_in)


def _parse(text: str) -> dict[str, Any]:
    # In a browser, deep nesting overflows the stack before Python can raise RecursionError.
    depth, bare = 0, _TEXT_OR_COMMENT.sub("", text)
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > MAX_NESTING:
            break
    if depth > MAX_NESTING or re.search(rf"(?:\.[ \t\w-]*+){{{MAX_NESTING}}}", bare):
        raise FileError(f"The file is nested deeper than the limit of {MAX_NESTING} levels.")
    _require_toml_1_0(text)
    try:
        return tomllib.loads(text)
    except ValueError as fault:
        place = re.search(r" \(at line (\d+), column \d+\)| \(at end of document\)", str(fault))
        lines = text.split("\n")
        line = int(place[1]) if place and place[1] else len(lines)
        cause = _stray_character(lines[line - 1]) or str(fault)[: place and place.start()][:200]
        raise FileError(f"Line {line} cannot be read as TOML. {cause}.", line=line) from None


def _require_toml_1_0(text: str) -> None:
    """A later Python's `tomllib` reads TOML 1.1 too, and the page would refuse what it passed."""
    opened, last = [], ""
    for token in _TOKEN.finditer(text):
        sign, cause = token[0], ""
        if sign in {"[", "{"}:
            opened.append(sign)
        elif sign == "}" and last == ",":
            cause = "An inline table, in { }, cannot have a comma after its last value"
        elif sign in {"]", "}"}:
            del opened[-1:]
        elif sign == "\n" and opened[-1:] == ["{"]:
            cause = "An inline table, in { }, cannot have a line break: close it on the same line"
        elif sign[0] == '"' and {"e", "x"} & set(re.findall(r"\\(.)", sign)):
            cause = "Text cannot have the escapes \\e and \\x"
        if cause:
            line = text.count("\n", 0, token.start()) + 1
            cause = _stray_character(text.split("\n")[line - 1]) or cause
            raise FileError(f"Line {line} cannot be read as TOML 1.0. {cause}.", line=line)
        last = sign


def _stray_character(line: str) -> str:
    """What a word processor or a web page has left outside a line's quotes, if anything."""
    bare = _TEXT_OR_COMMENT.sub("", line)
    if re.search("[“”‘’]", bare) or (re.search("[“”]", line) and line.count('"') % 2):
        return 'It has curly quotes, as word processors write them; use straight ones (")'
    stray = re.search(r"[^\t -~]", bare)
    return f"It has the character U+{ord(stray[0]):04X} outside quotes" if stray else ""


def _game(file: Section, source: str, version: int) -> Game:
    name, ranks = file.text("name"), file.parsed("ranks", _ranks)
    key = file.text("key", re.sub(r"\W+", "_", name.lower()).strip("_") or "game")
    if not _GAME_KEY.fullmatch(key):
        file.refuse("key", f"A game's key is {KEY_FORM}.")
    cards = file.whole("cards", 2, 3)
    dialect = Dialect(ranks, cards, version)
    if "shuffle" in file and version == 1:
        file.refuse("shuffle", "It needs format = 2 at the top of the file.")
    player = _side(file.section("player", ("name", "draws", "chooses")), "Player", dialect)
    dealers = file.section("dealer", ("name", "draws", "draws_for_all"))
    dealer = _side(dealers, "Dealer", dialect)
    best = file.choice("scoring", ("all", "best"), "all") == "best"
    if best and (player.may_draw or dealer.may_draw):
        file.refuse("scoring", "A game that scores the best cards has no draws.")
    return Game(
        key=str(key),
        name=name,
        ranks=ranks,
        default_decks=file.whole("decks", 1, MAX_DECKS),
        default_cut=USUAL_CUT,
        opening_cards=cards,
        best_cards=best,
        burn=file.flag("burn"),
        player=player,
        dealer=dealer,
        bets=read_bets(file, dialect),
        progressive=_progressive(file),
        about=About(),
        source=source,
        every_round=file.choice("shuffle", ("cut", "round"), "cut") == "round",
        draws_for_all=_draws_for_all(dealers, dialect),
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


def _side(section: Section, name: str, dialect: Dialect) -> SideRules:
    def condition(text: str) -> Condition:
        return parse_condition(text, *dialect)

    draws = section.parsed("draws", condition) if "draws" in section else None
    chooses = section.flag("chooses")
    for side, fact in draws.reads if draws else ():
        if fact in CARD_FACTS:
            section.refuse("draws", f"A draw rule can use no card facts ({', '.join(CARD_FACTS)}).")
        if chooses and side != Side.PLAYER:
            section.refuse(
                "draws",
                "With chooses = true the dealer's cards are face down, so it may read only player.",
            )
    return SideRules(section.text("name", name), draws, chooses)


def _draws_for_all(section: Section, dialect: Dialect) -> Condition | None:
    if "draws_for_all" not in section:
        return None
    rule = section.parsed("draws_for_all", lambda text: parse_condition(text, *dialect))
    if any(group != Side.DEALER or fact in CARD_FACTS for group, fact in rule.reads):
        section.refuse(
            "draws_for_all",
            "It serves several hands at once, so it may read only the dealer's points, "
            "as dealer.score <= 5 does.",
        )
    return rule


def _progressive(file: Section) -> Progressive | None:
    if "jackpot" not in file:
        return None
    terms = file.section("jackpot", Progressive._fields)
    return Progressive(terms.money("reset"), terms.whole("contribution", 0, 100))


def _check_jackpot(file: Section, game: Game, version: int) -> None:
    winners = [bet.key for bet in game.bets if bet.progressive]
    if winners and not game.progressive:
        file.refuse(
            "jackpot",
            f"It is missing, and bets.{winners[0]} pays it. "
            "Add jackpot = { reset = 2000, contribution = 5 }.",
        )
    if winners[1:] and version > 1:
        raise FileError(
            f"Only one bet of a game may win the jackpot, and bets.{winners[0]} does.",
            f"bets.{winners[1]}",
        )
    if game.progressive and not winners:
        file.refuse("jackpot", 'No row has pays = "jackpot", so nobody could win it.')


def _cut(file: Section, game: Game) -> int:
    size = game.default_decks * len(game.deck)
    if size < game.longest_round:
        file.refuse("decks", f"A round may need {game.longest_round} cards; the shoe has {size}.")
    return file.whole("cut", game.longest_round, size) if "cut" in file else USUAL_CUT


def _about(file: Section, game: Game) -> About:
    with file.blaming("examples"):
        examples = [_example(text, game) for text in file.texts("examples")]
    return About(
        author=file.text("author", "", _LONGEST_LINE),
        client=file.text("client", "", _LONGEST_LINE),
        revision=file.text("revision", "", _LONGEST_LINE),
        place=file.whole("place", 0, 1_000, 0),
        aliases=file.texts("aliases"),
        summary=file.text("summary", "", MAX_PROSE),
        legend=file.text("legend", "", 80),
        notes=file.texts("notes", MAX_PROSE),
        credit=file.text("credit", "", MAX_PROSE),
        headline=file.choice("headline", game.bet),
        fee=file.money("fee") if "fee" in file else 0,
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
