"""Try the programs that work nothing out, and only repeat what the checks expect."""

import ast
from collections.abc import Iterator

from grader.authoring import program_parts
from grader.authoring.exploration import varied_data
from grader.authoring.verify.findings import Finding, Severity
from grader.checks.core.showing import show
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.source import parse
from grader.text import say

_MAX_TYPED = 20_000


def passing_typed_in(key: Key) -> tuple[Finding, str] | None:
    """The finding, and the typed-in program that passes, if one does."""
    exercise = key.exercise
    if all(program_parts.prints_words(it) for it in parse(exercise.solution).body):
        return None
    for program in dict.fromkeys(_printing_programs(key)):
        if Attempt.of(key, program).passed:
            text = say(
                "A program that only prints the expected lines passes. Add a check with other "
                "input or other data, or a rule about what the code must use."
            )
            # `print(6 * 7)` has no data to change, so no check could tell it from `print(42)`.
            reads = "input" in exercise.solution or "stdin" in exercise.solution
            has_data = exercise.files or varied_data(exercise) or reads
            severity: Severity = "fault" if has_data else "advice"
            return Finding(severity, "typed-in-passes", text, "exercise.toml"), program
    program = "".join(dict.fromkeys(_fixed_values(key)))
    if program and Attempt.of(key, program).passed:
        text = say(
            "A program that only holds the expected values passes. Add a check with other "
            "arguments or other data."
        )
        return Finding("advice", "fixed-values-pass", text, "exercise.toml"), program
    return None


def _printing_programs(key: Key) -> Iterator[str]:
    """One for each check's output, and one that prints the lines of all of them."""
    firsts = [keyed.examples[0] for keyed in key.checks if keyed.check.value is None]
    outputs = [it.solution_lines for it in firsts]
    outputs.append(
        [line for it in firsts for line in it.output.required_lines or it.solution_lines]
    )
    for lines in outputs:
        yield "".join(f"print({line!r})\n" for line in lines) or "pass\n"


def _fixed_values(key: Key) -> Iterator[str]:
    for keyed in key.checks:
        expected = keyed.examples[0]
        if keyed.check.value is None:
            yield "".join(f"print({line!r})\n" for line in expected.solution_lines)
            continue
        value = show(expected.value, _MAX_TYPED)
        match parse(keyed.check.value.strip()).body:
            case [ast.Expr(ast.Name(name))]:
                yield f"{name} = {value}\n"
            case [ast.Expr(ast.Call(ast.Name(name)))]:
                yield f"def {name}(*anything):\n    return {value}\n"
