"""The report's account of the rules, in plain sentences."""

from pannine.design.examples import Examples, Hands
from pannine.design.sentences import in_words
from pannine.rules.bets import Bet
from pannine.rules.cards import Hand, rank_label
from pannine.rules.draw_rules import draw_rules
from pannine.rules.facts import Side, Winner
from pannine.rules.game import Game
from pannine.rules.money import dollars, signed_dollars
from pannine.rules.settlement import settle
from pannine.sheets.display import Block, FigureTable


def play(game: Game, decks: int) -> list[Block]:
    """The cards, the score and the draws."""
    counting = (
        "A side scores the best of any two of its cards and all of them together, never one alone."
        if game.best_cards
        else "All of a side’s cards count."
    )
    required = " and ".join(bet.name for bet in game.required_bets)
    return [
        (
            f"The shoe holds {decks * len(game.deck):,} cards: a {len(game.deck)}-card deck, "
            f"{decks} times over. A deck has {' '.join(map(rank_label, game.ranks))} in each of "
            "four suits."
        ),
        (
            "An ace is worth 1, two to nine their pips, tens and faces 0. A group of cards scores "
            f"the last digit of its sum. {counting} A natural is an opening score of 8 or 9."
        ),
        f"Every round needs {required}. Other bets are optional."
        if required
        else "No bet is required, and any may be made alone.",
        (
            "A bet is settled by the first of its rows that applies. “To 1” returns the stake "
            "with the win, and “for 1” does not. A push returns the stake alone."
        ),
        *(_pay_table(game, bet) for bet in game.bets),
    ]


def _pay_table(game: Game, bet: Bet) -> FigureTable:
    limits = " to ".join(dict.fromkeys(map(dollars, (bet.minimum, bet.maximum))))
    rows = [
        (row.name, in_words(game, row.when) if row.when else "no row above applies", row.pay.words)
        for row in bet.rows
    ]
    return FigureTable(f"{bet.name}, {limits}", ("Row", "When", "Pays"), rows)


def procedure(game: Game, cut: int) -> list[str]:
    """The steps of dealing."""
    player, dealer = (game.side(side).name for side in Side)
    burn = (
        " One card is shown, and as many cards as it is worth (ten for a ten or face) are "
        "discarded unseen."
    )
    hidden = f" {dealer}’s are face down until {player} has chosen." * game.player.chooses
    draws = draw_rules(game, lambda rule: in_words(game, rule)) or ["Neither side draws."]
    return [
        f"The shoe is shuffled.{burn * game.burn}",
        "Bets are placed, in whole dollars.",
        (
            f"{player} and {dealer} get {game.opening_cards} cards each, one at a time and "
            f"{player} first.{hidden}"
        ),
        " ".join(draws),
        "Every card is shown, and the bets are settled.",
        f"The shoe is shuffled again between rounds, once fewer than {cut} cards are left.",
    ]


def worked_hands(game: Game, jackpot: int) -> list[Block]:
    """A win, a loss and a tie, with every bet at its minimum."""
    examples = Examples(game)
    titles = {
        Winner.PLAYER: f"{game.player.name} wins",
        Winner.DEALER: f"{game.player.name} loses",
        Winner.TIE: "A tie",
    }
    blocks: list[Block] = []
    for winner, title in titles.items():
        hands = examples.with_mark(winner)
        blocks.append(
            _worked(game, jackpot, title, hands) if hands else f"{title}: it cannot happen."
        )
    return blocks


def _worked(game: Game, jackpot: int, title: str, hands: Hands) -> FigureTable:
    told = [_telling(game, side, hand) for side, hand in zip(Side, hands, strict=True)]
    payouts = settle(game, {bet.key: bet.minimum for bet in game.bets}, *hands, jackpot)
    rows = [(p.bet.name, p.row.name, dollars(p.stake), signed_dollars(p.net)) for p in payouts]
    return FigureTable(f"{title}. {' '.join(told)}", ("Bet", "Row", "Stake", "Result"), rows)


def _telling(game: Game, side: Side, hand: Hand) -> str:
    opening, drawn = hand[: game.opening_cards], hand[game.opening_cards :]
    told = f"{game.side(side).name} has {' '.join(c.symbol for c in opening)}"
    told += f", which scores {game.score(opening)}"
    return f"{told}, and draws {drawn[0].symbol} for {game.score(hand)}." if drawn else f"{told}."
