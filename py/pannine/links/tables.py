"""What a link asks for, checked whole before any table is touched."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pannine.links.results import parse_results
from pannine.links.setups import (
    FILE,
    SETUP_KEYS,
    linked_game,
    read_setup,
    split_pairs,
    table_link,
    write_pairs,
)
from pannine.modes.challenge import Challenge
from pannine.modes.contest import Result
from pannine.modes.day import Day, day_seed, parse_day, parse_rival
from pannine.modes.match import ALL_SEATS, MOST_MATCH_ROUNDS, Match, parse_match_seat, why_no_match
from pannine.modes.training import Counted, Training
from pannine.play.chips import suited_buy_in
from pannine.play.game_state import ROAD_CAP, ChosenHands, GameState
from pannine.play.house import BUY_IN
from pannine.play.names import SIMULATED, parse_seats, spell_seats
from pannine.play.seating import seat_everyone, seat_names, why_too_many
from pannine.play.state import Mode, hands_dealt
from pannine.play.table import Table
from pannine.rules.cards import Hand, parse_cards, parse_gone, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import (
    DOLLAR,
    MAX_AMOUNT,
    dollars,
    parse_money,
    parse_whole,
    plain,
    write_hundredths,
)
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe

if TYPE_CHECKING:
    from pannine.modes.scripted import Scripted

MAX_SEED = 200
SEED = re.compile(rf"[^\x00-\x1f\x7f\ud800-\udfff]{{1,{MAX_SEED}}}")
SHOE_KEY = re.compile("[0-9a-f]{32}")
GUEST_KEYS = SETUP_KEYS - {"game"} | {
    *("seed", "shoe", "seen", "player", "dealer", "rounds", "beat", "day", "count"),
    *("bankroll", "wager", "rival", "system", "class", "seats", "match"),
}
# These mean something only beside `system` or `class`.
_PLAN_KEYS = {"bet", "unit", "follow", "stop_win", "stop_loss", "evening", "student"}
_ALONE = ("",)  # the seats of a link that lists none
_OTHER_NAMES = {"banker": "dealer"}


@dataclass(frozen=True)
class GuestLink:
    """The guest table that a link describes."""

    setup: Setup
    seed: str | None = None
    shoe: str | None = None  # the first shoe's key
    seen: Hand = ()
    chosen: ChosenHands | None = None
    challenge: Challenge | None = None
    day: str | None = None
    counted: Counted | None = None  # for the trainer
    wager: int = 0  # what the trainer takes to be staked on the counted bet
    buy_in: int = BUY_IN
    results: tuple[Result, ...] = ()  # of friends in its contest; no part of `fragment`
    plan: tuple[tuple[str, str], ...] = ()  # the keys of a system to watch, or of a lesson
    spare_jackpot: int | None = None  # given at a game without one, for the first that has
    jackpot_given: bool = False  # or else a table of several seats draws one from its seed
    seats: tuple[str, ...] = _ALONE  # each person's name, or `SIMULATED`
    match: int = 0  # its rounds
    seat: str = ""  # in a match: the number of the one played on this device, or `ALL_SEATS`

    @property
    def game(self) -> Game:
        """The game at which the table opens."""
        return self.setup.game

    @property
    def fragment(self) -> str:
        """The fragment that opens this table, which is the same for every spelling of its link."""
        if self.day:
            return write_pairs({"game": self.game.key, "day": self.day})
        player, dealer = self.chosen or ChosenHands()
        jackpot = self.spare_jackpot
        if self.jackpot_given and self.game.progressive and len(self.seats) > 1:
            jackpot = min(self.setup.jackpot, MAX_AMOUNT)
        rest = {
            "jackpot": None if jackpot is None else plain(jackpot),
            "seats": self.seats != _ALONE and spell_seats(self.seats),
            "match": self.match,
            "seat": self.seat,
            "seed": self.seed,
            "shoe": self.shoe,
            "player": spell(player, ","),
            "dealer": spell(dealer, ","),
            "rounds": self.challenge and self.challenge.rounds,
            "beat": self.challenge and plain(self.challenge.to_beat),
            "count": self.counted,
            "wager": self.wager and write_hundredths(self.wager),
            "bankroll": self.buy_in != usual_buy_in(self.game) and write_hundredths(self.buy_in),
        }
        return table_link(self.setup, self.seen, **rest | dict(self.plan))

    @property
    def is_contest(self) -> bool:
        """Whether the link is to a day, a match or a shoe to beat."""
        return bool(self.day or self.match or self.challenge)

    @property
    def fixes_cards(self) -> bool:
        """Whether the link says anything of which cards are dealt."""
        return bool(self.seed or self.shoe or self.seen or self.chosen)

    def open(self, spare_seed: str) -> Table:
        """The table at its start. It uses `spare_seed` unless the link has a seed."""
        seed, script = self.seed or spare_seed, _script(self.setup, dict(self.plan), self.buy_in)
        if student := dict(self.plan).get("student"):
            from pannine.modes.lesson import student_seed

            seed = student_seed(seed, student)
        table = Table.new(seed, self.game.key, self.buy_in)
        state = table.games[self.game.key] = GameState.new(self.setup, seed)
        if self.shoe:
            state.live.shoe = Shoe(self.game, self.setup.decks, self.shoe)
        state.live.arranged = tuple(state.live.shoe.take(card) for card in self.seen)
        state.live.chosen = self.chosen
        if self.spare_jackpot is not None:
            next(s for s in table.games.values() if s.game.progressive).jackpot = self.spare_jackpot
        table.jackpot_given = self.jackpot_given or state.jackpot != self.game.starting_jackpot
        table.modes = [*([script] if script else []), *self._contests(), *self._trainings()]
        seat_everyone(table, self.seats)
        if self.seat not in {"", ALL_SEATS}:
            table.playing = int(self.seat) - 1
            for seat in table.seats:
                seat.absent = not seat.habit and seat is not table.seat
        if script:
            script.place_bets(table)
        return table

    def _contests(self) -> list[Mode]:
        if self.day:
            return [Day(self.day)]
        if self.match:
            people = len(self.seats) - self.seats.count(SIMULATED)
            return [Match(self.match, seat_chosen=bool(self.seat) or people == 1)]
        return [replace(self.challenge, rivals=[])] if self.challenge else []

    def _trainings(self) -> list[Mode]:
        return (
            [Training(self.game.key, self.counted, usual_stake=self.wager)] if self.counted else []
        )


def link_to_share(table: Table, link: GuestLink | None, spare_seed: str) -> GuestLink:
    """The link that gives someone else this table. `spare_seed`, if any, fixes its cards."""
    setup, seed = table.setup, (link and link.seed) or spare_seed or None
    seats = seat_names(table)
    if not (link and (link.fixes_cards or link.plan or link.counted or link.match)):
        return GuestLink(setup, seed, buy_in=table.buy_in, jackpot_given=True, seats=seats)
    # Its cards are fixed from its start, so its jackpot is as it was then.
    if setup.same_table(link.setup):
        plan = tuple(pair for pair in link.plan if pair[0] != "student")
        return replace(link, seed=seed, plan=plan, seats=seats, seat="", results=())
    at_start = setup._replace(jackpot=setup.game.starting_jackpot)
    return GuestLink(at_start, seed, buy_in=table.buy_in, seats=seats)


def read_link(fragment: str) -> GuestLink | Game | None:
    """What a fragment asks for: a guest table, a game at the visitor's own table, or neither."""
    keys = _known_keys(fragment)
    if not keys:
        return None
    game = linked_game(keys)
    if not keys.keys() & GUEST_KEYS:
        return game
    if "day" in keys:
        return _day_link(game, keys)

    setup = read_setup(keys)
    game, spare = setup.game, None if setup.game.progressive else keys.get("jackpot")
    chosen = ChosenHands(*(parse_cards(keys.get(side, "")) for side in ChosenHands._fields))
    seen = _cards_gone(game, setup.decks, keys.get("seen", ""), chosen)
    seats = _seats(setup, keys)
    chosen.check(game, setup.decks, seen, hands_dealt(game, len(seats)))
    if "seed" in keys and not SEED.fullmatch(keys["seed"]):
        raise _bad_seed()
    if "shoe" in keys and not SHOE_KEY.fullmatch(keys["shoe"]):
        raise InputError(
            tr("The link's shoe is not 32 hexadecimal digits: it may have been cut short.")
        )
    buy_in = _buy_in(game, keys)
    plan, match = _script(setup, keys, buy_in), _match_rounds(game, keys)
    return GuestLink(
        setup=setup,
        spare_jackpot=parse_money(spare) if spare else None,
        # Friends who open one match must be dealt the same cards, even if it gives no seed.
        seed=keys.get("seed", f"match {spell_seats(seats)}" if match else None),
        results=_results(keys, seats if match else ()),
        shoe=keys.get("shoe"),
        seen=seen,
        chosen=chosen if any(chosen) else None,
        challenge=_challenge(game, keys),
        counted=Counted.parse(game, keys["count"]) if "count" in keys else None,
        wager=parse_money(keys.get("wager", "0"), tr("The stake")),
        buy_in=buy_in,
        plan=tuple(plan.pairs().items()) if plan else (),
        jackpot_given="jackpot" in keys,
        seats=seats,
        match=match,
        seat=parse_match_seat(keys["seat"], seats) if "seat" in keys else "",
    )


def _script(setup: Setup, keys: dict[str, str], buy_in: int) -> "Scripted | None":
    if "class" in keys:
        from pannine.modes.lesson import Student

        return Student.typed(setup.game, keys)
    if "system" in keys:
        from pannine.modes.system import WatchedSystem

        return WatchedSystem.typed(setup, keys, buy_in)
    return None


def _seats(setup: Setup, keys: dict[str, str]) -> tuple[str, ...]:
    seats = parse_seats(keys["seats"]) if "seats" in keys else _ALONE
    if len(seats) > 1:
        _refuse_together(keys, "seats", {"system", "class", "beat"})
    if reason := why_too_many(setup, len(seats)):
        raise InputError(reason)
    return seats


def _match_rounds(game: Game, keys: dict[str, str]) -> int:
    if "match" not in keys:
        return 0
    _refuse_together(keys, "match", {"system", "class", "beat", "bank", "player", "dealer"})
    if reason := why_no_match(game):
        raise InputError(reason)
    return parse_whole(keys["match"], tr("Rounds"), 1, MOST_MATCH_ROUNDS)


def _refuse_together(keys: dict[str, str], key: str, others: set[str]) -> None:
    if clashing := keys.keys() & others:
        raise InputError(
            tr("A link cannot have both “{key}” and “{other}”.", key=key, other=min(clashing))
        )


def usual_buy_in(game: Game) -> int:
    """The bankroll of a link to this game that gives no `bankroll`, in cents."""
    return BUY_IN if game.limits == game.standard.limits else suited_buy_in(game)


def _buy_in(game: Game, keys: dict[str, str]) -> int:
    if "bankroll" not in keys:
        return suited_buy_in(game) if "limits" in keys else BUY_IN
    return parse_buy_in(keys["bankroll"])


def parse_buy_in(text: str) -> int:
    """A bankroll as it was typed, in cents."""
    cents = parse_money(text, tr("The bankroll"))
    if cents < DOLLAR:
        raise InputError(tr("The bankroll must be at least {amount}.", amount=dollars(DOLLAR)))
    return cents


def _day_link(game: Game, keys: dict[str, str]) -> GuestLink:
    if others := keys.keys() - {"game", "day", "rival", "result"}:
        raise InputError(
            tr("A day's shoe is the same for everyone, so it takes no “{key}”.", key=min(others))
        )
    day = parse_day(keys["day"])
    results = (parse_rival(keys["rival"]),) if "rival" in keys else ()
    return GuestLink(Setup.usual(game), day_seed(day), day=day, results=results + _results(keys))


def _results(keys: dict[str, str], seats: tuple[str, ...] = ()) -> tuple[Result, ...]:
    """The link's results. In a match, each must be that of a person in one of its `seats`."""
    results = parse_results(keys["result"]) if "result" in keys else ()
    people = {name.casefold() for name in seats}
    for result in results:
        if seats and result.name.casefold() not in people:
            raise InputError(tr("{name} has no seat in this match.", name=quote(result.name)))
    return results


def _known_keys(fragment: str) -> dict[str, str]:
    keys: dict[str, str] = {}
    pairs = split_pairs(fragment)
    planned = any(name in {"system", "class"} for name, _ in pairs)
    dependent = _PLAN_KEYS if planned else set()
    if any(name == "match" for name, _ in pairs):
        dependent = dependent | {"seat"}
    if any(name in {"match", "day", "beat"} for name, _ in pairs):
        dependent = dependent | {"result"}
    for name, written in pairs:
        key = _OTHER_NAMES.get(name, name)
        if key == "game" or key in GUEST_KEYS or key in dependent:
            # One keyboard types an accented letter as one character, another as two.
            exact = key in {"seed", "seats", "result", FILE}
            value = unicodedata.normalize("NFC", written) if exact else written.lower()
            if keys.setdefault(key, value) != value:
                raise InputError(
                    tr("The link gives “{key}” twice, with different values.", key=key)
                )
            if not value:
                raise InputError(tr("The link's “{key}” is empty.", key=name))
    return keys


def _cards_gone(game: Game, decks: int, text: str, chosen: ChosenHands) -> Hand:
    """The cards that `seen` removes. A rank alone gets any suit, if no bet looks at suits."""
    cards, ranks = parse_gone(text)
    if not ranks:
        return cards
    for bet in game.bets:
        if bet.needs_suits:
            raise InputError(tr("{bet} needs the suit of every card gone.", bet=tr(bet.name)))
    taken = cards + chosen.player + chosen.dealer
    before, after = (
        Counter(Composition.of_shoe(game, decks, taken, r).cards()) for r in ("", ranks)
    )
    return cards + tuple((before - after).elements())


def parse_seed(text: str) -> str:
    """A seed as it was typed, without the space around it."""
    seed = text.strip()
    if not SEED.fullmatch(seed):
        raise _bad_seed()
    return seed


def _bad_seed() -> InputError:
    return InputError(tr("A seed is 1 to {most} characters of ordinary text.", most=MAX_SEED))


def _challenge(game: Game, keys: dict[str, str]) -> Challenge | None:
    if not keys.keys() & {"beat", "rounds"}:
        return None
    if not keys.keys() >= {"beat", "rounds"}:
        raise InputError(
            tr("A shoe to beat needs both “rounds” and “beat”: the link may be cut short.")
        )
    size = keys["beat"].lstrip("-\u2212")
    # A shoe's result, as `plain` writes it, can pass the limit on what may be typed.
    written = re.fullmatch(r"[0-9]{1,30}\.[0-9]{2}", size)
    cents = int(size.replace(".", "")) if written else parse_money(size, tr("The result to beat"))
    rounds = parse_whole(keys["rounds"], tr("Rounds"), 1, ROAD_CAP)
    return Challenge(game.key, rounds, cents if size == keys["beat"] else -cents)
