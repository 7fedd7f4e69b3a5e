"""A search's findings in plain sentences, for the Lab, the terminal and Python alike."""

from pannine.odds.card_count import TAG_RANKS, Count, signed
from pannine.odds.figures import nearest
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.counts.prospects import Prospects
from pannine.studies.counts.ratings import NEGLIGIBLE_GAIN, Rating
from pannine.studies.wording import listed

WORTHWHILE = 10 * DOLLAR  # an hour


def why_no_tags(bet: Bet) -> str:
    """For a bet that the finder gives no count for."""
    return tr(
        "Ten tags do not serve for {bet}: it depends on how many of each very card are left, suit "
        "and all, and a tag is the same for every card of the same points."
        if bet.needs_suits
        else "No card’s going moves {bet} more than another’s, so tags have nothing to follow."
        if not bet.card_facts
        else "Ten tags do not serve for {bet}: it tells apart cards of equal points, or gains when "
        "some ranks are much commoner than the rest, and a sum of tags cannot tell that.",
        bet=tr(bet.name),
    )


def verdict(game: Game, key: str, rating: Rating, money: Prospects) -> tuple[str, str]:
    """A short answer to whether the rated counter beats the bet, and the reason for it."""
    name, hourly, counts = tr(game.bet[key].name), money.hourly, "tags" in rating
    if rating["gain"]["high"] < NEGLIGIBLE_GAIN:
        return tr("No."), tr(
            "This count gains nothing worth having on {bet}."
            if counts
            else "A perfect counter gains nothing worth having on {bet}.",
            bet=name,
        )
    amount = dollars(nearest(abs(hourly["value"])), exact=True)
    paid = [f"{dollars(cents)} {tr(game.bet[k].name)}" for k, cents in money.required.items()]
    reason = tr(
        "Staking {stake} on {bet} when it is good, {who} {result} an hour, after the {required} "
        "that every round needs."
        if paid
        else "Staking {stake} on {bet} when it is good, {who} {result} an hour.",
        stake=dollars(money.wager),
        bet=name,
        who=tr("this count" if counts else "a perfect counter"),
        result=tr(
            "makes about {amount}" if hourly["value"] > 0 else "loses about {amount}", amount=amount
        ),
        required=listed(paid),
    )
    if hourly["high"] <= 0:
        return tr("No."), reason
    if hourly["high"] < WORTHWHILE:
        return tr(
            "Yes, but it is not worth the trouble at these stakes."
            if hourly["low"] > 0
            else "Too close to call, and not worth the trouble at these stakes."
        ), reason
    if hourly["low"] <= 0:
        return tr("Too close to call."), reason
    return tr("Yes." if counts else "Only by a perfect counter."), reason


def tag_labels() -> list[str]:
    """The cards that the ten tags are for."""
    return [*TAG_RANKS[:-1], "10-K"]


def how_to_count(game: Game, key: str, count: Count) -> str:
    """The rule on a pocket card."""
    bet = game.bet[key]
    counting = tr(
        "Start at 0 after a shuffle and add each card’s tag as you see it. Divide by the "
        "{cards}-card decks unseen: that is the true count.",
        cards=len(game.deck),
    )
    betting = tr(
        "Raise {bet} at {count} or more." if bet.required else "Bet {bet} at {count} or more.",
        bet=tr(bet.name),
        count=signed(count.trigger),
    )
    return f"{counting} {betting}"
