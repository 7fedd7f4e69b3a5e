"""The round history as a spreadsheet. Its values are the same in every language."""

from collections.abc import Sequence
from itertools import repeat

from pannine.play.house import BUY_IN
from pannine.play.rounds import Round
from pannine.rules.cards import spell
from pannine.rules.games import GAMES
from pannine.rules.money import plain
from pannine.sheets.spreadsheet import to_csv
from pannine.storage.saves.version1 import GAME_KEYS

_SECOND_RELEASE = ("super_pan9", "baccarat", "ez_baccarat")
_PARTS = ("stake", "outcome", "net")


def history_csv(
    history: Sequence[Round], buy_in: int = BUY_IN, *, decimal_comma: bool = False
) -> str:
    """A row for each round, oldest first, with amounts in dollars."""
    # Columns that were released keep their places, so those of later games come last.
    first = [bet for key in GAME_KEYS for bet in GAMES[key].bet]
    games = [*(GAMES[key] for key in _SECOND_RELEASE), *(played.game for played in history)]
    later = [
        bet for bet in dict.fromkeys(b for game in games for b in game.bet) if bet not in first
    ]
    columns = ["round", "game", "decks", "player", "player_score", "dealer", "dealer_score"]
    columns += ["decision", *_columns(first), "net", "bankroll", "rebuy", *_columns(later)]
    rows = map(_cells, history, [None, *history], repeat(buy_in))
    return to_csv(
        [columns, *([row.get(column, "") for column in columns] for row in rows)],
        decimal_comma=decimal_comma,
    )


def _columns(bets: list[str]) -> list[str]:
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
        "net": plain(played.net),
        "bankroll": plain(played.bankroll),
        "rebuy": "" if rebuy is None else plain(rebuy),
    }
    for side, hand in (("player", played.player), ("dealer", played.dealer)):
        cells |= {side: spell(hand), f"{side}_score": game.score(hand)}
    for payout in played.payouts:
        paid = plain(payout.stake), payout.row.name, plain(payout.net)
        cells |= zip(_columns([payout.bet.key]), paid, strict=True)
    return cells
