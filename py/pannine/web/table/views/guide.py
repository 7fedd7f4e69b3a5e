"""The first minute: a game in three lines, and a word at each stage of its first round."""

from functools import lru_cache

import htpy as h

from pannine.odds.ranking import higher_score_wins
from pannine.play.scenes import Scene, Step, face_up
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.language import tr


def lesson_lines(game: Game) -> list[str]:
    """Three lines that teach a game: its aim, its scoring, and what sets it apart."""
    if game.best_cards:
        play = tr("Each side gets three cards, and plays its best two or all three.")
    elif game.player.chooses:
        play = tr("You may draw one more card or stand. Then the dealer plays.")
    elif game.required_bets:
        play = tr("Fixed rules play both hands, so there is nothing to decide.")
    else:
        play = tr("Bet on either hand or on a tie. Fixed rules play the cards.")
    return [
        _aim(game),
        tr(
            "Aces count 1, tens and faces 0. Only a sum's last digit scores: {sum}, so 1.",
            sum="6 + 5 = 11".replace(" ", "\xa0"),
        ),
        play,
    ]


def _aim(game: Game) -> str:
    if higher_score_wins(game):
        return tr("Closest to 9 wins. This is play money.")
    if game.built_in:  # its first note says how it is won
        return f"{tr(game.about.notes[0])} {tr('This is play money.')}"
    return tr("Pays says which hands win. This is play money.")


@lru_cache(maxsize=2)
def lesson(game: Game) -> str:
    """The markup of the lesson that stands on the felt before the first deal."""
    return str(lesson_list(game))


def lesson_list(game: Game) -> h.Element:
    """The lesson's three lines, as a numbered list."""
    return h.ol[[h.li[line] for line in lesson_lines(game)]]


def guide_line(scene: Scene) -> str:
    """What a newcomer should know just now."""
    game = scene.game
    if scene.step is Step.DECIDING and not scene.practice:
        return tr("Draw takes one more card. Stand keeps what you have.")
    if scene.step is not Step.BETTING:
        return ""
    if not scene.result:
        return tr("Each press adds a chip. Undo takes it back.") if scene.stakes else ""
    hands = [face_up(scene.cards(side)) for side in Side]
    if any(len(game.scoring_cards(hand)) < len(hand) for hand in hands):
        if not scene.stakes:
            return tr("A grey card is not needed for the best score.")
        return tr("A grey card is not needed for the best score. Deal repeats your bet.")
    return tr("Deal repeats your bet, and Clear removes it.") if scene.stakes else ""
