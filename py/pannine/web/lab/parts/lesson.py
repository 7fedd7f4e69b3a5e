"""What a class plays, and the page on expected value that is printed for it."""

import htpy as h

from pannine.modes.lesson import Lesson
from pannine.odds.figures import percent
from pannine.odds.formula import FORMULA_TERMS, formula_return, has_formula_pays
from pannine.odds.jackpot import in_thousands
from pannine.odds.tally import BetOdds
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.sheets.display import on_page
from pannine.sheets.returns import return_sheet
from pannine.sheets.sheet import money
from pannine.studies.scenario import Scenario
from pannine.web.lab.fields import Inputs
from pannine.web.lab.widgets import describe, rounds_of


def lesson_of(inputs: Inputs) -> Lesson:
    """The bet that each student makes, and for how many rounds."""
    bet = inputs.words["bet"] or inputs.scenario.game.headline_bet.key
    return Lesson(bet, inputs.numbers["class"])


def code_of(inputs: Inputs) -> str:
    """The class's code, from which each student's seed is made."""
    return inputs.words["code"] or inputs.seed


def lesson_odds(inputs: Inputs) -> BetOdds:
    """The odds of the lesson's bet from a full shoe, by basic strategy."""
    return Scenario.of(inputs.scenario.setup).odds[lesson_of(inputs).bet]


def handout(inputs: Inputs) -> h.Element:
    """One page on expected value, which only paper shows."""
    scenario, odds, rounds = (
        Scenario.of(inputs.scenario.setup),
        lesson_odds(inputs),
        lesson_of(inputs).rounds,
    )
    values = {
        "bet": tr(odds.bet.name),
        "stake": dollars(odds.bet.minimum),
        "rounds": rounds_of(rounds),
        "exact": percent(odds.ev, signed=True),
        "back": money((1 + odds.ev) * 100 * DOLLAR).text,
    }
    tasks = [
        tr(
            "Open the class’s link, enter your number or name, and play {rounds} of {stake} on "
            "{bet}. What is your result? What is it as a share of all that you staked?",
            **values,
        ),
        tr(
            "Check one line of the table: multiply its net pay by its probability. Then add up "
            "the last column. What result does that lead you to expect from {rounds}?",
            **values,
        ),
        tr(
            "Look at the class’s chart. How many are ahead after {rounds}, and how many after "
            "10,000? Why does the band narrow?",
            **values,
        ),
        tr(
            "A friend is ahead after {rounds}, and says that the bet is a good one. What do you "
            "answer?",
            **values,
        ),
    ]
    formula = None
    if odds.bet.progressive and has_formula_pays(scenario.game):
        formula = tr(
            "The jackpot moves, so the published return is a formula: {terms}jackpot, in thousands "
            "of dollars, for a full {decks}-deck shoe. Here that is {terms}{thousands} = {result}.",
            terms=FORMULA_TERMS,
            decks=scenario.game.default_decks,
            thousands=in_thousands(scenario.jackpot),
            result=percent(formula_return(scenario.jackpot)),
        )
        tasks.insert(
            2,
            tr(
                "By the formula, how large must the jackpot be for a return of 100%? Would you "
                "then expect to be ahead after {rounds}?",
                **values,
            ),
        )
    return h.section(".lab-lesson", data_testid="lesson")[
        h.h3[tr("Expected value: what is {bet} worth?", **values)],
        h.p[describe(scenario), " · ", tr("Class code: {code}", code=code_of(inputs))],
        h.p[
            tr(
                "A bet’s expected value is each result times its probability, all added up. It is "
                "what the bet averages in the long run. For {bet} it is {exact} of the stake: of "
                "every $100 staked, {back} comes back.",
                **values,
            )
        ],
        # Enough places for a student's product to agree with the last column, even for a jackpot.
        on_page(return_sheet(odds, with_net=True, places=10)._replace(layout="")),
        formula and h.p[formula],
        h.ol[(h.li[task] for task in tasks)],
    ]
