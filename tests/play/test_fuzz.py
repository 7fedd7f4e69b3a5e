"""Seeded fuzzing: each input is accepted whole, and can be played on, or raises InputError."""

import json
import re
from decimal import Decimal
from random import Random

import pytest

from drawing import play_on_in_view
from fuzzing import fuzz, mangle
from pannine.links.tables import GUEST_KEYS, GuestLink, read_link
from pannine.play.state import Act
from pannine.rules.cards import parse_cards, spell
from pannine.rules.money import MAX_AMOUNT, parse_money
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import FIXTURES, GUEST_SAVE, OWN_SAVE, load_file, play_round

VALUES = [
    *(None, True, False, 0, 1, -1, 2, 5, 6, 36, 52, 100, 500, 1_300, 10**30, -(10**30), 0.5, 1e300),
    *("", "ez9", "pan9", "draw", "012", "3d", "9c 9d", "Ac Ac Ac", "T9", "\ud800", "<b>"),
    *([], [[]], [0, 0, 0, 0], {}, {"ante": 100}, {"main": 500}, {"player": "As", "dealer": "2d"}),
]
LINK_VALUES = [
    *(
        "ez9",
        "pan9",
        "0",
        "1",
        "2",
        "6",
        "36",
        "100",
        "0.01",
        "-5",
        "1000000000",
        "round",
        "0" * 32,
    ),
    *("3d", "3d,3d,3d", "Ks,Qh", "main.win:0", "ante.win:1000000", "triple_match.mixed:0"),
    ",".join(rank + suit for rank in "A23456J" for suit in "cdhs") + ",Qc,Qd",
]


def test_money():
    def check(text, cents):
        assert 0 <= cents <= MAX_AMOUNT
        # Whichever mark was the point, no digit may have been dropped or invented.
        digits = re.sub(r"\D", "", text)
        assert Decimal(cents).normalize().as_tuple().digits == (
            Decimal(digits).normalize().as_tuple().digits
        )

    random = Random(1)
    samples = ["5032.67", "$5,032.67", "5 032,67", "1.000.000", "7"]
    fuzz(parse_money, (mangle(random.choice(samples), random) for _ in range(5_000)), check)


def test_cards():
    def check(text, cards):
        written = re.sub(r"[\s,;\"'\ufeff]", "", text).replace("10", "T").replace("♦", "d")
        assert spell(cards, "").lower() == written.lower()

    random = Random(2)
    fuzz(parse_cards, (mangle("3d, 10♦;Ks aH", random) for _ in range(5_000)), check)


def check_playable(_given, table):
    assert dump(load(dump(table))) == dump(table)
    rounds = table.rounds
    play_on_in_view(table)
    assert load(dump(table)).rounds == rounds + (
        0 if table.refusal(Act.STAKE) else 1 if table.refusal(Act.CHANGE_GAME) else len(table.games)
    )


def test_links():
    def check(link, asked):
        if isinstance(asked, GuestLink):
            assert read_link(asked.fragment).fragment == asked.fragment
            check_playable(link, asked.open("spare"))

    random = Random(3)
    samples = list(json.loads((FIXTURES / "links_v1.json").read_text()))
    fuzz(read_link, (mangle(random.choice(samples), random) for _ in range(200)), check)

    def assemble():
        keys = random.sample(["game", *sorted(GUEST_KEYS)], random.randint(1, 2))
        return "#decks=1&" + "&".join(f"{key}={random.choice(LINK_VALUES)}" for key in keys)

    fuzz(read_link, (assemble() for _ in range(400)), check)


def slots(node):
    """Every place in a JSON document, as its container and its key there."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from slots(node[key])


def mutate(text, random):
    saved = json.loads(text)
    for _ in range(random.choice([1, 1, 2])):
        places = list(slots(saved))
        (container, key), (other, other_key) = random.choices(places, k=2)
        old = container[key]
        nearby = old + random.choice([-1, 1, 4]) if type(old) is int else not old
        nearby = mangle(old, random) if isinstance(old, str) else nearby
        new = random.choice([nearby, other[other_key], *random.choices(VALUES, k=2)])
        container[key] = json.loads(json.dumps(new))
        if random.random() < 0.1:
            del container[key]
    return json.dumps(saved)


def between_rounds(text):
    table = load(text)
    play_round(table)
    return dump(table)


@pytest.mark.parametrize("name", ["mid-hand", "between rounds", "guest"])
def test_saves_with_values_changed(name):
    text = {"mid-hand": OWN_SAVE, "between rounds": between_rounds(OWN_SAVE), "guest": GUEST_SAVE}
    random = Random(name)
    fuzz(load, (mutate(text[name], random) for _ in range(200)), check_playable)


def test_save_files_with_bytes_changed():
    random = Random(4)

    def damaged():
        encoding = random.choice(["utf-8", "utf-8", "utf-16"])
        content = mangle(GUEST_SAVE, random).encode(encoding, "surrogatepass")
        return content[: random.choice([None, None, None, random.randrange(len(content))])]

    fuzz(load_file, (damaged() for _ in range(500)), check_playable)
