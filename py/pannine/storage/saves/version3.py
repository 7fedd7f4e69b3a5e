"""Bringing a save of format version 3, which was one player and their table, up to version 4."""

from typing import Any

from pannine.modes.day import parse_rival
from pannine.rules.fields import Field

_MOST_ITEMS = 20_001


def upgrade(saved: Field) -> Field:
    """The same table, with its player in the first seat. Their preferences are not the table's."""
    games, game = saved["seats"].members(), saved["game"].text()
    chips = {
        key: {"stakes": g["stakes"].copy(), "undo": g.copy().get("undo")}
        for key, g in games.items()
    }
    old, totals = saved.copy(), saved["totals"].copy()
    totals |= dict.fromkeys(("fees", "bank", "bank_rounds", "bank_at_risk"), 0)
    seat: dict[str, Any] = {
        **{key: old.get(key) for key in ("bankroll", "review", "grades", "mistakes", "history")},
        **chips.pop(game, {"stakes": {}, "undo": []}),
        "name": "",
        "habit": None,
        "absent": False,
        "other_chips": {key: left for key, left in chips.items() if any(left.values())},
        "totals": totals,
        "sitting": {"start": totals | {"curve": []}, "best": None, "over": False},
    }
    deciding = saved["deciding"].flag()
    return Field(
        old
        | {
            "rounds": totals.get("rounds"),
            "playing": 0,
            # The hand in progress is the last cards that the shoe dealt.
            "open_round": {"start": None, "betting": [0], "owners": [0], "drew": []}
            if deciding
            else None,
            "bank_turn": {"seat": 0, "second": False, "taken": False},
            "jackpot_given": any(map(_jackpot_has_moved, games.values())),
            "modes": _modes(saved),
            "games": {key: _game_state(state) for key, state in games.items()},
            "seats": [seat],
        }
    )


def _jackpot_has_moved(state: Field) -> bool:
    terms = state["progressive"]
    return bool(terms) and state["jackpot"].whole() != terms["reset"].whole()


def _game_state(state: Field) -> dict[str, Any]:
    shoe = state["shoe"].copy() | {"passed": [], "shareable": True}
    return state.copy() | {"fee": 0, "bank_fee": None, "shoe": shoe}


def _modes(saved: Field) -> dict[str, Any]:
    modes: dict[str, Any] = {}
    if saved["day"]:
        rivals = [parse_rival(saved["rival"].text())._asdict()] if saved["rival"] else []
        attempt = saved["attempt"].whole(1)
        modes["day"] = {"date": saved["day"].text(), "attempt": attempt, "rivals": rivals}
    if plan := saved["plan"]:
        keys, progress = plan["keys"].copy(), plan["progress"].items(_MOST_ITEMS)
        if len(progress) < 2:
            plan["progress"].refuse("is cut short")
        if "class" in keys:
            modes["lesson"] = {"keys": keys, "net": progress[1].signed()}
        else:
            memory = [number.whole() for number in progress[1:]]
            modes["system"] = {"keys": keys, "bet": progress[0].text(), "memory": memory}
    if saved["challenge"]:
        modes["challenge"] = saved["challenge"].copy() | {"rivals": []}
    if "training" in saved.members() and saved["training"]:
        modes["training"] = saved["training"].copy()
    return modes
