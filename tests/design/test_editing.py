"""An edit reads back as intended, however the file is laid out, or leaves the text alone."""

import json
import re
import tomllib
from random import Random

import pytest

from pannine import analyze, load_game
from pannine.cli import main
from pannine.design.editing import GameFile
from pannine.design.toml_editing import LayoutError
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.games import GAMES
from pannine.web.studio import edits

HEAD = """# My game
format = 1
name = "Mine"
ranks = "A23456789TJQK"
decks = 6  # or 8
cards = 2
"""
ROW = '{ key = "up", name = "Up", when = "margin > 0", pays = "1 to 1" }'
LAYOUTS = {
    "dotted": f'player.draws = "player.score<6"\nbets.one.name = "One"\nbets.one.rows = [{ROW}]\n',
    "split": (
        f'[bets.one]\nname = "One"\nrows = [\n  {ROW},\n]\n[player]\ndraws = "player.score < 6"\n'
        f'[bets.two]\nname = "Two"\nrows = [{ROW}]\n'
    ),
    "inline": f'bets = {{ one = {{ name = "One", rows = [{ROW}] }} }}\n',
    "dotted within": f'[bets]\none.name = "One"\ntwo.rows = [{ROW}]\none.rows = [{ROW}]\n',
    "rows apart": (
        '[[bets.one.rows]]\nkey = "up"\nwhen = "margin > 0"\npays = "1 to 1"\n[dealer]\n'
        '[[bets.one.rows]]\nkey = "tie"\nwhen = "margin == 0"\npays = "push"\n'
        '[bets.one]\nname = "One"'
    ),
}
FILES = {name: HEAD + text for name, text in LAYOUTS.items()}
FILES |= {key: GAMES[key].source for key in ("ez9", "pan9")}


def some_edit(file, random):
    bet = random.choice(list(file.members["bets"]))
    last = len(file.rows(bet)) - 1
    random.choice(
        [
            lambda: edits.add_blank_bet(file),
            lambda: file.add_bet(CATALOGUE["tie6"]),
            lambda: edits.add_row(file, bet),
            lambda: edits.move_row(file, bet, last, 0),
            lambda: last and edits.move_row(file, bet, 0, None),
            lambda: len(file.members["bets"]) > 1 and edits.remove_bet(file, bet),
            lambda: edits.keep_pays(file, bet, None),
            lambda: edits.enter(file, ("bets", bet, "name"), random.choice(["Uno", 'a"\x1b'])),
            lambda: edits.enter(file, ("bets", bet, "rows", last, "name"), "Else"),
            lambda: edits.enter(file, ("bets", bet, "limits"), "50", "most"),
            lambda: edits.enter(file, ("player", "chooses"), random.choice(["on", ""])),
            lambda: edits.enter(file, ("dealer", "name"), "Bank"),
            lambda: edits.enter(file, ("author",), "Ann"),
        ]
    )()


@pytest.mark.parametrize("layout", FILES)
def test_every_edit_reads_back_in_every_layout(layout):
    random = Random(layout)
    for _ in range(12):
        text = FILES[layout]
        for _ in range(4):
            file = GameFile(text)
            some_edit(file, random)
            text = file.text
            read = tomllib.loads(text)
            read["format"] = file.members["format"]
            assert (read, list(read["bets"])) == (file.members, list(file.members["bets"]))
        assert text.count("#") == FILES[layout].count("#")


def test_a_change_that_would_lose_a_comment_is_refused():
    file = GameFile(FILES["dotted"].replace('"One"', '"One"  # keep me'))
    edits.add_blank_bet(file)
    with pytest.raises(LayoutError, match="as it was"):
        _ = file.text


def test_rows_keep_their_comments_as_others_come_and_go():
    file = GameFile(GAMES["pan9"].source.replace('"8 to 1" },', '"8 to 1" },  # agreed'))
    edits.move_row(file, "dragon", 0, None)
    file = GameFile(file.text)
    edits.add_row(file, "dragon")
    assert '"8 to 1" },  # agreed\n' in file.text


def test_the_command_adds_side_bets(tmp_path):
    path = tmp_path / "mine.toml"
    assert main(["game", "baccarat", "--add", "Lucky 6, player_pair", "-o", str(path)]) == 0
    assert list(load_game(path).bet) == [*GAMES["baccarat"].bet, "lucky6"]
    assert tomllib.loads(path.read_text(encoding="utf-8"))["format"] == 2
    assert main(["game", str(path), "--add", "tiger_pair", "-o", str(path)]) == 0
    edges = {key: round(-100 * float(bet.ev), 4) for key, bet in analyze(path).bets.items()}
    assert (edges["lucky6"], edges["tiger_pair"]) == (16.6836, 16.1217)


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [("baccarat", "lucky66", "no side bet called"), ("ez9", "small", "never deals")],
)
def test_the_command_refuses_a_bet_that_cannot_be_added(capsys, game, keys, cause):
    assert main(["game", game, "--add", keys]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_lists_the_catalogue(capsys):
    assert main(["bets", "--json"]) == 0
    bets = json.loads(capsys.readouterr().out)["bets"]
    assert (list(bets), round(bets["either_pair"]["ev"], 6)) == (list(CATALOGUE), -0.137099)
    assert main(["bets"]) == 0
    assert re.search(r"ox6 +Ox 6 +10\.3376%", capsys.readouterr().out)
