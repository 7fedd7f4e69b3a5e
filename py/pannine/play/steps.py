"""The scenes that lead up to a result which is already decided and saved."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from pannine.play.rounds import BEAD_SIZE, Round
from pannine.play.scenes import Scene, Shown, Step, current_scene, face_up
from pannine.play.table import Table
from pannine.rules.cards import Card, Hand
from pannine.rules.draw_rules import draw_reason
from pannine.rules.facts import Side
from pannine.rules.sequence import opening_order


def scenes_since(before: Scene, table: Table) -> list[Scene]:
    """The steps from `before` through the deal or decision that `table` has just taken."""
    now, seat = current_scene(table), table.seat
    result = now.result
    empty = replace(
        now,
        step=Step.STAKE,
        player=(),
        dealer=(),
        stakes=result.stakes if result else now.stakes,
        result=None,
        bankroll=now.bankroll - (result.returned if result else 0),
        jackpot=result.jackpot if result else now.jackpot,
        unseen=now.unseen.plus(face_up(now.player + now.dealer)),
        road=now.road[:-BEAD_SIZE] if result else now.road,
        last_round=seat.setup.every_round,
    )

    def counted(scene: Scene) -> Scene:
        on_felt = scene.player + scene.dealer
        return replace(
            scene,
            unseen=empty.unseen.without(face_up(on_felt)),
            last_round=seat.setup.shuffles_at(empty.cards_left - len(on_felt)),
        )

    deal = _Deal(empty, squeeze=table.preferences.squeeze)
    scenes = [*map(counted, deal.opening(face_up(now.player)))]
    if before.step is Step.DECIDING:
        scenes = []
    else:
        first_round = seat.live.rounds == bool(result) and not seat.live.arranged
        scenes = [*(_new_shoe(empty) if first_round else ()), empty, *scenes]
    if result:
        scenes += map(counted, deal.rest(result))
        scenes.append(replace(now, step=Step.PAY, stakes=result.stakes, jackpot=result.jackpot))
    return _with_cut_card(scenes, already_out=before.step is Step.DECIDING and before.last_round)


def replay_scenes(played: Round, table: Table) -> list[Scene]:
    """An old round again. The bankroll stays that of the table as it is now."""
    empty = replace(
        current_scene(table),
        game=played.game,
        step=Step.STAKE,
        player=(),
        dealer=(),
        stakes=played.stakes,
        result=None,
        jackpot=played.jackpot,
        practice=False,
        replay_of=played.number,
    )
    deal = _Deal(empty, squeeze=False)
    paid = replace(empty, step=Step.PAY, player=played.player, dealer=played.dealer, result=played)
    return [empty, *deal.opening(played.player), *deal.rest(played), paid]


def _new_shoe(empty: Scene) -> Iterator[Scene]:
    yield replace(empty, step=Step.SHUFFLE, unseen=empty.full, burn=())
    if empty.burn:
        yield replace(empty, step=Step.BURN)


def _with_cut_card(scenes: list[Scene], *, already_out: bool) -> list[Scene]:
    behind = list(dropwhile(lambda s: s.step is not Step.CARD or s.cards_left >= s.cut, scenes))
    if already_out or not behind:
        return scenes
    first = len(scenes) - len(behind) + 1
    return [*scenes[:first], replace(behind[0], step=Step.CUT, moving=None), *scenes[first:]]


class _Deal:
    """The cards of one round, a step at a time. For a squeeze, every card comes face down."""

    def __init__(self, empty: Scene, *, squeeze: bool) -> None:
        self._scene = empty
        self._squeeze = squeeze

    def opening(self, player: Hand) -> Iterator[Scene]:
        """Until the player's opening cards are on view."""
        game = self._scene.game
        for side, place in opening_order(game):
            face = player[place] if side is Side.PLAYER and not self._squeeze else None
            yield self._put(Step.CARD, side, place, face)
        for place in range(game.opening_cards if self._squeeze else 0):
            yield from self._turn(Side.PLAYER, place, player[place])

    def rest(self, played: Round) -> Iterator[Scene]:
        """The dealer's cards stay face down for as long as the player has a choice to make."""
        game = played.game
        self._scene = replace(self._scene, chosen=played.action)
        if game.player.chooses:
            yield from self._draw(Side.PLAYER, played)
        for place in range(game.opening_cards):
            yield from self._turn(Side.DEALER, place, played.dealer[place])
        if not game.player.chooses:
            yield from self._draw(Side.PLAYER, played)
        yield from self._draw(Side.DEALER, played)

    def _draw(self, side: Side, played: Round) -> Iterator[Scene]:
        game = played.game
        rule = "" if game.player.chooses else draw_reason(game, side, played.player, played.dealer)
        if rule:
            self._scene = replace(self._scene, step=Step.RULE, moving=None, rule=rule)
            yield self._scene
        place = game.opening_cards
        for card in (played.player if side is Side.PLAYER else played.dealer)[place:]:
            yield self._put(Step.CARD, side, place, None if self._squeeze else card)
            if self._squeeze:
                yield from self._turn(side, place, card)

    def _turn(self, side: Side, place: int, card: Card) -> Iterator[Scene]:
        if self._squeeze:
            yield replace(self._scene, step=Step.SQUEEZE, moving=(side, place))
        yield self._put(Step.TURN, side, place, card)

    def _put(self, step: Step, side: Side, place: int, card: Card | None) -> Scene:
        scene = replace(self._scene, step=step, moving=(side, place))
        cards: Shown = (*scene.cards(side)[:place], card, *scene.cards(side)[place + 1 :])
        self._scene = (
            replace(scene, player=cards) if side is Side.PLAYER else replace(scene, dealer=cards)
        )
        return self._scene
