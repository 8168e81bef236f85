"""Prove that an exercise is fit for pupils. Every program is run in the sandbox."""

import os
from collections.abc import Iterable

from grader.authoring.verify import giveaways, known_programs
from grader.authoring.verify.fairness import fairness_findings
from grader.authoring.verify.findings import Finding, Mutations, Verification
from grader.authoring.verify.lesson import lesson_findings
from grader.authoring.verify.wrong_programs import wrong_program_findings
from grader.errors import ExerciseError, GraderError
from grader.exercise.loading import load
from grader.exercise.model import Exercise
from grader.judge.solving import answer_key


def verify(exercise: Exercise) -> Verification:
    """What is weak in this exercise. Raises `SandboxError` if programs cannot be run here."""
    try:
        key = answer_key(exercise)
    except ExerciseError as error:
        return _summed_up(exercise.id, [Finding("fault", "solution-fails", error.text)])
    if not exercise.code.is_python:
        from grader.authoring.sql.verify import sql_findings  # Only SQL needs its libraries.

        findings, mutations = sql_findings(key)
        findings += [*lesson_findings(exercise), *giveaways.missing_languages(exercise)]
        return _summed_up(exercise.id, findings, mutations)
    about_solution = list(known_programs.solution_findings(key))
    findings = [
        *about_solution,
        *known_programs.rule_findings(exercise),
        *giveaways.giveaways(exercise),
    ]
    mutations = Mutations()
    # When the solution cannot repeat its own results, every other program fails for that reason.
    if all(it.severity == "advice" for it in about_solution):
        findings += [*known_programs.starter_findings(key), *fairness_findings(key)]
        weaknesses, mutations = wrong_program_findings(key)
        findings += weaknesses
    findings += [*lesson_findings(exercise), *giveaways.missing_languages(exercise)]
    return _summed_up(exercise.id, findings, mutations)


def verify_named(exercise: str | os.PathLike[str]) -> Verification:
    """Load and verify. Whatever prevents that becomes a finding whose severity is `error`."""
    try:
        return verify(load(exercise))
    except GraderError as error:
        return _summed_up(os.fspath(exercise), [Finding("error", "not-verified", error.text)])


def _summed_up(
    name: str, findings: Iterable[Finding], mutations: Mutations | None = None
) -> Verification:
    ordered = tuple(sorted(findings, key=lambda it: it.severity == "advice"))
    passed = all(it.severity == "advice" for it in ordered)
    return Verification(name, passed, ordered, mutations or Mutations())
