"""The round history as a spreadsheet."""

from collections.abc import Sequence

from pannine.rules.cards import spell
from pannine.rules.games import GAMES
from pannine.rules.money import plain
from pannine.table.rounds import Round
from pannine.table.spreadsheet import to_csv

_BETS = [bet for game in GAMES.values() for bet in game.bet]


def history_csv(history: Sequence[Round]) -> str:
    """A row for each round, oldest first, with amounts in dollars."""
    header = ["round", "game", "decks", "player", "player_score", "dealer", "dealer_score"]
    header += [
        "decision",
        *(f"{bet}_{part}" for bet in _BETS for part in ("stake", "outcome", "net")),
    ]
    return to_csv([[*header, "net", "bankroll"], *map(_row, history)])


def _row(played: Round) -> list[object]:
    game = played.game
    row: list[object] = [played.number, game.name, played.decks]
    for hand in (played.player, played.dealer):
        row += [spell(hand), game.score(hand)]
    row.append(played.decision)
    paid = {p.bet.key: [plain(p.stake), p.row.name, plain(p.net)] for p in played.payouts}
    for bet in _BETS:
        row += paid.get(bet, ["", "", ""])
    return [*row, plain(played.net), plain(played.bankroll)]
