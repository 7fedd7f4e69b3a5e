"""What the player can see, now and at each step of a round that is already decided.

A scene holds no face-down card, so nothing that is drawn from one can give a card away.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from pannine.rules.bets import Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.facts import Side
from pannine.rules.game import Game
from pannine.rules.sequence import dealing_order, opening_order
from pannine.table.rounds import Round
from pannine.table.table import Table

Shown = tuple[Card | None, ...]  # None is a face-down card


class Step(StrEnum):
    """The table at rest, in the first two, or a step of the deal."""

    BETTING = "betting"
    DECIDING = "deciding"
    SHUFFLE = "shuffle"
    STAKE = "stake"
    CARD = "card"
    TURN = "turn"
    PAY = "pay"


@dataclass(frozen=True)
class Scene:
    """The felt and the figures around it."""

    game: Game
    step: Step
    player: Shown
    dealer: Shown
    stakes: Stakes
    result: Round | None
    bankroll: int
    jackpot: int
    full: Composition  # the shoe as it was shuffled
    unseen: Composition  # what is left of it, the face-down cards and those burned unseen
    burn: Shown  # the card that was shown, and those that followed it
    last_round: bool  # the shoe is certain to be shuffled before the next round
    practice: bool  # the player has yet to pick this hand's best cards
    replay_of: int | None = None

    @property
    def state(self) -> str:
        """`betting`, `dealing` or `deciding`."""
        return self.step.value if self.step in {Step.BETTING, Step.DECIDING} else "dealing"

    @property
    def cards_left(self) -> int:
        """In the shoe."""
        return self.unseen.size - (self.player + self.dealer + self.burn).count(None)

    @property
    def next_cards(self) -> Composition:
        """What the next round is dealt from, as far as the player can tell."""
        return self.full if self.last_round else self.unseen


def face_up(cards: Shown) -> Hand:
    """The cards on view."""
    return tuple(card for card in cards if card)


def current_scene(table: Table) -> Scene:
    """The table at rest."""
    seat, live = table.seat, table.seat.live
    result = table.history[-1] if table.result_on_view else None
    player: Shown = result.player if result else ()
    dealer: Shown = result.dealer if result else ()
    if table.deciding:
        player = table.opening_hands()[0]
        dealer = (None,) * len(player)
    return Scene(
        game=table.game,
        step=Step.DECIDING if table.deciding else Step.BETTING,
        player=player,
        dealer=dealer,
        stakes=seat.stakes,
        result=result,
        bankroll=table.bankroll,
        jackpot=table.jackpot,
        full=live.shoe.full,
        unseen=table.unseen(),
        burn=live.burn[:1] + (None,) * (len(live.burn) - 1),
        last_round=live.retired or (table.deciding and seat.shoe_rules.shuffles_at(live.shoe.left)),
        practice=table.deciding and table.game.best_cards,
    )


def scenes_since(before: Scene, table: Table) -> list[Scene]:
    """The steps from `before` through the deal or decision that `table` has just taken."""
    now = current_scene(table)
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
    )

    def at(step: Step, player: Shown, dealer: Shown) -> Scene:
        left = empty.cards_left - len(player) - len(dealer)
        return replace(
            empty,
            step=step,
            player=player,
            dealer=dealer,
            unseen=empty.unseen.without(face_up(player + dealer)),
            last_round=table.seat.shoe_rules.shuffles_at(left),
        )

    scenes = [at(*step) for step in _steps(now.game, face_up(now.player), result)]
    if before.step is Step.DECIDING:
        scenes = scenes[1 + 2 * now.game.opening_cards :]
    elif before.last_round:
        scenes.insert(0, at(Step.SHUFFLE, (), ()))
    if result:
        scenes.append(replace(scenes[-1], step=Step.PAY, result=result, bankroll=now.bankroll))
    return scenes


def replay_scenes(played: Round, table: Table) -> list[Scene]:
    """An old round again. The money and the odds stay those of the table as it is now."""
    felt = replace(
        current_scene(table),
        game=played.game,
        stakes=played.stakes,
        result=None,
        practice=False,
        replay_of=played.number,
    )
    scenes = [
        replace(felt, step=step, player=player, dealer=dealer)
        for step, player, dealer in _steps(played.game, played.player, played)
    ]
    return [*scenes, replace(scenes[-1], step=Step.PAY, result=played)]


def _steps(game: Game, player: Hand, result: Round | None) -> Iterator[tuple[Step, Shown, Shown]]:
    """The dealer's opening cards stay face down for as long as the player has a choice to make."""
    opening = game.opening_cards
    dealer: Shown = result.dealer if result else (None,) * opening
    order = (result and dealing_order(game, player, result.dealer)) or opening_order(game)
    turns_after = opening + (len(player) if game.player.chooses else opening)
    shown: dict[Side, Shown] = dict.fromkeys(Side, ())
    yield Step.STAKE, (), ()
    for dealt, (side, place) in enumerate(order, 1):
        card = player[place] if side is Side.PLAYER else dealer[place] if place >= opening else None
        shown[side] += (card,)
        yield Step.CARD, shown[Side.PLAYER], shown[Side.DEALER]
        if result and dealt == turns_after:
            for count in range(1, opening + 1):
                shown[Side.DEALER] = dealer[:count] + (None,) * (opening - count)
                yield Step.TURN, shown[Side.PLAYER], shown[Side.DEALER]
