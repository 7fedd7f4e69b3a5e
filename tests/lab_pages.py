"""Opening the Lab without a browser, and reading its pages and exports as a person would."""

import csv
import html
import io
import re

import htpy as h

from pannine.links.setups import read_pairs
from pannine.rules.games import OPENING_GAME
from pannine.rules.setup import Setup
from pannine.storage.store import Store
from pannine.web.lab import shell
from pannine.web.lab.controls import controls
from pannine.web.lab.navigation import Lab
from pannine.web.lab.parts import PARTS
from pannine.web.worker import jobs
from playing import FakeStorage

SITE = "https://example.org/pan-nine/"
_MARGINS = "".join(
    f'[bets.by{n}]\nname = "By <i>{n}"\n'
    f'rows = [{{ key = "w", name = "=Wins by {n}", when = "margin == {n}", pays = "9 to 1" }}]\n'
    for n in range(10)
)
# A burn, no required bet, twelve bets, a jackpot, and a bet on each side's cards.
OWN_GAME = f"""format = 1
name = "Mine & <b>yours"
ranks = "A2357TK"
decks = 3
cards = 2
burn = true
cut = 10
jackpot = {{ reset = 100, contribution = 10 }}
[dealer]
draws = "dealer.score <= 4"
{_MARGINS}
[bets.flush]
name = "Flush"
limits = [1, 1]
rows = [{{ key = "j", name = "J", when = "player.matched and player.suited", pays = "jackpot" }}]
[bets.twins]
name = "Twins"
rows = [{{ key = "pair", name = "Pair", when = "dealer.matched", pays = "7 for 1" }}]
"""


def new_lab(game=OPENING_GAME, storage=None):
    """As a page opens it. Two that share a `storage` are two tabs, or two visits."""
    return Lab(PARTS, Store(storage or FakeStorage()), Setup.usual(game))


def opened(link, storage=None):
    lab = new_lab(storage=storage)
    lab.follow(read_pairs(link))
    return lab


def run(lab, name):
    job = lab.study.start(name)
    jobs.run(job.request, job.hear)
    return job


def worked_out(link):
    """The Lab at this link, with the first job that it starts, if any, finished."""
    lab = opened(link)
    if lab.part.key == "class":
        lab.press("reveal", "")
    if (name := lab.study.due(lab.part.starts(lab))) and (
        name != "counting" or lab.part.key == name
    ):
        run(lab, name)
    return lab


def link_in(lab, label):
    return plain(re.search(f'href="([^"]*)"[^>]*>{label}', markup(lab))[1])


def markup(lab):
    return str(h.fragment[list(shell.results(lab).values()), controls(lab), shell.tools(lab)])


def plain(text):
    return html.unescape(re.sub("<[^>]*>", "", text)).replace("\u2212", "-")


def words(lab):
    return plain(markup(lab))


def tagged(lab, test_id):
    found = re.search(rf'<(\w+)[^>]* data-testid="{test_id}"[^>]*>(.*?)</\1>', markup(lab))
    return found and plain(found[2])


def on_page(lab, caption):
    """The table whose caption begins so, by row heading and then by column heading."""
    tables = re.findall("<caption>(.*?)</caption>(.*?)</table>", markup(lab))
    (body,) = (body for title, body in tables if plain(title).startswith(caption))
    rows = re.findall("<tr>(.*?)</tr>", body)
    return _by_headings([[*map(plain, re.findall("<t[hd].*?</t[hd]>", row))] for row in rows])


def exported(lab):
    return list(csv.reader(io.StringIO(shell.export(lab, SITE).removeprefix("\ufeff"))))


def in_file(lab, caption):
    """As `on_page`, from the CSV."""
    rows = [*exported(lab), []]
    (start,) = (at for at, row in enumerate(rows) if len(row) == 1 and row[0].startswith(caption))
    return _by_headings(rows[start + 1 : rows.index([], start)])


def _by_headings(rows):
    return {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]}


def figure(text):
    """The first number in a cell, as a fraction of 1 if it is a percentage."""
    number, percent = re.search(r"([-+]?\$?[\d,]*\.?\d+)(%?)", text).groups()
    return float(number.replace("$", "").replace(",", "")) / (100 if percent else 1)


def shows(text, value):
    """Whether a cell's first number is `value`, to the digits that it has."""
    digits, percent = re.search(r"[\d,]+(?:\.(\d+))?(%?)", text).groups("")
    return abs(figure(text) - value) <= 0.5001 * 10 ** -(len(digits) + 2 * bool(percent))
