"""In a match everyone sees the same hands, whatever anyone does."""

from random import Random

import pytest

from drawing import painted
from pannine.links.setups import table_link
from pannine.links.tables import read_link
from pannine.modes.match import Match
from pannine.play.house import NotAllowedError
from pannine.play.scenes import current_scene, face_up
from pannine.rules.errors import InputError
from pannine.rules.facts import Action
from pannine.rules.files import parse_game
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.saves.loading import load
from pannine.storage.saves.saving import dump
from playing import bet_at, finish_round, guest


@pytest.mark.parametrize("game", GAMES)
def test_every_device_sees_the_same_openings_and_the_same_dealer(game):
    seen = []
    for seat in ("1", "3", "all"):
        table = guest(f"#game={game}&decks=2&seed=m&seats=Ana,*,Cy&match=25&seat={seat}")
        choose, rounds, opening = Random(seat), [], table.game.opening_cards
        while not table.mode(Match).is_over(table):
            for name in [seat.name for seat in table.seats if seat.is_played_here]:
                bet = {table.game.headline_bet.key: 5} if choose.random() < 0.7 else {}
                bet_at(table, **{name: bet})
            table.deal()
            while table.deciding:
                table = load(dump(table))
                table.decide(choose.choice(list(Action)))
            scene = current_scene(table)
            rounds.append(([view.cards[:opening] for view in scene.seats], scene.dealer))
            assert scene.cards_left == table.live.shoe.left
        seen.append((rounds, table.seats[1].totals.rounds))
    assert seen[0] == seen[1] == seen[2]
    assert len(seen[0][0]) == 25


def test_a_card_that_is_not_taken_leaves_the_shoe_unseen():
    table = guest("#game=pan9&decks=1&seed=m&seats=Ana,Bo&match=5&seat=1")
    finish_round(table, "stand")
    scene = current_scene(table)
    assert [len(view.cards) for view in scene.seats] == [2, 2]
    assert table.unseen() == table.setup.full.without(face_up(scene.on_felt))
    assert table.live.shoe.dealt == len(scene.on_felt) + 2
    assert (painted(table)["seat-2-bet"], table.seats[1].bankroll) == ("Away", 100_000)


def test_a_match_has_no_rebuy_and_no_coach_and_equal_bankrolls_share_a_place():
    table = guest("#game=pan9&seed=m&seats=Ana,Bo,Cy&match=2&seat=all")
    bet_at(table, Ana={"ante": 500})
    table.deal()
    assert painted(table)["advice"] == ""
    table.decide("stand")
    with pytest.raises(NotAllowedError, match="no rebuy"):
        table.rebuy()
    places = {place.result.name: place.place for place in table.mode(Match).standings(table)}
    won = table.seats[0].bankroll > 100_000
    assert places == ({"Ana": 1, "Bo": 2, "Cy": 2} if won else {"Bo": 1, "Cy": 1, "Ana": 3})


def test_a_match_uses_the_rule_for_several_hands_and_a_game_without_one_has_none():
    assert painted(guest("#game=super_pan9&match=3"))["edge-main"] == "0.00%"
    text = GAMES["super_pan9"].source.replace("draws_for_all", "# draws_for_all")
    with pytest.raises(InputError, match="has no matches"):
        read_link(table_link(Setup.usual(parse_game(text)), match=3))
