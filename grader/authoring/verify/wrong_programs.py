"""Try wrong programs, and offer a check against each one that passes."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.authoring.draft.task import has_written_task
from grader.authoring.mutation.mutants import Mutant, mutants_of
from grader.authoring.mutation.tie_breaks import other_tie_breaks, task_settles_ties
from grader.authoring.toml_writer import check_toml
from grader.authoring.verify import known_programs
from grader.authoring.verify.counterexamples import catching_checks
from grader.authoring.verify.findings import Finding, Mutations
from grader.authoring.verify.hard_coded import passing_typed_in
from grader.checks.code.usage import first_use
from grader.exercise.model import Check, Exercise, PlacedCheck
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.judge.tight_limits import tightened
from grader.rendering import diff
from grader.source import parse
from grader.text import joined, say

_MAX_SEARCHES = 30
_WAYS_OF_WORKING = ("recursion", "open", "read_csv", "loop")


def wrong_program_findings(key: Key) -> tuple[list[Finding], Mutations]:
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
    findings += [*_untried_ties(tight), *(_undecided(key.exercise, it) for it in undecided)]
    caught = len(attempts) - len(survivors) - len(undecided)
    return findings, Mutations(len(attempts), caught, untried, len(undecided))


def _untried_ties(key: Key) -> Iterator[Finding]:
    """Where the task says which of two equals wins, or where only the teacher knows the task."""
    if has_written_task(key.exercise) and not task_settles_ties(key.exercise):
        return
    solution = key.exercise.solution
    passing = [Mutant(it, 0) for it in other_tie_breaks(solution) if Attempt.of(key, it).passed]
    if found := next(filter(None, catching_checks(key, passing, with_ties=True)), None):
        text = say(
            "The checks do not try a tie, so an answer passes whichever of two equals it takes."
        )
        yield _with_its_mending(Finding("advice", "tie-untried", text, "exercise.toml"), found)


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
