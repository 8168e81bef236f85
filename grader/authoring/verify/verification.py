"""Prove that an exercise is fit for pupils. Every program is run in the sandbox."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from grader.authoring.toml_writer import check_toml
from grader.authoring.verify import giveaways, known_programs
from grader.authoring.verify.counterexamples import catching_checks
from grader.authoring.verify.fairness import fairness_findings
from grader.authoring.verify.findings import Finding, Mutations, Verification
from grader.authoring.verify.hard_coded import passing_typed_in
from grader.authoring.verify.lesson import lesson_findings
from grader.authoring.verify.mutants import Mutant, mutants_of
from grader.authoring.verify.tight_limits import tightened
from grader.checks.code.usage import first_use
from grader.errors import ExerciseError, GraderError
from grader.exercise.loading import load
from grader.exercise.model import Check, Exercise, PlacedCheck
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.judge.solving import answer_key
from grader.rendering import diff
from grader.source import parse
from grader.text import joined, say

_MAX_SEARCHES = 30
_WAYS_OF_WORKING = ("recursion", "open", "read_csv", "loop")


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
        weaknesses, mutations = _try_wrong_programs(key)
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


def _try_wrong_programs(key: Key) -> tuple[list[Finding], Mutations]:
    tight = tightened(key)
    mutants, untried = mutants_of(key.exercise)
    attempts = [(it, Attempt.of(tight, it.source)) for it in mutants]
    # An edit that does not compile says nothing about the checks.
    attempts = [(mutant, it) for mutant, it in attempts if not it.observation.refusal]
    survivors = [mutant for mutant, it in attempts if it.passed]
    undecided = [mutant for mutant, it in attempts if it.undecided]
    known = list(known_programs.mistake_findings(key))
    known += filter(None, [passing_typed_in(tight)])
    passing = [it for it in known if it[0].kind.endswith(("-passes", "-pass"))]
    searched = [*(Mutant(it[1], 0) for it in passing), *survivors[:_MAX_SEARCHES]]
    checks = dict(zip(searched, catching_checks(key, searched), strict=True))
    findings = [
        _with_its_mending(it, checks[Mutant(edited, 0)] or _rule_against(it, key.exercise))
        for it, edited in passing
    ]
    findings += [it[0] for it in known if it not in passing]
    for mutant in survivors:
        finding = _survival(key.exercise, mutant, checks.get(mutant))
        findings.append(_with_its_mending(finding, checks[mutant]) if mutant in checks else finding)
    # Those that one check would catch are shown together.
    order = [it.check for it in findings]
    findings.sort(key=lambda it: order.index(it.check))
    findings += [_undecided(key.exercise, it) for it in undecided]
    caught = len(attempts) - len(survivors) - len(undecided)
    return findings, Mutations(len(attempts), caught, untried, len(undecided))


def _rule_against(finding: Finding, exercise: Exercise) -> PlacedCheck | None:
    """With no data to vary, only a rule about how the work is done stops a typed-in answer."""
    ways = _WAYS_OF_WORKING if finding.kind == "typed-in-passes" else ()
    used = (it for it in ways if first_use(parse(exercise.solution), it))
    return next((PlacedCheck(Check(uses=(it,)), None, ()) for it in used), None)


def _survival(exercise: Exercise, mutant: Mutant, catching: PlacedCheck | None) -> Finding:
    """A beginner's fault is a fault of the exercise once an ordinary input shows it to be wrong."""
    edit = tuple(diff(exercise.solution, mutant.source))
    if mutant.fault and catching:
        text = joined(say("A wrong answer gets full marks."), mutant.fault)
        return Finding("fault", "wrong-answer-passes", text, "solution.py", mutant.line, edit)
    text = say("With this change, the solution still passes every check.")
    return Finding("advice", "mutation-survives", text, "solution.py", mutant.line, edit)


def _undecided(exercise: Exercise, mutant: Mutant) -> Finding:
    text = say("With this change, the grader cannot decide, and leaves the answer for you to read.")
    edit = tuple(diff(exercise.solution, mutant.source))
    return Finding("advice", "mutation-undecided", text, "solution.py", mutant.line, edit)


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
