"""The program stopped, for a reason that only the exercise can show."""

from grader.checks.core.evidence import Evidence
from grader.checks.core.quoting import listed
from grader.checks.core.symptoms import caret
from grader.code_search import parameters
from grader.rules import Finding, rule
from grader.text import say, say_n


@rule(after="nothing")
def exits_early(evidence: Evidence) -> Finding | None:
    stop = evidence.stop
    if stop is None or stop.type != "SystemExit" or stop.line is None:
        return None
    text = say(
        "Line {line} ends the whole program before its work is done. Nothing runs after that.",
        line=stop.line,
    )
    return Finding(text, stop.line)


@rule(after="nothing")
def input_in_function(evidence: Evidence) -> Finding | None:
    stop = evidence.stop
    if stop is None or stop.type != "InputLimit" or evidence.check.input or not evidence.function:
        return None
    names = [it for it in parameters(evidence.function) if it != "self"]
    if not names or stop.line is None:
        return None
    text = say(
        "Line {line} asks for input, but `{call}` already brings its data in {names}. "
        "The function needs no `input()`.",
        line=stop.line,
        call=evidence.call,
        names=listed(names),
    )
    return Finding(text, stop.line)


@rule(after="nothing")
def input_runs_out(evidence: Evidence) -> Finding | None:
    stop, typed = evidence.stop, evidence.trial.expected.example.input
    if stop is None or stop.type != "InputLimit" or stop.line is None:
        return None
    if not typed:
        text = say(
            "Line {line} asks for input, but in this task nothing is typed in.", line=stop.line
        )
    else:
        text = say_n(
            "The check typed {n} line: {lines}. Then line {line} asked for one more. "
            "Look at how many times your program asks for input.",
            "The check typed {n} lines: {lines}. Then line {line} asked for one more. "
            "Look at how many times your program asks for input.",
            len(typed),
            lines=listed(typed),
            line=stop.line,
        )
    return Finding(text, stop.line)


@rule(after="nothing")
def caret_for_power(evidence: Evidence) -> Finding | None:
    """`^` gives a negative number or refuses a float, and Python's message hides why."""
    stop = evidence.stop
    if stop is None or stop.type not in ("TypeError", "ValueError"):
        return None
    found = caret.caret_for_power.find(evidence)
    return found if isinstance(found, Finding) and found.line == stop.line else None
