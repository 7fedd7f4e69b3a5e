"""Several seats at one table, held to dealing every card, and to a ledger of every cent."""

import copy
import hashlib
import json
import math
from collections import Counter
from fractions import Fraction
from itertools import count
from random import Random

import pytest

from drawing import draw_everything, draw_scene, painted
from pannine import analyze
from pannine.links.setups import hand_link, table_link
from pannine.links.tables import link_to_share, read_link
from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import percent
from pannine.play import seating
from pannine.play.house import NotAllowedError
from pannine.play.scenes import Step, current_scene, face_up
from pannine.play.steps import replay_scenes, scenes_since
from pannine.rules.cards import spell
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.facts import Action
from pannine.rules.files import parse_game
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import FIXTURES, FULL, bet_at, finish_round, guest
from random_games import random_game


class OutOfCardsError(Exception):
    pass


class ListedShoe:
    """Stands in for a table's shoe, and deals just the cards that it is given."""

    def __init__(self, cards, order):
        self.full, self._cards, self._order = cards, cards, order
        self.key, self.dealt = "0" * 32, 0

    left = property(lambda self: self._cards.size - self.dealt)

    def composition(self):
        return self._cards.without(self._order[: self.dealt])

    def deal(self):
        if self.dealt == len(self._order):
            raise OutOfCardsError
        self.dealt += 1
        return self._order[self.dealt - 1]


def every_deal(cards, play, order=()):
    """What `play` returns for every order in which it can be dealt the cards, with its chance."""
    try:
        yield play(ListedShoe(cards, order)), Fraction(1)
    except OutOfCardsError:
        left = cards.without(order)
        for card in set(left.cards()):
            for result, chance in every_deal(cards, play, (*order, card)):
                yield result, chance * Fraction(left[card], left.size)


def games_with_a_hand_each(how_many, *, chooses):
    """Seeded random files in which neighbours draw, each with a small shoe of two kinds of card."""
    for seed in count():
        text, shoe = random_game(seed)
        text = text.replace("burn = true", "burn = false")
        game = parse_game(text.replace("[dealer]", '[dealer]\ndraws_for_all = "dealer.score <= 4"'))
        drawn = game.player.may_draw and game.opening_cards == 2 and game.required_bets
        kinds = list({card.points: card for card in shoe.cards()}.values())[:2]
        draws = {game.draws("player", (a.points, b.points)) for a in kinds for b in kinds}
        if drawn and game.player.chooses == chooses and len(kinds) == 2 and len(draws) == 2:
            none = Composition((0,) * 52)
            yield pytest.param(game, none.plus(kinds * 4 + kinds[:1] * 2), id=str(seed))
            how_many -= 1
        if not how_many:
            return


def chances_of(deals):
    """The chance of each row by seat, of each row with each turn, and of reaching each turn."""
    before, at_turn, reached = Counter(), Counter(), Counter()
    for (turns, payouts), chance in deals:
        for seat, paid in enumerate(payouts):
            for payout in paid:
                before[seat, payout.bet.key, payout.row.key] += chance
        for turn in turns:
            reached[turn] += chance
            for payout in payouts[turn[0]]:
                at_turn[turn, payout.bet.key, payout.row.key] += chance
    return before, at_turn, reached


@pytest.mark.parametrize(
    ("game", "cards"),
    [*games_with_a_hand_each(6, chooses=True), *games_with_a_hand_each(4, chooses=False)],
)
def test_each_seats_odds_are_what_dealing_every_card_through_the_table_gives(game, cards):
    start = guest(table_link(Setup.usual(game), seats="Ana,Bo"))
    start.games = {game.key: start.games[game.key]}
    game, stakes = start.game, {bet.key: bet.minimum for bet in game.bets}

    def play(shoe):
        table, turns = copy.copy(start), []
        table.games = {key: copy.copy(state) for key, state in start.games.items()}
        table.games[game.key].live = type(start.live)(shoe, 1)
        table.seats = [type(seat)(10**7, seat.name, stakes=stakes) for seat in start.seats]
        table.deal()
        while table.deciding:
            action = game.basic_action(table.hand)
            turns.append((table.playing, table.hand, table.unseen(), action))
            table.decide(action)
        return turns, [seat.history[-1].payouts for seat in table.seats]

    before, at_turn, reached = chances_of(every_deal(cards, play))
    for key, odds in tally_round(game, cards).price(game, 0).items():
        for line in odds.outcomes:
            assert before[0, key, line.key] == before[1, key, line.key] == line.probability
    assert bool(reached) == game.player.chooses
    for turn, chance in reached.items():
        _, hand, unseen, action = turn
        for key, odds in tally_choices(game, unseen, hand)[action].price(game, 0).items():
            for line in odds.outcomes:
                assert at_turn[turn, key, line.key] / chance == line.probability


def test_the_opening_is_dealt_in_passes_and_seats_draw_in_order():
    table = guest("#game=pan9&seed=order&seats=Ana,*,Cy,Di")
    bet_at(table, Ana={"ante": 5}, Di={"ante": 5})
    table.deal()
    assert table.playing == 0
    table.decide("draw")
    assert (table.playing, table.deciding) == (3, True)
    table.decide("draw")
    cards = list(table.live.shoe.first_dealt(table.live.shoe.dealt))
    ana, simulated, di = (table.seats[number].history[-1] for number in (0, 1, 3))
    openings = [ana.player, simulated.player, di.player, di.dealer]
    assert [hand[place] for place in (0, 1) for hand in openings] == cards[:8]
    assert [hand[2] for hand in openings if len(hand) == 3] == cards[8:]
    assert table.seats[2].history == []


def test_where_no_bet_is_required_the_cards_are_those_of_one_seat():
    alone, full = guest("#game=baccarat&seed=same"), guest(f"#game=baccarat&seed=same&{FULL}")
    for _ in range(90):
        alone.deal()
        full.deal()
        last = alone.seat.history[-1]
        hands = {(seat.history[-1].player, seat.history[-1].dealer) for seat in full.seats}
        assert hands == {(last.player, last.dealer)}


def test_super_pan_9_is_exactly_fair_at_several_seats_and_the_panel_says_so():
    table = guest("#game=super_pan9&seed=fair&seats=Ana,*")
    for _ in range(3):
        text = painted(table)
        assert (text["edge-main"], text["words-edge-main"]) == ("0.00%", "is an exactly fair bet")
        assert text["glance"] == "By basic strategy, Main is an exactly fair bet"
        finish_round(table)
    seating.remove_seat(table, 1)
    assert painted(table)["fresh-edge-main"] == "1.15%"
    assert dump(load(dump(table))) == dump(table)


def test_a_dealer_who_can_face_only_one_hand_deals_one_which_the_first_person_plays():
    text = GAMES["super_pan9"].source.replace("draws_for_all", "# draws_for_all")
    table = guest(table_link(Setup.usual(parse_game(text)), seats="*,Ana,Bo", seed="one"))
    bet_at(table, Ana={"main": 5}, Bo={"main": 10})
    table.deal()
    assert table.seat.name == "Ana"
    table.decide("draw")
    assert len({seat.history[-1].player for seat in table.seats}) == 1
    assert table.live.shoe.dealt <= 8


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("terms", ["", "&fee=1&bank=2", "&match=60&seat=all&fee=0.5"])
def test_money_is_conserved_and_a_reload_at_any_moment_changes_nothing(game, terms):
    table = guest(f"#game={game}&decks=2&bankroll=150&seed=cents&seats=Ana,*,Cy,*,*,*,*{terms}")
    choose, house, opening = Random(game + terms), 0, table.jackpot
    for number in range(40):
        for name in ("Ana", "Cy"):
            keys = [bet for bet in table.game.bets if bet.required or choose.random() < 0.4]
            wanted = {bet.key: bet.minimum // 100 for bet in keys}
            seat = next(seat for seat in table.seats if seat.name == name)
            affordable = table.cost({bet.key: bet.minimum for bet in keys}) <= seat.bankroll
            bet_at(table, **{name: wanted if affordable and choose.random() < 0.8 else {}})
        if table.bank_offered_to in {0, 2} and choose.random() < 0.8:
            table.play_seat(table.bank_offered_to)
            if table.seat.bankroll >= 200:
                table.take_bank()
        if table.why_not_deal():
            break
        table.deal(practice=True)
        while table.deciding:
            if number % 8 == 0:
                assert current_scene(load(dump(table))) == current_scene(table)
                table = load(dump(table))
            if table.game.best_cards:
                table.pick({0, 1})
            else:
                table.decide(choose.choice(list(Action)))
        for played in table.results(table.rounds).values():
            house += played.fee - sum(paid.net for paid in played.payouts)
            house -= played.bank.net if played.bank else 0
        fed = 5 * sum(
            "triple_match" in played.stakes for played in table.results(table.rounds).values()
        )
        house -= fed
        money = sum(seat.bankroll for seat in table.seats)
        assert money + house + table.jackpot == 7 * 15_000 + opening
        assert min(seat.bankroll for seat in table.seats) >= 0
    assert table.rounds > 20
    assert dump(load(dump(table))) == dump(table)
    draw_everything(table)


def test_every_seat_feeds_the_jackpot_and_winners_are_paid_in_seat_order():
    table = guest("#game=ez9&jackpot=5000&seats=Ana,Bo")
    bet_at(table, Ana={"main": 5, "triple_match": 1}, Bo={"main": 5, "triple_match": 1})
    (three,) = [card for card in table.game.deck if str(card) == "3d"]
    king = table.game.deck[-1]
    table.live.shoe = ListedShoe(table.setup.full, (three, three, king) * 3)
    table.deal()
    assert [seat.history[-1].payouts[1].returned for seat in table.seats] == [500_010, 200_000]
    assert table.jackpot == 200_000


def test_a_table_of_several_seats_finds_the_meter_at_a_draw_from_its_long_run():
    chance = 12 * 11 * 10 / (432 * 431 * 430)
    meters = []
    for seed in range(1_500):
        digest = hashlib.sha256(f"ez9/jackpot/{seed}".encode()).digest()
        uniform = (int.from_bytes(digest[:8], "big") + 1) / 2**64
        meters.append(200_000 + 5 * math.floor(math.log(uniform) / math.log(1 - chance)))
    for seed in range(20):
        assert guest(f"#game=ez9&seed={seed}&seats=Ana,*").jackpot == meters[seed]
    assert sum(meters) / len(meters) == pytest.approx(503_267, rel=0.05)
    assert guest("#game=ez9&seed=1&seats=Ana,*&jackpot=2000").jackpot == 200_000
    alone = guest("#game=ez9&seed=1")
    assert alone.jackpot == 200_000
    seating.fill(alone)
    assert alone.jackpot == meters[1]


def test_a_friend_who_joins_a_played_table_leaves_its_jackpot_alone():
    table = guest("#game=ez9&seed=1")
    finish_round(table)
    seating.seat_friend(table, "  Bo ")
    assert (table.jackpot, table.seat.name, table.seat.bankroll) == (200_000, "Bo", 100_000)


@pytest.mark.parametrize(
    ("jackpot", "said"),
    [
        (11_000, ""),
        (13_000, "is past 100% and gains 1.9¢, but the required bet still costs more: 14¢."),
        (30_000, "is past 100% and gains 30¢, more than the 14¢ that the required bet costs."),
    ],
)
def test_the_table_says_when_the_jackpot_bet_is_past_100_per_cent(jackpot, said):
    text = painted(guest(f"#game=ez9&jackpot={jackpot}"))
    assert text["advice"] == text["jackpot-news"] == (said and f"Triple Match {said}")


def test_simulated_players_deal_the_same_cards_for_ever():
    for link, pinned in json.loads((FIXTURES / "seats_v1.json").read_text()).items():
        assert play_out(link) == pinned


def play_out(link):
    table = guest(link)
    for _ in range(60):
        finish_round(table)
    return {
        "seats": {seat.label: seat.bankroll for seat in table.seats},
        "jackpot": table.jackpot,
        "dealer": spell(table.seat.history[-1].dealer),
    }


def test_a_simulated_martingale_doubles_until_it_is_broke_and_then_sits_out():
    table = guest("#game=pan9&seed=m&bankroll=200&seats=Ana,*")
    martingale, wanted, bankroll = table.seats[1], 500, 20_000
    while martingale.stakes:
        table.deal()
        played = martingale.history[-1]
        assert played.stakes == {"ante": min(wanted, 50_000, bankroll // 100 * 100)}
        assert played.action is table.game.basic_action(played.player[:2])
        wanted = 500 if played.net > 0 else 2 * wanted if played.net else wanted
        bankroll = played.bankroll
    rounds = martingale.totals.rounds
    finish_round(table)
    assert (martingale.totals.rounds, painted(table)["seat-2-bet"]) == (rounds, "Broke")


def test_a_full_tables_main_bets_come_to_5_to_25_minimums_in_most_rounds():
    table, totals = guest(f"#game=ez9&seed=sum&{FULL}"), []
    for _ in range(150):
        totals.append(sum(seat.stakes.get("main", 0) for seat in table.seats[1:]) // 500)
        table.deal()
    assert sum(5 <= total <= 25 for total in totals) > 0.8 * len(totals)


def test_the_shoe_is_shuffled_before_it_is_too_short_for_every_seat():
    table = guest(f"#game=pan9&decks=1&cut=6&seed=short&{FULL}")
    for _ in range(30):
        finish_round(table, "draw")
        assert table.live.retired == (table.live.shoe.left < 24)


def test_a_seat_that_a_full_shoe_could_not_serve_is_refused():
    text = GAMES["super_pan9"].source.replace('"A23456JQK"', '"A2345"')
    setup = Setup.usual(parse_game(text.replace("examples =", "# examples =")), 1)
    with pytest.raises(InputError, match="5 seats may need 24 cards, and this shoe has 20"):
        read_link(table_link(setup, seats="A,B,C,D,E"))
    table = guest(table_link(setup))
    seating.fill(table)
    assert len(table.seats) == 4
    with pytest.raises(NotAllowedError, match="may need 24 cards"):
        seating.seat_friend(table, "Bo")


@pytest.mark.parametrize(
    "typed",
    [
        "Ana,Bo,*,*",
        "Ana%2CBo%2C%2A%2C%2A",
        "Ana,+Bo,+*,+*",
        "Ana;Bo;*;*",
        "Ana，Bo，＊，＊",
        "Ana,Bo,*,*).",
        "Ana,Bo,*,***",
        "Ana,Bo,*,*&utm_source=chat",
    ],
)
def test_a_list_of_seats_is_read_however_it_was_passed_on(typed):
    assert read_link(f"#game=ez9&seats={typed}").seats == ("Ana", "Bo", "*", "*")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("seats=*,*", "at least one person"),
        ("seats=A,B,C,D,E,F,G,H", "at most 7 seats"),
        ("seats=Ana,ana", "Two people are called"),
        ("seats=Ana,,Bo", "A name is 1 to 20"),
        ("seats=Ana,*&system=flat", "both “seats” and “system”"),
        ("seats=Ana,*&match=5&bank=2", "both “match” and “bank”"),
        ("seats=Ana,*&match=201", "from 1 to 200"),
        ("seats=Ana,*&match=5&seat=2", "must be all or one of 1"),
    ],
)
def test_a_link_that_makes_no_table_names_its_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        read_link(f"#game=ez9&{keys}")


def test_a_shared_table_has_its_seats_and_its_jackpot_and_a_shared_hand_its_dealers_rule():
    table = guest("#game=ez9&seats=Ana,*")
    again = guest(link_to_share(table, None, "").fragment, "another seed")
    assert (seating.seat_names(again), again.jackpot) == (("Ana", "*"), table.jackpot)
    table = guest("#game=super_pan9&seats=Ana,*&player=4s,3h,Kd&dealer=6s,Kc,Qd")
    finish_round(table)
    friend = guest(hand_link(table.seat.history[-1]))
    friend.watch()
    assert spell(friend.seat.history[-1].dealer) == "6s Kc Qd"


def steps_of_a_round(table, *, squeeze=False):
    seen = []
    while not seen or table.deciding:
        before = current_scene(table)
        table.play_by_the_book()
        seen += [*scenes_since(before, table, squeeze=squeeze), current_scene(table)]
    return seen


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("squeeze", [False, True])
def test_the_panel_follows_every_card_shown_at_a_full_table(game, squeeze):
    table = guest(f"#game={game}&seed=all&shuffle=cut&decks=4&seats=*,Ana,*,Di,*,*,*")
    least = {table.game.headline_bet.key: 5}
    bet_at(table, Ana=least, Di=least)
    shown = Counter()
    for scene in steps_of_a_round(table, squeeze=squeeze):
        assert not shown - Counter(face_up(scene.on_felt)), "a card went back"
        shown = Counter(face_up(scene.on_felt))
        gone = spell(face_up(scene.burn + scene.on_felt))
        report = analyze(table.game, decks=4, seen=gone, jackpot=scene.jackpot / 100 or None)
        paint = draw_scene(scene, table)
        for key, bet in report.bets.items():
            assert paint[f"edge-{key}", "text"] == percent(-bet.ev)
        assert scene.paid or {seat.net for seat in scene.seats} == {None}
    assert shown.total() == table.live.shoe.dealt - len(table.live.burn)


@pytest.mark.parametrize("game", GAMES)
def test_seven_seats_take_at_most_two_more_steps_than_one(game):
    def steps(seats):
        table = guest(f"#game={game}&seed=pace&player=2c,2d,Kh&dealer=3s,Ks,Kd&{seats}")
        bet_at(table, **{"": {table.game.headline_bet.key: 5}})
        return [scene.step for scene in steps_of_a_round(table)]

    alone, full = steps("seats=You"), steps("seats=*,*,*,You,*,*,*")
    assert [step for step in full if step not in {Step.OTHERS, Step.CUT}] == alone
    assert full.count(Step.OTHERS) <= 2


def test_a_replay_shows_the_neighbours_hands_of_its_own_round():
    table = guest(f"#game=pan9&seed=replay&{FULL}")
    finish_round(table)
    first = current_scene(table)
    finish_round(table)
    replayed = replay_scenes(table.seat.history[0], table)[-1]
    assert [(s.cards, s.net) for s in replayed.seats] == [(s.cards, s.net) for s in first.seats]


def test_each_person_has_their_own_chips_coach_and_turn():
    table = guest("#game=pan9&seed=friends&seats=Ana,Bo")
    bet_at(table, Ana={"ante": 5}, Bo={"ante": 3})
    table.play_seat(0)
    assert table.why_not_deal() == "Bo: The Ante minimum is $5."
    table.play_seat(1)
    table.undo()
    table.add_chip("ante", 2_500)
    table.deal()
    assert painted(table)["cause"].startswith("Ana: You have")
    with pytest.raises(NotAllowedError, match="Finish this hand"):
        table.play_seat(1)
    table.decide(table.game.basic_action(table.hand))
    assert painted(table)["cause"].startswith("Bo: You have")
    table.decide(table.game.basic_action(table.hand).other)
    ana, bo = table.seats
    assert (ana.totals.staked, bo.totals.staked) == (500, 2_500)
    assert (ana.totals.decisions, bo.totals.decisions < 0) == (0, True)
    assert bo.totals.decisions == pytest.approx(-bo.review.advice.cost, abs=1)
