"""Whether counting cards beats a bet: the best count, and what it wins after its costs."""

import htpy as h

from pannine.links.setups import table_link
from pannine.modes.training import Counted
from pannine.odds.card_count import Count, parse_tags, parse_trigger, signed, spell_tags, tag_groups
from pannine.odds.progress import Progress
from pannine.rules.language import tr, translatable
from pannine.rules.money import DOLLAR, dollars, write_hundredths
from pannine.sheets.display import on_page
from pannine.sheets.sheet import Figure, Sheet, estimated, money, result, share
from pannine.sheets.studies import counts as count_sheets
from pannine.studies.counts import dealt, finder, prospects
from pannine.studies.counts.finder import Findings
from pannine.studies.counts.ratings import CountRating, Rating, count_of
from pannine.studies.counts.subject import Subject, most_promising_bet, require_countable
from pannine.studies.counts.verdicts import (
    how_to_count,
    is_refused,
    trip_sentences,
    verdict,
    why_no_tags,
)
from pannine.web.kit.widgets import button, note
from pannine.web.lab.fields import (
    FieldError,
    Inputs,
    NumberField,
    WordField,
    blaming,
    stake_field,
    whole_field,
)
from pannine.web.lab.part import LabPart, Tab
from pannine.web.lab.parts import count_charts, every_round
from pannine.web.lab.runner import dated, progress, runner
from pannine.web.lab.state import LabState
from pannine.web.lab.study import DatedResult, GameStudy, JobSpec
from pannine.web.lab.widgets import (
    answer,
    choices,
    entry,
    folding,
    headline,
    held_jackpot,
    panel,
    sentences,
    side_by_side,
    table_button,
)
from pannine.web.worker.jobs import JobSteps

# With bets in fewer shoes than this, an interval from the normal curve is only a rough guide.
_ENOUGH_SHOES = 30

# What the fields come to


def counted_bet(study: GameStudy) -> str:
    """The key of the bet that was chosen, or else of the likeliest to be worth counting."""
    return study.form.inputs.words["bet"] or most_promising_bet(study.form.standard)


def count_in_view(study: GameStudy) -> Count | None:
    """The count that is shown for the present fields, once it is known."""
    search, shown, game = _search(study.form.inputs), study.shown("counting"), study.scenario.game
    if not game.by_points(game.bet[counted_bet(study)]):
        return None
    if search.tags and search.trigger is not None:
        return Count(search.tags, search.trigger)
    rating = _rating(shown) if shown and not shown.changed else None
    return rating and count_of(rating)


def _search(inputs: Inputs) -> finder.Search:
    tags, trigger = inputs.words["tags"], inputs.words["trigger"]
    return finder.Search(
        tags=parse_tags(tags) if tags else None, trigger=int(trigger) if tags and trigger else None
    )


def _habits(inputs: Inputs) -> prospects.Habits:
    numbers = inputs.numbers
    return prospects.Habits(
        numbers["wager"],
        numbers["pace"],
        numbers["risk"] / 10_000,
        every_round.stakes_of(inputs),
        numbers["hours"],
    )


def _money_of(inputs: Inputs, rating: Rating) -> prospects.Prospects:
    return prospects.prospects(inputs.scenario, inputs.words["bet"], rating, _habits(inputs))


def _place_in_view(shown: DatedResult) -> int:
    """The place, among the counts found, of the level asked for or else of the one to learn."""
    findings: Findings = shown.value
    levels, level = findings["levels"], shown.inputs.numbers["level"]
    return levels.index(level) if level in levels else findings["chosen"]


def _rating(shown: DatedResult) -> CountRating | None:
    findings: Findings = shown.value
    return findings["counts"][_place_in_view(shown)] if findings["counts"] else None


# The jobs


def _find(inputs: Inputs) -> JobSteps:
    scenario, numbers, words = inputs
    search, samples = _search(inputs), numbers["samples"]
    return finder.find(scenario, words["bet"], scenario.cut, search, inputs.seed, samples)


def _rate_every_bet(inputs: Inputs) -> JobSteps:
    scenario, ratings = inputs.scenario, {}
    keys = [bet.key for bet in scenario.game.bets if not count_charts.too_slow(scenario.game, bet)]
    for place, key in enumerate(keys):
        for _, rating in finder.rate_perfect_counter(scenario, key, scenario.cut, inputs.seed):
            ratings[key] = rating
            yield Progress(place / len(keys))
    yield Progress(1, ratings)


def _deal(inputs: Inputs) -> JobSteps:
    scenario, numbers, words = inputs
    count, shoes = Count(parse_tags(words["tags"]), int(words["trigger"])), numbers["shoes"]
    for done, found in dealt.rate_by_dealing(
        scenario, words["bet"], scenario.cut, count, inputs.seed, shoes
    ):
        yield Progress(done, found if found and found["shoes"] >= dealt.LEAST_SHOES else None)


def _require_countable(inputs: Inputs) -> None:
    with blaming("samples"):
        require_countable(inputs.scenario)
    if inputs.words["trigger"] and not inputs.words["tags"]:
        raise FieldError(tr("A trigger belongs to a count: give its tags too."), ("trigger",))


def _require_rateable(inputs: Inputs) -> None:
    _require_countable(inputs)
    game = inputs.scenario.game
    if (bet := game.bet.get(inputs.words["bet"])) and count_charts.too_slow(game, bet):
        with blaming("samples"):
            Subject(inputs.scenario, bet.key)  # it says why not


def _bet_implied(study: GameStudy) -> dict[str, str]:
    return {"bet": counted_bet(study)}


def _count_implied(study: GameStudy) -> dict[str, str]:
    count = count_in_view(study)
    spelled = {"tags": spell_tags(count.tags), "trigger": str(count.trigger)} if count else {}
    return _bet_implied(study) | spelled


# The page


def view(lab: LabState) -> h.Node:
    """The best count for one bet and what it wins; then ways to try it, and the exact effects."""
    study = lab.study
    shown, bet = study.shown("counting"), counted_bet(study)
    names = {bet.key: tr(bet.name) for bet in study.scenario.game.bets}
    return [
        choices(tr("Bet to count"), "bet", names, bet) if len(names) > 1 else None,
        _job_in_brief(study),
        dated(study, shown, _answer(study, shown), shown and _findings(lab, shown)),
        _own_count(study),
        _survey(study),
        _check(study, shown),
        count_charts.removal_panel(study.scenario, bet),
    ]


def sheets(lab: LabState) -> list[Sheet]:
    """The findings, with whatever else was worked out for the same table."""
    study = lab.study
    shown = study.shown("counting")
    if shown is None:
        return count_charts.effect_sheets(study.scenario)
    findings, rating, found = shown.value, _rating(shown), [_comparison(shown)]
    if rating:
        found += [count_sheets.tags_sheet(findings), count_sheets.by_true_count_sheet(rating)]
    found.append(count_sheets.by_cut_sheet(findings["perfect"], rating))
    survey = study.shown("survey")
    if survey and not survey.changed and not shown.changed:
        found.append(_survey_sheet(survey))
    return found + count_charts.effect_sheets(shown.inputs.scenario)


def _comparison(shown: DatedResult) -> Sheet:
    scenario, _, words = shown.inputs
    return count_sheets.counts_sheet(scenario, words["bet"], shown.value, _habits(shown.inputs))


def _survey_sheet(shown: DatedResult) -> Sheet:
    return count_sheets.survey_sheet(shown.inputs.scenario, shown.value, _habits(shown.inputs))


def _job_in_brief(study: GameStudy) -> h.Node:
    """The search's progress and Cancel at the top, since its own fields are far down the page."""
    job = study.jobs.get("counting")
    if job is None or job.state in {"done", "outdated"}:
        return None
    again = h.button("#lab-again.button", form="lab-runner-counting")[tr("Search again")]
    return h.div(".lab-brief")[
        progress(job), button(tr("Cancel"), "lab.stop") if job.running else again
    ]


def _answer(study: GameStudy, shown: DatedResult | None) -> h.Element:
    """The verdict, which is withheld while the search's figures are still moving."""
    if shown is None or (study.running("counting") and not shown.changed):
        name = tr(study.scenario.game.bet[counted_bet(study)].name)
        if study.running("counting"):
            return answer(tr("Working out what counting {bet} can win…", bet=name))
        waiting = tr("A search will tell, for {bet}.", bet=name)
        return answer(study.problems("counting").get("samples", waiting))
    inputs, rating = shown.inputs, _rating(shown)
    game, key = inputs.scenario.game, inputs.words["bet"]
    best = rating or shown.value["perfect"]
    lead, reason = verdict(game, key, best, _money_of(inputs, best))
    return answer(sentences(lead, reason, "" if rating else why_no_tags(game.bet[key])), lead)


def _findings(lab: LabState, shown: DatedResult) -> h.Node:
    """The money and the count. After a "No", the count waits until it is asked for."""
    findings: Findings = shown.value
    inputs, rating = shown.inputs, _rating(shown)
    best = rating or findings["perfect"]
    refused = is_refused(best, _money_of(inputs, best))
    card = rating and _card(shown, rating, worth_learning=not refused)
    cut = count_charts.cut_chart(findings["perfect"], rating, inputs.scenario.cut)
    details = [
        side_by_side(
            rating and panel(h.h3[tr("Edge by true count")], count_charts.true_count_chart(rating)),
            panel(h.h3[tr("Gain by depth of cut")], cut),
        ),
        panel(
            on_page(_comparison(shown)),
            rating and on_page(count_sheets.tags_sheet(findings)),
            note(_small_print(findings, inputs)),
        ),
    ]
    if refused:
        label = tr("The count and its figures, all the same")
        return [_money(lab.study, shown), folding(lab.unfolded, "count", label, card, details)]
    return [side_by_side(card, _money(lab.study, shown)), details]


def _card(shown: DatedResult, rating: CountRating, *, worth_learning: bool) -> h.Element:
    findings: Findings = shown.value
    inputs, count = shown.inputs, count_of(rating)
    levels = {str(level): count_sheets.level_name(level) for level in findings["levels"]}
    level = findings["levels"][_place_in_view(shown)]
    trainer = table_link(
        inputs.scenario.setup,
        count=Counted(inputs.words["bet"], *count),
        wager=inputs.numbers["wager"] // DOLLAR,
    )
    return h.div(".lab-panel.lab-count")[
        choices(tr("Level"), "level", levels, str(level)) if len(levels) > 1 else None,
        _pocket_card(inputs, count),
        h.div(".buttons")[
            table_button(tr("Train at the table"), trainer, primary=worth_learning),
            button(tr("Print card"), "lab.print", "card"),
        ],
    ]


def _pocket_card(inputs: Inputs, count: Count) -> h.Element:
    """All that a counter needs to know, the size of a bank card on paper."""
    game, key = inputs.scenario.game, inputs.words["bet"]
    return h.div(".pocket-card", data_testid="pocket-card")[
        h.p[
            h.b[tr("{bet} at {count}", bet=tr(game.bet[key].name), count=signed(count.trigger))],
            " ",
            h.span[
                tr("{game} · {decks}-deck shoe", game=tr(game.name), decks=inputs.scenario.decks)
            ],
        ],
        h.dl[(h.div[h.dt[tag], " ", h.dd[ranks], " "] for tag, ranks in tag_groups(game, count))],
        h.p[how_to_count(game, key, count)],
    ]


def _money(study: GameStudy, shown: DatedResult) -> h.Element:
    inputs, rating = shown.inputs, _rating(shown) or shown.value["perfect"]
    prospect, bet = _money_of(inputs, rating), inputs.scenario.game.bet[inputs.words["bet"]]
    stake = {"wager": str(bet.maximum // DOLLAR)} if bet.minimum < bet.maximum else {}
    hints = {"fee": tr("none"), "hours": tr("of a trip"), "pace": "", "risk": ""}
    form, trip = study.form, trip_sentences(prospect, _habits(inputs))
    edge, bankroll, in_dollars = rating["edge"], prospect.bankroll, count_sheets.whole_dollars
    small_print = sentences(
        tr(
            "The hour is after {cost} lost on every round’s stakes and on fees.",
            cost=money(prospect.cost).text,
        )
        if prospect.every_round
        else tr("A casino may not let you sit out."),
        tr("This table’s limit on {bet} is {most}.", bet=tr(bet.name), most=dollars(bet.maximum))
        if prospect.wager > bet.maximum
        else "",
        tr("The deviation is that of one hour. Small figures are 95% intervals."),
    )
    return panel(
        headline(
            {
                tr("Rounds bet"): estimated(rating["share"], lambda value: share(value, 1)),
                tr("Edge when betting"): estimated(edge, share) if edge else Figure(tr("none"), ()),
                tr("Units per 100"): count_sheets.units(rating["gain"]),
                tr("Result an hour"): estimated(prospect.hourly, result),
                tr("Standard deviation"): estimated(prospect.deviation, in_dollars),
                tr("Bankroll"): estimated(bankroll, in_dollars)
                if bankroll
                else Figure(tr("none will do"), ()),
            }
        ),
        h.p(data_testid="lab-trip")[sentences(*trip)] if trip else None,
        h.div(".lab-entries")[
            (entry(form, name, form.problems, hint) for name, hint in stake.items()),
            every_round.entries(form),
            (entry(form, name, form.problems, hint) for name, hint in hints.items()),
        ],
        note(small_print),
    )


def _small_print(findings: Findings, inputs: Inputs) -> str:
    scenario = inputs.scenario
    return sentences(
        tr(
            "A count’s level is its largest tag allowed. The perfect counter knows the exact edge "
            "of every round. All are rated on {samples} samples that had no part in choosing them.",
            samples=f"{findings['tries']:,}",
        ),
        tr("A count begins at a shuffle, so the cards removed are left in the shoe here.")
        if scenario.cards_gone
        else "",
        held_jackpot(scenario),
        tr("Perfect play is that of a full shoe, for the most that the counter may stake.")
        if scenario.plays_perfectly
        else "",
    )


def _own_count(study: GameStudy) -> h.Element:
    form, problems = study.form, study.problems("counting")
    hints = {"tags": "0 1 1 1 1 1 0 0 -1 -1", "trigger": tr("the best"), "samples": ""}
    hints["seed"] = form.inputs.seed
    typed = form.typed["tags"] or form.typed["trigger"]
    head = h.div(".lab-panel-head")[
        h.h3[tr("Rate a count of your own")],
        typed and button(tr("Find the best instead"), "lab.own-count"),
    ]
    entries = [entry(form, name, problems, hint) for name, hint in hints.items()]
    return runner(study, "counting", tr("Rate it") if typed else tr("Search"), entries, head)


def _survey(study: GameStudy) -> h.Node:
    shown = study.shown("survey")
    if len(study.scenario.game.bets) < 2:
        return None
    if shown and not shown.changed:
        return panel(on_page(_survey_sheet(shown)))
    job = study.jobs.get("survey")
    if job is None or job.state not in {"running", "failed"}:
        return None
    return panel(h.h3[tr("A perfect counter on every bet")], progress(job))


def _check(study: GameStudy, shown: DatedResult | None) -> h.Node:
    rating = _rating(shown) if shown and not shown.changed else None
    if rating is None:
        return None
    found = study.shown("dealing")
    lead: list[h.Node] = [h.h3[tr("Check it by dealing")]]
    if found and not found.changed:
        lead.append(on_page(count_sheets.dealt_sheet(found.value, rating)))
        if found.value["shoes_bet"] < _ENOUGH_SHOES:
            lead.append(note(tr("Too few shoes had a bet to trust the intervals of those dealt.")))
    else:
        lead.append(
            note(tr("Deal real shoes, keep this count, and price every bet that it makes."))
        )
    shoes = entry(study.form, "shoes", study.problems("dealing"))
    return runner(study, "dealing", tr("Deal the shoes"), shoes, lead)


_COUNT = ("bet", "tags", "trigger", "seed")
_FULL_SHOE = ("seen", "stake", "fee", "bank")  # of the setup, what no search depends on

PART = LabPart(
    "counting",
    Tab.COUNTING,
    translatable("Find a count"),
    translatable("Can it be beaten?"),
    view,
    sheets,
    fields={
        "shoes": whole_field(translatable("Shoes"), dealt.LEAST_SHOES, dealt.MOST_SHOES, 200),
        "samples": whole_field(
            translatable("Most samples"), finder.LEAST_TRIES, finder.MOST_TRIES, finder.MOST_TRIES
        ),
        "level": whole_field(translatable("Level"), 0, finder.HIGHEST_LEVEL, 0),
        "wager": NumberField(
            translatable("Stake when good, $"),
            0,
            prospects.parse_wager,
            lambda cents: str(cents // DOLLAR or ""),
        ),
        "risk": NumberField(
            translatable("Risk of ruin, %"),
            100 * prospects.USUAL_RISK,
            prospects.parse_risk,
            write_hundredths,
        ),
        "tags": WordField(
            translatable("Tags, ace to ten"),
            lambda text: text.strip() and spell_tags(parse_tags(text)),
        ),
        "trigger": WordField(
            translatable("Trigger"), lambda text: text.strip() and str(parse_trigger(text))
        ),
    },
    jobs={
        "counting": JobSpec(
            _find,
            (*_COUNT, "samples"),
            _FULL_SHOE,
            True,
            _require_rateable,
            _bet_implied,
            lambda found: {"samples": str(found["tries"])},
        ),
        "survey": JobSpec(_rate_every_bet, ("seed",), _FULL_SHOE, True, _require_countable),
        "dealing": JobSpec(
            _deal,
            (*_COUNT, "shoes"),
            _FULL_SHOE,
            False,
            _require_countable,
            _count_implied,
            lambda found: {"shoes": str(found["shoes"])},
        ),
    },
    actions={
        "own-count": lambda lab, _: lab.study.form.reset(("tags", "trigger")),
        "stop": lambda lab, _: lab.study.cancel("counting"),
    },
    starts=lambda _lab: ("counting", "survey"),
    stakes=every_round.in_export,
    setup_fields=lambda form: ["fee", *map(stake_field, form.standard.bets)],
    link_keys=every_round.link_keys,
    after_link=every_round.take_from_link,
)
