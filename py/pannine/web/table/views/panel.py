"""The odds panel. It is drawn from a scene, so it knows only what the player has seen."""

from collections.abc import Mapping
from functools import lru_cache

import htpy as h

from pannine.odds.card_room import RoundCost
from pannine.odds.decisions import tally_choices
from pannine.odds.enumeration import tally_round
from pannine.odds.figures import nearest, percent, small_money
from pannine.odds.tally import BetOdds, Tally
from pannine.play.pending_odds import pending_bets, ready_odds
from pannine.play.scenes import Scene, Step, face_up
from pannine.rules.bets import Bet
from pannine.rules.composition import Composition
from pannine.rules.facts import Action
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import DOLLAR, dollars
from pannine.web.kit.paint import PENDING, Paint, present
from pannine.web.table.views.bank import bank_section
from pannine.web.table.views.jackpot import jackpot_section, paint_jackpot

CHANCE_NAMES = {
    "win": translatable("Win"),
    "push": translatable("Push"),
    "lose": translatable("Lose"),
}
ACTION_NAMES = {Action.DRAW: translatable("Draw"), Action.STAND: translatable("Stand")}
_BLANK = "–"
_FEW_BETS = 3
_MOST_IN_THE_STRIP = 6


@lru_cache(maxsize=4)
def skeleton(game: Game) -> str:
    """The panel's markup for a game, with its figures still to be painted."""
    return str(
        h.fragment[
            h.div(class_=["edges", {"many": len(game.bets) > _FEW_BETS}])[
                h.h3[
                    h.button(".explain", data_dialog="edge")[tr("House edge")],
                    h.span(".moment")[tr("next round")],
                ],
                h.ul[(_edge_row(game, bet) for bet in game.bets)],
                h.p("#cost.cost")[
                    h.span("#cost-name"),
                    " ",
                    h.b("#round-cost", data_testid="round-cost"),
                    " ",
                    h.span("#cost-share"),
                ],
                game.player.chooses and h.p(".note")[tr("These edges assume basic strategy.")],
                h.p("#glance.glance"),
            ],
            bank_section(),
            game.progressive and jackpot_section(game),
            _hand_section(game),
        ]
    )


def _edge_row(game: Game, bet: Bet) -> h.Element:
    key, name = bet.key, tr(bet.name)
    return h.li(class_=["edge", {"main": bet in game.main_bets[:_FEW_BETS]}], id=f"row-edge-{key}")[
        h.span(".edge-name")[name],
        h.b(".edge-figure", id=f"edge-{key}", data_testid=f"edge-{key}")[_BLANK],
        h.span(".edge-words", id=f"words-edge-{key}"),
        h.span(".edge-fresh")[
            tr("full shoe"),
            " ",
            h.span(id=f"fresh-edge-{key}", data_testid=f"fresh-edge-{key}")[_BLANK],
        ],
        h.button(
            ".edge-more",
            data_dialog="returns",
            data_value=key,
            aria_label=tr("{bet} return table", bet=name),
        ),
    ]


def _hand_section(game: Game) -> h.Element:
    return h.div(".this-hand")[
        h.h3[h.b("#hand-title")[tr("Next round")], h.span("#hand-moment")],
        h.div("#chance-bar.chance-bar", aria_hidden="true")[(h.i(class_=c) for c in CHANCE_NAMES)],
        h.dl(".chances")[
            (
                h.div(class_=chance)[h.dt[tr(name)], h.dd(f"#chance-{chance}")[_BLANK]]
                for chance, name in CHANCE_NAMES.items()
            )
        ],
        game.player.chooses and _choices_table(game),
    ]


def _choices_table(game: Game) -> h.Element:
    def row(name: str, ids: list[str]) -> h.Element:
        return h.tr[h.th(scope="row")[name], (h.td(id=i, data_testid=i)[_BLANK] for i in ids)]

    return h.table("#choices.figures.choices", hidden=True)[
        h.thead[
            h.tr[
                h.th(scope="col")[tr("Average result")],
                (h.th(scope="col")[tr(name)] for name in ACTION_NAMES.values()),
            ]
        ],
        h.tbody[
            (row(tr(bet.name), [f"{action}-{bet.key}" for action in Action]) for bet in game.bets),
            row(tr("Your bets"), [f"total-{action}" for action in Action]),
        ],
    ]


def plain_words(odds: BetOdds) -> str:
    """A bet's edge in plain words, such as `loses about 29¢ per $10`."""
    unit = min(10 * DOLLAR, odds.bet.maximum)
    if not odds.ev:
        return tr("is an exactly fair bet")
    values = {"amount": small_money(abs(odds.ev) * unit), "stake": dollars(unit)}
    if odds.ev > 0:
        return tr("gains about {amount} per {stake}", **values)
    return tr("loses about {amount} per {stake}", **values)


def paint_panel(scene: Scene, *, quiz: bool, what_if: int | None, replaying: bool) -> Paint:
    """The panel's figures. In a quiz, those of drawing and standing wait for the choice."""
    game, cards = scene.game, scene.next_cards
    now, fresh = (
        ready_odds(game, tally_round(game, c), scene.jackpot) for c in (cards, scene.full)
    )
    if cards == scene.full:
        source = trn("from a fresh shoe of {n}", "from a fresh shoe of {n}", cards.size)
    else:
        source = trn("from {n} unseen card", "from {n} unseen cards", cards.size)
    paint: Paint = {("odds-source", "text"): source}
    paint |= _paint_staked(game, tuple(scene.stakes))
    paint |= _paint_edges(game, cards, scene.jackpot, tuple(now))
    paint |= _paint_fresh_edges(game, scene.full, scene.jackpot, tuple(fresh))
    paint |= _paint_cost(scene, now)
    in_play = _in_play(scene) and not replaying
    paint |= _paint_chances(scene, now.get(scene.followed_bet.key), in_play=in_play, quiz=quiz)
    if game.player.chooses:
        paint |= _paint_choices(scene, shown=in_play and scene.step is Step.DECIDING and not quiz)
    if game.progressive:
        paint |= paint_jackpot(scene, now, fresh, what_if)
    return paint


def _paint_cost(scene: Scene, now: Mapping[str, BetOdds]) -> Paint:
    """What a round costs on average, with any fee: of the stakes, or else of the required ones."""
    stakes = scene.stakes or scene.game.least_stakes
    cost = RoundCost.of(now, stakes, scene.fee) if now.keys() >= stakes.keys() else None
    share = percent(cost.share) if cost and stakes else ""
    if share and scene.fee:
        share = tr("{share}, with the fee", share=share)
    staked = dollars(sum(stakes.values()))
    return {
        ("cost", "data-fee"): present(scene.fee),
        ("cost-name", "text"): tr("A round of {staked} costs", staked=staked)
        if stakes
        else tr("A free round costs"),
        ("round-cost", "text"): dollars(nearest(cost.total), exact=True) if cost else PENDING,
        ("cost-share", "text"): share,
    }


@lru_cache(maxsize=1)
def _paint_staked(game: Game, staked: tuple[str, ...]) -> Paint:
    """A phone's strip has the main bets' edges, and those of as many staked bets as fit."""
    main = [bet.key for bet in game.main_bets[:_FEW_BETS]]
    side = [key for key in staked if key not in main][len(main) - _MOST_IN_THE_STRIP :]
    return {(f"row-edge-{key}", "data-staked"): present(key in side) for key in game.bet}


@lru_cache(maxsize=1)
def _paint_edges(game: Game, cards: Composition, jackpot: int, ready: tuple[str, ...]) -> Paint:
    priced = ready_odds(game, tally_round(game, cards), jackpot)
    paint: Paint = {}
    for key in game.bet:
        odds = priced[key] if key in ready else None
        paint[f"edge-{key}", "text"] = percent(odds.edge) if odds else PENDING
        paint[f"row-edge-{key}", "data-favourable"] = present(odds and odds.ev > 0)
        if len(game.bets) <= _FEW_BETS:
            paint[f"words-edge-{key}", "text"] = plain_words(odds) if odds else ""
    return paint


@lru_cache(maxsize=1)
def _paint_fresh_edges(
    game: Game, full: Composition, jackpot: int, ready: tuple[str, ...]
) -> Paint:
    fresh = ready_odds(game, tally_round(game, full), jackpot)
    return {
        (f"fresh-edge-{key}", "text"): percent(fresh[key].edge) if key in ready else PENDING
        for key in game.bet
    }


def _in_play(scene: Scene) -> bool:
    has_a_hand = bool(scene.player or not scene.dealer)
    return scene.step is not Step.BETTING and not scene.paid and has_a_hand


def _hand_tally(scene: Scene) -> Tally:
    player, dealer = face_up(scene.player), face_up(scene.dealer)
    return tally_round(scene.game, scene.unseen, player, dealer, scene.chosen)


def tallies_on_view(scene: Scene) -> list[Tally]:
    """Every tally that the panel prices for a scene."""
    game = scene.game
    tallies = [tally_round(game, scene.next_cards), tally_round(game, scene.full)]
    tallies += [_hand_tally(scene)] if _in_play(scene) else []
    if scene.step is Step.DECIDING and game.player.chooses:
        tallies += tally_choices(game, scene.unseen, face_up(scene.player)).values()
    return tallies


def _paint_chances(scene: Scene, odds: BetOdds | None, *, in_play: bool, quiz: bool) -> Paint:
    """The followed bet's chances: in the hand being played, or else by its `odds` next round."""
    game, bet = scene.game, scene.followed_bet
    moment, title = tr(bet.name), tr("This hand") if in_play else tr("Next round")
    if in_play:
        tally = _hand_tally(scene)
        late = bet.key in pending_bets(game, tally)
        odds = None if late else tally.price(game, scene.jackpot, [bet.key])[bet.key]
    if odds is None:
        blanks: Paint = {(f"chance-{name}", "text"): PENDING for name in CHANCE_NAMES}
        texts: Paint = {("hand-title", "text"): title, ("hand-moment", "text"): moment}
        return blanks | texts | {("glance", "text"): "", ("chance-bar", "style"): None}
    if in_play and scene.step is Step.DECIDING and game.player.chooses and not quiz:
        draws = game.basic_action(face_up(scene.player)) is Action.DRAW
        moment = (
            tr("{bet}, if you draw", bet=moment) if draws else tr("{bet}, if you stand", bet=moment)
        )
    chances = odds.chances._asdict()
    paint: Paint = {
        ("hand-title", "text"): title,
        ("hand-moment", "text"): moment,
        ("chance-bar", "style"): "".join(
            f"--{name}-chance:{float(chance):.3f};" for name, chance in chances.items()
        ),
    }
    for name, chance in chances.items():
        paint[f"chance-{name}", "text"] = percent(chance)
    if in_play:
        figures = {name: percent(chance, 1) for name, chance in chances.items()}
        glance = tr("This hand: win {win} · push {push} · lose {lose}", **figures)
    elif game.player.chooses:
        glance = tr("By basic strategy, {bet} {fares}", bet=tr(bet.name), fares=plain_words(odds))
    else:
        glance = f"{tr(bet.name)}: {plain_words(odds)}"
    paint["glance", "text"] = glance
    return paint


def _paint_choices(scene: Scene, *, shown: bool) -> Paint:
    game = scene.game
    paint: Paint = {("choices", "hidden"): present(not shown)}
    tallies = tally_choices(game, scene.unseen, face_up(scene.player)) if shown else {}
    for action in Action:
        values = ready_odds(game, tallies[action], scene.jackpot) if shown else {}
        blank = PENDING if shown else _BLANK
        for key in game.bet:
            odds = values.get(key)
            paint[f"{action}-{key}", "text"] = percent(odds.ev, signed=True) if odds else blank
        whole = shown and values.keys() >= scene.stakes.keys()
        total = sum(odds.ev * scene.stakes.get(key, 0) for key, odds in values.items())
        paint[f"total-{action}", "text"] = small_money(total, signed=True) if whole else blank
    return paint
