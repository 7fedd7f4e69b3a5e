"""The scenes that lead up to a result which is already decided and saved.

Other seats' cards move with the played seat's, or all at once, so a full table is hardly slower.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile

from pannine.play.rounds import BEAD_SIZE, Round
from pannine.play.scenes import (
    Scene,
    SeatView,
    Shown,
    Step,
    current_scene,
    face_up,
    finished_hands,
)
from pannine.play.state import TableState
from pannine.rules.cards import Card
from pannine.rules.draw_rules import draw_reason
from pannine.rules.facts import Side
from pannine.rules.sequence import action_taken, opening_order


def scenes_since(before: Scene, table: TableState, *, squeeze: bool = False) -> list[Scene]:
    """The steps from `before` through the deal or decision that `table` has just taken.

    With `squeeze`, the played seat's cards and the dealer's come face down, to be turned by hand.
    """
    now = current_scene(table)
    results = table.results(table.rounds) if now.paid else {}
    empty = replace(_before_the_cards(now, results), last_round=table.setup.every_round)
    if before.step is Step.DECIDING:
        # The seat that has just decided stays on view until its card has come.
        deal = _Dealing(replace(before, practice=False), now, squeeze=squeeze)
        scenes = []
    else:
        empty = replace(empty, passed=0 if before.last_round else before.passed)
        deal = _Dealing(empty, now, squeeze=squeeze)
        first_round = table.live.rounds == now.paid and not table.live.arranged
        scenes = [*(_new_shoe(empty) if first_round else ()), empty]

    def counted(scene: Scene) -> Scene:
        scene = replace(scene, unseen=empty.unseen.without(face_up(scene.on_felt)))
        return replace(scene, last_round=table.shuffles_at(scene.cards_left))

    scenes += map(counted, deal.steps())
    if now.paid:
        paying = replace(now, step=Step.PAY, stakes=empty.stakes, jackpot=empty.jackpot)
        scenes.append(replace(paying, seats=_as_staked(now, results)))
    return _with_cut_card(scenes, already_out=before.step is Step.DECIDING and before.last_round)


def replay_scenes(played: Round, table: TableState) -> list[Scene]:
    """An old round of the seat being played, again. Bankrolls stay as they are now."""
    live, results = current_scene(table), table.results(played.number)
    own_hands = bool(played.game.required_bets and played.game.for_several_hands)
    hands = finished_hands(results)

    def as_it_was(number: int, seat: SeatView) -> SeatView:
        part = results.get(number)
        return seat._replace(
            staked=sum(part.stakes.values()) if part else 0,
            cards=hands.get(number, ()) if own_hands else (),
            net=part.net if part and part.wagered else None,
            bank="held" if part and part.bank else "",
            broke=False,
        )

    paid = replace(
        live,
        game=played.game,
        step=Step.PAY,
        seats=tuple(as_it_was(number, seat) for number, seat in enumerate(live.seats)),
        player=() if own_hands and played.bank else played.player,
        dealer=played.dealer,
        stakes=played.stakes,
        result=played,
        paid=True,
        jackpot=played.jackpot,
        practice=False,
        replay_of=played.number,
    )
    seats = tuple(seat._replace(cards=(), net=None) for seat in paid.seats)
    empty = replace(
        paid, step=Step.STAKE, seats=seats, player=(), dealer=(), result=None, paid=False
    )
    return [empty, *_Dealing(empty, paid, squeeze=False).steps(), paid]


def _as_staked(now: Scene, results: Mapping[int, Round]) -> tuple[SeatView, ...]:
    """The seats with the stakes of the round just paid, and not yet those of the next."""
    return tuple(
        seat._replace(
            staked=sum(results[number].stakes.values()) if number in results else 0,
            bank="held" if seat.bank == "held" else "",
        )
        for number, seat in enumerate(now.seats)
    )


def _before_the_cards(now: Scene, results: Mapping[int, Round]) -> Scene:
    """The moment at which the stakes of the round on the felt had been taken."""
    seats = tuple(
        seat._replace(
            cards=(),
            net=None,
            bankroll=seat.bankroll - (results[number].returned if number in results else 0),
            broke=seat.broke and number not in results,
        )
        for number, seat in enumerate(_as_staked(now, results) if results else now.seats)
    )
    return replace(
        now,
        step=Step.STAKE,
        seats=seats,
        player=(),
        dealer=(),
        stakes=now.result.stakes if now.result else {} if results else now.stakes,
        result=None,
        paid=False,
        jackpot=max((played.jackpot for played in results.values()), default=now.jackpot),
        unseen=now.unseen.plus(face_up(now.on_felt)),
        road=now.road[:-BEAD_SIZE] if results else now.road,
    )


def _new_shoe(empty: Scene) -> Iterator[Scene]:
    yield replace(empty, step=Step.SHUFFLE, unseen=empty.full, burn=(), passed=0)
    if empty.burn:
        yield replace(empty, step=Step.BURN, passed=0)


def _with_cut_card(scenes: list[Scene], *, already_out: bool) -> list[Scene]:
    def before_the_cut(scene: Scene) -> bool:
        return scene.step not in {Step.CARD, Step.OTHERS} or scene.cards_left >= scene.cut

    behind = list(dropwhile(before_the_cut, scenes))
    if already_out or not behind:
        return scenes
    first = len(scenes) - len(behind) + 1
    return [*scenes[:first], replace(behind[0], step=Step.CUT, moving=None), *scenes[first:]]


class _Dealing:
    """The cards that lie between two scenes of one round, a step at a time."""

    def __init__(self, start: Scene, end: Scene, *, squeeze: bool) -> None:
        self._scene = start
        self._end = end
        self._squeeze = squeeze
        own_hands = any(seat.cards for seat in end.seats)
        self._hand = end.seats[start.playing].cards if own_hands else end.player
        self._own_hands = own_hands

    def steps(self) -> Iterator[Scene]:
        """The dealer's cards stay face down for as long as any player has a choice to make."""
        game, end = self._end.game, self._end
        if not self._scene.dealer:
            yield from self._opening()
        if game.player.chooses:
            yield from self._players_draw()
        if not end.paid:
            return
        for place in range(game.opening_cards):
            yield from self._turn(Side.DEALER, place, end.dealer[place])
        if not game.player.chooses:
            yield from self._players_draw()
        yield from self._draw(Side.DEALER, end.dealer)

    def _opening(self) -> Iterator[Scene]:
        game, hand = self._end.game, self._hand
        for side, place in opening_order(game):
            if side is Side.DEALER:
                yield self._put(Step.CARD, side, place, None)
                continue
            self._deal_to_others(place + 1, lambda _number: True)
            if hand:
                yield self._put(Step.CARD, side, place, None if self._squeeze else hand[place])
            else:
                yield replace(self._scene, step=Step.OTHERS, moving=None)
        for place in range(game.opening_cards if self._squeeze and hand else 0):
            yield from self._turn(Side.PLAYER, place, hand[place])

    def _players_draw(self) -> Iterator[Scene]:
        playing, end = self._scene.playing, self._end
        self._scene = replace(self._scene, passed=end.passed)
        if self._deal_to_others(None, lambda number: number < playing):
            yield replace(self._scene, step=Step.OTHERS, moving=None)
        if self._hand and (end.paid or end.playing != playing):
            self._scene = replace(self._scene, chosen=action_taken(end.game, face_up(self._hand)))
            yield from self._draw(Side.PLAYER, self._hand)
        if self._deal_to_others(None, lambda number: number > playing):
            yield replace(self._scene, step=Step.OTHERS, moving=None)

    def _deal_to_others(self, cards: int | None, included: Callable[[int], bool]) -> bool:
        """Bring some other seats' hands up to so many cards, and say whether any changed."""
        scene = self._scene
        seats = tuple(
            seat._replace(cards=self._end.seats[number].cards[:cards])
            if number != scene.playing and included(number)
            else seat
            for number, seat in enumerate(scene.seats)
        )
        self._scene = replace(scene, seats=seats)
        return seats != scene.seats

    def _draw(self, side: Side, hand: Shown) -> Iterator[Scene]:
        game, mine = self._end.game, face_up(self._hand)
        explained = mine and not game.player.chooses
        if rule := explained and draw_reason(game, side, mine, face_up(self._end.dealer)):
            self._scene = replace(self._scene, step=Step.RULE, moving=None, rule=rule)
            yield self._scene
        place = game.opening_cards
        for card in hand[place:]:
            yield self._put(Step.CARD, side, place, None if self._squeeze else card)
            if self._squeeze:
                yield from self._turn(side, place, card)

    def _turn(self, side: Side, place: int, card: Card | None) -> Iterator[Scene]:
        if self._squeeze:
            yield replace(self._scene, step=Step.SQUEEZE, moving=(side, place))
        yield self._put(Step.TURN, side, place, card)

    def _put(self, step: Step, side: Side, place: int, card: Card | None) -> Scene:
        scene = replace(self._scene, step=step, moving=(side, place))
        cards = (*scene.cards(side)[:place], card, *scene.cards(side)[place + 1 :])
        if side is Side.DEALER:
            self._scene = replace(scene, dealer=cards)
        else:
            seats = list(scene.seats)
            seats[scene.playing] = scene.seat._replace(cards=cards if self._own_hands else ())
            self._scene = replace(scene, player=cards, seats=tuple(seats))
        return self._scene
