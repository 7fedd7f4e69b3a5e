"""Effects of removal."""

from collections.abc import Mapping

from pannine.rules.cards import CARDS, SUIT_SYMBOLS, SUITS, rank_label
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.sheets.sheet import Sheet, SheetCell, share
from pannine.studies.removal import Effects, by_rank

_PLACES = 4


def removal_sheets(game: Game, effects: Mapping[str, Effects]) -> list[Sheet]:
    """One sheet for the bets that see only ranks, and one for each that sees suits."""
    ranks = list(dict.fromkeys(card.rank for changes in effects.values() for card in changes))
    names, columns, suited = [], [], []
    for key, changes in effects.items():
        name, groups = tr(game.bet[key].name), by_rank(changes)
        if len(groups) == len(ranks):
            names.append(name)
            columns.append([share(effect.change, _PLACES, signed=True) for effect in groups])
        else:
            suited.append(_by_suit(name, ranks, changes))
    rows = list(zip(map(rank_label, ranks), *columns, strict=True))
    by_rank_alone = Sheet(tr("Effects of removal"), [tr("Card"), *names], rows)
    return [by_rank_alone, *suited] if names else suited


def _by_suit(name: str, ranks: list[str], changes: Effects) -> Sheet:
    def cell(spelling: str) -> SheetCell:
        change = changes.get(CARDS[spelling])
        return tr("none left") if change is None else share(change, _PLACES, signed=True)

    rows = [[rank_label(rank), *(cell(rank + suit) for suit in SUITS)] for rank in ranks]
    caption = tr("Effects of removal on {bet}, by suit", bet=name)
    return Sheet(caption, [tr("Card"), *SUIT_SYMBOLS.values()], rows)
