"""Nothing that is painted may depend on a card that is still face down."""

from dataclasses import replace

import pytest

from pannine import analyze
from pannine.odds.figures import percent
from pannine.rules.cards import spell
from pannine.table.invitation import read_link
from pannine.table.scenes import current_scene, face_up, scenes_since
from pannine.web.views.controls import paint_controls
from pannine.web.views.felt import paint_felt
from pannine.web.views.panel import paint_panel


def watch(link):
    """Every scene of a round with every bet made, and what is painted for it."""
    table = read_link(f"#seed=test&{link}").open("unused")
    for bet in table.game.bet:
        table.add_chip(bet, 500)
    seen = []
    for action in (table.deal, lambda: table.decide("draw"))[: 1 + table.game.offers_draw]:
        before = current_scene(table)
        action()
        for scene in (*scenes_since(before, table), current_scene(table)):
            paint = paint_felt(scene, 26, ()) | paint_controls(scene, table)
            seen.append((scene, paint | paint_panel(scene, quiz=False, what_if=None)))
    return seen


@pytest.mark.parametrize(
    ("link", "one", "other", "steps_alike"),
    [
        ("game=ez9&player=5c,4h,Ks", "Ks,Qh,Jc", "6d,6d,2c", 7),
        ("game=ez9&player=3d,3d,3d", "Ks,Qh,Jc", "Ks,Qh,3d", 9),
        ("game=pan9&player=Ac,2h,6d", "9s,Kh", "2c,2d,5h", 7),
        ("game=pan9&decks=1&cut=47&player=Ac,2h,6d", "2c,7d", "2c,2d,5h", 8),
    ],
)
def test_two_deals_look_alike_until_a_card_differs(link, one, other, steps_alike):
    first, second = ([paint for _, paint in watch(f"{link}&dealer={d}")] for d in (one, other))
    assert first[:steps_alike] == second[:steps_alike]
    assert first[steps_alike] != second[steps_alike]


@pytest.mark.parametrize("game", ["ez9", "pan9"])
def test_the_edges_follow_every_card_shown(game):
    for scene, paint in watch(f"game={game}"):
        jackpot = scene.jackpot / 100 if game == "ez9" else None
        report = analyze(game, seen=spell(face_up(scene.player + scene.dealer)), jackpot=jackpot)
        for key, bet in report.bets.items():
            assert paint[f"edge-{key}", "text"] == percent(-bet.ev)


def test_the_bankroll_and_meter_wait_for_the_cards():
    seen = watch("game=ez9&player=3d,3d,3d&dealer=Ks,Qh,Jc")
    money = [(paint["bankroll", "text"], paint["jackpot", "text"]) for _, paint in seen]
    assert set(money[:-2]) == {("$994.00", "$2,000.05")}
    assert money[-2:] == [("$3,006.55", "$2,000.05"), ("$3,006.55", "$2,000.00")]


def test_after_the_cut_card_the_next_round_is_priced_from_a_full_shoe():
    scene, paint = watch("game=pan9&decks=1&cut=52")[-1]
    assert paint["edge-tie", "text"] == paint["fresh-edge-tie", "text"]
    worn = paint_panel(replace(scene, last_round=False), quiz=False, what_if=None)
    assert worn["edge-tie", "text"] != paint["edge-tie", "text"]
