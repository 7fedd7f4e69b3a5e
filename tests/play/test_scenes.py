"""Nothing that is painted may depend on a card that is still face down."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from drawing import draw_scene
from pannine import analyze
from pannine.odds.figures import percent
from pannine.play.outs import Fate, outs
from pannine.play.scenes import Step, current_scene, face_up
from pannine.play.steps import replay_scenes, scenes_since
from pannine.rules.cards import spell
from pannine.rules.games import GAMES
from playing import guest, play_round


def watch(link, *, squeeze=False, bets=None):
    """Every scene of a round, with every bet made unless told, and what is painted for it."""
    table = guest(f"#seed=test&{link}")
    for bet in bets or table.game.bet:
        table.add_chip(bet, 500)
    seen = []
    for action in (table.deal, lambda: table.decide("draw"))[: 1 + table.game.player.chooses]:
        before = current_scene(table)
        action()
        scenes = (*scenes_since(before, table, squeeze=squeeze), current_scene(table))
        seen += [(scene, draw_scene(scene, table)) for scene in scenes]
    return seen


def steps(seen):
    return " ".join(scene.step for scene, _ in seen)


@pytest.mark.parametrize("squeeze", [False, True])
@pytest.mark.parametrize(
    ("link", "one", "other"),
    [
        ("game=ez9&player=5c,4h,Ks", "Ks,Qh,Jc", "6d,6d,2c"),
        ("game=ez9&player=3d,3d,3d", "Ks,Qh,Jc", "Ks,Qh,3d"),
        ("game=pan9&player=Ac,2h,6d", "9s,Kh", "2c,2d,5h"),
        ("game=pan9&decks=1&cut=47&player=Ac,2h,6d", "2c,7d", "2c,2d,5h"),
        ("game=super_pan9&player=Ac,2h,Kd,4s", "2c,2d,Ks,5h", "2c,2d,4h"),
        ("game=baccarat&player=Ac,2h,6d", "9s,Kh", "9s,4h,2c"),
        ("game=ez_baccarat&player=Ac,2h,6d", "Ks,4h,3c", "Ks,4h,9c"),
    ],
)
def test_two_deals_look_alike_until_a_card_differs(link, one, other, squeeze):
    first, second = (watch(f"{link}&dealer={hand}", squeeze=squeeze) for hand in (one, other))
    for (scene, paint), (twin, twin_paint) in zip(first, second, strict=False):
        if paint != twin_paint or scene != twin:
            assert face_up(scene.dealer) != face_up(twin.dealer)
            return
    pytest.fail("The deals never differed.")


@pytest.mark.parametrize("game", GAMES)
def test_the_edges_follow_every_card_shown(game):
    for scene, paint in watch(f"game={game}", squeeze=True):
        shown = spell(face_up(scene.burn + scene.player + scene.dealer))
        shown = "" if GAMES[game].every_round else shown  # the next round is from a full shoe
        report = analyze(game, seen=shown, jackpot=scene.jackpot / 100 or None)
        for key, bet in report.bets.items():
            assert paint[f"edge-{key}", "text"] == percent(-bet.ev)


def test_the_bankroll_the_jackpot_and_the_road_wait_for_the_cards():
    seen = watch("game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc")
    money = [(paint["bankroll", "text"], paint["jackpot", "text"]) for _, paint in seen]
    assert set(money[:-2]) == {("$994.00", "$2,000.05")}
    assert money[-2:] == [("$3,006.55", "$2,000.05"), ("$3,006.55", "$2,000.00")]
    assert [scene.road for scene, _ in seen] == [""] * (len(seen) - 2) + ["P90"] * 2


def test_after_the_cut_card_the_next_round_is_priced_from_a_full_shoe():
    seen = watch("game=pan9&decks=1&cut=50")
    assert steps(seen).startswith("shuffle stake card card card cut card deciding card turn")
    assert steps(seen).count("cut") == 1
    scene, paint = seen[-1]
    assert paint["edge-tie", "text"] == paint["fresh-edge-tie", "text"]
    worn = draw_scene(replace(scene, last_round=False), guest("#game=pan9&decks=1"))
    assert worn["edge-tie", "text"] != paint["edge-tie", "text"]


def test_a_new_shoe_shows_its_burn_and_counts_it():
    (_, shuffling), (scene, burning), *_ = watch("game=baccarat")
    burned = scene.burn[0].points or 10
    assert shuffling["shoe-count", "text"] == "416 cards"
    assert burning["shoe-count", "text"] == f"{415 - burned} cards"
    assert burning["odds-source", "text"] == "from 415 unseen cards"
    assert burning["cause", "text"] == f"This card burns {burned} more, unseen."
    assert burning["sign", "html"].count('"back"') == burned


def test_a_squeeze_deals_face_down_and_waits_for_each_card():
    seen = watch("game=baccarat&player=Ac,2h,6d&dealer=Ks,4h,3c", squeeze=True)
    turning, drawing = "squeeze turn " * 4, "rule card squeeze turn " * 2
    assert steps(seen) == f"stake card card card card {turning}{drawing}pay betting"
    waiting = [scene for scene, _ in seen if scene.step is Step.SQUEEZE]
    assert [len(face_up(scene.player + scene.dealer)) for scene in waiting] == list(range(6))


@pytest.mark.parametrize(
    ("link", "bet", "side", "hand"),
    [
        ("game=baccarat&player=Ac,2h,6d", "banker", "dealer", "Ks,4h"),
        ("game=ez_baccarat&player=Ac,2h,2d", "banker", "dealer", "Ks,2h"),
        ("game=ez9&player=5c,2h,Ks", "main", "dealer", "Ks,Qh"),
        ("game=baccarat&dealer=Kc,7h", "player", "player", "2s,3h"),
    ],
)
def test_the_last_cards_outs_are_what_dealing_each_card_gives(link, bet, side, hand):
    seen = watch(f"{link}&{side}={hand},As", squeeze=True, bets=[bet])
    scene, paint = [(s, paint) for s, paint in seen if s.step is Step.SQUEEZE][-1]
    ways, ranks = Counter(), dict.fromkeys((Fate.WIN, Fate.PUSH, Fate.LOSE), "")
    for rank in scene.game.ranks:
        table = guest(f"#{link}&{side}={hand},{rank}c")
        table.add_chip(bet, 500)
        table.deal()
        net = table.seat.history[-1].net
        fate = Fate.WIN if net > 0 else Fate.LOSE if net < 0 else Fate.PUSH
        ways[fate] += scene.unseen.by_rank[rank]
        ranks[fate] += rank
    chances = {fate: Fraction(ways[fate], ways.total()) for fate in ranks}
    assert outs(scene) == {fate: (ranks[fate], chances[fate]) for fate in ranks}
    assert [paint[f"chance-{fate}", "text"] for fate in ranks] == [*map(percent, chances.values())]


def test_outs_do_not_say_whether_another_card_will_follow():
    seen = watch("game=baccarat&player=Kc,7h&dealer=2s,6d", squeeze=True, bets=["banker"])
    *early, last = (outs(scene) for scene, _ in seen if scene.step is Step.SQUEEZE)
    assert early == [{}] * 3
    assert [ranks for ranks, _ in last.values()] == ["67", "5", "4", "A2389TJQK"]


def test_a_replay_shows_its_own_bet_and_no_figure_of_another_round():
    table = guest("#game=pan9&seed=replay")
    play_round(table)
    table.add_chip("ante", 2_500)
    table.deal()
    for scene in replay_scenes(table.seat.history[0], table):
        paint = draw_scene(scene, table)
        assert (paint["total-bet", "text"], paint["shoe-count", "text"]) == ("$5", "")
        assert (paint["hand-title", "text"], paint["choices", "hidden"]) == ("Next round", "")


def test_a_replay_shows_the_jackpot_of_its_own_round():
    table = guest("#game=ez9&seed=replay")
    table.add_chip("main", 500)
    table.add_chip("triple_match", 100)
    for _ in range(3):
        table.deal()
    replay = replay_scenes(table.seat.history[0], table)
    assert {draw_scene(scene, table)["jackpot", "text"] for scene in replay} == {"$2,000.05"}


def test_a_rank_that_has_run_out_is_not_among_the_outs():
    link = "#game=baccarat&decks=1&seen=9c,9d,9h,9s&player=Kc,8d&dealer=Ks,5h"
    table = guest(link)
    before = current_scene(table)
    table.deal()
    last = [
        scene for scene in scenes_since(before, table, squeeze=True) if scene.step is Step.SQUEEZE
    ][-1]
    assert outs(last)[Fate.WIN] == ("", 0)
    assert "9" not in "".join(ranks for ranks, _ in outs(last).values())
