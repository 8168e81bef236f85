"""The result does not follow the data: it is typed in, or a part of the data is never used."""

import ast

from grader.checks.core.evidence import Evidence
from grader.checks.core.quoting import value
from grader.checks.core.result_lines import print_of
from grader.checks.core.values import same
from grader.code_search import is_filler, is_literal, parameters
from grader.rules import Finding, rule
from grader.text import Text, joined, say


def never_changes(evidence: Evidence) -> bool:
    """Whether all the examples give one result, though they should not."""
    first, printed = evidence.trial, evidence.failure.difference is not None
    should_change = False
    for trial in evidence.tried():
        if printed:
            if trial.lines != first.lines or trial.run.stop:
                return False
            should_change |= trial.expected.solution_lines != first.expected.solution_lines
        elif trial.call is None or trial.call.stop or not same(first.value, trial.value):
            return False
        else:
            should_change |= not same(first.expected.value, trial.expected.value)
    return should_change


def _is_sometimes_right(evidence: Evidence) -> bool:
    return sum(1 for _ in evidence.wrong()) < sum(1 for _ in evidence.tried())


@rule()
def code_after_return(evidence: Evidence) -> Finding | None:
    """Mostly the starter's `return 0`, which is still there above the pupil's work."""
    body = [it for it in evidence.function.body if not is_filler(it)] if evidence.function else []
    ends = [n for n, it in enumerate(body[:-1]) if isinstance(it, ast.Return)]
    # What is left of the starter below the pupil's own `return` does no harm.
    if not ends or evidence.outline.text_of(body[ends[0] + 1]) in evidence.exercise.starter.split(
        "\n"
    ):
        return None
    line = body[ends[0]].lineno
    text = say(
        "The `return` on line {line} ends the function at once, so the lines below it never run.",
        line=line,
    )
    return Finding(text, line)


@rule()
def defined_twice(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None or len(evidence.definitions) < 2 or not never_changes(evidence):
        return None
    text = say(
        "`{function}` is defined more than once. Python keeps only the last one, on line {line}.",
        function=function.name,
        line=function.lineno,
    )
    return Finding(text, function.lineno)


@rule()
def answer_typed_in(evidence: Evidence) -> Finding | None:
    typed = _typed_in(evidence)
    if typed is None or not never_changes(evidence) or not _is_sometimes_right(evidence):
        return None
    # An empty or zero start is a placeholder, even if some example happens to want it.
    if evidence.failure.difference is None and not evidence.actual:
        return None
    text = say(
        "Line {line} has one example's answer typed in. "
        "The program must work the answer out, so that it is right for other data too.",
        line=typed.lineno,
    )
    return Finding(text, typed.lineno)


def _typed_in(evidence: Evidence) -> ast.stmt | ast.expr | None:
    """The literal that the wrong result is."""
    if difference := evidence.failure.difference:
        if not difference.actual or not never_changes(evidence):
            return None
        call = print_of(evidence, difference.actual)
        # A `print` of fixed words inside an `if` is a choice that the program makes.
        plain = any(getattr(it, "value", None) is call for it in _main_lines(evidence))
        return call if call and plain and all(map(is_literal, call.args)) else None
    name = evidence.subject.variable
    match evidence.outline.writers(name) if name else evidence.returns:
        case [ast.Assign() | ast.Return() as only] if is_literal(only.value):
            return only
    return None


def _main_lines(evidence: Evidence) -> list[ast.stmt]:
    return evidence.function.body if evidence.function else evidence.attempt.program.tree.body


@rule()
def same_answer(evidence: Evidence) -> Text | None:
    if not never_changes(evidence) or (evidence.failure.difference and not evidence.trial.lines):
        return None
    if evidence.failure.difference is not None:
        return say("Your program prints the same thing in every example, whatever the data is.")
    text = say(
        "It is `{actual}` in every example, whatever the data is.", actual=value(evidence.actual)
    )
    unused = _unused_parameter(evidence)
    return joined(text, unused.text) if unused else text


@rule()
def ignores_argument(evidence: Evidence) -> Finding | None:
    return _unused_parameter(evidence)


def _unused_parameter(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None:
        return None
    for name in parameters(function):
        if name != "self" and not _mentions(function, name) and _is_needed(evidence, name):
            text = say(
                "`{function}` never uses its parameter `{name}`, but the answer depends on it.",
                function=function.name,
                name=name,
            )
            return Finding(text, function.lineno)
    return None


def _mentions(function: ast.FunctionDef, name: str) -> bool:
    """In its code: a TODO's comment often names the parameter too."""
    return any(isinstance(it, ast.Name) and it.id == name for it in ast.walk(function))


def _is_needed(evidence: Evidence, name: str) -> bool:
    """Whether the solution reads the parameter that stands in this one's place."""
    assert evidence.function is not None
    position = parameters(evidence.function).index(name)
    for model in evidence.solution.definitions(evidence.function.name)[-1:]:
        wanted = parameters(model)[position : position + 1]
        return any(isinstance(it, ast.Name) and it.id in wanted for it in ast.walk(model))
    return False
