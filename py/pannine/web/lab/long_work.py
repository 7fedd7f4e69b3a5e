"""How a job and its inputs reach the worker."""

from collections.abc import Callable, Mapping
from importlib import import_module

from pannine.links.setups import read_setup, setup_pairs
from pannine.web.lab.fields import Inputs, Texts, inputs_at
from pannine.web.worker import jobs


def request(steps: Callable[[Inputs], jobs.JobSteps], inputs: Inputs) -> str:
    """The message that starts a job. The setup travels as it does in a link."""
    scenario, numbers, words = inputs
    where = {"module": steps.__module__, "name": steps.__name__}
    setup = setup_pairs(scenario.setup)
    return jobs.request(run, **where, setup=setup, numbers=numbers, words=words)


def run(
    module: str, name: str, setup: Texts, numbers: Mapping[str, int], words: Texts
) -> jobs.JobSteps:
    """Rebuild the inputs of a `request` in the worker, and take the job's steps."""
    yield from getattr(import_module(module), name)(inputs_at(read_setup(setup), numbers, words))
