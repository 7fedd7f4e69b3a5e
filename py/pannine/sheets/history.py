"""The round history as a spreadsheet. Its values are the same in every language."""

from collections.abc import Iterable, Sequence
from itertools import repeat

from pannine.play.house import BUY_IN
from pannine.play.rounds import Round
from pannine.rules.cards import spell
from pannine.rules.money import plain
from pannine.sheets.spreadsheet import to_csv

_BANK_COLUMNS = ("bank_covered", "bank_result")
_PARTS = ("stake", "outcome", "net")


def history_csv(
    history: Sequence[Round], buy_in: int = BUY_IN, *, decimal_comma: bool = False
) -> str:
    """A row for each round, oldest first, with amounts in dollars.

    Each bet that was made has its columns, and so do the bank and the fee where there were any.
    """
    bets = dict.fromkeys(payout.bet.key for played in history for payout in played.payouts)
    columns = ["round", "game", "decks", "player", "player_score", "dealer", "dealer_score"]
    columns += ["decision", *_columns(bets)]
    if any(played.bank for played in history):
        columns += _BANK_COLUMNS
    if any(played.fee for played in history):
        columns.append("fee")
    columns += ["net", "bankroll", "rebuy"]
    rows = map(_cells, history, [None, *history], repeat(buy_in))
    return to_csv(
        [columns, *([row.get(column, "") for column in columns] for row in rows)],
        decimal_comma=decimal_comma,
    )


def _columns(bets: Iterable[str]) -> list[str]:
    return [f"{bet}_{part}" for bet in bets for part in _PARTS]


def rebuy_before(played: Round, previous: Round | None, buy_in: int) -> int | None:
    """The cents bought since the previous round; None if that round is no longer remembered."""
    if previous is None and played.number > 1:
        return None
    return played.bankroll - played.net - (previous.bankroll if previous else buy_in)


def _cells(played: Round, previous: Round | None, buy_in: int) -> dict[str, object]:
    game, rebuy = played.game, rebuy_before(played, previous, buy_in)
    cells: dict[str, object] = {
        "round": played.number,
        "game": game.name,
        "decks": played.decks,
        "decision": played.action or "",
        "fee": plain(played.fee),
        "net": plain(played.net),
        "bankroll": plain(played.bankroll),
        "rebuy": "" if rebuy is None else plain(rebuy),
    }
    hands = {"player": played.player, "dealer": played.dealer}
    if played.bank:  # whose holder has no hand but the dealer's, and no decision
        del hands["player"], cells["decision"]
        cells |= zip(_BANK_COLUMNS, map(plain, (played.bank.covered, played.bank.net)), strict=True)
    for side, hand in hands.items():
        cells |= {side: spell(hand), f"{side}_score": game.score(hand)}
    for payout in played.payouts:
        paid = plain(payout.stake), payout.row.name, plain(payout.net)
        cells |= zip(_columns([payout.bet.key]), paid, strict=True)
    return cells
