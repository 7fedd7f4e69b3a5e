"""Reading format 2, and what every file has in common with it."""

import re
from gettext import NullTranslations
from pathlib import Path

import pytest

from pannine import analyze
from pannine.design.editing import GameFile
from pannine.links.setups import game_pairs
from pannine.rules.cards import parse_cards
from pannine.rules.draw_rules import draw_reason
from pannine.rules.errors import InputError
from pannine.rules.facts import Side
from pannine.rules.files import FileError
from pannine.rules.files.packing import pack, unpack
from pannine.rules.games import GAMES
from pannine.rules.language import tr, use_catalogue
from pannine.rules.loading import read_game
from pannine.rules.setup import Setup

JACKPOT = "jackpot = { reset = 100, contribution = 5 }"


def file(when="margin > 0", pays="1 to 1", *, top="", more="", version=2):
    return f"""format = {version}
name = "Draw"
ranks = "A2349TJQK"
decks = 8
cards = 2
{top}
[bets.side]
{more}
rows = [{{ key = "win", name = "Draw", when = "{when}", pays = "{pays}" }}]
"""


def bets(number):
    rows = 'rows = [{ key = "win", when = "margin > 0", pays = "1 to 1" }]'
    return "".join(f"[bets.b{n}]\n{rows}\n" for n in range(number))


@pytest.mark.parametrize(
    "written",
    [
        {"when": "both.matched"},
        {"when": "player.all.suited"},
        {"when": "player.count('9') == 1"},
        {"when": "player.suited and margin > 0"},
        {"when": "player.matched or dealer.matched"},
        {"top": 'shuffle = "round"'},
        {"top": bets(15)},
        {"top": JACKPOT, "pays": "jackpot", "more": "limits = [5, 5]"},
        {"top": JACKPOT, "pays": "10% of jackpot", "more": "limits = [1, 1]"},
    ],
    ids=range(9),
)
def test_the_two_formats_are_read_alike(written):
    one, two = (read_game(file(**written, version=version)) for version in (1, 2))
    assert [bet.rows for bet in one.bets] == [bet.rows for bet in two.bets]
    assert (one.name, one.every_round) == ("Draw", two.every_round)


@pytest.mark.parametrize("version", [1, 2])
def test_several_dollar_bets_may_share_one_jackpot(version):
    top = f"{JACKPOT}\n{bets(1).replace('1 to 1', 'jackpot')}limits = [1, 1]"
    game = read_game(file(pays="jackpot", more="limits = [1, 1]", top=top, version=version))
    assert [bet.progressive for bet in game.bets] == [True, True]


@pytest.mark.parametrize(
    ("text", "key", "reason"),
    [
        (file("both.score == 1"), "bets.side.rows[1].when", "only card facts"),
        (file("player.all.drew"), "bets.side.rows[1].when", "only card facts"),
        (file("both.count('') == 1"), "bets.side.rows[1].when", "needs a rank"),
        (file("both.count('JQK') == 1"), "bets.side.rows[1].when", "spaces between"),
        (file("both.count('7') == 1"), "bets.side.rows[1].when", "not among the game's ranks"),
        (file("both.count('9')"), "bets.side.rows[1].when", "is a number"),
        (file("both.holds('9d 9d')"), "bets.side.rows[1].when", "the 4 opening cards"),
        (file("player.all.holds('9d')"), "bets.side.rows[1].when", "2 to 3 cards"),
        (file(top='[dealer]\ndraws = "both.matched"'), "dealer.draws", "no card facts"),
        (file(top='shuffle = "often"'), "shuffle", "cut, round"),
        (file(top=bets(16)), "bets", "17 bets"),
        (file(pays="0% of jackpot"), "bets.side.rows[1].pays", "from 1 to 100"),
        (file(pays="2.5% of jackpot"), "bets.side.rows[1].pays", "whole percentage"),
        (file(pays="jackpot", top=JACKPOT), "bets.side.limits", "one stake"),
        (
            file(
                pays="jackpot",
                more="limits = [5, 5]",
                top=f"{JACKPOT}\n{bets(1).replace('1 to 1', 'jackpot')}limits = [1, 1]",
            ),
            "bets.side",
            "Only one bet",
        ),
        (file(more='pay_tables = [{ name = "a" }]'), "bets.side.pay_tables[1].name", "taken"),
        (
            file(more='pay_tables = [{ name = "B", pays = { lose = "push" } }]'),
            "bets.side.pay_tables[1].pays.lose",
            "no such row",
        ),
    ],
    ids=range(17),
)
def test_a_wrong_file_is_refused_by_its_key(text, key, reason):
    with pytest.raises(FileError, match=reason) as refusal:
        read_game(text)
    assert refusal.value.key == key


@pytest.mark.parametrize("names", ["t j d", "10, J; ♦", "D J 10 Td", "\uff4a Ｔ d"])
def test_any_spelling_of_the_cards_counted(names):
    facts = (read_game(file(f"both.count('{n}') > 1")).bets[0].card_facts for n in (names, "T J d"))
    assert len(set(facts)) == 1


def test_other_pay_tables():
    game = read_game(file(more='pay_tables = [{ name = "B", pays = { win = "3 to 2" } }]'))
    ((name, ((row, pay),)),) = game.bets[0].pay_tables
    assert (name, row, str(pay)) == ("B", "win", "3 to 2")


@pytest.mark.parametrize(
    "top",
    [
        "jackpot = { reset = 1, contribution = 5, }",
        "jackpot = { reset = 1,\n contribution = 5 }",
        'jackpot = { # {\n reset = 1, contribution = 5 }\nsummary = "\\x41"',
    ],
)
def test_toml_1_1_is_read_and_edited_whatever_python_reads(top):
    editor = GameFile(file(top=top, pays="jackpot", more="limits = [1, 1]"))
    editor.set(("jackpot", "reset"), 7)
    assert read_game(editor.text).progressive == (700, 5)


@pytest.mark.parametrize("number", ["9" * 5_000, "0x" + "f" * 5_000, "1_0" * 2_000])
def test_a_number_of_thousands_of_digits_is_refused_by_its_line(number):
    with pytest.raises(FileError, match=r"^Line 8 has a number of more than 100 digits\.$"):
        read_game(file(top=f'summary = """\n{"9" * 200}"""\ncut = {number}'))


@pytest.mark.parametrize(
    "client", ['client = "Acme"', "  'client' = '''\nAcme\n''' # Acme", '"client"="""Acme"""""']
)
def test_a_link_carries_neither_comments_nor_the_client(client):
    summary = 'summary = """# 1\nclient = "kept"\n"""'
    game = read_game(file(top=f"# For Acme\n{summary}\n{client}", more="note = '#2'  # Acme's"))
    shared = read_game(unpack(game_pairs(game)["file"]))
    assert "Acme" in game.about.client
    assert "Acme" not in shared.source
    assert shared.about == game.about._replace(client="")
    assert (shared.key, shared.bets[0].note) == (game.key, "#2")  # the key decides the shoes
    assert Setup.usual(shared).same_table(Setup.usual(game))


def test_a_copy_of_a_built_in_game_from_an_earlier_version_is_that_game():
    old = GAMES["ez9"].source.replace("format = 2", "format = 1").replace("fee = 1\n", "")
    assert read_game(old) is GAMES["ez9"]


def test_toml_1_0_may_break_a_list_or_a_text_inside_an_inline_table():
    inline = 'summary = "{ a, } \\\\x"\nbets.a = { limits = [\n1,\n2,\n], rows = [\n'
    inline += '{ key = "a", when = """\nmargin > 0\n""", pays = "push" },\n] }'
    assert read_game(file(top=inline)).bet["a"].maximum == 200


def test_a_designer_s_words_are_never_translated():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    game = read_game(file())
    use_catalogue(Shouting())
    try:
        win, lose = game.bets[0].rows
        theirs = [tr(text) for text in (game.name, game.bets[0].name, win.name, win.label)]
        ours = [tr(text) for text in (game.player.name, lose.name, GAMES["pan9"].bets[0].name)]
    finally:
        use_catalogue(NullTranslations())
    assert theirs == ["Draw", "side", "Draw", "Draw"]
    assert ours == ["PLAYER", "ANYTHING ELSE", "ANTE"]


def test_a_packed_game_that_lacks_only_its_checksum_is_refused():
    packed = pack(file())
    assert unpack(packed) == file()
    for cut_short in range(2, 24):
        with pytest.raises(InputError, match="cut short"):
            unpack(packed[:-cut_short])


def test_the_reason_for_a_draw_is_still_true_after_it():
    reason = draw_reason(
        GAMES["baccarat"], Side.PLAYER, parse_cards("Kc Qd 9h"), parse_cards("7c Kd")
    )
    assert reason == "Player opened on 0, and always draws on 0–5."


def test_the_example_of_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "game-files.md").read_text("utf-8")
    first, jackpot, more = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    text = first.replace("[player]", f"{jackpot}[player]")
    assert list(analyze(read_game(text + more)).bets) == ["main", "twins", "pairs", "royal"]
