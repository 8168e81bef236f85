"""Read a symptom from the results. The first rule that holds gives the hint."""

from functools import cache, partial
from importlib import import_module

from grader.feedback import examples
from grader.feedback.evidence import Evidence
from grader.feedback.symptoms.rule import Finding, Rule
from grader.judge.showing import error_line
from grader.report import Hint
from grader.text import Text, joined

#: For each kind of failure, the modules of rules to try, the most telling first.
FAMILIES = {
    "value": ("returning", "kinds", "slips", "constant", "sequences", "edges", "numbers"),
    "satisfies": ("returning",),
    "raises": ("raising",),
    "output": ("layout", "slips", "constant", "edges", "numbers", "wording"),
    "prints": ("layout", "slips", "constant", "edges", "numbers", "wording"),
    "answers": ("layout", "slips", "constant", "edges", "numbers"),
    "file": ("files",),
    "stop": ("stopping", "names"),
}
#: These never look at the code, so attempts with the same results share their answer.
BLIND = ("edges", "numbers", "wording")


def symptom_of(evidence: Evidence) -> Hint | None:
    channel = "stop" if evidence.stop else evidence.failure.channel
    for family in FAMILIES.get(channel, ()):
        first = partial(_first_in, family, evidence)
        if hint := evidence.attempt.shared(family, first) if family in BLIND else first():
            return hint
    return None


def _first_in(family: str, evidence: Evidence) -> Hint | None:
    for rule in rules_in(family):
        if found := rule.find(evidence):
            return _hint(evidence, rule, Finding(found) if isinstance(found, Text) else found)
    return None


@cache
def rules_in(family: str) -> list[Rule]:
    rules: list[Rule] = import_module(f"{__name__}.{family}").rule.all
    return rules


def _hint(evidence: Evidence, rule: Rule, finding: Finding) -> Hint:
    before = [] if rule.after == "nothing" else examples.setting(evidence)
    if rule.after == "example":
        before.append(examples.outcome(evidence))
    stop = evidence.stop
    python = (
        None if stop is None or stop.is_limit or stop is evidence.run.exit else error_line(stop)
    )
    return Hint(rule.id, joined(*before, finding.text), finding.line, python)
