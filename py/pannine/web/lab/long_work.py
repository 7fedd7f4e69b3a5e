"""How a job and its inputs reach the worker."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from pannine.links.setups import read_setup, setup_pairs
from pannine.web.lab.fields import Inputs, Texts, inputs_at
from pannine.web.lab.part import Work
from pannine.web.worker import jobs


def request(work: Work, inputs: Inputs) -> str:
    """The message that starts a job. The setup travels as it does in a link."""
    scenario, numbers, words = inputs
    where = {"module": work.steps.__module__, "name": work.steps.__name__}
    setup = setup_pairs(scenario.setup)
    return jobs.request(steps, **where, setup=setup, numbers=numbers, words=words)


def steps(
    module: str, name: str, setup: Texts, numbers: Mapping[str, int], words: Texts
) -> Iterator[jobs.JobStep]:
    """What the worker does with `request`."""
    yield from getattr(import_module(module), name)(inputs_at(read_setup(setup), numbers, words))
