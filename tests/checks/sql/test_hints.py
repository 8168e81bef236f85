import re
import tomllib
from pathlib import Path

import pytest

import grader
from grader.rules import rules_in

HINTS = tomllib.loads(Path(__file__).with_name("hints.toml").read_text("utf-8"))
EXAMPLES = [(solution, *it) for solution, examples in HINTS.items() for it in examples]


@pytest.mark.parametrize(("solution", "cause", "statement", "words"), EXAMPLES)
def test_a_hint_names_the_cause_in_both_languages(solution, cause, statement, words, question):
    report = grader.grade(question(solution), f"-- My answer\n{statement};")
    hint = report.hints[0]
    assert (report.passed, report.undecided, hint.id) == (False, False, cause)
    assert words in hint.text.en
    assert re.search("[\u0900-\u097f]", hint.text.hi)
    assert hint.line >= 2


def test_every_rule_has_an_example():
    assert {it.id for it in rules_in("grader.checks.sql.symptoms")} <= {it[1] for it in EXAMPLES}
