"""The rules pages. Pays, worked hands and the strategy card all come from the rules' own code."""

import htpy as h

from pannine.odds.counting import count_choices
from pannine.odds.figures import percent
from pannine.odds.jackpot import JackpotOdds
from pannine.rules.cards import CARDS, RANKS, parse_cards
from pannine.rules.composition import Composition
from pannine.rules.ez9 import EZ9
from pannine.rules.game import MAX_DECKS, Bet, Game
from pannine.rules.games import GAMES
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.pan9 import PAN9, basic_action
from pannine.table.calls import dealer_call, score_working
from pannine.table.coach import ACTIONS
from pannine.table.house import BUY_IN, DEEPEST_CUT, DEFAULT_CUT
from pannine.table.rounds import Round
from pannine.web.views.cards import hand_of_faces
from pannine.web.views.felt import limits
from pannine.web.views.panel import plain_words, priced

_POINTS = (
    "An ace counts 1, other number cards their pips, and tens and faces 0. "
    "A group of cards scores the last digit of its sum: 6 + 5 is 1."
)
_PLAY = {
    "ez9": (
        f"The shoe has {EZ9.default_decks} decks of {len(EZ9.deck)} cards: A to 6, J, Q and K.",
        "Place the main bet, and Triple Match if you like. You and the dealer get three cards.",
        _POINTS,
        "Each side plays its best two cards or all three, never one alone. The higher score wins.",
    ),
    "pan9": (
        f"The shoe has {PAN9.default_decks} ordinary decks.",
        (
            "Place the Ante, and Tie or Dragon if you like. You get two cards face up, "
            "the dealer two face down."
        ),
        _POINTS,
        "Draw one card or stand, on any score: there are no naturals.",
        "The dealer turns over and draws one card on 0 to 5. All of a side's cards count.",
    ),
}
_NOTES = {
    "main": "The first row that applies settles the bet.",
    "triple_match": (
        "Your three cards must share a rank: J-Q-K is no triple. The dealer's cards never matter. "
        "Only the first row that applies is paid, and “for 1” does not return the stake."
    ),
    "ante": "A win with a three-card 6 only pushes.",
    "tie": (
        "This pay is inferred. It was not in the text available to us, and it is the only whole "
        "number that gives both published edges."
    ),
    "dragon": (
        "Only the margin counts, so the Dragon pays on a three-card 6. The pay for a win by 6 is "
        "inferred: the published table prints a margin of 7 twice, and reading the second as 6 "
        "gives both published edges."
    ),
}
_WORKED = {
    "ez9": (("6s 3h 5d", "Kc 4d 2s"), ("4c 2h 3s", "5s 4h Jd"), ("5c 5h 5s", "Ks Qh Jc")),
    "pan9": (("Kh 8s", "Qd 2c Ts"), ("Ac 2h 3d", "9s 2d Kc"), ("4s 3h", "9c 8d")),
}


def rules_pages() -> h.Fragment:
    """A page for each game, and what holds for both."""
    return h.fragment[
        h.div(".segmented", role="radiogroup", aria_label="Game")[
            (
                h.label[
                    h.input(f"#rules-{key}", type="radio", name="rules", checked=game is EZ9),
                    game.name,
                ]
                for key, game in GAMES.items()
            )
        ],
        h.p(".plain-truth")[
            "This is play money: nothing can be bought or won. In a casino the money is real, and "
            "the house wins in the long run. No betting system changes that. The Lab shows what "
            "a perfect count of the cards can do."
        ],
        map(_game_page, GAMES.values()),
        _house_rules(),
        h.h3["Credits"],
        h.p[
            "EZ-9 was invented and is owned by Johnny Ma. The published analyses of both games are "
            "Michael Shackleford's, at wizardofodds.com; that of EZ-9 rests on Eliot Jacobson's "
            "report. The court cards are Adrian Kennard's. "
            "Pan Nine is affiliated with none of them."
        ],
    ]


def _game_page(game: Game) -> h.Element:
    return h.div(class_=["rules-page", game.key])[
        h.h3[f"How to play {game.name}"],
        h.ol[(h.li[step] for step in _PLAY[game.key])],
        h.h3["What it pays"],
        h.div(".pay-tables")[(_pay_table(game, bet) for bet in game.bets)],
        h.h3["Worked hands"],
        h.div(".worked")[(_worked_hand(game, *hands) for hands in _WORKED[game.key])],
        h.div(".strategy-card")[
            h.h3[f"{game.name} strategy card"],
            _draw_strategy(game) if game.offers_draw else _pick_strategy(game),
            h.ul[(h.li[_cost(game, bet)] for bet in game.bets)],
        ],
        h.button(".button", data_action="print")["Print the strategy card"],
    ]


def _full_shoe(game: Game) -> Composition:
    return Composition.of_shoe(game, game.default_decks)


def _cost(game: Game, bet: Bet) -> str:
    odds = priced(game, _full_shoe(game), game.starting_jackpot)[bet.key]
    meter = f" at a {dollars(game.starting_jackpot)} jackpot" if bet.progressive else ""
    return f"{bet.name} {plain_words(odds)}{meter}: a house edge of {percent(odds.edge)}."


def _pay_table(game: Game, bet: Bet) -> h.Element:
    terms = game.progressive if bet.progressive else None
    return h.div[
        h.table(".figures")[
            h.thead[
                h.tr[h.th(scope="col")[f"{bet.name}, {limits(bet)}"], h.th(scope="col")["Pays"]]
            ],
            h.tbody[(h.tr[h.th(scope="row")[row.name], h.td[bet.pays(row)]] for row in bet.rows)],
        ],
        h.p(".note")[
            _NOTES[bet.key],
            terms
            and f" The jackpot starts at {dollars(terms.reset)}, gains {terms.contribution}¢ from "
            "each bet as the cards are dealt, and starts again once won.",
        ],
    ]


def _worked_hand(game: Game, mine: str, theirs: str) -> h.Element:
    stakes = {bet.key: bet.minimum for bet in game.bets}
    played = Round(
        0, game, game.default_decks, stakes, parse_cards(mine), parse_cards(theirs), 0, 0
    )
    return h.figure[
        (
            h.div[
                hand_of_faces(hand, game.scoring_cards(hand)),
                h.span[f"{side}: {score_working(game, hand)} scores {game.score(hand)}"],
            ]
            for side, hand in (("You", played.player), ("Dealer", played.dealer))
        ),
        h.figcaption[dealer_call(played)],
    ]


def _draw_strategy(game: Game) -> h.Fragment:
    rows = []
    for rank in "Q" + RANKS[:9]:
        hand = (CARDS["Ks"], CARDS[rank + "h"])
        choices = count_choices(_full_shoe(game).without(hand), hand)
        values = (choices[action].price(game, 0)[game.main_bet.key].ev for action in ACTIONS)
        rows.append(
            h.tr[
                h.th(scope="row")[game.score(hand)],
                h.td[h.b[basic_action(hand).capitalize()]],
                (h.td[percent(value, 1, signed=True)] for value in values),
            ]
        )
    headings = ("Your score", "Play", "Value of a draw", "Value of a stand")
    return h.fragment[
        h.p(".strategy-rule")["Draw on 0 to 5. Stand on 6 to 9."],
        h.table(".figures")[h.thead[h.tr[(h.th(scope="col")[t] for t in headings)]], h.tbody[rows]],
        h.p(".note")[
            "Values are the Ante's expected result, for a king and one other card, full shoe. "
            "Basic strategy is not quite perfect: A-4 and 2-3 are marginally better stood on, and "
            "side bets and a worn shoe move the line further."
        ],
    ]


def _pick_strategy(game: Game) -> h.Fragment:
    line = JackpotOdds.of(priced(game, _full_shoe(game), game.starting_jackpot))
    break_even = line.break_even() if line else None
    return h.fragment[
        h.p(".strategy-rule")["Try each pair, then all three. Keep the highest last digit."],
        break_even is not None
        and h.p[
            "There is nothing else to decide. Triple Match repays its "
            f"{dollars(DOLLAR)} only once the meter reaches {dollars(round(break_even))}."
        ],
    ]


def _house_rules() -> h.Fragment:
    rules = (
        (
            f"One bankroll of {dollars(BUY_IN)} serves both games. When it cannot cover the "
            f"minimum bet you may rebuy for {dollars(BUY_IN)}, and rebuys are counted."
        ),
        "Bets are in whole dollars, within the limits above. A side bet needs the main bet.",
        f"Either game can be dealt from 1 to {MAX_DECKS} decks: see Settings.",
        "Cards are dealt alternately, yours first, with no burn. All end the round face up.",
        (
            f"The shoe is shuffled between rounds once fewer than {DEFAULT_CUT} cards are left. "
            f"You can move the cut card as deep as {DEEPEST_CUT}, or shuffle after every round."
        ),
    )
    return h.fragment[
        h.h3["House rules"],
        h.p["The sources are silent on these points. They are ours, and a casino's may differ."],
        h.ul[(h.li[rule] for rule in rules)],
    ]
