"""Prove that an exercise is fit for pupils. Every program is run in the sandbox."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from grader.authoring.toml_writer import check_toml
from grader.authoring.verify import giveaways, known_programs
from grader.authoring.verify.counterexamples import Catcher
from grader.authoring.verify.findings import Finding, Mutations, Verification
from grader.authoring.verify.hard_coded import passing_typed_in
from grader.authoring.verify.lesson import lesson_findings
from grader.authoring.verify.mutants import Mutant, mutants_of
from grader.authoring.verify.quick_failure import Screen
from grader.errors import ExerciseError, GraderError
from grader.exercise.loading import load
from grader.exercise.model import Exercise, PlacedCheck
from grader.judge.key import Key
from grader.judge.solving import answer_key
from grader.rendering import diff
from grader.text import joined, say

_MAX_SEARCHES = 30


def verify(exercise: Exercise) -> Verification:
    """What is weak in this exercise. Raises `SandboxError` if programs cannot be run here."""
    try:
        key = answer_key(exercise)
    except ExerciseError as error:
        return _summed_up(exercise.id, [Finding("fault", "solution-fails", error.text)])
    about_solution = list(known_programs.solution_findings(key))
    findings = [
        *about_solution,
        *known_programs.rule_findings(exercise),
        *giveaways.giveaways(exercise),
    ]
    mutations = Mutations()
    # When the solution cannot repeat its own results, every other program fails for that reason.
    if all(it.severity == "advice" for it in about_solution):
        catcher = Catcher(key)
        findings += known_programs.starter_findings(key)
        findings += [
            _with_its_mending(it, catcher.catching(edited)) if it.kind == "mistake-passes" else it
            for it, edited in known_programs.mistake_findings(key)
        ]
        weaknesses, mutations = _try_wrong_programs(key, catcher)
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


def _try_wrong_programs(key: Key, catcher: Catcher) -> tuple[list[Finding], Mutations]:
    screen = Screen(key)
    mutants, untried = mutants_of(key.exercise)
    outcomes = [(it, screen.failing(it.source)) for it in mutants]
    survivors = [mutant for mutant, failed in outcomes if failed is None]
    # An edit that does not compile says nothing about the checks.
    caught = sum(1 for _, failed in outcomes if failed and not failed.observation.refusal)
    findings = []
    if typed_in := passing_typed_in(key, screen):
        findings.append(_with_its_mending(typed_in[0], catcher.exposing(typed_in[1])))
    for number, mutant in enumerate(survivors):
        finding = _survival(key.exercise, mutant)
        if number < _MAX_SEARCHES:
            finding = _with_its_mending(finding, catcher.catching(mutant.source))
        findings.append(finding)
    # Those that one check would catch are shown together.
    checks = [it.check for it in findings]
    findings.sort(key=lambda it: checks.index(it.check))
    return findings, Mutations(caught + len(survivors), caught, untried)


def _survival(exercise: Exercise, mutant: Mutant) -> Finding:
    text = say("With this change, the solution still passes every check.")
    edit = tuple(diff(exercise.solution, mutant.source))
    return Finding("advice", "mutation-survives", text, "solution.py", mutant.line, edit)


def _with_its_mending(finding: Finding, found: PlacedCheck | None) -> Finding:
    if found is None:
        unsure = say(
            "No check was found that catches it: either it does no harm, "
            "or the data needs a new case."
        )
        return replace(finding, text=joined(finding.text, unsure)) if finding.diff else finding
    if found.todo is None:
        how = say("If this case belongs to the task, add this at the end of exercise.toml:")
    else:
        how = say("If this case belongs to the task, add this to TODO {n}:", n=found.todo)
    text = joined(finding.text, how)
    return replace(finding, text=text, check=check_toml(found.check, found.todo), todo=found.todo)
