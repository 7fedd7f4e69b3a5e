"""What a link asks for, checked whole before any table is touched."""

import re
import unicodedata
from dataclasses import dataclass

from pannine.odds.counting import require_cards
from pannine.rules.cards import Hand, parse_cards, spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.game import MAX_DECKS, Game, Progressive
from pannine.rules.games import find_game
from pannine.rules.money import DOLLAR, parse_money, parse_whole, plain
from pannine.rules.shoe import Shoe
from pannine.table.house import DEEPEST_CUT, DEFAULT_CUT
from pannine.table.links import read_pays, split_pairs, table_link, write_pairs
from pannine.table.seat import ROAD_CAP, Policy, Script
from pannine.table.table import Challenge, Table, new_seat

MAX_SEED = 200
SEED = re.compile(rf"[^\x00-\x1f\x7f\ud800-\udfff]{{1,{MAX_SEED}}}")
SHOE_KEY = re.compile("[0-9a-f]{32}")
GUEST_KEYS = frozenset(
    {
        *("decks", "cut", "shuffle", "pays", "jackpot", "reset", "contribution"),
        *("seed", "shoe", "seen", "player", "dealer", "rounds", "beat"),
    }
)


@dataclass(frozen=True)
class Invitation:
    """A guest table."""

    game: Game
    policy: Policy
    jackpot: int | None
    seed: str | None
    shoe: str | None  # the first shoe's key
    seen: Hand
    script: Script | None
    challenge: Challenge | None

    @property
    def link(self) -> str:
        """The fragment that opens this table: the same for every spelling of one link."""
        decks, cut, every_round = self.policy
        settings = table_link(
            self.game, decks=decks, cut=cut, every_round=every_round, seen=self.seen
        )
        player, dealer = self.script or ((), ())
        rest = {
            "jackpot": None if self.jackpot is None else plain(self.jackpot),
            "seed": self.seed,
            "shoe": self.shoe,
            "player": spell(player, ","),
            "dealer": spell(dealer, ","),
            "rounds": self.challenge and self.challenge.rounds,
            "beat": self.challenge and plain(self.challenge.to_beat),
        }
        given = {key: value for key, value in rest.items() if value}
        return settings + ("&" + write_pairs(given)[1:] if given else "")

    @property
    def fixes_cards(self) -> bool:
        """Whether the link says anything of which cards are dealt."""
        return bool(self.seed or self.shoe or self.seen or self.script)

    def open(self, spare_seed: str) -> Table:
        """The table. It uses `spare_seed` unless the link has a seed."""
        table = Table.new(self.seed or spare_seed, self.game.key)
        seat = table.seats[self.game.key] = new_seat(self.game, self.policy, table.seed)
        if self.shoe:
            seat.run.shoe = Shoe(self.game, self.policy.decks, self.shoe)
        seat.run.arranged = tuple(seat.run.shoe.take(card) for card in self.seen)
        seat.run.script = self.script
        if self.jackpot is not None:
            table.jackpot = self.jackpot
        elif self.game.progressive:
            table.jackpot = self.game.progressive.reset
        table.challenge = self.challenge
        return table


def read_link(fragment: str) -> Invitation | Game | None:
    """A guest table, or a game at the visitor's own table, or None if it asks for neither."""
    keys: dict[str, str] = {}
    for key, written in split_pairs(fragment):
        if key == "game" or key in GUEST_KEYS:
            # One keyboard types an accented letter as one character, another as two.
            value = unicodedata.normalize("NFC", written) if key == "seed" else written.lower()
            if keys.setdefault(key, value) != value:
                raise InputError(f"The link gives “{key}” twice, with different values.")
            if not value:
                raise InputError(f"The link's “{key}” is empty.")
    if not keys:
        return None
    game = find_game(keys.get("game", "ez9"))
    if not keys.keys() & GUEST_KEYS:
        return game

    game = _with_terms(read_pays(game, keys.get("pays", "")), keys)
    policy = _policy(game, keys)
    seen = parse_cards(keys.get("seen", ""))
    player, dealer = (parse_cards(keys.get(side, "")) for side in ("player", "dealer"))
    script = Script(player, dealer) if player or dealer else None
    check_arrangement(game, policy.decks, seen, script)
    if "seed" in keys and not SEED.fullmatch(keys["seed"]):
        raise InputError(f"A seed is up to {MAX_SEED} characters of ordinary text.")
    if "shoe" in keys and not SHOE_KEY.fullmatch(keys["shoe"]):
        raise InputError(
            "The link's shoe is not 32 hexadecimal digits: it may have been cut short."
        )
    return Invitation(
        game=game,
        policy=policy,
        jackpot=parse_money(keys["jackpot"], "The jackpot") if "jackpot" in keys else None,
        seed=keys.get("seed"),
        shoe=keys.get("shoe"),
        seen=seen,
        script=script,
        challenge=_challenge(game, keys),
    )


def parse_seed(text: str) -> str:
    """A seed as it was typed, without the space around it."""
    seed = text.strip()
    if not SEED.fullmatch(seed):
        raise InputError(f"A seed is 1 to {MAX_SEED} characters of ordinary text.")
    return seed


def check_arrangement(game: Game, decks: int, gone: Hand, script: Script | None) -> None:
    """Refuse chosen hands that a shoe without the cards that are `gone` cannot deal."""
    player, dealer = script or ((), ())
    for side, hand in (("player", player), ("dealer", dealer)):
        if len(hand) > 3:
            raise InputError(f"The {side} gets at most 3 cards, not {len(hand):,}.")
    require_cards(Composition.of_shoe(game, decks, gone + player + dealer).plus(player + dealer))


def _with_terms(game: Game, keys: dict[str, str]) -> Game:
    if not keys.keys() & {"reset", "contribution"}:
        return game
    reset, contribution = game.progressive or (0, 0)
    if "reset" in keys:
        reset = parse_money(keys["reset"], "The jackpot's reset")
    if "contribution" in keys:
        percent = keys["contribution"].removesuffix("%")
        contribution = parse_whole(percent, "The jackpot's contribution", 0, DOLLAR)
    return game.with_progressive(Progressive(reset, contribution))


def _policy(game: Game, keys: dict[str, str]) -> Policy:
    decks = parse_whole(keys.get("decks", str(game.default_decks)), "Decks", 1, MAX_DECKS)
    size = decks * len(game.deck)
    cut = parse_whole(keys.get("cut", str(DEFAULT_CUT)), "The cut", DEEPEST_CUT, size)
    shuffle = keys.get("shuffle", "cut")
    if shuffle not in {"cut", "round"}:
        raise InputError(f"Shuffle must be cut or round, not {quote(shuffle)}.")
    return Policy(decks, cut, every_round=shuffle == "round")


def _challenge(game: Game, keys: dict[str, str]) -> Challenge | None:
    if not keys.keys() & {"beat", "rounds"}:
        return None
    if not keys.keys() >= {"beat", "rounds"}:
        raise InputError(
            "A shoe to beat needs both “rounds” and “beat”: the link may be cut short."
        )
    size = keys["beat"].lstrip("-\u2212")
    cents = parse_money(size, "The result to beat")
    rounds = parse_whole(keys["rounds"], "Rounds", 1, ROAD_CAP)
    return Challenge(game.key, rounds, cents if size == keys["beat"] else -cents)
