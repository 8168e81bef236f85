from textwrap import dedent

import pytest

from grader.authoring.draft.from_program import draft
from grader.text import say


@pytest.fixture(scope="session")
def drafted():
    """Draft a program, with data files given as text or bytes."""

    def run(program, files=None, **options):
        files = {k: it.encode() if isinstance(it, str) else it for k, it in (files or {}).items()}
        return draft(dedent(program).lstrip(), say("Title"), files=files, **options)

    return run
