"""A search's findings in plain sentences, for the Lab, the terminal and Python alike."""

from pannine.odds.card_count import TAG_RANKS, Count, signed
from pannine.odds.figures import chance_text, decimal, nearest
from pannine.rules.bets import Bet
from pannine.rules.game import Game
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.counts.prospects import Habits, Prospects
from pannine.studies.counts.ratings import NEGLIGIBLE_GAIN, Rating
from pannine.studies.wording import describe_stakes

WORTHWHILE = 10 * DOLLAR  # an hour


def why_no_tags(bet: Bet) -> str:
    """Why no card count is offered for this bet."""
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


def assumption(game: Game, money: Prospects) -> str:
    """What a verdict assumes of the rounds without the counted bet, and of the fee, as a clause."""
    values = {"stakes": describe_stakes(game, money.every_round), "fee": dollars(money.fee)}
    if money.every_round:
        return tr(
            "assuming {stakes} in every round and a fee of {fee} a hand"
            if money.fee
            else "assuming {stakes} in every round",
            **values,
        )
    return tr(
        "assuming that you sit out the other rounds and pay {fee} for each hand that you bet"
        if money.fee
        else "assuming that you sit out the other rounds",
        **values,
    )


def is_refused(rating: Rating, money: Prospects) -> bool:
    """Whether the verdict is "No": the counter gains nothing on the bet, or loses in all."""
    return rating["gain"]["high"] < NEGLIGIBLE_GAIN or money.hourly["high"] <= 0


def verdict(game: Game, key: str, rating: Rating, money: Prospects) -> tuple[str, str]:
    """Whether the rated counter beats the bet, with what that assumes; and then the reason."""
    name, hourly, counts = tr(game.bet[key].name), money.hourly, "tags" in rating
    lead = tr(_answer(rating, money), assuming=assumption(game, money))
    if rating["gain"]["high"] < NEGLIGIBLE_GAIN:
        return lead, tr(
            "This count gains nothing worth having on {bet}."
            if counts
            else "A perfect counter gains nothing worth having on {bet}.",
            bet=name,
        )
    amount = dollars(nearest(abs(hourly["value"])), exact=True)
    return lead, tr(
        "Staking {stake} on {bet} when it is good, {who} {result} an hour in all."
        if money.every_round or money.fee
        else "Staking {stake} on {bet} when it is good, {who} {result} an hour.",
        stake=dollars(money.wager),
        bet=name,
        who=tr("this count" if counts else "a perfect counter"),
        result=tr(
            "makes about {amount}" if hourly["value"] > 0 else "loses about {amount}", amount=amount
        ),
    )


def _answer(rating: Rating, money: Prospects) -> str:
    if is_refused(rating, money):
        return translatable("No, {assuming}.")
    surely_ahead = money.hourly["low"] > 0
    if money.hourly["high"] < WORTHWHILE:
        return translatable(
            "Yes, {assuming}, but it is not worth the trouble at these stakes."
            if surely_ahead
            else "Too close to call, {assuming}, and not worth the trouble at these stakes."
        )
    if not surely_ahead:
        return translatable("Too close to call, {assuming}.")
    return translatable(
        "Yes, {assuming}." if "tags" in rating else "Only by a perfect counter, {assuming}."
    )


def trip_sentences(money: Prospects, habits: Habits) -> list[str]:
    """The chance of being behind after the trip's hours, N0 and SCORE, where each is known."""
    sentences = []
    if money.behind:
        hours = f"{habits.hours / 100:,g}"
        sentences.append(
            tr(
                "After one hour you are behind {chance} of the time."
                if hours == "1"
                else "After {hours} hours you are behind {chance} of the time.",
                hours=hours,
                chance=chance_text(money.behind["value"], 0),
            )
        )
    if money.n0 and money.score:
        rounds = money.n0["value"]
        sentences.append(
            tr(
                "It takes about {rounds} rounds, or {hours} hours, for your expected win to equal "
                "one standard deviation of luck (N0).",
                rounds=_roughly(rounds),
                hours=_roughly(rounds / habits.pace),
            )
        )
        sentences.append(
            tr(
                "With a $10,000 bankroll, and stakes scaled to suit it, you would expect {amount} "
                "for each 100 rounds (SCORE).",
                amount=dollars(nearest(money.score["value"] * DOLLAR), exact=True),
            )
        )
    return sentences


def _roughly(number: float) -> str:
    """A number to three significant figures."""
    return decimal(float(f"{number:.3g}"), 0 if number >= 10 else 1)


def tag_labels() -> list[str]:
    """The cards that the ten tags are for."""
    return [*TAG_RANKS[:-1], "10-K"]


def how_to_count(game: Game, key: str, count: Count) -> str:
    """How to keep the count and when to bet, as a pocket card says it."""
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
