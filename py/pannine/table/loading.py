"""Reading a save: it is accepted whole, as a table that can be played on, or refused."""

import json
import re

from pannine.rules.composition import Composition
from pannine.rules.errors import InputError
from pannine.rules.ez9 import EZ9
from pannine.rules.game import LONGEST_ROUND, MAX_DECKS, Game, Progressive
from pannine.rules.games import GAMES
from pannine.rules.money import MAX_AMOUNT
from pannine.rules.pan9 import PAN9, basic_action
from pannine.rules.settlement import Stakes
from pannine.rules.shoe import Shoe
from pannine.table import house
from pannine.table.coach import ACTIONS, GRADES, REASONS, Advice, Decision, Marks
from pannine.table.fields import Field
from pannine.table.invitation import SEED, SHOE_KEY, check_arrangement
from pannine.table.links import read_pays
from pannine.table.preferences import COACH_MODES, PACES, Preferences
from pannine.table.rounds import Round, stakes_fault
from pannine.table.saving import FORMAT, VERSION
from pannine.table.seat import ROAD_CAP, Policy, RetiredShoe, Run, Script, Seat
from pannine.table.table import Challenge, Table
from pannine.table.totals import Totals

MAX_SAVE_BYTES = 1_000_000
_MAX_POINTS = 200
_MAX_NESTING = 20
_ROAD = re.compile("(?:[PDT][0-9])*")
_PICKS = ("01", "02", "12", "012")


def require_save_size(size: int) -> None:
    """Refuse, unread, what is too large to be a save."""
    if size > MAX_SAVE_BYTES:
        raise InputError(f"It is too large to be a save: the limit is {MAX_SAVE_BYTES:,} bytes.")


def load_file(content: bytes) -> Table:
    """An exported save, in whichever Unicode encoding an editor left it."""
    require_save_size(len(content))
    try:
        return load(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise InputError("It is not a Pan Nine save: it is not text.") from None


def load(text: str) -> Table:
    """The table that `saving.dump` wrote."""
    require_save_size(len(text))
    saved = _parse(text.lstrip("\ufeff"))
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("It is not a Pan Nine save.")
    version = saved.get("version")
    if type(version) is int and VERSION < version < MAX_SAVE_BYTES:
        raise InputError(
            f"It is from a newer version of Pan Nine (format {version}; this one reads {VERSION})."
        )
    try:
        Field(saved)["version"].whole(VERSION, VERSION)
        return _table(Field(saved))
    except InputError as fault:
        raise InputError(f"It is damaged: {fault}") from None


def _parse(text: str) -> object:
    # In a browser, deep nesting overflows the stack before Python can raise RecursionError.
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > _MAX_NESTING:
            raise InputError("It is not a Pan Nine save: it is nested too deeply.")
    try:
        return json.loads(text)
    except ValueError:
        cause = "It is damaged or cut short" if FORMAT in text else "It is not a Pan Nine save"
        raise InputError(f"{cause}: it cannot be read as JSON.") from None


def _table(saved: Field) -> Table:
    seats = {key: _seat(saved["seats"][key], game) for key, game in GAMES.items()}
    games = {key: seat.game for key, seat in seats.items()}
    lines = saved["history"].items(house.HISTORY_CAP)
    table = Table(
        seed=saved["seed"].text(SEED),
        seats=seats,
        game_key=saved["game"].choice(GAMES),
        jackpot=saved["jackpot"].whole(0, 1_000 * MAX_AMOUNT),
        bankroll=saved["bankroll"].whole(0, 1_000 * MAX_AMOUNT),
        deciding=saved["deciding"].flag(),
        history=[Round.from_line(line.text(), games) for line in lines],
        result_on_view=saved["result_on_view"].flag(),
        review=_decision(saved["review"]) if saved["review"] else None,
        retired=[_retired(shoe) for shoe in saved["retired"].items(house.RETIRED_SHOES_CAP)],
        challenge=_challenge(saved["challenge"]) if saved["challenge"] else None,
        totals=_totals(saved["totals"]),
        marks=_marks(saved),
        preferences=_preferences(saved["preferences"]),
    )
    _check_whole(table, saved)
    return table


def _check_whole(table: Table, saved: Field) -> None:
    """Fields that are each sound may still contradict one another."""
    totals, seat = table.totals, table.seat
    at_stake = sum(seat.stakes.values()) if table.deciding else 0
    if table.bankroll + at_stake != house.BUY_IN * (1 + totals.rebuys) + totals.net:
        saved["bankroll"].refuse("does not agree with the totals")
    numbers = [played.number for played in table.history]
    if numbers != list(range(totals.rounds - len(numbers) + 1, totals.rounds + 1)):
        saved["history"].refuse("does not agree with the totals")
    if table.result_on_view and (table.deciding or not _ends_with(seat, table.history[-1:])):
        saved["result_on_view"].refuse("names no round of this shoe")
    for other in table.seats.values():
        run = other.run
        out = 2 * other.game.opening_cards if table.deciding and other is seat else 0
        if out and (run.retired or run.shoe.dealt < out or stakes_fault(other.game, other.stakes)):
            saved["deciding"].refuse("names no hand")
        if run.rounds * 2 * other.game.opening_cards > run.shoe.dealt - out:
            saved["seats"].refuse("has a shoe with more rounds than its cards allow")
        if not run.retired and run.shoe.left + out < LONGEST_ROUND:
            saved["seats"].refuse("has a shoe too short for a round")
        if run.script:
            if run.retired or len(run.arranged) != run.shoe.dealt:
                saved["seats"].refuse("has chosen cards in a shoe that has moved on")
            _check_script(other, run.script, out)


def _ends_with(seat: Seat, latest: list[Round]) -> bool:
    """Whether the round, if there is one, is the last that this seat's shoe dealt."""
    cards = [card for played in latest for card in played.player + played.dealer]
    shoe = seat.run.shoe
    return (
        bool(latest)
        and latest[0].game is seat.game
        and shoe.left + len(cards) >= LONGEST_ROUND
        and sorted(shoe.last_dealt(len(cards))) == sorted(cards)
    )


def _check_script(seat: Seat, script: Script, cards_out: int) -> None:
    arranged = seat.run.arranged
    before, out = arranged[: len(arranged) - cards_out], arranged[len(arranged) - cards_out :]
    # What has been dealt stands in for the start of what was chosen.
    player, dealer = (out[side::2] + script[side][cards_out // 2 :] for side in (0, 1))
    check_arrangement(seat.game, seat.policy.decks, before, Script(player, dealer))


def _seat(saved: Field, game: Game) -> Seat:
    game = read_pays(game, saved["pays"].text())
    if game.progressive:
        terms = saved["progressive"]
        progressive = Progressive(
            terms["reset"].whole(0, MAX_AMOUNT), terms["contribution"].whole()
        )
        game = game if progressive == game.progressive else game.with_progressive(progressive)
    policy = _policy(saved, game)._replace(every_round=saved["every_round"].flag())
    undo = [_stakes(stakes, game) for stakes in saved["undo"].items(house.UNDO_CAP)]
    run = _run(saved["shoe"], game, policy.decks)
    return Seat(game, policy, run, _stakes(saved["stakes"], game), undo)


def _policy(saved: Field, game: Game) -> Policy:
    policy = Policy(saved["decks"].whole(1, MAX_DECKS), saved["cut"].whole())
    policy.check(game)
    return policy


def _run(saved: Field, game: Game, decks: int) -> Run:
    shoe = Shoe(game, decks, saved["key"].text(SHOE_KEY))
    arranged, script = saved["arranged"].cards(), saved["script"]
    Composition.of_shoe(game, decks, arranged)
    dealt = saved["dealt"].whole(len(arranged), shoe.full.size)
    for card in arranged:
        shoe.take(card)
    while shoe.dealt < dealt:
        shoe.draw()
    return Run(
        shoe=shoe,
        number=saved["number"].whole(1),
        arranged=arranged,
        script=Script(script["player"].cards(), script["dealer"].cards()) if script else None,
        retired=saved["retired"].flag(),
        rounds=saved["rounds"].whole(),
        net=saved["net"].signed(),
        road=saved["road"].text(_ROAD)[-2 * ROAD_CAP :],
        trail=_points(saved["trail"], 1 + len(game.bets)),
    )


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


def _decision(saved: Field) -> Decision:
    given = saved["advice"]
    game, hand = PAN9 if given else EZ9, saved["hand"].cards()
    if len(hand) != game.opening_cards or any(card.rank not in game.ranks for card in hand):
        saved["hand"].refuse(f"is not a hand of {game.name}")
    advice = None
    if given:
        best, reason = given["best"].choice(ACTIONS), given["reason"].choice(REASONS)
        if bool(reason) == (best == basic_action(hand)):
            given["reason"].refuse("does not agree with basic strategy")
        advice = Advice(best, given["cost"].whole(), reason)
    chosen = saved["chosen"].choice(ACTIONS if given else _PICKS)
    return Decision(hand, _stakes(saved["stakes"], game), chosen, advice)


def _marks(saved: Field) -> Marks:
    counted = saved["grades"].members()
    if not counted.keys() <= GAMES.keys():
        saved["grades"].refuse("names an unknown game")
    return Marks(
        {
            key: {grade: counts[grade].whole() for grade in GRADES}
            for key, counts in counted.items()
        },
        [_decision(mistake) for mistake in saved["mistakes"].items(house.MISTAKES_CAP)],
    )


def _retired(saved: Field) -> RetiredShoe:
    game = GAMES[saved["game"].choice(GAMES)]
    decks, cut, _ = _policy(saved, game)
    key, rounds = saved["key"].text(SHOE_KEY), saved["rounds"].whole(1, ROAD_CAP)
    return RetiredShoe(game.key, decks, cut, key, rounds, saved["net"].signed())


def _challenge(saved: Field) -> Challenge:
    return Challenge(
        saved["game"].choice(GAMES),
        saved["rounds"].whole(1, ROAD_CAP),
        saved["to_beat"].signed(),
        saved["result"].signed() if saved["result"] else None,
    )


def _totals(saved: Field) -> Totals:
    curve = _points(saved["curve"], 4)
    if any(variance < 0 for *_, variance in curve):
        saved["curve"].refuse("has a negative variance")
    return Totals(
        rounds=saved["rounds"].whole(0, MAX_AMOUNT),
        staked=saved["staked"].whole(),
        net=saved["net"].signed(),
        rebuys=saved["rebuys"].whole(),
        edge=saved["edge"].signed(),
        decisions=saved["decisions"].signed(),
        variance=saved["variance"].whole(),
        curve=curve,
    )


def _preferences(saved: Field) -> Preferences:
    if saved["chip"].whole() not in house.CHIPS:
        saved["chip"].refuse("is not a chip")
    return Preferences(
        pace=saved["pace"].choice(PACES),
        sound=saved["sound"].flag(),
        coach=saved["coach"].choice(COACH_MODES),
        practice=saved["practice"].flag(),
        chip=saved["chip"].whole(),
    )
