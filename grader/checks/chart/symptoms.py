"""A label that was written, and yet is not on the chart."""

import ast

from grader.checks.chart.failures import WrongChart
from grader.checks.core.evidence import Evidence
from grader.checks.core.uncalled import uncalled
from grader.code_search import is_call
from grader.rules import Finding, Found, rule
from grader.text import say


def _label(evidence: Evidence) -> str | None:
    """The name of the function that would set what is missing."""
    assert isinstance(evidence.failure, WrongChart)
    topic = evidence.failure.found.topic
    return topic if topic in ("title", "xlabel", "ylabel", "legend") else None


@rule()
def chart_label_assigned(evidence: Evidence) -> Found:
    label = _label(evidence)
    for node in ast.walk(evidence.attempt.program.tree):
        match node:
            case ast.Assign([ast.Attribute(_, name)]) if name.removeprefix("set_") == label:
                text = say(
                    "`{name}` is a function, so line {line} should call it with brackets, and not "
                    "use `=`.",
                    name=name,
                    line=node.lineno,
                )
                return Finding(text, node.lineno)
    return None


@rule()
def chart_label_not_called(evidence: Evidence) -> Found:
    return uncalled(evidence.attempt.program.tree, [_label(evidence)])


@rule()
def chart_label_after_show(evidence: Evidence) -> Found:
    label, body = _label(evidence), evidence.attempt.program.tree.body
    calls = [it.value for it in body if isinstance(it, ast.Expr)]
    shows = [it.lineno for it in calls if is_call(it, ".show")]
    labels = [it.lineno for it in calls if label and is_call(it, f".{label}", f".set_{label}")]
    if not shows or not labels or labels[-1] < shows[-1]:
        return None
    text = say(
        "Line {line} comes after `show()`, when the chart is already finished.", line=labels[-1]
    )
    return Finding(text, labels[-1])
