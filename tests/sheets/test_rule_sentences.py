from pannine.rules.files import parse_game
from pannine.rules.games import GAMES
from pannine.sheets.rules import bet_notes


def test_a_losing_row_is_not_a_pay_for_1():
    game = GAMES["three_card"]
    assert bet_notes(game, game.bet["main"]) == []


def test_a_jackpot_starts_again_only_if_every_prize_is_all_of_it():
    whole = GAMES["ez9"]
    assert "starts again once won" in bet_notes(whole, whole.bet["triple_match"])[-1]
    text = whole.source.replace('pays = "jackpot"', 'pays = "10% of jackpot"')
    tiered = parse_game(text)
    assert "never falls below its start" in bet_notes(tiered, tiered.bet["triple_match"])[-1]
