"""Reading a saved game's setup and shoe."""

import re

from pannine.links.tables import SHOE_KEY
from pannine.play.game_state import (
    ROAD_CAP,
    ChosenHands,
    GameState,
    LiveShoe,
    RetiredShoe,
    TrailPoint,
)
from pannine.play.rounds import BEAD_SIZE
from pannine.rules.composition import Composition
from pannine.rules.fields import Field
from pannine.rules.game import MAX_DECKS, Game, Progressive
from pannine.rules.games import GAMES
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.pay_lists import read_pays
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe

_MAX_POINTS = 200
_ROAD = re.compile("(?:[PBT][0-9][0-3])*")


def read_game_state(saved: Field, key: str) -> GameState:
    """The game with this key, as its file deals it to one hand, with its setup and its shoe."""
    game = _game(saved, key)
    setup = _setup(saved, game)._replace(
        every_round=saved["every_round"].flag(),
        jackpot=saved["jackpot"].whole(),
        fee=saved["fee"].whole(0, MAX_AMOUNT),
        bank_fee=saved["bank_fee"].whole(0, MAX_AMOUNT) if saved["bank_fee"] else None,
    )
    return GameState(setup, _live_shoe(saved["shoe"], game, setup.decks))


def read_retired_shoe(saved: Field, game: Game) -> RetiredShoe:
    """A finished shoe of this game."""
    setup, key = _setup(saved, game), saved["key"].text(SHOE_KEY)
    played = (saved["rounds"].whole(1, ROAD_CAP), saved["net"].signed(), _known_jackpot(saved))
    return RetiredShoe(game.key, setup.decks, setup.cut, key, *played)


def read_points(saved: Field, width: int) -> list[list[int]]:
    """A list of points that each have `width` whole numbers."""
    points = [[n.signed() for n in point.items(width)] for point in saved.items(_MAX_POINTS)]
    if any(len(point) != width for point in points):
        saved.refuse("has a point with figures missing")
    return points


def _game(saved: Field, key: str) -> Game:
    game = GAMES.get(key)
    if saved["file"]:
        from pannine.rules.loading import read_game

        game = read_game(saved["file"].text())
    if game is None or game.key != key:
        saved.refuse("is of an unknown game")
    if added := [bet.text() for bet in saved["bets"].items(_MAX_POINTS)]:
        from pannine.rules.catalogue import add_bets

        game = add_bets(game, added)
    if saved["limits"]:
        limits = [cents.whole() for cents in saved["limits"].items(2)]
        game = game.with_limits(min(limits, default=0), max(limits, default=0))
    game = read_pays(game, saved["pays"].text())
    if game.progressive:
        terms = saved["progressive"]
        progressive = Progressive(
            terms["reset"].whole(0, MAX_AMOUNT), terms["contribution"].whole()
        )
        game = game if progressive == game.progressive else game.with_progressive(progressive)
    return game


def _setup(saved: Field, game: Game) -> Setup:
    return Setup.typed(game, saved["decks"].whole(1, MAX_DECKS), saved["cut"].whole())


def _live_shoe(saved: Field, game: Game, decks: int) -> LiveShoe:
    shoe = Shoe(game, decks, saved["key"].text(SHOE_KEY))
    arranged, chosen = saved["arranged"].cards(), saved["script"]
    Composition.of_shoe(game, decks, arranged)
    dealt = saved["dealt"].whole(len(arranged), shoe.full.size)
    for card in arranged:
        shoe.take(card)
    while shoe.dealt < dealt:
        shoe.deal()
    trail = read_points(saved["trail"], 1 + len(game.bets))
    passed = tuple(place.whole(0, dealt - 1) for place in saved["passed"].items(dealt))
    burned = saved["burned"].whole(0, dealt if game.burn else 0)
    if list(passed) != sorted(set(passed)) or min(passed, default=burned) < burned:
        saved["passed"].refuse("is out of order")
    return LiveShoe(
        shoe=shoe,
        number=saved["number"].whole(1),
        arranged=arranged,
        chosen=ChosenHands(chosen["player"].cards(), chosen["dealer"].cards()) if chosen else None,
        burn=shoe.first_dealt(burned),
        passed=passed,
        shareable=saved["shareable"].flag(),
        jackpot=_known_jackpot(saved),
        retired=saved["retired"].flag(),
        rounds=saved["rounds"].whole(),
        net=saved["net"].signed(),
        road=saved["road"].text(_ROAD)[-BEAD_SIZE * ROAD_CAP :],
        trail=[TrailPoint(gone, tuple(edges)) for gone, *edges in trail],
    )


def _known_jackpot(saved: Field) -> int | None:
    return saved["jackpot"].whole() if saved["jackpot"] else None
