"""Reading a game file: what is accepted, and what is refused and why."""

import ast
import json
import re
import zlib
from base64 import urlsafe_b64encode
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import pannine
from enumerator import PlainGame
from fuzzing import fuzz, mangle
from pannine.cli import main
from pannine.links.setups import hand_link
from pannine.odds.enumeration import check_work
from pannine.rules import built_in
from pannine.rules.errors import InputError
from pannine.rules.facts import points_of
from pannine.rules.files import MAX_FILE_BYTES, FileError
from pannine.rules.files.conditions import parse_condition
from pannine.rules.files.packing import pack, unpack
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.sheets.card_room import sourced_facts
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import guest, load_file, play_round
from random_games import ON_POINTS, random_game
from sitebuild import ready_made

ROOT = Path(__file__).parents[2]
PLAIN = """\
format = 1
name = "Nine, plainly"
ranks = "A23456789TJQK"
decks = 8
cards = 2

[player]
draws = "player.score <= 5"
chooses = true

[dealer]
draws = "dealer.score <= 5"

[bets.ante]
name = "Ante"
required = true
rows = [
  { key = "win", name = "Wins", when = "margin > 0 and not (player.drew and player.score == 6)", pays = "1 to 1" },
  { key = "level", name = "Level", when = "margin >= 0", pays = "push" },
]
"""  # noqa: E501
ROW = '{{ key = "r{}", when = "margin == 1", pays = "1 to 1" }},'


def with_bet(when="margin == 0", pays="7 to 1", more=""):
    return f'{PLAIN}[bets.side]\n{more}\nrows = [{{ key = "a", when = "{when}", pays = "{pays}" }}]'


def test_the_example_in_the_docs_is_a_game():
    doc = (ROOT / "docs" / "game-files.md").read_text(encoding="utf-8")
    bets = pannine.analyze(read_game(re.search("```toml\n(.*?)```", doc, re.DOTALL)[1])).bets
    assert bets["twins"].ev == Fraction(5 * 26 + 18 * 9, 311) - 1
    assert bets["main"].ev < 0


def test_what_is_left_out_has_its_default():
    game = read_game(with_bet())
    assert (game.key, game.default_cut, game.dealer.name) == ("nine_plainly", 26, "Dealer")
    assert [(bet.minimum, bet.maximum) for bet in game.bets] == [(500, 50_000), (100, 10_000)]
    ours, theirs = pannine.analyze(game).bets, pannine.analyze("pan9").bets
    assert (ours["ante"].ev, ours["side"].ev) == (theirs["ante"].ev, theirs["tie"].ev)


@pytest.mark.parametrize(
    ("text", "key", "reason"),
    [
        (PLAIN.replace("format = 1", "format = 3"), "format", "must be the number 1"),
        (PLAIN.replace("decks = 8", ""), "decks", "missing"),
        (PLAIN.replace("decks = 8", 'decks = "8"'), "decks", "whole number from 1 to 100"),
        (PLAIN.replace("decks = 8", "decks = true"), "decks", "whole number"),
        (PLAIN.replace("cards = 2", "cards = 4"), "cards", "from 2 to 3"),
        (PLAIN.replace("cards = 2", "cards = 2\ncut = 5"), "cut", "from 6 to 416"),
        (PLAIN.replace("cards = 2", 'cards = 3\nscoring = "best"'), "scoring", "no draws"),
        (PLAIN.replace("A23", "A2X"), "ranks", "“X” is not a rank"),
        (PLAIN.replace("A23", "A22"), "ranks", "twice"),
        (PLAIN.replace("A23456789TJQK", "A").replace("= 8", "= 1"), "decks", "may need 6"),
        (PLAIN.replace('draws = "dealer', 'draw = "dealer'), "dealer.draw", "mean “draws”"),
        (PLAIN.replace("player.score <= 5", "margin < 0"), "player.draws", "only player"),
        (PLAIN.replace("dealer.score <= 5", "dealer.matched"), "dealer.draws", "no card facts"),
        (PLAIN.replace('"level"', '"win"'), "bets.ante.rows[2].key", "Another row"),
        (PLAIN.replace('"level"', '"lose"'), "bets.ante.rows[2].key", "kept for"),
        (PLAIN.replace("bets.ante", 'bets."<b>"'), "bets.<b>", "lower-case"),
        (PLAIN[: PLAIN.index("[bets")], "bets", "0 bets"),
        (with_bet(more="limits = [5, 1]"), "bets.side.limits", "least and the most"),
        (with_bet(more='order = ["b"]'), "bets.side.order", "each row's key once"),
        (with_bet(pays="1 to 3"), "bets.side.rows[1].pays", "whole cents"),
        (with_bet(pays="7"), "bets.side.rows[1].pays", "“3 to 2”"),
        (with_bet(pays="jackpot"), "bets.side.limits", r"\[1, 1\]"),
        (with_bet(pays="jackpot", more="limits = [1, 1]"), "jackpot", "missing"),
        (with_bet(pays='1 to 1", mark = "P'), "bets.side.rows[1].mark", "required bet"),
        (PLAIN + "".join(f"[bets.b{n}]\n" for n in range(16)), "bets", "17 bets"),
        (
            f"{PLAIN}[bets.b]\nrows = [{''.join(map(ROW.format, range(31)))}]",
            "bets.b.rows",
            "is 30",
        ),
        (PLAIN.replace('"Ante"', "“Ante”"), "", "Line 15 .* curly quotes"),
        (PLAIN.replace('"Ante"', '"Ante”'), "", "Line 15 .* curly quotes"),
        (PLAIN.replace("decks = 8", "decks =\u00a08"), "", "Line 4 .* U\\+00A0"),
        (PLAIN + "x = " + "[" * 5_000, "", "nested deeper"),
        (PLAIN + "x" + ".x" * 5_000 + " = 1", "", "nested deeper"),
        (PLAIN + "#" * MAX_FILE_BYTES, "", "64,000 bytes"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_wrong_file_is_refused_by_its_key(text, key, reason):
    with pytest.raises(FileError, match=reason) as refusal:
        read_game(text)
    assert refusal.value.key == key
    assert str(refusal.value).startswith(key)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("margin = 0", "single ="),
        ("margin > 0 AND player.drew", "lower case"),
        ("margin ≥ 0", "character “≥”"),
        ("player.holds(‘3d 3d’)", "curly quotes"),
        ("banker.score == 6", "no fact called “banker.score”"),
        ("player.scor == 6", "mean “score”"),
        ("margin", "a number, where true or false"),
        ("player.points == 5", "sets a list of numbers against a number"),
        ("player.score in 5", "sets a number against a number"),
        ("player.holds('3d')", "2 opening cards"),
        ("player.holds('3d 9d')", "not among the game's ranks"),
        ("margin * 2 > 0", "not allowed"),
        ("margin > 0.5", "not allowed"),
        ("player.points[0] == 1", "not allowed"),
        ("print(margin)", "not allowed"),
        ("player.__class__", "no fact called"),
        ("margin > 0, margin < 0", "one condition"),
        ("margin > 0] + [1", "one condition"),
        ("", "one condition"),
        ("(" * 21 + "margin > 0" + ")" * 21, "nested too deeply"),
        ("not " * 400 + "player.drew", "nested too deeply"),
        ("player" + ".a" * 900, "not allowed|nested too deeply"),
        ("margin > 0 or " * 200, "2,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_condition_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_condition(text, "A23456JQK", 2)


def test_a_list_and_a_tuple_are_one_thing():
    game = read_game(with_bet("player.points == [2, 3] and dealer.score in (7,)"))
    assert pannine.analyze(game, hand="3c 2d").actions["stand"]["side"] > -1


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_fuzzed_conditions_mean_what_python_means_or_are_refused():
    game, random = GAMES["pan9"], Random(1)
    plain = PlainGame(game.source)
    words = [*"()[],+-<>=.0159 ", " not ", " and ", " or ", " in ", "abs", "margin", "dealer.drew"]

    def check(text, condition):
        # Python alone tells a list from a tuple, and that would be a silent misread.
        if re.search(r"[=<>]\s*\[|\]\s*[=<>!]", text):
            return
        for _ in range(10):
            player, dealer = (tuple(random.sample(game.deck, random.choice([2, 3]))) for _ in "pd")
            ours = condition.holds(game.facts(points_of(player)), game.facts(points_of(dealer)))
            assert ours == bool(plain.holds(f"\n{text}\n", player, dealer))

    def conditions():
        for _ in range(4_000):
            parts = (random.choice(ON_POINTS).format(n=random.randint(0, 9), m=3) for _ in "ab")
            yield mangle(random.choice([" and ", " or not "]).join(parts), random, words)

    fuzz(lambda text: parse_condition(text, game.ranks, 2), conditions(), check)


def test_fuzzed_files_play_or_are_refused():
    random = Random(2)
    samples = [PLAIN, GAMES["ez9"].source, *(random_game(seed)[0] for seed in (1, 2, 3))]
    values = ["0", "-1", "1.5", "nan", "1e400", "true", '""', "[]", "{}", "[[]]", "1979-05-27"]

    def files():
        for _ in range(1_500):
            text = random.choice(samples)
            value = random.choice(list(re.finditer(r'= ("[^"]*"|\w+)', text)))
            swapped = text[: value.start(1)] + random.choice(values) + text[value.end() :]
            yield random.choice([swapped, mangle(text, random)])

    def check(text, game):
        if random.random() < 0.15:
            table = guest(f"#file={pack(text)}")
            play_round(table)
            assert load(dump(table)).game.source == game.source

    fuzz(read_game, files(), check)


@pytest.mark.parametrize(
    "encode", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
@pytest.mark.parametrize("key", GAMES)
def test_a_game_s_own_file_as_an_editor_saves_it_gives_the_same_odds(tmp_path, capsys, key, encode):
    assert main(["game", key]) == 0
    path = tmp_path / "mine.toml"
    path.write_bytes(encode(capsys.readouterr().out + "# mine\n"))
    assert pannine.analyze(path) == pannine.analyze(key)
    path.write_bytes(encode(GAMES[key].source.replace("place =", "# place =")))
    assert (pannine.load_game(path).built_in, pannine.analyze(path).bets) == (
        False,
        pannine.analyze(key).bets,
    )
    assert main(["simulate", str(path), "--rounds", "100", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["game"] == key


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (with_bet(pays="often").encode(), "bets.side.rows[1].pays: The pay must be"),
        (PLAIN.encode("utf-16"), "not UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=["pay", "encoding", "size"],
)
def test_a_wrong_file_exits_2_with_one_line(tmp_path, capsys, content, cause):
    (tmp_path / "mine.toml").write_bytes(content)
    assert main(["odds", str(tmp_path / "mine.toml")]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_a_link_carries_a_game_and_its_hands_do_too():
    table = guest(f"#file={pack(with_bet())}.")
    cards = play_round(table, "draw")
    assert play_round(guest(hand_link(table.seat.history[-1])), "draw") == cards
    assert table.game.name == "Nine, plainly"
    assert load_file(dump(table).encode()).game.name == "Nine, plainly"


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (pack(PLAIN)[:-20], "cut short"),
        ("é", "damaged"),
        (urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode(), "larger than the limit"),
        (
            pack(with_bet("player.points == dealer.points").replace("cards = 2", "cards = 3")),
            "too many hands",
        ),
    ],
    ids=["short", "noise", "inflates", "intricate"],
)
def test_a_link_s_game_is_refused_with_its_cause(packed, cause):
    with pytest.raises(InputError, match=cause):
        check_work(read_game(unpack(packed)))


def test_the_site_s_compiled_games_are_the_files():
    compiled = {}
    exec(ready_made.games_source(), compiled)
    for ours, theirs in zip(compiled["BUILT_IN"], built_in.BUILT_IN, strict=True):
        assert (ours.source, ours.about, ours.built_in) == (theirs.source, theirs.about, True)
        assert [vars(bet)["rows"] for bet in ours.bets] == [bet.rows for bet in theirs.bets]
        assert pannine.analyze(ours) == pannine.analyze(theirs)


def test_no_code_names_a_game_or_a_bet():
    """`player`, `banker`, `tie` and `main` are ordinary words too, so only their lookups count."""
    allowed = {"formula.py", "version1.py"}
    bets = {key: bet for game in GAMES.values() for key, bet in game.bet.items()}
    ordinary = {"player", "banker", "tie", "main"}
    names = {*GAMES, *(game.name for game in GAMES.values())} | bets.keys() - ordinary
    names |= {bet.name for key, bet in bets.items() if key not in ordinary}
    named = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names - {'baccarat'}))})(?![\w-])")
    found = []
    for path in (ROOT / "py" / "pannine").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree) if path.name not in allowed else ():
            if isinstance(node, ast.Constant) and node not in prose:
                text = str(node.value)
                found += [(path.name, text)] * bool(named.search(text) or text in GAMES)
            if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
                looked_up = re.search(r"(bets?|odds|stakes|priced)$", ast.unparse(node.value))
                found += [(path.name, ast.unparse(node))] * bool(
                    looked_up and node.slice.value in bets
                )
    for path in (*(ROOT / "static").rglob("*.css"), *(ROOT / "static").rglob("*.js")):
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        found += [(path.name, name) for name in named.findall(code)]
    # None of these branches on a name: they are the game that the catalogue's published edges are
    # for, and the scorecard's game.
    references = {(name, "baccarat") for name in ("bets.py", "published.py", "games.py")}
    references |= {("card_room.py", fact) for fact in sourced_facts()}  # which quote the sources
    assert set(found) <= references
