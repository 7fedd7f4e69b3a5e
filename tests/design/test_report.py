"""The mathematics report: its figures are read back from the page, and checked another way."""

import re
from bisect import bisect
from datetime import UTC, date, datetime
from hashlib import sha256
from html import unescape
from itertools import accumulate
from math import comb
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from enumerator import PlainGame
from pannine import analyze, find_count, read_game
from pannine.cli import main
from pannine.design.editing import GameFile
from pannine.design.report import compose, workings
from pannine.design.sentences import in_words
from pannine.rules.cards import parse_cards
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.files.conditions import parse_condition
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.studies.counts import finder
from pannine.version import VERSION
from random_games import random_game


def section(page, key):
    return re.search(rf'<section id="{key}">(.*?)</section>', page, re.DOTALL)[1]


def rows(page, key, caption=""):
    """Of a section's tables, or of the one whose caption has these words."""
    tables = re.findall("<table.*?</table>", section(page, key))
    wanted = "".join(table for table in tables if caption in table.partition("<thead")[0])
    lines = re.findall("<tr>(.*?)</tr>", re.sub(" <small>.*?</small>", "", wanted))
    cells = ([unescape(c) for c in re.findall("<t[hd].*?>(.*?)</t[hd]>", line)] for line in lines)
    return {first: rest for first, *rest in cells}


def number(text):
    return float(re.sub("[$,%+]", "", text.removeprefix("1 in ")).replace("−", "-"))


@pytest.fixture(autouse=True, scope="module")
def short_simulation():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workings, "ROUNDS", 20_000)
        yield


def write(folder, *arguments):
    assert main(["report", *arguments, "-o", str(folder / "report.html")]) == 0
    return (folder / "report.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def ez9(tmp_path_factory):
    return write(tmp_path_factory.mktemp("ez9"), "ez9", "--author", "<Ann>", "--revision", "B")


@pytest.fixture(scope="module")
def pan9(tmp_path_factory):
    return write(tmp_path_factory.mktemp("pan9"), "pan9")


def cover(page):
    return {unescape(k): unescape(v) for k, v in re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page)}


def test_the_first_page_answers(ez9):
    assert cover(ez9) == {
        "Author": "<Ann>",
        "Revision": "B",
        "Date": datetime.now(UTC).astimezone().date().isoformat(),
        "Written by": f"Pan Nine, version {VERSION}",
        "Game file’s SHA-256": sha256(GAMES["ez9"].source.encode()).hexdigest(),
    }
    summary = rows(ez9, "summary")
    assert summary["Main"] == ["2.8514%", "2.8514%", "97.1486%", "1 in 2.48", "0.9226", "3 to 2"]
    assert summary["Triple Match"][2:4] == ["83.7680%", f"1 in {13_343_760 / 155_664:.2f}"]
    assert "from 2.85% on Main to 16.23% on Triple Match" in section(ez9, "verdict")
    linked = re.findall('href="#(.*?)"', ez9)
    assert linked == re.findall('<section id="(.*?)"', ez9.partition("<main>")[2])
    assert ("strategy" in linked, "no certification" in ez9) == (False, True)
    assert not re.search(r"<(script|link|img)|https?:", ez9)


def test_ez9_s_report_has_every_published_figure(ez9):
    *main_rows, total = list(rows(ez9, "returns", "Main:").values())[1:]
    chances = ["0.009584", "0.393818", "0.036165", "0.123725", "0.436708"]
    assert ([row[2] for row in main_rows], total[-1]) == (chances, "−0.028514")
    assert [number(row[3]) for row in main_rows] == pytest.approx(
        [1 / float(c) for c in chances], rel=1e-3
    )
    triples = list(rows(ez9, "returns", "Triple Match:").values())[1:5]
    assert [row[1] for row in triples] == ["220", "7,700", "28,512", "119,232"]
    assert triples[0][3] == "1 in 60,653"
    jackpot = rows(ez9, "jackpot")
    assert jackpot["Break-even jackpot"] == ["$11,845.27"] * 2
    assert jackpot["Average win"] == ["$5,032.67"] * 2
    assert jackpot["Long-run return"] == ["88.7680%", "88.768%"]
    assert rows(ez9, "published")["Triple Match"][1:] == ["11.2320%", "11.232%"]


def test_pan9_s_report_has_every_published_figure(pan9):
    lines = re.findall(
        'row">(.*?)</th><td>(.*?)</td><td>(.*?)%</td><td>(.*?)%', section(pan9, "published")
    )
    published = ["2.05", "2.05", "2.07", "10.59", "10.51", "5.59", "5.57"]
    assert (
        [theirs for *_, theirs in lines] == [f"{float(line[2]):.2f}" for line in lines] == published
    )
    assert lines[2][:2] == ("Ante", "8 decks, standing on 5")
    assert rows(pan9, "decks")["6"] == ["2.0525%", "10.5884%", "5.5932%"]


def test_the_edge_on_resolved_bets_and_the_largest_payouts(ez9, pan9):
    *_, on_all, on_resolved = map(number, rows(ez9, "returns", "with pushes")["Main"])
    assert on_resolved == pytest.approx(on_all / (1 - 0.036165 - 0.123725), abs=1e-4)
    assert rows(ez9, "payouts", "Each bet")["Main"] == ["$500", "3 to 2", "$750", "1 in 104.3"]
    # 3♦ 3♦ 3♦ is both the main bet's bonus and the jackpot, which keeps its $1.
    assert "costs the house $2,749 a player" in section(ez9, "verdict")
    assert "Player has 3♦ 3♦ 3♦" in section(ez9, "payouts")
    assert rows(pan9, "payouts", "costliest")["Total"] == ["", "$700", "+$1,900"]


def test_the_range_of_results(ez9, pan9):
    ranges = [list(map(number, cell.split(" to "))) for cell in rows(ez9, "ranges")["Main"]]
    for rounds, ends in zip((1e3, 1e4, 1e5, 1e6, 1e7), ranges, strict=True):
        margin = 196 * 0.9226 / rounds**0.5
        assert ends == pytest.approx([97.1486 - margin, 97.1486 + margin], abs=0.01 + margin / 40)
    # A tie returns 8, so the ends are those of a binomial number of ties.
    tie = (1 - 0.105131864) / 8
    below = list(accumulate(comb(1000, n) * tie**n * (1 - tie) ** (1000 - n) for n in range(200)))
    ends = [0.8 * bisect(below, tail) for tail in (0.025, 0.975)]
    shown = rows(pan9, "ranges")["Tie"][0].split(" to ")
    assert list(map(number, shown)) == pytest.approx(ends, abs=0.8)


def test_effects_of_removal_with_equal_rows_together(ez9):
    before = analyze("ez9").bets
    after = {card: analyze("ez9", seen=card).bets for card in ("3d", "3c", "Ks")}
    main_bet, triple = (rows(ez9, "removal", caption) for caption in ("removal<", "Triple"))
    shown = [main_bet["J, Q, K"][0], triple["3♦"][0], triple["Any other"][0]]
    cases = [("Ks", "main"), ("3d", "triple_match"), ("3c", "triple_match")]
    effects = [100 * (after[card][key].ev - before[key].ev) for card, key in cases]
    assert list(map(number, shown)) == pytest.approx(effects, abs=5e-5)


def test_a_counter_s_hour_adds_up_and_has_one_figure_for_a_perfect_counter(pan9):
    _, *lines, in_all = rows(pan9, "counting", "hour, by cut").values()
    assert sum(number(line[0]) for line in lines) == pytest.approx(number(in_all[0]), abs=0.02)
    assert number(lines[-1][0]) == pytest.approx(-60 * 5 * 0.020533, abs=0.005)
    assert rows(pan9, "counting", "Counting Dragon")["Measure"] == ["Level 2"]


def test_strategy_and_simulation(pan9):
    # A ten or face with a 5 is four times as common as each other way of making 5.
    fives = [
        analyze("pan9", hand=hand).actions
        for hand in ["Ks5d"] * 4 + ["As4d", "2s3d", "6s9d", "7s8d"]
    ]
    means = [100 * sum(five[action]["ante"] for five in fives) / 8 for action in ("draw", "stand")]
    assert list(map(number, rows(pan9, "strategy")["5"])) == pytest.approx(means, abs=5e-5)
    assert "The best stands on A-4, 2-3." in pan9
    dealt, exact, error, apart = map(number, rows(pan9, "simulation")["Ante"])
    assert (exact, apart) == (-2.0533, pytest.approx((dealt - exact) / error, abs=0.01))
    variance = analyze("pan9").bets["ante"].variance
    assert error == pytest.approx(100 * (variance / 20_000) ** 0.5, abs=1e-4)


def test_a_design_s_report_with_its_pay_tables_and_its_counter(tmp_path):
    file = GameFile(GAMES["ez_baccarat"].source)
    for key in ("player", "tie", "panda8"):
        file.remove(("bets", key))
    file.add_bet(CATALOGUE["player_pair"])
    file.set(("client",), "The Casino")
    file.set(
        ("bets", "dragon7", "pay_tables"),
        [{"name": "B", "pays": {file.rows("dragon7")[0]["key"]: "42 to 1"}}],
    )
    path = tmp_path / "mine.toml"
    path.write_bytes(file.text.replace("\n", "\r\n").encode("utf-8-sig"))
    page = write(tmp_path, str(path), "--pays", "banker.win:0.95")

    assert cover(page)["Game file’s SHA-256"] == sha256(path.read_bytes()).hexdigest()
    assert cover(page)["Client"] == "The Casino"
    assert cover(page)["Changed from that file"].endswith("pays 1 to 1 less 5%")
    assert "19 to 20" not in page.partition('<section id="file"')[0]
    carried = read_game(unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1]))
    assert analyze(carried).bets == analyze(path, pays="banker.win:0.95").bets
    assert [rows(page, "summary")[bet][1][:3] for bet in ("Banker", "Dragon 7")] == ["", "7.6"]
    # Dragon 7's published chance is 0.022534.
    edges = map(number, rows(page, "decks", "Dragon 7: pay")["House edge, 8 decks"])
    assert list(edges) == pytest.approx([100 - 2.2534 * back for back in (41, 43)], abs=0.003)
    assert rows(page, "removal")["Card"] == ["Banker", "Dragon 7"]

    units, hours = (
        rows(page, "counting", caption) for caption in ("units per 100", "hour, by cut")
    )
    cuts, gains = units["Cards behind the cut"], list(map(number, units["Dragon 7"]))
    assert gains == sorted(gains, reverse=True)
    assert number(hours["Dragon 7"][0]) == pytest.approx(60 * gains[0], abs=0.04)
    in_all = list(map(number, hours["In all"]))
    dragon, pair = (number(hours[bet][0]) for bet in ("Dragon 7", "Player Pair"))
    assert in_all[0] == pytest.approx(dragon + pair, abs=0.02)
    cut, most = re.search(r"a cut (\d+) cards.*maximum of \$(\d+) on those", page).groups()
    assert int(most) == int(10 / (dragon + pair) * 100)
    at_that_cut = find_count(
        path, "dragon7", cut=int(cut), tags="0,0,0,-1,-1,-1,-1,2,2,0", trigger=4
    )
    assert gains[cuts.index(cut)] == pytest.approx(at_that_cut.perfect.gain, rel=0.15)
    assert in_all[cuts.index(cut)] < 10 <= in_all[cuts.index(cut) - 1]


def test_a_game_that_is_always_shuffled_and_unlike_any_published(tmp_path):
    text = GAMES["ez9"].source.replace("format = 2", 'format = 2\nshuffle = "round"')
    text = text.replace('"3 to 2"', '"2 to 1"').replace("[1, 1]", "[5, 5]")
    (tmp_path / "mine.toml").write_text(text.replace('"250 for 1"', '"10% of jackpot"'), "utf-8")
    page = write(tmp_path, str(tmp_path / "mine.toml"))
    page = page[page.index("<body>") : page.index('<section id="file"')]
    assert "nothing to count" in section(page, "verdict")
    assert "counter" not in section(page, "method")
    either = rows(page, "jackpot")["Chance of the jackpot or a share"]
    assert either == [f"1 in {13_343_760 / (220 + 7_700):,.0f}"]
    assert ("Johnny Ma" in page, "ublished" in page, 'id="counting"' in page) == (
        True,
        False,
        False,
    )
    assert rows(page, "payouts", "Each bet")["Triple Match"][:3] == ["$5", "jackpot", "$1,995"]
    assert (
        rows(page, "returns")["Three of a kind, one suit"][-1] == f"{39 * 7_700 / 13_343_760:.6f}"
    )


@pytest.mark.parametrize("seed", [0, 3, 5, 8])
def test_any_game_has_a_report_whose_worked_hands_are_settled_rightly(seed, monkeypatch):
    monkeypatch.setattr(finder, "LEAST_TRIES", 400)
    monkeypatch.setattr(workings, "_WORTH_A_COUNT", float("inf"))
    text = random_game(seed)[0].replace('"Game ', '"<i>Game ')
    *_, (_, page) = compose(Setup.usual(read_game(text)), date(2026, 1, 2), b"")
    assert ("<i>" not in page, "2026-01-02" in page) == (True, True)
    tables = re.findall("<caption>(.*?)</caption>(.*?)</tbody>", section(page, "worked"))
    assert tables
    for caption, table in tables:
        hands = (
            re.findall(r"\w+[♣♦♥♠]", told)
            for told in re.split("(?:Player|Dealer) has", caption)[1:]
        )
        settled = PlainGame(text).rows(*(parse_cards(" ".join(hand)) for hand in hands))
        named = re.findall('<th scope="row">(.*?)</th><td>(.*?)</td>', table)
        assert named == [
            (bet, row.replace("lose", "Anything else")) for bet, row in settled.items()
        ]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (
            "margin < 0 and dealer.cards == 3",
            "Banker has the higher score and holds 3 cards",
        ),
        (
            "margin > 0 and player.drew and player.score == 7 and dealer.score == 6",
            "Player has the higher score, drew a card and scores 7, and Banker scores 6",
        ),
        ("both.all.count('J Q K') >= 5", "all the cards dealt include at least five faces"),
        (
            "player.count('d') < dealer.all.count('d')",
            "Player's first two cards include fewer diamonds than all Banker's cards",
        ),
        ("player.cards + dealer.cards in [5, 6]", "the number of cards dealt is 5 or 6"),
        (
            "(player.score, dealer.score) in [(8, 6), (6, 8)]",
            "the scores, Player's first, are 8–6 or 6–8",
        ),
        ("both.matched and both.suited", "the first four cards have one rank and one suit"),
        ("player.drawn == 8", "Player drew a card worth 8"),
        (
            "player.score == dealer.score == 3 and player.drew",
            "Player's score is Banker's score and Banker scores 3 and Player drew a card",
        ),
        ("both.all.count('7') == 6", "all the cards dealt include exactly six 7s"),
        ("player.count('d') > 0", "Player's first two cards include at least one diamond"),
        ("player.count('A J Q K') < 2", "Player's first two cards include at most one ace or face"),
        ("dealer.all.count('9') == 0", "all Banker's cards include no 9s"),
        ("margin <= -4", "Banker wins by 4 or more"),
        ("margin >= -4", "(Player's score less Banker's score) is at least −4"),
        ("2 <= player.score < 7", "Player's score is at least 2 and Player's score is less than 7"),
        (
            "not dealer.natural and (player.drew or abs(margin) in [1, 2])",
            (
                "Banker has no natural and "
                "(Player drew a card or the gap between the scores is 1 or 2)"
            ),
        ),
    ],
)
def test_a_condition_in_words(condition, words):
    game = GAMES["baccarat"]
    assert in_words(game, parse_condition(condition, game.ranks, 2)) == words


def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "side-bet.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", ())]
    tables = "".join(data.get("text/html", "") for data in shown)
    assert "Lucky 6: house edge 11.6985%" in tables
    assert "Fraction" not in str(shown)
    solved = analyze(tmp_path / "lucky-6.toml").bets["lucky6"]
    page = (tmp_path / "lucky-6.html").read_text(encoding="utf-8")
    assert number(rows(page, "summary")["Lucky 6"][0]) == round(-100 * float(solved.ev), 4)
    assert float(solved.ev) == pytest.approx(-0.05, abs=0.0025)
