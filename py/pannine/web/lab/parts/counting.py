"""Can it be beaten?"""

import htpy as h

from pannine.odds.card_count import Count, signed, tag_groups
from pannine.rules.money import DOLLAR, dollars
from pannine.studies.counts.finder import Findings
from pannine.studies.counts.ratings import CountRating, count_of
from pannine.studies.counts.verdicts import how_to_count, verdict, why_no_tags
from pannine.web.lab import table_links
from pannine.web.lab.fields import Inputs
from pannine.web.lab.parts import count_sheets, removal
from pannine.web.lab.parts.count_sheets import money_of, whole_dollars
from pannine.web.lab.runner import dated, progress, runner
from pannine.web.lab.sheets import Figure, Sheet, estimated, result, share, sheet_table
from pannine.web.lab.state import Lab
from pannine.web.lab.study import DatedResult, GameStudy, place_in_view
from pannine.web.lab.widgets import (
    answer,
    button,
    choices,
    entry,
    headline,
    note,
    panel,
    side_by_side,
)

QUESTION = "Can it be beaten?"
UNASKED: tuple[str, ...] = ("counting", "survey")

# With bets in fewer shoes than this, an interval from the normal curve is only a rough guide.
_ENOUGH_SHOES = 30


def view(lab: Lab) -> h.Node:
    """The best count for one bet and what it wins; then ways to try it, and the exact effects."""
    study = lab.study
    shown, bet = study.shown("counting"), study.counted_bet
    names = {bet.key: bet.name for bet in study.scenario.game.bets}
    return [
        choices("Bet to count", "bet", names, bet) if len(names) > 1 else None,
        _job_in_brief(study),
        dated(shown, answer(_answer(study, shown)), shown and _findings(study, shown)),
        _own_count(study),
        _survey(study),
        _check(study, shown),
        removal.view(study.scenario, bet),
    ]


def sheets(lab: Lab) -> list[Sheet]:
    """The findings, with whatever else was worked out for the same table."""
    study = lab.study
    shown = study.shown("counting")
    if shown is None:
        return removal.sheets(study.scenario)
    findings, inputs, rating = shown.value, shown.inputs, _rating(shown)
    found = [count_sheets.comparison(findings, inputs)]
    if rating:
        found += [count_sheets.tags(findings), count_sheets.by_true_count(rating)]
    found.append(count_sheets.by_cut(findings["perfect"], rating))
    survey = study.shown("survey")
    if survey and not survey.changed and not shown.changed:
        found.append(count_sheets.survey(survey.value, survey.inputs))
    return found + removal.sheets(inputs.scenario)


def _rating(shown: DatedResult) -> CountRating | None:
    findings: Findings = shown.value
    return findings["counts"][place_in_view(findings, shown.inputs)] if findings["counts"] else None


def _job_in_brief(study: GameStudy) -> h.Node:
    """The search's own fields are far down the page, so its progress and Cancel are here too."""
    job = study.jobs.get("counting")
    if job is None or job.state in {"done", "outdated"}:
        return None
    again = h.button("#lab-again.button", form="lab-runner-counting")["Search again"]
    return h.div(".lab-brief")[
        progress(job, "counting"), button("Cancel", "stop") if job.running else again
    ]


def _answer(study: GameStudy, shown: DatedResult | None) -> h.Node:
    """No verdict is given while the figures are still moving."""
    if shown is None or (study.running("counting") and not shown.changed):
        name = study.scenario.game.bet[study.counted_bet].name
        if study.running("counting"):
            return f"Working out what counting {name} can win…"
        return study.problems("counting").get("samples", f"A search will tell, for {name}.")
    inputs, rating = shown.inputs, _rating(shown)
    game, key = inputs.scenario.game, inputs.words["bet"]
    best, who = (rating, "This count") if rating else (shown.value["perfect"], "A perfect counter")
    lead, reason = verdict(game, key, best, money_of(inputs, best), who)
    return [h.strong[lead], f" {reason}", not rating and f" {why_no_tags(game.bet[key])}"]


def _findings(study: GameStudy, shown: DatedResult) -> h.Node:
    findings: Findings = shown.value
    inputs, rating = shown.inputs, _rating(shown)
    cut = count_sheets.cut_chart(findings["perfect"], rating, inputs.numbers["cut"])
    return [
        side_by_side(rating and _card(shown, rating), _money(study, shown)),
        side_by_side(
            rating and panel(h.h3["Edge by true count"], count_sheets.true_count_chart(rating)),
            panel(h.h3["Gain by depth of cut"], cut),
        ),
        panel(
            sheet_table(count_sheets.comparison(findings, inputs)),
            rating and sheet_table(count_sheets.tags(findings)),
            note(_small_print(findings, inputs)),
        ),
    ]


def _card(shown: DatedResult, rating: CountRating) -> h.Element:
    findings: Findings = shown.value
    inputs, count = shown.inputs, count_of(rating)
    levels = {str(level): f"Level {level}" for level in findings["levels"]}
    level = findings["levels"][place_in_view(findings, inputs)]
    return h.div(".lab-panel.lab-count")[
        choices("Level", "level", levels, str(level)) if len(levels) > 1 else None,
        pocket_card(inputs, count),
        h.div(".buttons")[
            h.a(".button.primary", href=table_links.trainer(inputs, inputs.words["bet"], count))[
                "Train at the table"
            ],
            button("Track a shoe", "part", "tracker"),
            button("Print card", "print-card"),
        ],
    ]


def pocket_card(inputs: Inputs, count: Count) -> h.Element:
    """All that a counter needs to know, the size of a bank card on paper."""
    game, key = inputs.scenario.game, inputs.words["bet"]
    return h.div(".pocket-card", data_testid="pocket-card")[
        h.p[
            h.b[f"{game.bet[key].name} at {signed(count.trigger)}"],
            " ",
            h.span[f"{game.name} · {inputs.scenario.decks}-deck shoe"],
        ],
        h.dl[(h.div[h.dt[tag], " ", h.dd[ranks], " "] for tag, ranks in tag_groups(game, count))],
        h.p[how_to_count(game, key, count)],
    ]


def _money(study: GameStudy, shown: DatedResult) -> h.Element:
    inputs, rating = shown.inputs, _rating(shown) or shown.value["perfect"]
    prospect, bet = money_of(inputs, rating), inputs.scenario.game.bet[inputs.words["bet"]]
    nothing = Figure("none", ())
    fields = {"wager": str(bet.maximum // DOLLAR)} if bet.minimum < bet.maximum else {}
    paid = "No bet is required, so the counter sits out the other rounds."
    if prospect.required:
        paid = (
            f"The hour is after {dollars(round(prospect.cost), exact=True)} lost on required bets."
        )
    if prospect.wager > bet.maximum:
        paid += f" This table’s limit on {bet.name} is {dollars(bet.maximum)}."
    return panel(
        headline(
            {
                "Rounds bet": estimated(rating["share"], lambda value: share(value, 1)),
                "Edge when betting": estimated(rating["edge"], share)
                if rating["edge"]
                else nothing,
                "Units per 100": count_sheets.units(rating["gain"]),
                "Result an hour": estimated(prospect.hourly, result),
                "Standard deviation": estimated(prospect.deviation, whole_dollars),
                "Bankroll": estimated(prospect.bankroll, whole_dollars)
                if prospect.bankroll
                else Figure("none will do", ()),
            }
        ),
        h.div(".lab-entries")[
            (
                entry(study.form, name, study.form.problems, hint)
                for name, hint in {**fields, "pace": "", "risk": ""}.items()
            )
        ],
        note(f"{paid} The deviation is that of one hour. Small figures are 95% intervals."),
    )


def _small_print(findings: Findings, inputs: Inputs) -> str:
    scenario = inputs.scenario
    text = (
        "A count’s level is its largest tag allowed. The perfect counter knows the exact edge of "
        f"every round. All are rated on {findings['tries']:,} samples that had no part in choosing "
        "them."
    )
    if scenario.cards_gone:
        text += " A count begins at a shuffle, so the cards removed are left in the shoe here."
    if scenario.game.progressive:
        text += f" The jackpot is held at {dollars(scenario.jackpot)}."
    if scenario.plays_perfectly:
        text += " Perfect play is that of a full shoe, for the most that the counter may stake."
    return text


def _own_count(study: GameStudy) -> h.Element:
    fields = {"tags": "0 1 1 1 1 1 0 0 -1 -1", "trigger": "the best", "samples": "", "seed": ""}
    typed = study.form.typed["tags"] or study.form.typed["trigger"]
    head = h.div(".lab-panel-head")[
        h.h3["Rate a count of your own"], typed and button("Find the best instead", "own-count")
    ]
    return runner(study, "counting", "Rate it" if typed else "Search", fields, head)


def _survey(study: GameStudy) -> h.Node:
    shown = study.shown("survey")
    if len(study.scenario.game.bets) < 2:
        return None
    if shown and not shown.changed:
        return panel(sheet_table(count_sheets.survey(shown.value, shown.inputs)))
    job = study.jobs.get("survey")
    if job is None or job.state not in {"running", "failed"}:
        return None
    return panel(h.h3["A perfect counter on every bet"], progress(job, "survey"))


def _check(study: GameStudy, shown: DatedResult | None) -> h.Node:
    rating = _rating(shown) if shown and not shown.changed else None
    if rating is None:
        return None
    dealt = study.shown("dealing")
    lead: list[h.Node] = [h.h3["Check it by dealing"]]
    if dealt and not dealt.changed:
        lead.append(sheet_table(count_sheets.dealt(dealt.value, rating)))
        if dealt.value["shoes_bet"] < _ENOUGH_SHOES:
            lead.append(note("Too few shoes had a bet to trust the intervals of those dealt."))
    else:
        lead.append(note("Deal real shoes, keep this count, and price every bet that it makes."))
    return runner(study, "dealing", "Deal the shoes", {"shoes": ""}, lead)
