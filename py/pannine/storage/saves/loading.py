"""Reading a save: it is accepted whole, as a table that can be played on, or refused."""

import re
from collections.abc import Mapping

from pannine.links.tables import SHOE_KEY
from pannine.modes.days import DAY, DayResult
from pannine.play import house
from pannine.play.coach import Accuracy, Advice, Decision, Grade, Reason
from pannine.play.preferences import COACH_MODES, PACES, Preferences
from pannine.play.rounds import BEAD_SIZE, Round
from pannine.play.seat import ROAD_CAP, ChosenHands, LiveShoe, RetiredShoe, Seat
from pannine.play.table import Challenge, Table
from pannine.play.totals import Totals
from pannine.rules.bets import Stakes
from pannine.rules.cards import parse_cards
from pannine.rules.composition import Composition
from pannine.rules.errors import InputError, quote
from pannine.rules.facts import Action
from pannine.rules.fields import Field, NestingError, parse_json
from pannine.rules.game import MAX_DECKS, MAX_STAKE, Game, Progressive
from pannine.rules.games import GAMES
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, MAX_AMOUNT
from pannine.rules.pay_lists import read_pays
from pannine.rules.sequence import dealing_order
from pannine.rules.settlement import stakes_fault
from pannine.rules.setup import Setup
from pannine.rules.shoe import Shoe
from pannine.storage.saves import version1, version2
from pannine.storage.saves.saving import FORMAT, VERSION
from pannine.storage.saves.training_saves import load_training

_LAST_VERSION = 1_000_000
_MAX_POINTS = 200
_ROAD = re.compile("(?:[PBT][0-9][0-3])*")
_SEED = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff]{1,1000}")  # a link's, with a student's name
_PICK = re.compile("012?|[01]2")
_NUMBER = "([0-9]{1,40})"
_LINE = re.compile(
    rf"{_NUMBER} (\S+) {_NUMBER} ([0-9]{{1,8}}(?:,[0-9]{{1,8}})*) (\w+) (\w+) {_NUMBER} {_NUMBER}"
)

Games = Mapping[str, Game]


def load(text: str) -> Table:
    """The table that `saving.dump` wrote, in this version or an earlier one."""
    return read_table(parse_save(text))


def parse_save(text: str) -> Field:
    """A save's JSON, once it is known to be a save that this version can read."""
    parsed = _parse(text.lstrip("\ufeff"))
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise InputError(tr("It is not a Pan Nine save."))
    version = parsed.get("version")
    if type(version) is int and VERSION < version < _LAST_VERSION:
        raise InputError(
            tr(
                "It is from a newer version of Pan Nine (format {version}; this reads {known}).",
                version=version,
                known=VERSION,
            )
        )
    return Field(parsed)


def read_table(saved: Field) -> Table:
    """From `parse_save`."""
    try:
        version = saved["version"].whole(1, VERSION)
        for upgrade in (version1.upgrade, version2.upgrade)[version - 1 :]:
            saved = upgrade(saved)
        table = _table(saved)
    except InputError as fault:
        raise InputError(tr("It is damaged: {cause}", cause=fault)) from None
    if version < VERSION and table.training:
        table.training.keep_old_stake(table.seats[table.training.game].game)
    return table


def _parse(text: str) -> object:
    try:
        return parse_json(text)
    except NestingError:
        raise InputError(tr("It is not a Pan Nine save: it is nested too deeply.")) from None
    except InputError:
        if FORMAT in text:
            raise InputError(tr("It is damaged or cut short: it cannot be read as JSON.")) from None
        raise InputError(tr("It is not a Pan Nine save: it cannot be read as JSON.")) from None


def _table(saved: Field) -> Table:
    seed, given = saved["seed"].text(_SEED), saved["seats"].members()
    # A game that is newer than the save gets a fresh seat.
    seats = {
        key: _seat(given[key], key) if key in given else Seat.new(Setup.usual(GAMES[key]), seed)
        for key in dict.fromkeys([*GAMES, *given])
    }
    games = {key: seat.game for key, seat in seats.items()}
    retired = saved["retired"].items(house.RETIRED_SHOES_CAP)
    table = Table(
        seed=seed,
        seats=seats,
        game_key=saved["game"].choice(games),
        bankroll=saved["bankroll"].whole(),
        buy_in=saved["buy_in"].whole(1, MAX_AMOUNT),
        deciding=saved["deciding"].flag(),
        history=[_round(line.text(), games) for line in saved["history"].items(house.HISTORY_CAP)],
        result_on_view=saved["result_on_view"].flag(),
        review=_decision(saved["review"], games) if saved["review"] else None,
        retired=[_retired(shoe, games) for shoe in retired],
        challenge=_challenge(saved["challenge"], games) if saved["challenge"] else None,
        day=saved["day"].text(DAY) if saved["day"] else None,
        attempt=saved["attempt"].whole(1),
        rival=DayResult.parse(saved["rival"].text()) if saved["rival"] else None,
        totals=_totals(saved["totals"]),
        accuracy=_accuracy(saved, games),
        preferences=_preferences(saved["preferences"]),
    )
    if "training" in saved.members():
        table.training = load_training(saved["training"], games)
    if saved["plan"]:
        from pannine.modes.plans import load_plan

        table.plan = load_plan(saved["plan"], table.game, table.buy_in)
    _check_whole(table, saved)
    return table


def _round(line: str, games: Games) -> Round:
    """Read `Round.line`, refusing a round that the rules could not have dealt."""
    match = _LINE.fullmatch(line)
    game = games.get(match[2]) if match else None
    if not match or not game or match[4].count(",") + 1 != len(game.bets):
        raise InputError(f"{quote(line)} is not a round.")
    amounts = zip(game.bet, map(int, match[4].split(",")), strict=True)
    stakes = {bet: cents for bet, cents in amounts if cents}
    player, dealer, decks = parse_cards(match[5]), parse_cards(match[6]), int(match[3])
    Composition.of_shoe(game, decks, player + dealer)
    if (stakes and stakes_fault(game, stakes)) or not dealing_order(game, player, dealer):
        raise InputError(f"Round {match[1]} is not one that {game.name} can deal.")
    return Round(int(match[1]), game, decks, stakes, player, dealer, int(match[7]), int(match[8]))


def _check_whole(table: Table, saved: Field) -> None:
    """Fields that are each sound may still contradict one another."""
    totals, seat = table.totals, table.seat
    at_stake = sum(seat.stakes.values()) if table.deciding else 0
    if table.bankroll + at_stake != table.buy_in * (1 + totals.rebuys) + totals.net:
        saved["bankroll"].refuse("does not agree with the totals")
    numbers = [played.number for played in table.history]
    if numbers != list(range(totals.rounds - len(numbers) + 1, totals.rounds + 1)):
        saved["history"].refuse("does not agree with the totals")
    if table.result_on_view and (table.deciding or not _ends_with(seat, table.history[-1:])):
        saved["result_on_view"].refuse("names no round of this shoe")
    for other in table.seats.values():
        game, live = other.game, other.live
        in_rounds = live.shoe.dealt - len(live.burn)
        out = 2 * game.opening_cards if table.deciding and other is seat else 0
        waits = (game.player.chooses or game.best_cards) and not live.retired
        if out and (not waits or in_rounds < out or stakes_fault(game, other.stakes)):
            saved["deciding"].refuse("names no hand")
        if live.rounds * 2 * game.opening_cards > in_rounds - out:
            saved["seats"].refuse("has a shoe with more rounds than its cards allow")
        if not live.retired and live.shoe.left + out < game.longest_round:
            saved["seats"].refuse("has a shoe too short for a round")
        if live.chosen:
            if live.retired or len(live.arranged) != live.shoe.dealt:
                saved["seats"].refuse("has chosen cards in a shoe that has moved on")
            _check_chosen(other, live.chosen, out)


def _ends_with(seat: Seat, latest: list[Round]) -> bool:
    """Whether the round, if there is one, is the last that this seat's shoe dealt."""
    cards = [card for played in latest for card in played.player + played.dealer]
    shoe = seat.live.shoe
    return (
        bool(latest)
        and latest[0].game is seat.game
        and shoe.left + len(cards) >= seat.game.longest_round
        and sorted(shoe.last_dealt(len(cards))) == sorted(cards)
    )


def _check_chosen(seat: Seat, chosen: ChosenHands, cards_out: int) -> None:
    arranged = seat.live.arranged
    before, out = arranged[: len(arranged) - cards_out], arranged[len(arranged) - cards_out :]
    # What has been dealt stands in for the start of what was chosen.
    hands = (out[side::2] + chosen[side][cards_out // 2 :] for side in (0, 1))
    ChosenHands(*hands).check(seat.game, seat.setup.decks, before)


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


def _seat(saved: Field, key: str) -> Seat:
    game = _game(saved, key)
    setup = _setup(saved, game)._replace(
        every_round=saved["every_round"].flag(), jackpot=saved["jackpot"].whole()
    )
    return Seat(
        setup,
        _live_shoe(saved["shoe"], game, setup.decks),
        _stakes(saved["stakes"], game),
        [_stakes(stakes, game) for stakes in saved["undo"].items(house.UNDO_CAP)],
    )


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
    return LiveShoe(
        shoe=shoe,
        number=saved["number"].whole(1),
        arranged=arranged,
        chosen=ChosenHands(chosen["player"].cards(), chosen["dealer"].cards()) if chosen else None,
        burn=shoe.first_dealt(saved["burned"].whole(0, dealt if game.burn else 0)),
        jackpot=_known_jackpot(saved),
        retired=saved["retired"].flag(),
        rounds=saved["rounds"].whole(),
        net=saved["net"].signed(),
        road=saved["road"].text(_ROAD)[-BEAD_SIZE * ROAD_CAP :],
        trail=_points(saved["trail"], 1 + len(game.bets)),
    )


def _known_jackpot(saved: Field) -> int | None:
    return saved["jackpot"].whole() if saved["jackpot"] else None


def _points(saved: Field, width: int) -> list[tuple[int, ...]]:
    points = [tuple(n.signed() for n in point.items(width)) for point in saved.items(_MAX_POINTS)]
    if any(len(point) != width for point in points):
        saved.refuse("has a point with figures missing")
    return points


def _stakes(saved: Field, game: Game) -> Stakes:
    stakes = {bet: cents.whole() for bet, cents in saved.members().items()}
    if stakes_fault(game, stakes, complete=False):
        saved.refuse("breaks the table's limits")
    return stakes


def _decision(saved: Field, games: Games) -> Decision:
    game, hand, given = games[saved["game"].choice(games)], saved["hand"].cards(), saved["advice"]
    if len(hand) != game.opening_cards or any(card.rank not in game.ranks for card in hand):
        saved["hand"].refuse(f"is not a hand of {game.name}")
    if not (game.player.chooses if given else game.best_cards):
        saved.refuse(f"is not a decision of {game.name}")
    stakes = _stakes(saved["stakes"], game)
    if not given:
        places = tuple(map(int, saved["chosen"].text(_PICK)))
        if places[-1] >= len(hand):
            saved["chosen"].refuse("is not one of its choices")
        return Decision(game, hand, stakes, places, None)
    best = Action(given["best"].choice(tuple(Action)))
    reason = Reason(given["reason"].choice(tuple(Reason)))
    if bool(reason) == (best is game.basic_action(hand)):
        given["reason"].refuse("does not agree with basic strategy")
    chosen = Action(saved["chosen"].choice(tuple(Action)))
    return Decision(game, hand, stakes, chosen, Advice(best, given["cost"].whole(), reason))


def _accuracy(saved: Field, games: Games) -> Accuracy:
    counted = saved["grades"].members()
    if not counted.keys() <= games.keys():
        saved["grades"].refuse("names an unknown game")
    return Accuracy(
        {key: {grade: counts[grade].whole() for grade in Grade} for key, counts in counted.items()},
        [_decision(mistake, games) for mistake in saved["mistakes"].items(house.MISTAKES_CAP)],
    )


def _retired(saved: Field, games: Games) -> RetiredShoe:
    game = games[saved["game"].choice(games)]
    _, decks, cut, *_ = _setup(saved, game)
    key, rounds = saved["key"].text(SHOE_KEY), saved["rounds"].whole(1, ROAD_CAP)
    net = saved["net"].signed()
    return RetiredShoe(game.key, decks, cut, key, rounds, net, _known_jackpot(saved))


def _challenge(saved: Field, games: Games) -> Challenge:
    return Challenge(
        saved["game"].choice(games),
        saved["rounds"].whole(1, ROAD_CAP),
        saved["to_beat"].signed(),
        saved["result"].signed() if saved["result"] else None,
    )


def _totals(saved: Field) -> Totals:
    curve = _points(saved["curve"], 6)
    if any(variance < 0 for _, _, _, variance, *_ in curve):
        saved["curve"].refuse("has a negative variance")
    return Totals(
        rounds=saved["rounds"].whole(0, MAX_AMOUNT),
        staked=saved["staked"].whole(),
        net=saved["net"].signed(),
        rebuys=saved["rebuys"].whole(),
        edge=saved["edge"].signed(),
        decisions=saved["decisions"].signed(),
        variance=saved["variance"].whole(),
        regret=saved["regret"].whole(),
        best_case=saved["best_case"].signed(),
        curve=curve,
    )


def _preferences(saved: Field) -> Preferences:
    return Preferences(
        pace=saved["pace"].choice(PACES),
        sound=saved["sound"].flag(),
        coach=saved["coach"].choice(COACH_MODES),
        practice=saved["practice"].flag(),
        chip=saved["chip"].whole(DOLLAR, MAX_STAKE * DOLLAR),
        squeeze=saved["squeeze"].flag(),
        squeeze_offered=saved["squeeze_offered"].flag(),
        all_roads=saved["all_roads"].flag(),
        taught=tuple(key.text() for key in saved["taught"].items(_MAX_POINTS)),
    )
