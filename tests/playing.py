"""Playing at a table, for the tests of saves and links."""

from pathlib import Path

from pannine.links.tables import read_link
from pannine.rules.cards import spell
from pannine.storage.backend import StorageError
from pannine.storage.exports import read_export
from pannine.storage.tables import table_in

FIXTURES = Path(__file__).parent / "fixtures"
OWN_SAVE = (FIXTURES / "save_v1.json").read_text()
GUEST_SAVE = (FIXTURES / "save_v1_guest.json").read_text()
FULL = "seats=You,*,*,*,*,*,*"


def guest(link, spare_seed="spare"):
    return read_link(link).open(spare_seed)


def load_file(content):
    """The first table that a file holds or, failing that, its first kept table."""
    export = read_export(content)
    return export.first_table or table_in(export.records[0])


def holds(new, old):
    """Whether parsed JSON has all that an earlier form of it had."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def in_version3_shape(saved):
    """A save of one seat, with each value back where version 3 had it."""
    (seat,), modes = saved["seats"], saved["modes"]
    chips = seat["other_chips"] | {saved["game"]: {key: seat[key] for key in ("stakes", "undo")}}
    return {
        **saved,
        **seat,
        "deciding": bool(saved["open_round"]),
        "seats": {
            key: {"stakes": {}, "undo": []} | game | chips.get(key, {})
            for key, game in saved["games"].items()
        },
        "challenge": modes.get("challenge"),
        "training": modes.get("training"),
        "day": modes.get("day", {}).get("date"),
        "attempt": modes.get("day", {}).get("attempt", 1),
    }


def stake(table, **dollars):
    table.clear()
    for bet, amount in dollars.items():
        table.add_chip(bet, 100 * amount)
    return table


def bet_at(table, **dollars_by_name):
    """Replace the stakes of the people with these names."""
    for name, dollars in dollars_by_name.items():
        table.play_seat(
            next(n for n, s in enumerate(table.seats) if s.name == name and not s.habit)
        )
        stake(table, **dollars)


def finish_round(table, action="stand"):
    """A round in which the first person makes the least bet, and every choice is `action`."""
    table.play_seat(table.first_person)
    bet = table.game.headline_bet
    stake(table, **{bet.key: bet.minimum // 100}).deal()
    while table.deciding:
        table.decide(action)


def finish_hand(table, action="stand"):
    if table.game.player.chooses:
        table.decide(action)
    else:
        table.pick({0, 1})


def play_round(table, action="stand"):
    """The hand in progress, or else a new one. Returns its cards as `player / dealer`."""
    if not table.deciding:
        if table.is_broke(table.seat):
            table.rebuy()
        table.clear()
        for bet in table.game.required_bets or [table.game.headline_bet]:
            table.add_chip(bet.key, bet.minimum)
        table.deal()
    if table.deciding:
        finish_hand(table, action)
    played = table.seat.history[-1]
    return f"{spell(played.player)} / {spell(played.dealer)}"


class FakeStorage:
    """The browser's storage, which a test can block or fill."""

    def __init__(self, **texts):
        self.texts = texts
        self.blocked = self.full = False

    def get(self, key):
        if self.blocked:
            raise StorageError
        return self.texts.get(key)

    def set(self, key, text):
        if self.blocked or self.full:
            raise StorageError
        self.texts[key] = text

    def keys(self):
        if self.blocked:
            raise StorageError
        return list(self.texts)

    def remove(self, key):
        self.texts.pop(key, None)
