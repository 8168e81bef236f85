"""The output says the right thing in the wrong form, or says nothing."""

import ast
import re
from collections import Counter
from collections.abc import Callable

from grader.feedback import examples, quoting
from grader.feedback.differences import is_another_go
from grader.feedback.evidence import Evidence
from grader.feedback.quoting import contrasted, with_spaces
from grader.feedback.symptoms.rule import Family, Finding
from grader.judge.lines import tokens_of
from grader.judge.verdicts import Failure
from grader.text import Text, joined, say

rule = Family()
_LONGEST_LINE = 2000
_WHOLE_NUMBER = re.compile(r"-?\d{1,100}")
_BRACES = re.compile(r"\{[A-Za-z_][^{}]{0,60}\}")


def lines_always(
    evidence: Evidence, related: Callable[[str, str], object]
) -> tuple[str, str] | None:
    """The expected line and the pupil's, if the first difference is always of this kind."""

    def pair(failure: Failure) -> tuple[str, str] | None:
        it = failure.difference
        if (
            it is None
            or it.rival
            or not it.expected
            or not it.actual
            or failure.channel == "answers"
        ):
            return None
        if len(it.actual) > _LONGEST_LINE or not related(it.expected, it.actual):
            return None
        return it.expected, it.actual

    return pair(evidence.failure) if evidence.always(pair) else None


def _wanted_lines(failure: Failure) -> list[str]:
    expected = failure.trial.expected
    return {"output": expected.whole_output, "prints": expected.prints}.get(failure.channel, [])


@rule("never-called", after="nothing")
def never_called(evidence: Evidence) -> Finding | None:
    """All the printing is in a function whose name stands nowhere else."""
    if evidence.check.value is not None or any(it.run.transcript for it in evidence.tried()):
        return None
    outline = evidence.outline
    functions = [it for it in outline.program.tree.body if isinstance(it, ast.FunctionDef)]
    called = Counter(re.findall(r"(\w+)\s*\(", outline.source))
    unused = [it for it in functions if called[it.name] == 1]
    if len(unused) != 1 or "print(" not in outline.text_of(unused[0]):
        return None
    text = say(
        "Your program prints nothing: `{function}` is defined, but never called.",
        function=unused[0].name,
    )
    return Finding(text, unused[0].lineno)


@rule("nothing-printed")
def nothing_printed(evidence: Evidence) -> Text | None:
    if evidence.trial.lines or any(it.lines for it in evidence.tried()):
        return None
    return say("Your program prints no answer at all. Only `print` puts one on the screen.")


@rule("prints-none")
def prints_none(evidence: Evidence) -> Text | None:
    def stray_none(failure: Failure) -> bool:
        it = failure.difference
        return bool(
            it and it.actual and it.actual.endswith("None") and "None" not in (it.expected or "")
        )

    if evidence.failure.channel == "prints" and not lines_always(evidence, is_another_go):
        return None
    if not evidence.always(stray_none):
        return None
    return say("`None` is what you get from a function that does not `return` a value.")


@rule("output-case")
def output_case(evidence: Evidence) -> Text | None:
    found = lines_always(evidence, lambda one, other: one.lower() == other.lower())
    if found is None:
        return None
    at = quoting.first_difference(*found)
    wanted, got = (it[at : at + 1] for it in found)
    if wanted.islower():
        return say(
            "The task wants a small `{wanted}` where you have a capital `{got}`.",
            wanted=wanted,
            got=got,
        )
    return say(
        "The task wants a capital `{wanted}` where you have a small `{got}`.",
        wanted=wanted,
        got=got,
    )


@rule("output-spaces", after="setting")
def output_spaces(evidence: Evidence) -> Text | None:
    found = lines_always(
        evidence, lambda one, other: "".join(one.split()) == "".join(other.split())
    )
    if found is None:
        return None
    expected, actual = map(with_spaces, contrasted(*found))
    text = say(
        "You printed `{actual}`, but it should be `{expected}`.", actual=actual, expected=expected
    )
    note = say("Only the spaces differ; each `{space}` here is one space.", space=quoting.SPACE)
    return joined(*[examples.tried(evidence)] * bool(evidence.call), text, note)


@rule("line-breaks")
def line_breaks(evidence: Evidence) -> Text | None:
    def rewrapped(failure: Failure) -> bool:
        wanted, got = (
            list(filter(None, it)) for it in (_wanted_lines(failure), failure.trial.lines)
        )
        same_text = "".join("".join(wanted).split()) == "".join("".join(got).split())
        return same_text and len(wanted) != len(got)

    if not evidence.always(rewrapped):
        return None
    return say(
        "The text is right, but the lines break in other places. "
        "Each `print` ends its line, unless you give it `end=`."
    )


@rule("lines-out-of-order", after="setting")
def lines_out_of_order(evidence: Evidence) -> Text | None:
    def shuffled(failure: Failure) -> bool:
        wanted, got = Counter(_wanted_lines(failure)), Counter(failure.trial.lines)
        if not wanted or not failure.difference or failure.difference.rival:
            return False
        return wanted == got if failure.channel == "output" else wanted <= got

    if not evidence.always(shuffled):
        return None
    wanted = _wanted_lines(evidence.failure)
    text = say(
        "All the right lines are there, but in the wrong order. The task's order is {lines}.",
        lines=quoting.listed(wanted),
    )
    return joined(*[examples.tried(evidence)] * bool(evidence.call), text)


@rule("braces-printed")
def braces_printed(evidence: Evidence) -> Text | None:
    def unfilled(wanted: str, got: str) -> bool:
        return "{" not in wanted and bool(_BRACES.search(got))

    if not lines_always(evidence, unfilled):
        return None
    return say("Python fills in `{{ }}` only when an `f` stands before the opening quote.")


@rule("digits-joined")
def digits_joined(evidence: Evidence) -> Text | None:
    def joins_inputs(failure: Failure) -> bool:
        typed, difference = failure.trial.expected.example.input, failure.difference
        if len(typed) < 2 or not difference or not all(map(_WHOLE_NUMBER.fullmatch, typed)):
            return False
        wanted, got, side_by_side = (
            difference.expected or "",
            difference.actual or "",
            "".join(typed),
        )
        should_add = str(sum(map(int, typed))) in tokens_of(wanted)
        return should_add and side_by_side in got.split() + tokens_of(got)

    if not evidence.always(joins_inputs):
        return None
    return say("The inputs were joined, not added: `input()` gives text, and `+` joins text.")
