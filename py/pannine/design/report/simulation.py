"""The report's check of the exact edges, by dealing."""

from pannine.design.report.workings import SEED, Workings
from pannine.sheets.display import Block
from pannine.sheets.studies.simulation import simulation_sheet
from pannine.studies.simulation import errors_off
from pannine.studies.wording import listed

_MOST_APART = 3  # standard errors


def _far(workings: Workings) -> list[str]:
    run = workings.simulation
    return [
        odds.bet.name
        for key, odds in workings.scenario.odds.items()
        if abs(errors_off(odds, run["means"][key][-1], run["rounds"])) > _MOST_APART
    ]


def verdict(workings: Workings) -> str:
    """Whether the dealt rounds agree with the exact edges, in a sentence."""
    dealt = f"In {workings.simulation['rounds']:,} simulated rounds"
    if far := _far(workings):
        return f"{dealt}, {listed(far)} came more than {_MOST_APART} standard errors from exact."
    return f"{dealt}, every bet came within {_MOST_APART} standard errors of its exact edge."


def section(workings: Workings) -> list[Block]:
    """The dealt results beside the exact ones, and whether they agree."""
    why = (
        " Chance does that to about one bet in 370. So can a rare large pay, or a small shoe, in "
        "which the cut card moves the edge."
    )
    return [
        (
            f"Whole shoes were shuffled, with the seed “{SEED}”, and dealt card by card. Results "
            "are the player’s, per unit staked. Standard errors come from the exact variance."
        ),
        simulation_sheet(workings.scenario, workings.simulation),
        verdict(workings) + (why if _far(workings) else ""),
    ]
