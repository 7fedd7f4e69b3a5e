"""The trainer's marks and questions, against a count kept by hand from the cards on view."""

import json
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import pairwise
from random import Random

import htpy as h
import pytest

import pannine
from lab_pages import figure, plain
from pannine.links.tables import read_link
from pannine.modes.training import MARKS_CAP, Training, can_train, take_up_training
from pannine.odds.card_count import write_true_count
from pannine.play.house import NotAllowedError
from pannine.play.scenes import current_scene
from pannine.play.table import Table
from pannine.rules.cards import spell
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from pannine.web.table.views import felt
from pannine.web.trainer import views
from pannine.web.trainer.questions import CountNow, Drill, pressed, read_answer

DRAGON = "count=dragon:0,1,1,1,1,1,0,0,-1,-1:5"
DRAGON_7 = "count=dragon7:0,0,0,-1,-1,-1,-1,2,2,0:4"
TAGS = {
    "dragon": dict.fromkeys("23456", 1) | dict.fromkeys("9TJQK", -1),
    "dragon7": dict.fromkeys("4567", -1) | dict.fromkeys("89", 2),
}


def sit(link):
    return read_link(link).open("trainer")


def play(table, **stakes):
    table.clear()
    for bet, dollars in stakes.items():
        table.add_chip(bet, 100 * dollars)
    table.deal()
    if table.deciding:
        table.decide(table.game.basic_action(table.hand))


def line(table):
    paint = views.paint_strip(current_scene(table), table, table.mode(Training))
    return plain(paint["trainer-line", "text"])


def shown_totals(table):
    cells = str(h.fragment[views.totals(table.game, table.mode(Training))]).split(
        'data-testid="trainer-'
    )[1:]
    return {cell.split('"')[0]: plain(cell.split(">")[1].split("<")[0]) for cell in cells}


@pytest.mark.parametrize(
    ("link", "bet", "trigger", "always"),
    [
        (f"#game=pan9&decks=1&cut=8&{DRAGON}", "dragon", 5, {"ante": 5}),
        (f"#game=ez_baccarat&decks=1&{DRAGON_7}", "dragon7", 4, {"banker": 5}),
    ],
)
def test_every_bet_made_or_missed_is_marked_and_costed(link, bet, trigger, always):
    table, choose = sit(link), Random(4)
    seen, kinds, cost, won, possible = [], [], 0, 0, 0
    for number in range(80):
        live = table.live
        seen = [] if live.retired else seen
        running = sum(TAGS[bet].get(card.rank, 0) for card in seen)
        shown = (Decimal(52 - len(seen)) / 52).quantize(Decimal("0.1"), ROUND_HALF_UP)
        trues = running / Fraction(shown), Fraction(52 * running, 52 - len(seen))
        edge = pannine.analyze(table.game, decks=1, seen=spell(seen)).bets[bet].ev
        made = not number or choose.random() < 0.4
        true = next((true for true in trues if (true >= trigger) == made), trues[0])
        due = true >= trigger
        table.seat.bankroll += 1_000_000
        play(table, **always, **({bet: 20} if made else {}))
        table.seat.bankroll -= 1_000_000
        kinds.append((made, due))
        cost += 20 * edge * (due - made)
        won += 20 * edge * made
        possible += 20 * max(0, edge)
        word = {(1, 1): "Right:", (1, 0): "Too soon:", (0, 1): "Missed:"}.get((made, due))
        assert (word or "called for no bet") in line(table)
        if word:
            assert figure(line(table).split("count of")[1]) == pytest.approx(true, abs=0.1)
            assert figure(line(table).split("edge was")[1]) == pytest.approx(edge, abs=0.00006)
        burn = [] if seen else table.live.burn[:1]
        seen = [*seen, *burn, *table.seat.history[-1].player, *table.seat.history[-1].dealer]
        now = CountNow.at(table, table.mode(Training).counted.system)
        counted = [] if table.live.retired else seen  # a new shoe is next: start again from 0
        assert now.running == sum(TAGS[bet].get(card.rank, 0) for card in counted)
        assert now.exact_true == Fraction(52 * now.running, 52 - len(counted))
        assert ("burn card" in line(table)) == bool(burn)
    assert len(set(kinds)) == 4
    shown = shown_totals(table)
    assert shown["made"] == f"{kinds.count((1, 1))} of {sum(due for _, due in kinds)}"
    assert shown["needless"] == str(kinds.count((1, 0)))
    for key, dollars in (("cost", cost), ("won", won), ("possible", possible)):
        assert figure(shown[key]) == pytest.approx(dollars, abs=0.006)


def test_a_side_bet_that_is_not_counted_is_marked_against_its_exact_edge():
    table = sit(f"#game=pan9&{DRAGON}")
    assert line(table) == "Bet Dragon when the true count is +5 or more."
    play(table, ante=50, tie=10)
    assert line(table) == (
        "Tie is not the bet being counted. Your exact edge was -10.51%. That cost $1.05 on $10."
    )


def test_a_required_bet_is_marked_only_for_what_is_above_its_minimum():
    table = sit("#game=ez9&count=main:0,-1,-1,-1,0,0,0,0,0,1:6")
    play(table, main=5)
    assert table.mode(Training).marks == []
    play(table, main=105)
    assert line(table).startswith("Too soon: Main")
    assert line(table).endswith("on $100.")


def test_only_face_up_cards_show_their_tags():
    table = sit(f"#game=pan9&player=5c,Kd&dealer=9s,2h&{DRAGON}")
    table.add_chip("ante", 500)
    table.deal()
    tags = views.paint_tags(current_scene(table), table.mode(Training))
    assert {place: tag for (place, _), tag in tags.items() if tag} == {
        "player-place-0": "+1",
        "player-place-1": "\u22121",
    }
    assert CountNow.at(table, table.mode(Training).counted.system).running == 0


def test_training_is_kept_in_the_save_and_applies_only_at_its_own_game():
    table = sit(f"#game=pan9&{DRAGON}")
    play(table, ante=5, dragon=5)
    table.mode(Training).note_answers(running_right=True, true_right=False)
    table.mode(Training).note_drill(right=True)
    table.switch_game("baccarat")
    play(table, tie=5)
    assert table.mode(Training).totals.rounds == 1
    assert load(dump(table)).mode(Training) == table.mode(Training)
    assert list(shown_totals(load(dump(table))).values())[:3] == ["1 of 1", "0 of 1", "1 of 1"]
    damaged = json.loads(dump(table))
    damaged["modes"]["training"]["counted"] = "dragon:1:5"
    with pytest.raises(InputError, match=r"training\.counted: It is not a count"):
        load(json.dumps(damaged))


def test_a_count_travels_in_a_link_however_it_is_spelled():
    link = read_link("#game=pan9&count=Dragon%3A0,%2B1,1,1,1,1,0,0,%E2%88%921,-1:%2B5)")
    assert link.fragment == f"#game=pan9&decks=8&{DRAGON}"


@pytest.mark.parametrize(
    ("count", "cause"),
    [
        ("dragon:0,1,1", "not a bet, ten tags and a trigger"),
        ("main:0,1,1,1,1,1,0,0,-1,-1:5", "no bet called “main”"),
        ("dragon:0,1,1:5", "needs ten tags"),
        ("dragon:0,1,1,1,1,1,0,0,-1,-1:five", "The trigger must be"),
    ],
)
def test_a_bad_count_in_a_link_names_its_cause(count, cause):
    with pytest.raises(InputError, match=cause):
        read_link(f"#game=pan9&count={count}")


def test_questions_come_now_and_then():
    table, asked = sit(f"#game=ez_baccarat&{DRAGON_7}"), []
    for number in range(1, 60):
        play(table)
        if table.mode(Training).question_due:
            asked.append(number)
            table.mode(Training).note_answers(running_right=True, true_right=True)
    gaps = {after - before for before, after in pairwise(asked)}
    assert len(gaps) > 1
    assert gaps <= set(range(3, 8))


def test_a_true_count_may_be_rounded_either_way_and_is_never_shown_as_reaching_a_trigger():
    now = CountNow(9, Fraction(9 * 52, 94), Fraction(9 * 52, 94), Fraction(94, 52))
    assert [answer for answer in range(9) if now.accepts_true(answer)] == [4, 5]
    assert (write_true_count(now.true), write_true_count(Fraction(-52, 100))) == (
        "+4.9",
        "\u22120.5",
    )


def test_answers_are_read_from_the_keypad_and_from_any_keyboard():
    text = ""
    for key in ("1", "sign", "3", "erase", "2"):
        text = pressed(text, key)
    assert (read_answer(text), read_answer(pressed(text, "sign"))) == (-12, 12)
    assert [read_answer(t) for t in ("＋４", "4,5", "", "-", "4d")] == [4, 4.5, None, None, None]


@pytest.mark.parametrize("key", GAMES)
def test_a_drill_flashes_the_games_own_cards_or_whole_rounds(key):
    game, count = GAMES[key], sit(f"#game=pan9&{DRAGON}").mode(Training).counted.system
    cards, rounds = (Drill.deal(game, Random(1), rounds=whole) for whole in (False, True))
    assert len(cards.cards()) == len(cards.flashes) == 20
    assert all(len(hand) >= game.opening_cards for hands in rounds.flashes for hand in hands)
    for drill in (cards, rounds):
        assert drill.running(count) == sum(TAGS["dragon"].get(c.rank, 0) for c in drill.cards())


def without(*counts, decks=1):
    """A link's `seen`, from pairs of a rank and how many of it are gone."""
    cards = [rank + "cdhs"[n % 4] for rank, count in counts for n in range(count)]
    return f"decks={decks}&seen={','.join(cards)}"


def test_a_true_count_is_right_by_the_decks_that_were_shown():
    gone = without(("2", 4), ("3", 3), ("7", 4), ("8", 4), ("A", 4), ("4", 1), ("9", 1))
    table = sit(f"#game=pan9&{gone},5c,Kc,5d&{DRAGON}")
    now = CountNow.at(table, table.mode(Training).counted.system)
    assert (table.unseen().size, now.running, now.decks_unseen) == (28, 8, Fraction(1, 2))
    assert [answer for answer in range(30) if now.accepts_true(answer)] == [14, 15, 16]


def test_the_felt_shows_a_counter_the_decks_unseen_burned_cards_included():
    table = sit(f"#game=ez_baccarat&decks=2&seed=burn&{DRAGON_7}")
    play(table)
    seen = 1 + len(table.seat.history[-1].player + table.seat.history[-1].dealer)
    assert len(table.live.burn) > 3
    shown = felt.paint_decks_unseen(current_scene(table))["shoe-count", "text"]
    assert shown == f"{(104 - seen) / 52:.1f} decks"


RICH_IN_EIGHTS = f"#game=ez_baccarat&{without(('8', 8), ('9', 8), decks=2)}&{DRAGON_7}"


def test_a_missed_bet_costs_its_stake_and_a_perfect_counter_bets_one_stake_throughout():
    table = sit(f"{RICH_IN_EIGHTS}&wager=100&seed=a")
    first = pannine.analyze(table.game, decks=2, seen=spell(table.live.arranged))
    edge = first.bets["dragon7"].ev
    play(table)
    assert edge > 0
    assert figure(shown_totals(table)["cost"]) == pytest.approx(100 * edge, abs=0.006)
    assert figure(shown_totals(table)["possible"]) == pytest.approx(100 * edge, abs=0.006)
    seen = table.live.shoe.first_dealt(table.live.shoe.dealt)
    edge += max(0, pannine.analyze(table.game, decks=2, seen=spell(seen)).bets["dragon7"].ev)
    play(table, dragon7=5)
    assert figure(shown_totals(table)["possible"]) == pytest.approx(5 * edge, abs=0.006)


def test_only_the_last_marks_are_kept_so_that_the_save_opens():
    table = sit(f"#game=pan9&{DRAGON}")
    for _ in range(MARKS_CAP + 5):
        play(table, ante=5, tie=1)
    marks = load(dump(table)).mode(Training).marks
    assert (len(marks), marks[-1].round) == (MARKS_CAP, MARKS_CAP + 5)


def test_a_count_moves_only_to_the_same_table_with_a_whole_shoe_and_keeps_the_totals_there():
    own, link = Table.new("own"), f"#game=ez_baccarat&{DRAGON_7}"
    guest = sit(f"{link}&wager=25")
    take_up_training(own, guest.mode(Training), guest.setup)
    assert (own.game_key, own.mode(Training).usual_stake) == ("ez_baccarat", 2_500)
    play(own, dragon7=5)
    with pytest.raises(NotAllowedError, match="new shoe"):
        take_up_training(own, guest.mode(Training), guest.setup)
    own.end_shoe()
    take_up_training(own, guest.mode(Training), guest.setup)
    assert (own.mode(Training).totals.rounds, own.mode(Training).totals.bets_needless) == (1, 1)
    for change in ("decks=6", "cut=52", "pays=dragon7.seven:45", "limits=25,500", "bets=lucky6"):
        assert not can_train(own, sit(f"{link}&{change}").setup)
