"""A game's draw rules in plain sentences, worked out by asking the rules about every score."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pannine.rules.cards import Hand
from pannine.rules.conditions import Condition
from pannine.rules.facts import LOWEST_NATURAL, Points, Side, points_of
from pannine.rules.game import Game
from pannine.rules.language import tr

_SCORES = range(10)
STOOD = -1  # in place of the points of a card that the player drew


class ScoreChart(NamedTuple):
    """Whether each side draws, by score. A side's chart is None if scores do not settle it."""

    naturals_stop: bool
    player: dict[int, bool] | None  # by score
    dealer: dict[int, dict[int, bool]] | None  # by score, then the player's drawn points or STOOD


def runs(numbers: Iterable[int]) -> str:
    """Numbers written as ranges, such as `0–7, 9`."""
    spans = [
        [number for _, number in span]
        for _, span in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)


@lru_cache(maxsize=8)
def score_chart_of(game: Game) -> ScoreChart:
    """A game's drawing rules as a chart, found by asking them about every score."""
    rules = [side.draws for side in (game.player, game.dealer) if side.draws]
    if any(fact == "points" for rule in rules for _, fact in rule.reads):
        return ScoreChart(naturals_stop=False, player=None, dealer=None)
    openings = [(score, *[0] * (game.opening_cards - 1)) for score in _SCORES]
    rounds = [(mine, theirs) for mine in openings for theirs in openings]
    naturals = [pair for pair in rounds if max(pair)[0] >= LOWEST_NATURAL]
    stop = bool(rules) and not game.player.chooses
    stop = stop and not any(game.draws(side, *pair) for pair in naturals for side in Side)
    player: dict[int, set[bool]] = {}
    dealer: dict[int, dict[int, set[bool]]] = {}
    for mine, theirs in rounds:
        if stop and (mine, theirs) in naturals:
            continue
        draws = game.draws(Side.PLAYER, mine, theirs)
        player.setdefault(mine[0], set()).add(draws)
        hands: dict[int, Points] = {} if draws and not game.player.chooses else {STOOD: mine}
        if draws or game.player.chooses:
            hands |= {drawn: (*mine, drawn) for drawn in game.values}
        for drawn, hand in hands.items():
            answers = dealer.setdefault(theirs[0], {}).setdefault(drawn, set())
            answers.add(game.draws(Side.DEALER, hand, theirs))
    by_score = {score: _settled(answers) or {} for score, answers in dealer.items()}
    return ScoreChart(stop, _settled(player), by_score if all(by_score.values()) else None)


def _settled(answers: dict[int, set[bool]]) -> dict[int, bool] | None:
    if any(len(both) > 1 for both in answers.values()):
        return None
    return {key: any(answer) for key, answer in answers.items()}


def _where(answers: dict[int, bool], *, draws: bool = True) -> str:
    return runs(key for key, answer in answers.items() if answer == draws and key != STOOD)


def _always(dealer: dict[int, dict[int, bool]]) -> dict[int, bool]:
    """The scores at which the player's cards make no difference."""
    return {
        score: all(against.values())
        for score, against in dealer.items()
        if len(set(against.values())) == 1
    }


def _after_a_stand(dealer: dict[int, dict[int, bool]]) -> str:
    return runs(score for score, against in dealer.items() if against.get(STOOD))


def naturals_stop(game: Game) -> bool:
    """Whether an opening 8 or 9 on either side ends the round."""
    return score_chart_of(game).naturals_stop


def basic_strategy(game: Game) -> str:
    """Basic strategy in a sentence or two, for a game in which the player chooses."""
    chart = score_chart_of(game).player
    if game.player.draws and chart is None:
        return tr("Draw when this holds: {rule}.", rule=game.player.draws.text)
    if not (chart and any(chart.values())):
        return tr("Always stand.")
    if all(chart.values()):
        return tr("Always draw.")
    return tr(
        "Draw on {draws}. Stand on {stands}.",
        draws=_where(chart),
        stands=_where(chart, draws=False),
    )


def draw_rules(game: Game, word: Callable[[Condition], str] = attrgetter("text")) -> list[str]:
    """Who takes another card, and when. `word` is for a rule that scores alone cannot tell."""
    chart, player, dealer = score_chart_of(game), tr(game.player.name), tr(game.dealer.name)
    lines = []
    if chart.naturals_stop:
        lines.append(tr("An opening 8 or 9 on either side is a natural, and nobody draws."))
    if game.player.chooses:
        lines.append(tr("{side} may draw one card or stand, on any score.", side=player))
    elif game.player.draws:
        lines.append(_plain_rule(player, word(game.player.draws), chart.player))
    if not game.dealer.draws:
        return lines
    if chart.dealer is None or len(_always(chart.dealer)) == len(chart.dealer):
        always = _always(chart.dealer) if chart.dealer else None
        return [*lines, _plain_rule(dealer, word(game.dealer.draws), always)]
    return lines + _rules_by_the_players_draw(chart.dealer, player=player, dealer=dealer)


def _plain_rule(side: str, text: str, by_score: dict[int, bool] | None) -> str:
    if by_score and any(by_score.values()):
        return tr("{side} draws one card on {scores}.", side=side, scores=_where(by_score))
    return tr("{side} draws one card when this holds: {rule}.", side=side, rule=text)


def _rules_by_the_players_draw(chart: dict[int, dict[int, bool]], **sides: str) -> list[str]:
    lines = []
    if scores := _after_a_stand(chart):
        lines.append(tr("If {player} stood, {dealer} draws on {scores}.", scores=scores, **sides))
    drew = {
        score: {drawn: draws for drawn, draws in against.items() if drawn != STOOD}
        for score, against in chart.items()
    }
    if scores := _where(_always(drew)):
        lines.append(tr("If {player} drew, {dealer} draws on {scores}.", scores=scores, **sides))
    return lines + [
        tr(
            "On {score}, {dealer} draws if {player} drew a card worth {points}.",
            score=score,
            points=_where(against),
            **sides,
        )
        for score, against in drew.items()
        if len(set(against.values())) > 1
    ]


def draw_reason(game: Game, side: Side, player: Hand, dealer: Hand) -> str:
    """Why the rules have a side draw or stand. Empty where they do not decide, or have said so.

    Both openings must be given and, for the dealer's reason, the player's finished hand.
    """
    if game.side(side).chooses or not game.side(side).draws:
        return ""
    chart, cards = score_chart_of(game), game.opening_cards
    mine, theirs = points_of(player), points_of(dealer[:cards])
    scores = {Side.PLAYER: game.score(player[:cards]), Side.DEALER: game.score(dealer[:cards])}
    if chart.naturals_stop and (natural := max(scores.values())) >= LOWEST_NATURAL:
        first = side is Side.PLAYER or not game.player.draws
        return tr("A natural {score}: nobody draws.", score=natural) if first else ""
    draws = game.draws(side, mine[:cards] if side is Side.PLAYER else mine, theirs)
    values = {"side": tr(game.side(side).name), "score": scores[side]}
    always = chart.player if side is Side.PLAYER else chart.dealer and _always(chart.dealer)
    if always and scores[side] in always:
        which = _where(always, draws=draws)
        if draws:
            return tr(
                "{side} opened on {score}, and always draws on {scores}.", scores=which, **values
            )
        return tr("{side} has {score}, and always stands on {scores}.", scores=which, **values)
    if side is Side.DEALER and chart.dealer:
        against, drawn = chart.dealer[scores[side]], game.facts(mine).drawn
        return _reason_from_the_player(against, drawn, player=tr(game.player.name), **values)
    if draws:
        return tr("{side} opened on {score} and draws, by the rules.", **values)
    return tr("{side} has {score} and stands, by the rules.", **values)


def _reason_from_the_player(against: dict[int, bool], drawn: int, **values: object) -> str:
    draws = against[drawn]
    if drawn == STOOD:
        if draws:
            return tr("{player} stood, so {side} draws on {score}.", **values)
        return tr("{player} stood, so {side} stands on {score}.", **values)
    if not _where(against, draws=not draws):
        if draws:
            return tr("{player} drew, so {side} draws on {score}.", **values)
        return tr("{player} drew, so {side} stands on {score}.", **values)
    values |= {"drawn": drawn, "points": _where(against)}
    if draws:
        return tr(
            "{side} draws: {score} draws against {points}, and {player} drew {drawn}.", **values
        )
    return tr(
        "{side} stands: {score} draws only against {points}, and {player} drew {drawn}.", **values
    )
