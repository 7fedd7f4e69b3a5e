"""Playing with others, and in a card room, as sentences and sheets."""

from pannine.odds.card_room import RoundCost
from pannine.odds.enumeration import priced
from pannine.odds.figures import nearest
from pannine.rules.draw_rules import draw_rules
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.setup import Setup
from pannine.sheets.sheet import Sheet, SheetCell, money, share

EVENING_HOURS, EVENING_PACE = 4, 40
_USUAL_STAKES = (10 * DOLLAR, 25 * DOLLAR, 50 * DOLLAR, 100 * DOLLAR)
_USUAL_BANK = 2  # times the fee for a hand


def room_fee(setup: Setup) -> int:
    """The table's own fee or, without one, what card rooms charge for the game; else 0."""
    return setup.fee or setup.game.about.fee


def bank_fee(setup: Setup) -> int:
    """What the bank's holder pays at this table, or else would in a card room."""
    return _USUAL_BANK * room_fee(setup) if setup.bank_fee is None else setup.bank_fee


def seat_rules(game: Game) -> list[str]:
    """Our rules for a table of two seats or more."""
    several, rules = game.for_several_hands, []
    if game.required_bets and several:
        rules.append(
            tr(
                "Up to seven seats each play their own hand against the dealer's. Cards are dealt "
                "in passes from the dealer's left. Seats draw in order, and the dealer last."
            )
        )
        if several.deal != game.for_one_hand.deal:
            rules.append(
                tr(
                    "With two seats or more, the dealer ignores your play. {rule}",
                    rule=draw_rules(several)[-1],
                )
            )
        rules.append(
            tr(
                "Other seats' cards are face up, and count as seen. The shoe is shuffled early if "
                "it could not finish a round for every seat."
            )
        )
    else:
        rules.append(tr("Up to seven seats bet on the same two hands."))
    if game.progressive:
        rules.append(
            tr(
                "Every seat feeds the jackpot. Winners are paid in seat order, each from what the "
                "one before left."
            )
        )
    simulated = tr(
        "A simulated player follows basic strategy and the habit that it is named for, and sits "
        "out once broke."
    )
    return [*rules, simulated]


def sourced_facts() -> list[str]:
    """What the law and card rooms' own papers say."""
    return [
        tr(
            "California's card rooms may not bank a game (Penal Code 330.11). They charge a fee "
            "for each hand, and the bank passes among the players."
        ),
        tr(
            "One room's schedule, published by 2013, charges a player $1 a hand and the bank $2 "
            "at Super Pan 9 and baccarat tables of $10 to $100. We found no schedule for EZ-9."
        ),
        tr(
            "A 2019 filing for EZ Baccarat lets a player hold the bank for two rounds, and returns "
            "the wagers that it cannot cover."
        ),
    ]


def round_steps(setup: Setup) -> list[str]:
    """A round in a card room, by our house rules."""
    return [
        tr(
            "The bank is offered to one seat, which may keep it for two rounds. If that seat "
            "passes, the room's standing bank plays, and the offer moves on."
        ),
        tr(
            "You bet, and pay {fee} as the cards are dealt. The fee is never returned, even on a "
            "push.",
            fee=dollars(room_fee(setup)),
        ),
        tr(
            "Whoever holds the bank pays {fee} and makes no bet. Their hand is the dealer's, "
            "played by the game's rule.",
            fee=dollars(bank_fee(setup)),
        ),
        tr(
            "The holder covers the main bets of whole seats, going round from the next, for as "
            "long as their money could pay each one's largest win. The room covers the rest, "
            "with all side bets and any jackpot."
        ),
    ]


def _cost(setup: Setup, stake: int) -> RoundCost:
    game = setup.game
    stakes = {**game.least_stakes, game.headline_bet.key: stake}
    return RoundCost.of(priced(game, setup.full, setup.jackpot), stakes, room_fee(setup))


def round_costs(setup: Setup) -> dict[int, RoundCost]:
    """The cost of a round with the fee, by a few stakes on the headline bet."""
    bet, least = setup.game.headline_bet, _USUAL_STAKES[0]
    scale = least if bet.minimum <= least <= bet.maximum else bet.minimum
    stakes = (stake * scale // least // DOLLAR * DOLLAR for stake in _USUAL_STAKES)
    return {stake: _cost(setup, stake) for stake in stakes if stake <= bet.maximum}


def evening_costs(setup: Setup) -> Sheet:
    """The average cost of an evening at each of those stakes."""
    bet, rounds = setup.game.headline_bet, EVENING_HOURS * EVENING_PACE
    rows: list[list[SheetCell]] = [
        [
            money(stake, exact=False),
            *(money(rounds * cents) for cents in (cost.on_stakes, cost.fee, cost.total)),
            share(cost.share),
        ]
        for stake, cost in round_costs(setup).items()
    ]
    caption = tr(
        "The average cost of {rounds} rounds on {bet}: {hours} hours at {pace} an hour",
        rounds=rounds,
        bet=tr(bet.name),
        hours=EVENING_HOURS,
        pace=EVENING_PACE,
    )
    headings = [tr("Stake"), tr("House edge"), tr("Fees"), tr("In all"), tr("Of the stakes")]
    return Sheet(caption, headings, rows)


def bank_advice(setup: Setup) -> str:
    """When banking the headline bet is worth its fee, from a full shoe."""
    bet, fee = setup.game.headline_bet, bank_fee(setup)
    even = _cost(setup, bet.minimum).bank_break_even(fee)
    if even is None:
        return tr(
            "From a full shoe the bank has no edge on {bet}, so nothing repays its fee.",
            bet=tr(bet.name),
        )
    return tr(
        "The bank wins the house edge. From a full shoe it repays its {fee} fee once it covers "
        "{stakes} on {bet}, but one round can lose every bet that it covers.",
        fee=dollars(fee),
        stakes=dollars(nearest(even)),
        bet=tr(bet.name),
    )
