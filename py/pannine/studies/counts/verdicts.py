"""A search's findings in plain sentences, for the Lab, the terminal and Python alike."""

from pannine.odds.card_count import TAG_RANKS, Count, signed
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.counts.prospects import Prospects
from pannine.studies.counts.ratings import NEGLIGIBLE_GAIN, Rating
from pannine.studies.wording import listed

WORTHWHILE = 10 * DOLLAR  # an hour


def why_no_tags(bet: Bet) -> str:
    """For a bet that the finder gives no count for."""
    if bet.needs_suits:
        return (
            f"Ten tags do not serve for {bet.name}: it depends on how many of each very card are "
            "left, suit and all, and a tag is the same for every card of the same points."
        )
    if bet.card_side:
        return (
            f"Ten tags do not serve for {bet.name}: it gains when some ranks are much commoner "
            "than the rest, whichever they are, and a sum of tags cannot tell that."
        )
    return f"No card’s going moves {bet.name} more than another’s, so tags have nothing to follow."


def verdict(game: Game, key: str, rating: Rating, money: Prospects, who: str) -> tuple[str, str]:
    """A short answer to whether the bet can be beaten by `who`, and the reason for it."""
    name, hourly = game.bet[key].name, money.hourly
    if rating["gain"]["high"] < NEGLIGIBLE_GAIN:
        return "No.", f"{who} gains nothing worth having on {name}."
    amount = dollars(round(abs(hourly["value"])), exact=True)
    paid = listed([f"{dollars(cents)} {game.bet[k].name}" for k, cents in money.required.items()])
    reason = (
        f"Staking {dollars(money.wager)} on {name} when it is good, {who.lower()} "
        f"{'makes' if hourly['value'] > 0 else 'loses'} about {amount} an hour"
        + (f", after the {paid} that every round needs." if paid else ".")
    )
    if hourly["high"] <= 0:
        return "No.", reason
    if hourly["high"] < WORTHWHILE:
        sure = "Yes, but it is" if hourly["low"] > 0 else "Too close to call, and"
        return f"{sure} not worth the trouble at these stakes.", reason
    if hourly["low"] <= 0:
        return "Too close to call.", reason
    return "Yes." if "tags" in rating else "Only by a perfect counter.", reason


def tag_labels() -> list[str]:
    """The cards that the ten tags are for."""
    return [*TAG_RANKS[:-1], "10-K"]


def how_to_count(game: Game, key: str, count: Count) -> str:
    """The rule on a pocket card."""
    bet = game.bet[key]
    return (
        f"Start at 0 after a shuffle and add each card’s tag as you see it. Divide by the "
        f"{len(game.deck)}-card decks unseen: that is the true count. "
        f"{'Raise' if bet.required else 'Bet'} {bet.name} at {signed(count.trigger)} or more."
    )
