"""Any sequence of actions: a save changes nothing, and no cent or card appears or vanishes."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from pannine.play.house import NotAllowedError
from pannine.play.scenes import current_scene
from pannine.play.table import Table
from pannine.rules.cards import DECK, spell
from pannine.rules.errors import InputError
from pannine.rules.facts import Action
from pannine.rules.games import GAMES
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import guest

LINKS = [
    "#game=ez9",
    "#game=super_pan9&decks=1&cut=8&dealer=Kc,Qc,Jc,2c",
    "#game=baccarat&decks=1&cut=6",
    "#game=ez_baccarat&decks=1&shuffle=round&player=Kc,6h&banker=Ts,4d,3c",
    "#game=no_commission&decks=1&cut=6&player=Kc,5h,Qd&banker=Ts,6d",
    "#game=three_card&player=Kc,Qc,9s&dealer=Kd,Qd,Jd",
    "#game=pan9&decks=1&cut=6",
    "#game=ez9&decks=1&cut=6&rounds=3&beat=5",
    "#game=ez9&decks=3&player=3d,3d,3d&dealer=Ks,Qh,Jc",
    "#game=ez9&decks=1&player=Ac&dealer=2c,3c,4c&seen=Kc,Kd",
    "#game=pan9&decks=1&player=Ac,2c,3c&dealer=Kc",
    "#game=pan9&decks=1&shuffle=round&dealer=Kc,Qc,9s",
    "#game=pan9&decks=1&dealer=Ac,Ad,Ah&seen=" + spell(DECK[6:], ","),
]
CHIPS = st.sampled_from([100, 500, 10_000, 50_000])
GAME_KEYS = st.sampled_from(list(GAMES))


def points(cards):
    return sum("A23456789".find(card.rank) + 1 for card in cards) % 10


def ez9_returns(player, dealer, jackpot):
    """Cents back from $1 on each bet, from the rules and not from the product's tables."""
    ours, theirs = (
        max(points(group) for group in (hand, hand[:2], hand[1:], hand[::2]))
        for hand in (player, dealer)
    )
    ranks, suits = "".join(sorted(c.rank for c in player)), {c.suit for c in player}
    main = 200 if ours > theirs else 100 if ours == theirs else 0
    main = 100 if all(card.rank in "JQK" for card in dealer) else main
    triple = 25_000 if len(suits) == 1 else 10_000 if suits in ({*"cs"}, {*"dh"}) else 5_000
    triple = jackpot if (ranks, suits) == ("333", {"d"}) else triple
    return {
        "main": 250 if ranks in {"234", "333"} else main,
        "triple_match": triple if len(set(ranks)) == 1 else 0,
    }


def pan9_returns(player, dealer, _jackpot):
    margin = points(player) - points(dealer)
    pushes = margin == 0 or (margin > 0 and len(player) == 3 and points(player) == 6)
    return {
        "ante": 100 if pushes else 200 if margin > 0 else 0,
        "tie": 800 if margin == 0 else 0,
        "dragon": {9: 1_600, 8: 900, 7: 700, 6: 500, 5: 300}.get(margin, 0),
    }


def super_pan9_returns(player, dealer, _jackpot):
    margin = points(player) - points(dealer)
    return {"main": 200 if margin > 0 else 0 if margin else 100}


def baccarat_returns(player, dealer, _jackpot):
    back = {"tie": 900 if points(player) == points(dealer) else 0}
    for side, hand, other, win in (
        ("player", player, dealer, 200),
        ("banker", dealer, player, 195),
    ):
        margin = points(hand) - points(other)
        back[side] = win if margin > 0 else 0 if margin else 100
        back[f"{side}_pair"] = 1_200 * (hand[0].rank == hand[1].rank)
        bonus = {9: 3_100, 8: 1_100, 7: 700, 6: 500, 5: 300, 4: 200}.get(margin, 0)
        natural = 200 if margin > 0 else 0 if margin else 100
        back[f"{side}_bonus"] = natural if points(hand[:2]) >= 8 else bonus
    return back


def ez_baccarat_returns(player, dealer, jackpot):
    back = baccarat_returns(player, dealer, jackpot)
    dragon = back["banker"] == 195 and len(dealer) == 3 and points(dealer) == 7
    panda = back["player"] == 200 and len(player) == 3 and points(player) == 8
    banker = 100 if dragon else 200 if back["banker"] == 195 else back["banker"]
    return back | {"banker": banker, "dragon7": 4_100 * dragon, "panda8": 2_600 * panda}


def no_commission_returns(player, dealer, jackpot):
    back = baccarat_returns(player, dealer, jackpot)
    six = back["banker"] == 195 and points(dealer) == 6
    seven = back["player"] == 200 and points(player) == 7
    return back | {
        "banker": 150 if six else 200 if back["banker"] == 195 else back["banker"],
        "either_pair": 600 * bool(back["player_pair"] or back["banker_pair"]),
        "lucky6": {2: 1_300, 3: 2_100}[len(dealer)] * six,
        "lucky7": {2: 700, 3: 1_600}[len(player)] * seven,
    }


def three_card_returns(player, dealer, _jackpot):
    def rank(hand):
        faces = sum(card.rank in "JQK" for card in hand)
        return faces == 3, points(hand), faces

    ours, theirs = rank(player), rank(dealer)
    return {
        "main": 195 if ours > theirs else 100 if ours == theirs else 0,
        "tie": 2_100 * (ours == theirs),
        "three_faces": 1_700 * theirs[0],
    }


class TwoTables(RuleBasedStateMachine):
    """One table is never interrupted; the other is saved and restored after every action."""

    @initialize(link=st.sampled_from(LINKS), seed=st.integers(0, 999))
    def sit_down(self, link, seed):
        self.steady, self.restored = (guest(f"{link}&seed={seed}") for _ in range(2))
        self.bankroll, self.jackpot, self.practice = 100_000, 200_000, False
        shoe = self.steady.live.shoe
        self.dealt = {shoe.key: Counter(self.steady.live.arranged)}

    def act(self, action):
        """Whether the action was allowed."""
        before, rounds = dump(self.steady), self.steady.seat.totals.rounds
        refusals = []
        for table in (self.steady, self.restored):
            try:
                action(table)
            except (NotAllowedError, InputError) as refusal:
                refusals.append(str(refusal))
                assert dump(table) == before
        assert refusals in ([], refusals[:1] * 2)
        self.restored = load(dump(self.restored))
        self.finished = self.steady.seat.totals.rounds > rounds
        return not refusals

    def pay_a_finished_round(self):
        if not self.finished:
            return
        played, table = self.steady.seat.history[-1], self.steady
        returns = globals()[f"{self.steady.game_key}_returns"]
        back = returns(played.player, played.dealer, self.jackpot)
        self.bankroll += sum(cents // 100 * back[bet] for bet, cents in self.staked.items())
        if "triple_match" in self.staked and list(map(str, played.player)) == ["3d"] * 3:
            self.jackpot = 200_000
        dealt = self.dealt.setdefault(table.live.shoe.key, Counter())
        dealt.update(played.player + played.dealer)
        assert max(dealt.values()) <= table.setup.decks
        unplayed = len(table.live.burn) + table.live.shoe.left
        assert dealt.total() + unplayed == table.setup.decks * len(table.game.deck)

    @rule(
        bet=st.sampled_from(["main", "triple_match", "ante", "tie", "dragon", "banker"]), chip=CHIPS
    )
    def add_chip(self, bet, chip):
        self.act(lambda table: table.add_chip(bet, chip))

    @rule(action=st.sampled_from([Table.undo, Table.double, Table.clear, Table.end_shoe]))
    def press(self, action):
        self.act(action)

    @rule()
    def rebuy(self):
        if self.act(Table.rebuy):
            assert self.bankroll < 500
            self.bankroll += 100_000

    @rule()
    def deal(self):
        stakes = dict(self.steady.seat.stakes)
        if self.act(lambda table: table.deal(practice=self.practice)):
            self.staked = stakes
            self.bankroll -= sum(stakes.values())
            self.jackpot += 5 * ("triple_match" in stakes)
            self.pay_a_finished_round()

    @rule(action=st.sampled_from(["draw", "stand"]))
    def decide(self, action):
        self.act(lambda table: table.decide(action))
        self.pay_a_finished_round()

    @rule(places=st.sets(st.integers(0, 2), min_size=1))
    def pick(self, places):
        self.act(lambda table: table.pick(places))
        self.pay_a_finished_round()

    @rule(chip=CHIPS, actions=st.lists(st.sampled_from(["draw", "stand"]), min_size=1, max_size=6))
    def play_rounds(self, chip, actions):
        """Single presses would seldom reach the end of a shoe or of a bankroll."""
        self.act(Table.clear)
        for bet in self.steady.game.bets:
            self.add_chip(bet.key, max(chip, bet.minimum))
        for action in actions:
            self.deal()
            self.decide(action)

    @rule(game=GAME_KEYS)
    def switch_game(self, game):
        self.act(lambda table: table.switch_game(game))

    @rule(policy=st.tuples(st.integers(0, 2), st.sampled_from([5, 6, 40]), st.booleans()))
    def set_shoe_rules(self, policy):
        self.act(lambda table: table.set_shoe(*policy[:2], every_round=policy[2]))

    @rule(on=st.booleans())
    def practise(self, on):
        self.practice = on

    @rule(chosen=st.sampled_from([*Action, (0, 1), (0, 1, 2)]))
    def retry_a_mistake(self, chosen):
        self.act(lambda table: table.seat.accuracy.retry(chosen))

    @invariant()
    def both_tables_agree_with_the_ledger(self):
        assert (self.steady.seat.bankroll, self.steady.games["ez9"].jackpot) == (
            self.bankroll,
            self.jackpot,
        )
        assert self.bankroll >= 0
        assert dump(self.restored) == dump(self.steady)
        assert current_scene(self.restored) == current_scene(self.steady)
        # Comparing saves alone would miss whatever a save leaves out.
        assert vars(self.restored) | {"games": None} == vars(self.steady) | {"games": None}


TestTwoTables = TwoTables.TestCase
TestTwoTables.settings = settings(
    max_examples=50,
    stateful_step_count=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@pytest.mark.parametrize("link", LINKS, ids=range(len(LINKS)))
def test_from_the_first_hand_to_a_rebuy(link):
    """A random walk seldom bets on its first hand, or loses everything."""
    machine = TwoTables()
    machine.sit_down(link, seed=2)
    machine.practise(on=True)
    machine.play_rounds(100, ["draw"])
    machine.pick({0, 1})
    machine.practise(on=False)
    table = machine.steady
    for _ in range(200):
        machine.both_tables_agree_with_the_ledger()
        if table.seat.totals.rebuys:
            return
        machine.press(Table.clear)
        machine.add_chip(table.game.headline_bet.key, min(50_000, table.seat.bankroll // 100 * 100))
        machine.deal()
        machine.decide("draw")
        machine.rebuy()
    pytest.fail("The bankroll lasted, so no rebuy was tested.")
