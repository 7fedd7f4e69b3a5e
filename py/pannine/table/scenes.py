"""What the player can see, now and at each step of a round that is already decided.

A scene holds no face-down card, so nothing that is drawn from one can give a card away.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pannine.rules.cards import Card, Hand
from pannine.rules.composition import Composition
from pannine.rules.game import Game
from pannine.rules.settlement import Stakes
from pannine.table.rounds import Round
from pannine.table.table import Table

Shown = tuple[Card | None, ...]  # None is a face-down card


@dataclass(frozen=True)
class Scene:
    """The felt and the figures around it."""

    game: Game
    # `betting`, `deciding`, or a step of the deal: `shuffle`, `stake`, `card`, `turn` or `pay`.
    step: str
    player: Shown
    dealer: Shown
    stakes: Stakes
    result: Round | None
    bankroll: int
    jackpot: int
    full: Composition  # the shoe as it was shuffled
    unseen: Composition  # what is left of it, and the face-down cards
    last_round: bool  # the shoe is certain to be shuffled before the next round
    practice: bool  # the player has yet to pick this hand's best cards
    replay_of: int | None = None

    @property
    def state(self) -> str:
        """`betting`, `dealing` or `deciding`."""
        return self.step if self.step in {"betting", "deciding"} else "dealing"

    @property
    def cards_left(self) -> int:
        """In the shoe."""
        return self.unseen.size - self.dealer.count(None)

    @property
    def next_cards(self) -> Composition:
        """What the next round is dealt from, as far as the player can tell."""
        return self.full if self.last_round else self.unseen


def face_up(cards: Shown) -> Hand:
    """The cards on view."""
    return tuple(card for card in cards if card)


def current_scene(table: Table) -> Scene:
    """The table at rest."""
    seat, shoe = table.seat, table.seat.run.shoe
    result = table.history[-1] if table.result_on_view else None
    player: Shown = result.player if result else ()
    dealer: Shown = result.dealer if result else ()
    if table.deciding:
        player = table.opening_hands()[0]
        dealer = (None,) * len(player)
    return Scene(
        game=table.game,
        step="deciding" if table.deciding else "betting",
        player=player,
        dealer=dealer,
        stakes=seat.stakes,
        result=result,
        bankroll=table.bankroll,
        jackpot=table.jackpot,
        full=shoe.full,
        unseen=table.unseen(),
        last_round=seat.run.retired or (table.deciding and seat.policy.shuffles_at(shoe.left)),
        practice=table.deciding and not table.game.offers_draw,
    )


def scenes_since(before: Scene, table: Table) -> list[Scene]:
    """The steps from `before` through the deal or decision that `table` has just taken."""
    now, policy = current_scene(table), table.seat.policy
    result = now.result
    empty = replace(
        now,
        step="stake",
        player=(),
        dealer=(),
        result=None,
        bankroll=now.bankroll - (result.returned if result else 0),
        jackpot=result.jackpot if result else now.jackpot,
        unseen=now.unseen.plus(face_up(now.player + now.dealer)),
    )

    def at(step: str, player: Shown, dealer: Shown) -> Scene:
        left = empty.unseen.size - len(player) - len(dealer)
        return replace(
            empty,
            step=step,
            player=player,
            dealer=dealer,
            unseen=empty.unseen.without(face_up(player + dealer)),
            last_round=policy.shuffles_at(left),
        )

    scenes = [at(*step) for step in _steps(now.game, face_up(now.player), result)]
    if before.step == "deciding":
        scenes = scenes[1 + 2 * now.game.opening_cards :]
    elif before.last_round:
        scenes.insert(0, at("shuffle", (), ()))
    if result:
        scenes.append(replace(scenes[-1], step="pay", result=result, bankroll=now.bankroll))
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
    return [*scenes, replace(scenes[-1], step="pay", result=played)]


def _steps(game: Game, player: Hand, result: Round | None) -> Iterator[tuple[str, Shown, Shown]]:
    opening = game.opening_cards
    hidden: Shown = (None,) * opening
    yield "stake", (), ()
    for count in range(1, opening + 1):
        yield "card", player[:count], hidden[: count - 1]
        yield "card", player[:count], hidden[:count]
    if result:
        if len(player) > opening:
            yield "card", player, hidden
        for count in range(1, opening + 1):
            yield "turn", player, result.dealer[:count] + hidden[count:]
        if len(result.dealer) > opening:
            yield "card", player, result.dealer
