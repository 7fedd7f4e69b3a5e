"""The rules for a dealer: those of the rules page, with each row's condition in words."""

from functools import partial

import htpy as h

from pannine.design.sentences import in_words
from pannine.rules.setup import Setup
from pannine.sheets import rules
from pannine.sheets.display import Block, as_html


def play(setup: Setup) -> h.Node:
    """A round in steps, with the drawing rule as a grid."""
    game = setup.game
    shoe, needed, *steps = rules.how_to_play(setup, partial(in_words, game))
    needed = needed if game.required_bets else "No bet is required, and any may be made alone."
    listed = h.ol[[h.li[step] for step in (shoe, needed, *steps)]]
    return [listed, as_html([rules.drawing_grid(game) or ""])]


def bets(setup: Setup) -> list[Block]:
    """Each bet's limits and pay table. A note that several share is given once."""
    game = setup.game
    blocks: list[Block] = [
        (
            "A bet is settled by the first of its rows that applies. A pay “to 1” returns the "
            "stake with the win, and a push returns the stake alone."
        )
    ]
    for bet in game.bets:
        notes = [note for note in rules.bet_notes(game, bet) if note not in blocks]
        blocks += [rules.pay_sheet(bet, partial(in_words, game)), *notes]
    return [*blocks, " ".join(rules.dealing(setup))]
