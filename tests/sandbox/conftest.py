from textwrap import dedent

import pytest

from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import RunResult
from grader.sandbox.plan import Plan, Run


@pytest.fixture(scope="session")
def run():
    """Run a program once in the real sandbox. Options other than `input` are the plan's."""

    def run(source, input=(), **options):
        observation = default_sandbox().run(
            dedent(source), Plan((Run(input=tuple(input)),), **options)
        )
        return observation.runs[0] if observation.runs else RunResult(stop=observation.refusal)

    return run
