"""Seeded game files of every shape that the format allows, and small shoes for them."""

from collections import Counter
from random import Random

from pannine.rules.cards import DECK
from pannine.rules.composition import Composition

PLAYER_DRAWS = (
    "player.score <= {n}",
    "player.score in [{n}, {m}, 0] or 0 in player.points",
    "not player.natural and player.score != {n}",
)
BLIND_OR_NOT = (*PLAYER_DRAWS, "margin < 0", "player.score <= {n} and not dealer.natural")
DEALER_DRAWS = (
    "dealer.score <= {n}",
    "dealer.score < player.score and not player.natural",
    "dealer.score <= 2 or dealer.score <= 6 and {m} <= player.drawn <= 8",
    "not player.drew or dealer.points == player.points",
)
ON_POINTS = (
    "margin > 0",
    "margin == 0",
    "abs(margin) >= {n}",
    "-margin in ({n}, {m})",
    "player.cards + dealer.cards == 5",
    "player.score + dealer.score > {n} + {m}",
    "dealer.drew and dealer.score == {n}",
    "player.natural and not dealer.natural",
    "player.drawn == dealer.drawn",
    "{n} in dealer.points or {m} not in player.points",
    "player.points < dealer.points",
)
ON_CARDS = (
    "{side}.matched",
    "{side}.suited",
    "{side}.coloured and not {side}.matched",
    "{side}.matched and {side}.coloured",
    "{side}.holds('{hand}')",
    "not {side}.suited and not {side}.holds('{hand}')",
)
ON_GROUPS = (
    "{group}.matched",
    "{group}.suited",
    "{group}.coloured",
    "not {group}.suited",
    "{group}.holds('{hand}')",
    "{group}.count('{names}') >= {few}",
    "{group}.count('{names}') == {few}",
    "player.count('{names}') > dealer.all.count('{names}')",
    "{group}.count('{names}') + margin > 1",
)
GROUPS = ("player", "dealer", "both", "player.all", "dealer.all", "both.all")
PAYS = ("1 to 1", "3 to 2", "19 to 20", "push", "12 for 1", "7.5 to 1")


def random_game(seed):
    """A file's text, and a worn shoe of a few kinds of card that its rows care about."""
    random = Random(seed)
    ranks = "".join(random.sample("A23456789TJQK", random.randint(3, 13)))
    cards = random.choice([2, 2, 3])
    near = [card for card in DECK if card.rank in ranks[:3]]
    kinds = random.sample(near, 4 if cards == 2 else 3)

    def fill(choices, side=""):
        hand = " ".join(str(random.choice(kinds)) for _ in range(cards))
        n, m = random.randint(3, 7), random.randint(0, 9)
        return random.choice(choices).format(n=n, m=m, side=side, hand=hand)

    lines = ["format = 1", f'name = "Game {seed}"', f'ranks = "{ranks}"', "decks = 6"]
    lines += [f"cards = {cards}", f"burn = {random.choice(['true', 'false'])}"]
    if cards == 3 and random.random() < 0.3:
        lines.append('scoring = "best"')
    else:
        chooses = random.random() < 0.4
        if chooses or random.random() < 0.8:
            draws = fill(PLAYER_DRAWS if chooses else BLIND_OR_NOT)
            lines += ["[player]", f'draws = "{draws}"', "chooses = true" * chooses]
        if random.random() < 0.8:
            lines += ["[dealer]", f'draws = "{fill(DEALER_DRAWS)}"']
    for number in range(random.randint(1, 5)):
        side = random.choice(["", "", "player", "dealer"]) if number else ""
        lines += [f"[bets.bet{number}]", "required = true" * (random.random() < 0.3)]
        for row in range(random.randint(1, 4)):
            when = fill(ON_CARDS if side else ON_POINTS, side)
            lines += [f"[[bets.bet{number}.rows]]", f'key = "row{row}"', f'when = "{when}"']
            lines.append(f'pays = "{random.choice(PAYS)}"')
    return "\n".join(lines), holding([*kinds * 3, *random.sample(kinds * 3, random.randint(0, 5))])


def random_format_2_game(seed):
    """As `random_game`, with rows that mix the card facts of any groups with scores."""
    random = Random(f"format 2, {seed}")
    ranks = "".join(random.sample("TJQK", random.randint(1, 2)) + random.sample("A23456789", 2))
    cards = random.choice([2, 2, 2, 3])
    few = random.sample([card for card in DECK if card.rank in ranks], 5 if cards == 2 else 3)

    def fact(groups, scores):
        group = random.choice(groups)
        size = cards * (1 + group.startswith("both")) + ("all" in group) * random.randint(0, 1)
        named = (random.choice([c.rank, c.suit, str(c)]) for c in random.sample(few, 2))
        return random.choice(
            ON_POINTS if random.random() < scores else ON_GROUPS[: None if scores else 5]
        ).format(
            group=group,
            hand=" ".join(map(str, random.choices(few, k=size))),
            names=" ".join(named),
            few=random.randint(1, 3),
            n=random.randint(3, 7),
            m=random.randint(0, 9),
        )

    lines = ["format = 2", f'name = "Mixed {seed}"', f'ranks = "{ranks}"', "decks = 6"]
    lines.append(f"cards = {cards}")
    chooses, numbers = random.random() < 0.3, {"n": random.randint(3, 7), "m": random.randint(0, 9)}
    if chooses or random.random() < 0.8:
        draws = random.choice(PLAYER_DRAWS if chooses else BLIND_OR_NOT).format(**numbers)
        lines += ["[player]", f'draws = "{draws}"', "chooses = true" * chooses]
    if random.random() < 0.8:
        lines += ["[dealer]", f'draws = "{random.choice(DEALER_DRAWS).format(**numbers)}"']
    for number in range(random.randint(1, 3)):
        reads = random.choice([(GROUPS, 0.35), (GROUPS, 0.35), (GROUPS[:3], 0)])
        lines += [f"[bets.bet{number}]", "required = true" * (not number)]
        for row in range(random.randint(1, 3)):
            when = random.choice([" and ", " or "]).join(
                f"({fact(*reads)})" for _ in range(random.randint(1, 2))
            )
            lines += [f"[[bets.bet{number}.rows]]", f'key = "row{row}"', f'when = "{when}"']
            lines.append(f'pays = "{random.choice(PAYS)}"')
            if not number and random.random() < 0.4:
                lines.append(f'mark = "{random.choice("PBT")}"')
    return "\n".join(lines), holding([*few * 2, *random.sample(few * 3, 12 - 2 * len(few))])


def holding(cards):
    counts = Counter(cards)
    return Composition(tuple(counts[card] for card in DECK))
