"""Prove an SQL exercise: its starter fails, its results show something, and wrong edits fail."""

from collections.abc import Iterator

from grader.authoring.verify.findings import Finding, Mutations, parts_of
from grader.checks.sql import CAPTURE
from grader.checks.sql.mutants import mutants_of
from grader.checks.sql.outcomes import outcomes_in
from grader.code_languages import SQL
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.rendering import diff
from grader.sandbox.guest.sql.scripts import answer_to, marks_of, statements_of
from grader.text import say

_MOST_MUTANTS = 200


def sql_findings(key: Key) -> tuple[list[Finding], Mutations]:
    solution = key.exercise.solution
    findings = [*_starter_findings(key), *_empty_results(key), *_passing_mistakes(key)]
    lines = solution.split("\n")
    edits = []
    for statement in statements_of(solution):
        above, below = lines[: statement.line - 1], "\n".join(lines[statement.line - 1 :])
        for mutant in mutants_of(statement.text):
            edits.append(
                (statement.line, "\n".join([*above, below.replace(statement.text, mutant, 1)]))
            )
    tried, caught = edits[:_MOST_MUTANTS], 0
    for line, edited in tried:
        if not Attempt.of(key, edited).passed:
            caught += 1
        elif ".001" not in edited and ".999" not in edited:  # Whole numbers cannot show these.
            text = say("With this change, the solution still passes every check.")
            edit = tuple(diff(solution, edited))
            findings.append(
                Finding("advice", "mutation-survives", text, SQL.solution_file, line, edit)
            )
        else:
            tried = [it for it in tried if it[1] != edited]
    return findings, Mutations(len(tried), caught, max(len(edits) - _MOST_MUTANTS, 0))


def _starter_findings(key: Key) -> Iterator[Finding]:
    starter, todos = key.exercise.starter, len(key.exercise.todos)
    for verdict in Attempt.of(key, starter).verdicts:
        if verdict.status == "passed":
            text = say("The starter passes TODO {n} as it stands.", n=verdict.keyed.todo or 1)
            yield Finding("fault", "starter-passes", text, SQL.starter_file)
    for todo in range(1, todos + 1) if todos > 1 else ():
        if todo not in marks_of(starter):
            text = say("The starter has no line `-- TODO {n}`.", n=todo)
            yield Finding("fault", "todo-unmarked", text, SQL.starter_file)


def _empty_results(key: Key) -> Iterator[Finding]:
    written = statements_of(key.exercise.solution)
    for keyed in key.checks:
        given = (outcomes_in(keyed.examples[0].run.captured.get(CAPTURE.key)) or [])[0]
        shows = any(it.rows for it in given.results) or given.tables or given.shapes
        if not (shows or given.databases is not None or given.current):
            line = answer_to(keyed.todo or 0, written, len(key.exercise.todos))[-1].line
            text = say("On the rows of database.sql, this statement finds and changes nothing.")
            yield Finding("advice", "empty-result", text, SQL.solution_file, line)


def _passing_mistakes(key: Key) -> Iterator[Finding]:
    for _, part in parts_of(key.exercise):
        for mistake in part.mistakes:
            if Attempt.of(key, mistake.applied_to(key.exercise.solution)).passed:
                text = say(
                    "The mistake `{name}` passes every check, or its `replace` is not in the "
                    "solution.",
                    name=mistake.name,
                )
                yield Finding("fault", "mistake-passes", text, "exercise.toml")
