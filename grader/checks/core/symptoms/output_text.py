"""One mark, number or line of the output differs."""

import re

from grader.checks.core.evidence import Evidence
from grader.checks.core.lines import tokens_of
from grader.checks.core.quoting import code, first_difference
from grader.checks.core.symptoms.numbers import numbers_of
from grader.checks.core.symptoms.output_layout import lines_always
from grader.rules import rule
from grader.text import Text, say

_MARKS = re.compile(r"[^\w\s]")


@rule()
def number_format(evidence: Evidence) -> Text | None:
    if not evidence.always(lambda it: (pair := numbers_of(it)) and pair[0] == pair[1]):
        return None
    expected, actual = evidence.failure.printed_numbers() or ("", "")
    return say(
        "The number is right, but the task writes it as `{expected}`, not `{actual}`.",
        expected=code(expected),
        actual=code(actual),
    )


@rule()
def output_number(evidence: Evidence) -> Text | None:
    if not lines_always(evidence, lambda wanted, _: " " in wanted) or not evidence.always(
        numbers_of
    ):
        return None
    expected, actual = evidence.failure.printed_numbers() or ("", "")
    return say(
        "Only the number differs: `{actual}` is not `{expected}`.",
        expected=code(expected),
        actual=code(actual),
    )


@rule()
def output_punctuation(evidence: Evidence) -> Text | None:
    found = lines_always(evidence, lambda one, other: tokens_of(one) == tokens_of(other) != [])
    if found is None:
        return None
    at = first_difference(*found)
    wanted, got = (
        code(it[at:].lstrip()[:1]) if _MARKS.match(it[at:].lstrip()) else "" for it in found
    )
    if wanted == got:
        return None
    if not got:
        return say("The words are right, but a `{mark}` is missing.", mark=wanted)
    if not wanted:
        return say("The words are right, but there is an extra `{mark}`.", mark=got)
    return say(
        "The words are right, but `{got}` stands in place of `{mark}`.", mark=wanted, got=got
    )
