"""How an evening ends, in a sentence and in figures."""

from collections.abc import Callable

from pannine.odds.figures import percent
from pannine.rules.language import tr, translatable, trn
from pannine.rules.money import dollars
from pannine.rules.systems import FLAT, SYSTEMS, SystemPlay
from pannine.sheets.sheet import (
    Figure,
    Sheet,
    SheetCell,
    chance,
    estimated,
    money,
    number,
    result,
    share,
)
from pannine.studies.evening.comparison import Comparison
from pannine.studies.evening.outlook import PERCENTILES, Outlook
from pannine.studies.wording import listed

# By whether there is a stop-win and a stop-loss. A stop-loss hides going broke, so it is named.
_VERDICTS = {
    (True, False): translatable(
        "{system}, {terms}, reaches its goal {good} of the time, goes broke {broke}, and {average}."
    ),
    (False, False): translatable(
        "{system}, {terms}, finishes ahead {good} of the time, goes broke {broke}, and {average}."
    ),
    (True, True): translatable(
        "{system}, {terms}, reaches its goal {good} of the time, stops at its loss limit "
        "{stopped}, goes broke {broke}, and {average}."
    ),
    (False, True): translatable(
        "{system}, {terms}, finishes ahead {good} of the time, stops at its loss limit "
        "{stopped}, goes broke {broke}, and {average}."
    ),
}


def amount(cents: float) -> Figure:
    """A result that can occur, with cents only if it has them."""
    return money(cents, signed=True, exact=False)


def described(play: SystemPlay) -> str:
    """A system as the subject of a sentence: `A $5 Martingale on Banker with $500`."""
    bet = tr(play.game.bet[play.bet].name)
    if play.follow:
        bet = tr("the last winner") if play.follow == "last" else tr("the last loser")
    return tr(
        "A flat {unit} on {bet} with {bankroll}"
        if play.system is FLAT
        else "A {unit} {system} on {bet} with {bankroll}"
        if play.system.key in SYSTEMS
        else "Your {unit} progression on {bet} with {bankroll}",
        unit=dollars(play.unit),
        system=tr(play.system.name),
        bet=bet,
        bankroll=dollars(play.bankroll),
    )


def verdict(play: SystemPlay, outlook: Outlook) -> tuple[str, list[str]]:
    """How the evening ends, in one sentence; and the chief figures in that sentence."""
    terms = [trn("for {n} round", "for {n} rounds", play.rounds)]
    if play.stop_win:
        terms.append(tr("stopping {amount} up", amount=dollars(play.stop_win)))
    if play.stop_loss:
        terms.append(tr("stopping {amount} down", amount=dollars(play.stop_loss)))
    if play.fee:
        terms.append(tr("paying {fee} a hand", fee=dollars(play.fee)))
    ends = outlook["reached" if play.stop_win else "ahead"], outlook["stopped"], outlook["broke"]
    good, stopped, broke = (chance(end["value"], 1).text for end in ends)
    mean = outlook["mean"]["value"]
    mean_text = money(abs(mean)).text
    # With a second bet or a fee, the share depends on the sizes of the system's stakes.
    one_bet = not (play.follow or play.others(play.bet) or play.fee)
    average = tr(
        (
            "wins {mean} on average: {share} of what it stakes, as every system does"
            if one_bet
            else "wins {mean} on average: {share} of what it stakes"
        )
        if mean > 0
        else (
            "loses {mean} on average: {share} of what it stakes, as every system does"
            if one_bet
            else "loses {mean} on average: {share} of what it stakes"
        ),
        mean=mean_text,
        share=percent(abs(mean) / outlook["staked"]["value"]),
    )
    text = tr(
        _VERDICTS[bool(play.stop_win), bool(play.stop_loss)],
        system=described(play),
        terms=listed(terms),
        good=good,
        stopped=stopped,
        broke=broke,
        average=average,
    )
    return text, [good, *([stopped] if play.stop_loss else []), broke, mean_text]


def fee_verdict(found: Comparison, play: SystemPlay | None) -> tuple[str, list[str]]:
    """What follows the verdict where a fee is, or could be, charged; and its chief figures."""
    outlook, other = found["outlook"], found["other_fee"]
    if not other:
        return "", []
    if other["fee"]:
        lead = tr("A card room also charges about {fee} a hand.", fee=dollars(other["fee"]))
    else:
        lead = tr(
            "That includes {fees} in fees, at {fee} a hand.",
            fees=money(outlook["fee"] * outlook["rounds_played"]["value"]).text,
            fee=dollars(outlook["fee"]),
        )
    has_goal, places = bool(play and play.stop_win), 1 if play else 2
    good, stopped, broke = (
        chance(end["value"], places).text
        for end in (other["reached" if has_goal else "ahead"], other["stopped"], other["broke"])
    )
    mean = other["mean"]["value"]
    mean_text = money(abs(mean)).text
    clauses = [
        tr(
            "reach your goal {good} of the time" if has_goal else "finish ahead {good} of the time",
            good=good,
        ),
        tr("stop at your loss limit {stopped}", stopped=stopped) if play and play.stop_loss else "",
        tr("go broke {broke}", broke=broke),
        tr("win {mean} on average" if mean > 0 else "lose {mean} on average", mean=mean_text),
    ]
    result_text = tr(
        "With that fee you {results}." if other["fee"] else "Without the fee you {results}.",
        results=listed([clause for clause in clauses if clause]),
    )
    return f"{lead} {result_text}", [good, broke, mean_text]


def caveat(found: Comparison) -> str:
    """What to say after the verdicts, if their figures are not exact."""
    quoted = filter(None, (found["outlook"], found["other_fee"]))
    if not (evenings := max(outlook["evenings"] for outlook in quoted)):
        return ""
    simulated = trn(
        "That is an estimate, from {n} simulated evening.",
        "That is an estimate, from {n} simulated evenings.",
        evenings,
    )
    if found["exact_to_come"]:
        return tr("That is a first estimate.")
    if found["outlook"]["evenings"]:
        return simulated
    return tr("Those last figures are estimates, from simulated evenings.")


def rule_of(play: SystemPlay) -> str:
    """The system's rule in words, with the details that the figures assume."""
    rules = [
        play.system.in_words,
        tr(
            "A push changes nothing. A stake is cut to the limit of {most} and to the bankroll, "
            "and the system goes on as if it had not been. Broke is having less than {least}.",
            most=dollars(play.game.bet[play.bet].maximum),
            least=dollars(play.least(play.bet)),
        ),
    ]
    if play.follow:
        first = tr(play.game.bet[play.bet].name)
        rules.append(
            tr("The first bet is on {bet}, and a tie leaves the side as it was.", bet=first)
        )
    if play.others(play.bet):
        rules.append(tr("Required bets are made at their minimum, and count in the result."))
    if play.fee:
        rules.append(tr("The fee is paid first, even on a push, and does not move the system."))
    return " ".join(rules)


def _columns(found: Comparison, play: SystemPlay | None, alone: str) -> dict[str, Outlook]:
    """Each compared evening's figures, by column heading. `alone` heads a lone column."""
    outlook, flat, other = found["outlook"], found["flat"], found["other_fee"]
    if play and flat:
        columns = {tr(play.system.name): outlook, tr(FLAT.name): flat}
        if other:
            columns[f"{tr(play.system.name)} · {_fee_heading(other)}"] = other
        return columns
    return {_fee_heading(each): each for each in (outlook, other)} if other else {alone: outlook}


def _fee_heading(outlook: Outlook) -> str:
    return tr("{fee} a hand", fee=dollars(outlook["fee"])) if outlook["fee"] else tr("No fee")


def evening_sheet(found: Comparison, play: SystemPlay | None) -> Sheet:
    """The chances and averages, beside those of flat betting and those at the other fee."""
    columns = _columns(found, play, tr("Value"))

    def row(name: str, cell: Callable[[Outlook], Figure]) -> list[SheetCell]:
        return [name, *map(cell, columns.values())]

    rows = [
        row(tr("Finish ahead"), lambda o: estimated(o["ahead"], chance)),
        row(tr("Finish level"), lambda o: estimated(o["level"], chance)),
        row(tr("Finish behind"), lambda o: estimated(o["behind"], chance)),
    ]
    if play and play.stop_win:
        rows.append(row(tr("Reach the goal"), lambda o: estimated(o["reached"], chance)))
    if play and play.stop_loss:
        rows.append(row(tr("Stop at the loss limit"), lambda o: estimated(o["stopped"], chance)))
    fees = []
    if any(outlook["fee"] for outlook in columns.values()):
        fees = [row(tr("Fees paid"), lambda o: money(o["fee"] * o["rounds_played"]["value"]))]
    rows += [
        row(tr("Go broke"), lambda o: estimated(o["broke"], chance)),
        row(tr("Average result"), lambda o: estimated(o["mean"], result)),
        *fees,
        row(tr("Average staked"), lambda o: estimated(o["staked"], money)),
        row(
            tr("Result as a share of that"),
            lambda o: share(o["mean"]["value"] / o["staked"]["value"], signed=True),
        ),
        row(
            tr("Average rounds played"),
            lambda o: estimated(o["rounds_played"], lambda rounds: number(rounds, 1)),
        ),
    ]
    caption = tr("The evening, worked out exactly")
    if evenings := max(outlook["evenings"] for outlook in columns.values()):
        caption = trn(
            "{n} simulated evening, with 95% intervals",
            "{n} simulated evenings, with 95% intervals",
            evenings,
        )
    return Sheet(caption, [tr("Measure"), *columns], rows)


def percentiles_sheet(found: Comparison, play: SystemPlay | None) -> Sheet:
    """What the unluckiest 1%, 5% and so on of evenings end at, or below."""
    columns = _columns(found, play, tr("End at or below"))
    rows: list[list[SheetCell]] = [
        [
            tr("{share}% of evenings", share=rank),
            *(estimated(outlook["percentiles"][at], amount) for outlook in columns.values()),
        ]
        for at, rank in enumerate(PERCENTILES)
    ]
    caption = tr(
        "From bad luck to good: they end at or below"
        if len(columns) > 1
        else "From bad luck to good"
    )
    return Sheet(caption, [tr("At least"), *columns], rows)


def distribution_sheets(found: Comparison) -> list[Sheet]:
    """The bins of each histogram, as sheets for CSV."""
    outlooks = {"Distribution": found["outlook"], "Flat betting’s distribution": found["flat"]}
    return [
        Sheet(
            caption,
            ["Above", "Up to", "Chance"],
            [[money(above), money(up_to), share(size)] for above, up_to, size in outlook["bins"]],
        )
        for caption, outlook in outlooks.items()
        if outlook
    ]
