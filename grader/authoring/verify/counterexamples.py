"""Find a check that the solution passes and a wrong program fails."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.authoring.callees import callees
from grader.authoring.check_proposals import function_checks, program_checks
from grader.authoring.exploration import Case, explore
from grader.authoring.mutation.mutants import Mutant
from grader.authoring.trial_checks import key_for
from grader.checks.core.lines import is_number, lines_of, tokens_of
from grader.checks.core.trial import KeyedCheck
from grader.errors import ExerciseError
from grader.exercise.model import Check, PlacedCheck
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.judge.tight_limits import tightened
from grader.source import parse, statements_of

_MAX_EXAMPLES = 20


def catching_checks(
    key: Key, wrong: Sequence[Mutant], *, with_ties: bool = False
) -> list[PlacedCheck | None]:
    """For each wrong program, a check to add. One found earlier is preferred, to keep them few."""
    found: list[tuple[Key, PlacedCheck]] = []
    proposals = _proposals(key, wrong, with_ties) if wrong else []

    def catching(mutant: Mutant, candidates: list[PlacedCheck]) -> PlacedCheck | None:
        for trial, placed in found:
            if fails(trial, mutant.source):
                return placed
        for placed in candidates:
            with suppress(ExerciseError):
                # `answers` learns from all of an exercise's checks, so the others run too.
                checks = [*(it.check for it in key.checks if it.check.answers), placed.check]
                trial = tightened(key_for(key.exercise, checks))
                if fails(trial, mutant.source):
                    found.append((trial, placed))
                    return placed
        return None

    return [catching(*it) for it in zip(wrong, proposals, strict=True)]


def fails(key: Key, source: str) -> bool:
    attempt = Attempt.of(key, source)
    return not (attempt.passed or attempt.undecided)


def _proposals(key: Key, wrong: Sequence[Mutant], with_ties: bool) -> list[list[PlacedCheck]]:
    exercise = key.exercise
    # Where many answers are right, a check that expects the solution's would be unfair.
    free = {it.subject.function for it in key.checks if it.check.satisfies not in (None, "True")}
    code = " ".join(f"{it.check.setup} {it.check.value}" for it in key.checks)
    # A pupil need not write the functions that only the solution has.
    functions = [
        it
        for it in callees(parse(exercise.solution))
        if (name := it.name.rpartition(".")[2]) not in free
        if f"{name}(" in code or f"def {name}(" in exercise.starter
    ]
    variables = [it for it in key.checks if it.subject.variable and not it.check.setup]
    whole = [it for it in key.checks if it.check.value is None and it.check.questions]
    calls = [it.examples[-1].shown_call or "" for it in key.checks if it.check.value]
    explored = explore(
        exercise,
        functions,
        wrong,
        variables=[it.check.value for it in variables if it.check.value],
        # A long drawn value is written cut short, which is no longer Python.
        examples=[it for it in calls[:_MAX_EXAMPLES] if statements_of(it)],
        with_ties=with_ties,
    )

    def candidates(n: int) -> Iterator[PlacedCheck]:
        for callee in functions:
            name = callee.name.rpartition(".")[2]
            models = [it for it in key.checks if f"{name}(" in f"{it.check.setup}{it.check.value}"]
            if (cases := explored.functions.get(callee.name)) and (
                case := cases.counterexamples.get(n)
            ):
                for check in function_checks(exercise, callee, [case]):
                    yield from _in_the_manner_of(models, check, case)
        if (
            (case := explored.program.counterexamples.get(n))
            and not free - {None}
            and None not in free
        ):
            for model in variables:
                check = program_checks(exercise, [case], [model.check.value or ""])[0]
                yield PlacedCheck(check, model.todo, ())
            for model in [it for it in whole if it.check.chart or it.check.drawing][:1]:
                same_data = replace(model.check, input=case.input or None, files=case.files)
                yield PlacedCheck(same_data, model.todo, ())
            for check in program_checks(exercise, [case]) if whole else ():
                yield from _in_the_manner_of(whole, check, case)

    return [list(candidates(n)) for n in range(len(wrong))]


def _in_the_manner_of(
    models: Sequence[KeyedCheck], check: Check, case: Case
) -> Iterator[PlacedCheck]:
    """As lenient about wording as the teacher's own checks, and in the same TODO."""
    reading = [it for it in models if it.check.reads_output]
    todo = next((it.todo for it in [*reading, *models]), None)
    if models and not reading:
        check = replace(check, answers=False)
    if not (check.value or check.answers or check.file or check.stores):
        return
    if not check.answers:
        yield PlacedCheck(check, todo, ())
        return
    lines = tuple(it for it in lines_of(case.printed) if it)
    numbers = [it for line in lines for it in tokens_of(line) if is_number(it)]
    answers = tuple(it for it in numbers if it not in case.input) or lines[-1:]
    manners = [it.check for it in reading]
    is_exact = bool(manners) and not any(it.answers or it.prints for it in manners)
    if not manners or any(it.answers is True for it in manners):
        yield PlacedCheck(check, todo, ())
    elif any(it.answers for it in manners):
        yield PlacedCheck(replace(check, answers=answers), todo, ())
    elif lines and not is_exact:
        yield PlacedCheck(replace(check, answers=False, prints=lines), todo, ())
    elif is_exact:
        yield PlacedCheck(replace(check, answers=False, output=True), todo, ())
