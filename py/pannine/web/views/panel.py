"""The odds panel. It is drawn from a scene, so it knows only what the player has seen."""

from fractions import Fraction
from functools import lru_cache

import htpy as h

from pannine.odds.counting import count_choices, count_hand, count_round
from pannine.odds.figures import percent, small_money
from pannine.odds.tally import BetOdds
from pannine.rules.composition import Composition
from pannine.rules.game import Bet, Game
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.pan9 import basic_action
from pannine.table.coach import ACTIONS
from pannine.table.scenes import Scene, face_up
from pannine.web.views.jackpot import jackpot_section, paint_jackpot
from pannine.web.views.paint import Paint, present

_CHANCES = ("win", "push", "lose")
_BLANK = "–"


@lru_cache(maxsize=4)
def skeleton(game: Game) -> str:
    """The panel's markup for a game, with its figures still to be painted."""
    return str(
        h.fragment[
            h.div(".edges")[
                h.h3["House edge, next round"],
                h.ul[map(_edge_row, game.bets)],
                game.offers_draw and h.p(".note")["Assumes basic strategy: draw on 0–5."],
                h.p("#glance.glance"),
            ],
            _hand_section(game),
            game.progressive and jackpot_section(),
        ]
    )


def _edge_row(bet: Bet) -> h.Element:
    key = bet.key
    return h.li(f"#edge-row-{key}.edge")[
        h.span(".edge-name")[bet.name],
        h.b(f"#edge-{key}.edge-figure", data_testid=f"edge-{key}")[_BLANK],
        h.span(f"#edge-words-{key}.edge-words"),
        h.span(".edge-fresh")[
            "full shoe ", h.span(f"#fresh-edge-{key}", data_testid=f"fresh-edge-{key}")[_BLANK]
        ],
        h.button(
            ".edge-more",
            data_dialog="returns",
            data_value=key,
            aria_label=f"{bet.name} return table",
            title="Return table",
        ),
    ]


def _hand_section(game: Game) -> h.Element:
    return h.div(".this-hand")[
        h.h3["This hand", h.span("#hand-moment")],
        h.div("#chance-bar.chance-bar", aria_hidden="true")[(h.i(class_=c) for c in _CHANCES)],
        h.dl(".chances")[
            (
                h.div(class_=chance)[h.dt[chance.capitalize()], h.dd(f"#chance-{chance}")[_BLANK]]
                for chance in _CHANCES
            )
        ],
        game.offers_draw and _choices_table(game),
    ]


def _choices_table(game: Game) -> h.Element:
    rows = [*((bet.key, bet.name) for bet in game.bets), ("total", "Your bets")]
    return h.table(".figures.choices")[
        h.thead[
            h.tr[
                h.th(scope="col")["Expected result"],
                (h.th(scope="col")[action.capitalize()] for action in ACTIONS),
            ]
        ],
        h.tbody[
            (
                h.tr[
                    h.th(scope="row")[name],
                    (h.td(id=f"{a}-{key}", data_testid=f"{a}-{key}")[_BLANK] for a in ACTIONS),
                ]
                for key, name in rows
            )
        ],
    ]


@lru_cache(maxsize=4)
def priced(game: Game, cards: Composition, jackpot: int) -> dict[str, BetOdds]:
    """Each bet's odds for a round dealt from these cards."""
    return count_round(game, cards).price(game, jackpot)


def plain_words(odds: BetOdds) -> str:
    """Such as `costs about 29¢ per $10`."""
    unit = min(10 * DOLLAR, odds.bet.maximum)
    if not odds.ev:
        return "an exactly fair bet"
    verb = "gains you" if odds.ev > 0 else "costs"
    return f"{verb} about {small_money(abs(odds.ev) * unit)} per {dollars(unit)}"


def paint_panel(scene: Scene, *, quiz: bool, what_if: int | None) -> Paint:
    """Every figure. In a quiz, the values of drawing and standing wait for the player's choice."""
    game, cards = scene.game, scene.next_cards
    meter = scene.jackpot if game.progressive else 0
    now, fresh = priced(game, cards, meter), priced(game, scene.full, meter)
    source = "a fresh shoe of {:,}" if cards == scene.full else "{:,} unseen cards"
    paint: Paint = {("odds-source", "text"): "from " + source.format(cards.size)}
    for key, odds in now.items():
        paint[f"edge-{key}", "text"] = percent(odds.edge)
        paint[f"fresh-edge-{key}", "text"] = percent(fresh[key].edge)
        paint[f"edge-words-{key}", "text"] = plain_words(odds)
        paint[f"edge-row-{key}", "data-favourable"] = present(odds.ev > 0)

    moment, chances = _chances(scene, quiz=quiz)
    figures = [percent(chance) for chance in chances] or [_BLANK] * 3
    paint["hand-moment", "text"] = moment
    paint["chance-bar", "style"] = "".join(
        f"--{name}-chance:{float(chance):.3f};"
        for name, chance in zip(_CHANCES, chances, strict=False)
    )
    for name, figure in zip(_CHANCES, figures, strict=True):
        paint[f"chance-{name}", "text"] = figure
    paint["glance", "text"] = (
        "This hand: win {} · push {} · lose {}".format(*(percent(c, 1) for c in chances))
        if chances and not scene.result
        else _headline(game, now[game.main_bet.key])
    )
    if game.offers_draw:
        paint |= _paint_choices(scene, hidden=quiz and not _has_chosen(scene))
    if game.progressive:
        paint |= paint_jackpot(scene, now, what_if)
    return paint


def _headline(game: Game, odds: BetOdds) -> str:
    """The phone strip's caption. A second line would move the felt, so it has no room for more."""
    words = f"{odds.bet.name} {plain_words(odds)}"
    if game.offers_draw:
        return f"House edge, basic strategy: {words.replace(' about', '')}"
    return f"House edge: {words}"


def _has_chosen(scene: Scene) -> bool:
    return len(scene.player) > scene.game.opening_cards or bool(face_up(scene.dealer))


def _chances(scene: Scene, *, quiz: bool) -> tuple[str, tuple[Fraction, ...]]:
    """The moment that the main bet's chances to win, push and lose belong to, and the chances."""
    game, player, dealer = scene.game, face_up(scene.player), face_up(scene.dealer)
    if len(player) < game.opening_cards:
        return "once your cards are up", ()
    if scene.result:
        moment = "before the dealer turned"
        tally = count_hand(game, scene.unseen.plus(dealer), player)
    elif game.offers_draw and not _has_chosen(scene):
        action = basic_action(player)
        moment = "by basic strategy" if quiz else f"if you {action}"
        tally = count_choices(scene.unseen, player)[action]
    else:
        moment, tally = "from the cards on view", count_hand(game, scene.unseen, player, dealer)
    return moment, tally.price(game, scene.jackpot)[game.main_bet.key].chances


def _paint_choices(scene: Scene, *, hidden: bool) -> Paint:
    game, player = scene.game, face_up(scene.player)
    opening = game.opening_cards
    if hidden or len(player) < opening:
        return {(f"{a}-{key}", "text"): _BLANK for a in ACTIONS for key in (*game.bet, "total")}
    unseen = scene.unseen.plus(player[opening:] + face_up(scene.dealer))
    stakes = scene.result.stakes if scene.result else scene.stakes
    paint: Paint = {}
    for action, tally in count_choices(unseen, player[:opening]).items():
        values = tally.price(game, 0)
        for key, odds in values.items():
            paint[f"{action}-{key}", "text"] = percent(odds.ev, signed=True)
        total = sum(values[key].ev * cents for key, cents in stakes.items())
        paint[f"{action}-total", "text"] = small_money(total, signed=True)
    return paint
