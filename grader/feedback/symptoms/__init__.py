"""Read a symptom from the results. The first rule that holds gives the hint.

A wrong result names its own modules of rules. Those in this folder are about stopped programs.
"""

from grader.checks.core.evidence import Evidence
from grader.checks.core.interruptions import Stopped
from grader.checks.core.showing import error_line
from grader.report import Hint
from grader.rules import Finding, first_that_holds
from grader.text import Text, joined


def symptom_of(evidence: Evidence) -> Hint | None:
    stop, modules = evidence.stop, evidence.failure.symptoms
    if stop or isinstance(evidence.failure, Stopped):
        own = (it for kind in evidence.check.kinds for it in kind.stop_symptoms)
        modules = (f"{__name__}.stops", *own, f"{__name__}.missing_names")
    if (held := first_that_holds((f"{__name__}.input_order", *modules), evidence, stop)) is None:
        return None
    rule, found = held
    text, line = Finding(found) if isinstance(found, Text) else found
    before = [] if rule.after == "nothing" else evidence.setting
    if rule.after == "example":
        before.append(evidence.failure.outcome(evidence))
    is_exception = stop and not stop.is_limit and stop is not evidence.run.exit
    python = error_line(stop) if stop and is_exception else None
    return Hint(rule.id, joined(*before, text), line, python)
